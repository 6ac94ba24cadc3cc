"""Keeps a model's own sentences from citing or quoting anything that was not retrieved."""

import re
from collections.abc import Iterable, Sequence

from factsite.documents.quotes import locate
from factsite.documents.segments import sentences
from factsite.model.citations.doi import find_dois
from factsite.model.citations.names import same_person
from factsite.model.citations.patterns import NAME, QUOTED, WORK, person
from factsite.model.citations.recognise import find_references
from factsite.model.citations.reference import Reference
from factsite.model.citations.words import word_set
from factsite.model.panel.report import Source
from factsite.model.panel.subjects import names

QUOTATION_WORDS = 4
_ADDRESS = re.compile(r"(?:https?://|www\.)[^\s<>\"]*[\w/]")
_TITLED_PERSON = re.compile(r"\b(?:Dr|Prof|Professor)\.? ((?:[A-Z][\w.'’-]+ ?){1,3})")

_AUTHORITY = re.compile(
    rf"(?:(?i:according to|(?:{WORK}|papers|work) by) )(?P<after>{NAME})"
    rf"|(?P<before>{NAME})(?:(?: and | & ){NAME})?(?:,? (?:an?|the|of|at) [^,.;]{{3,60}},)?"
    rf"(?= (?:agrees?|says|argue[sd]?|found|showed|concluded|confirms|papers)\b|['’]s {WORK})"
)
_COMMON_NOUNS = word_set(
    "evidence data work none neither one two three four five several many few most nobody "
    "reviews trials results authors experiments surveys analysis analyses critics everyone papers"
)


class Grounds:
    def __init__(
        self, claim: str, sources: Sequence[Source], subjects: Sequence[str], texts: Iterable[str]
    ) -> None:
        """`texts` are what the model was shown of `sources`."""
        self._claim = claim
        self._sources = sources
        self._subjects = [subject for subject in subjects if not names(claim, subject)]
        self._text = "\n\n".join([claim, *texts, *(source.title for source in sources)])

    def kept(self, text: str) -> str:
        """The text without the sentences that go beyond the sources."""
        return " ".join(filter(self._is_grounded, (span.of(text) for span in sentences(text))))

    def all_kept(self, texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(self.kept, texts))))

    def _is_grounded(self, sentence: str) -> bool:
        quotations = (match["double"] or match["single"] for match in QUOTED.finditer(sentence))
        people = (Reference(authors=(name,)) for name in self._strangers(sentence))
        return (
            not any(names(sentence, subject) for subject in self._subjects)
            and {doi for _, doi in find_dois(sentence)} <= {s.doi for s in self._sources}
            and set(_ADDRESS.findall(sentence)) <= {source.url for source in self._sources}
            and all(map(self._was_retrieved, [*find_references(sentence), *people]))
            and all(
                len(quotation.split()) < QUOTATION_WORDS
                or locate(quotation.strip(".,"), self._text)
                for quotation in quotations
            )
        )

    def _strangers(self, sentence: str) -> list[str]:
        """Those whom the sentence calls on as authorities, unless the sources name them."""
        named = [
            person(match["after"] or match["before"]) for match in _AUTHORITY.finditer(sentence)
        ]
        named = [name for name in named if name and name.lower() not in _COMMON_NOUNS]
        titled = [name.strip() for name in _TITLED_PERSON.findall(sentence)]
        return [*titled, *(name for name in named if not names(self._text, name))]

    def _was_retrieved(self, reference: Reference) -> bool:
        if not reference.authors:
            return not reference.title or locate(reference.title, self._text) is not None
        return names(self._claim, reference.authors[0]) or any(
            same_person(reference.authors[0], author.name) and reference.year in (None, source.year)
            for source in self._sources
            for author in source.authors
        )

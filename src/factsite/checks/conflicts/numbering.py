"""Numbered patterns: one name with two numbers, or one number with two names."""

import re
from collections.abc import Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from factsite.checks.conflicts.mentions import Mention, Wording
from factsite.model.document import Document
from factsite.model.words import STOP_WORDS, terms

_WORD = r"[A-Z][\w'’-]*"
_LINK = r"(?:of|on|in|to|the|and|as|a|with|for|from|at|between|without)"
_TITLE = rf"{_WORD}(?: (?:{_LINK} ){{0,2}}(?:{_WORD}|\d{{4}}\b)){{0,9}}"
_NUMBER = r"(?:#|[Nn]o\. ?|number )?(?P<number>\d{1,3})\b"
_FORMS = (
    # "Pattern 53, Main Entrance" and "pattern 53 (Main Entrance)"
    re.compile(rf"\b[Pp]attern {_NUMBER}(?:[,:] | \(| [—–-] | )[\"“']?(?P<name>{_TITLE})"),
    # "Main Entrance (110)", "Main Entrance (Smith 110)" and "(see Main Entrance, Smith 110)"
    re.compile(
        rf"\b(?P<name>{_TITLE})[\"”]?(?: pattern)?(?: \(|, (?=[A-Za-z]+ #?\d{{1,3}}\)))"
        rf"(?:[Pp]attern |(?P<author>[A-Z][a-z]+)(?:['’]s)? (?:[Pp]attern )?)?{_NUMBER}\)"
    ),
    # "Main Entrance, pattern 110" and "Main Entrance is pattern number 110"
    re.compile(
        rf"\b(?P<name>{_TITLE})[\"”]?(?:,| is| as) (?:his |her )?[Pp]attern {_NUMBER}(?!, )"
    ),
)
_MAY_REFER = re.compile(r"[( #]\d{1,3}\)|[Pp]attern (?:#|[Nn]o\. ?|number )?\d")
_OPENING_VERB = re.compile(r"^(?:See|Use|Compare|Following|Unlike|[A-Z][a-z]+ (?:an?|the)) ")
_OWNER = re.compile(r"(?:[A-Z][a-z]+ )?([A-Z][a-z]+)['’]s (?:original )?")
_AUTHOR_SPEAKS = re.compile(
    r"\b(?:[Hh]is|[Hh]er|[Hh]e|[Ss]he)\b|\b[A-Z][a-z]+['’]s (?:original )?[Pp]attern"
    r"|^(?:[A-Z][a-z]+ ){0,2}[A-Z][a-z]+(?:, in| wrote| saw| understood| did| [a-z]+ed)\b"
)


class Numbered(Mention, frozen=True, kw_only=True):
    name: tuple[str, ...]
    number: str
    author: str  # when the reference itself says whose pattern it is
    borrowed: bool  # it is worded as another author's pattern, not one of the corpus's own

    def clashes(self, other: Self) -> bool:
        if self.author and other.author and self.author != other.author:
            return False
        if self.number != other.number:
            return True  # then the key they share is the name
        mine, theirs = set(self.name), set(other.name)
        return not (mine <= theirs or theirs <= mine)


def read_numbered(sentence: str, earlier: Sequence[str]) -> Iterator[Numbered]:
    """`earlier` holds the sentences before it in its paragraph."""
    if not _MAY_REFER.search(sentence):
        return
    # Whether the paragraph has begun to say what some author wrote.
    reporting = any(map(_AUTHOR_SPEAKS.search, [sentence, *earlier]))
    matches = [match for form in _FORMS[::-1] for match in form.finditer(sentence)]
    for match in {match.start("number"): match for match in matches}.values():
        if reference := _reference(match, sentence, reporting):
            yield reference


def _reference(match: re.Match[str], sentence: str, reporting: bool) -> Numbered | None:
    title, author = _without_opener(match["name"]), match.groupdict().get("author") or ""
    if owner := _OWNER.match(title):
        title, author = title[owner.end() :], owner[1]
    elif owner := re.search(_OWNER.pattern + "$", sentence[: match.start()][-60:]):
        author = owner[1]
    name = tuple(terms(title))
    if not name:
        return None
    return Numbered(
        subject=title.title().replace("'S ", "'s ") if title.isupper() else title,
        value=match["number"],
        keys=(),
        name=name,
        number=str(int(match["number"])),
        author=author,
        borrowed=reporting or bool(author) or "pattern" in match[0].lower(),
    )


def _without_opener(title: str) -> str:
    """A sentence's first word has a capital without being part of the title."""
    first, _, rest = title.partition(" ")
    opener = first.istitle() and first.lower() in STOP_WORDS - {"a", "the"}
    return rest if opener and rest else _OPENING_VERB.sub("", title)


def in_catalogues(wordings: Sequence[Wording], documents: Sequence[Document]) -> Iterator[Wording]:
    """Key each reference by the list it numbers: the corpus's own, or another author's.

    The two lists may give one number to different patterns without any conflict.
    """
    by_id = {document.id: document for document in documents}
    titles = {tuple(terms(name))[:3] for name in {document.name for document in documents}}
    references = [(w, w.mention) for w in wordings if isinstance(w.mention, Numbered)]
    own = [_is_own(reference, wording, by_id) for wording, reference in references]
    borrowed = {
        (reference.name[:3], reference.number)
        for (_, reference), is_own in zip(references, own, strict=True)
        if reference.borrowed and not is_own
    }
    for (wording, reference), is_own in zip(references, own, strict=True):
        name = reference.name[:3]  # titles are often shortened
        if not is_own and (name, reference.number) in borrowed:
            by_number = replace(
                reference,
                keys=(reference.number,),
                subject=f"Pattern {reference.number}",
                value=reference.subject,
            )
            yield Wording(by_number, wording.places)
            yield Wording(replace(reference, keys=(f"theirs {name}",)), wording.places)
        elif name in titles:
            yield Wording(replace(reference, keys=(f"ours {name}",)), wording.places)


def _is_own(reference: Numbered, wording: Wording, by_id: dict[str, Document]) -> bool:
    if reference.author:
        return False
    if target := by_id.get(reference.number):
        name, title = set(reference.name), set(terms(target.name))
        return name <= title or title <= name
    citing = by_id[next(iter(wording.places))]
    return reference.number in citing.connections_up + citing.connections_down

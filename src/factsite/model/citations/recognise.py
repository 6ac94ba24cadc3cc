"""The works that a claim cites, and what it says of them."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from factsite.model.citations.entries import read_entry
from factsite.model.citations.names import same_person
from factsite.model.citations.patterns import WORK
from factsite.model.citations.prose import find_citations, without_markup
from factsite.model.citations.reference import Reference, Work
from factsite.model.citations.words import FINDING_WORDS, keywords, stems, words
from factsite.model.claim import Claim

MAX_CHARS = 4000  # of one sentence or note
MAX_LEAD_IN = 8  # keywords

_MAY_CITE = re.compile(r"\b(?:1[6-9]|20)\d\d|10\.\d{4}|et\.? al\b|colleagues|Journal")
_GAP = "\0"
_CITING_BRACKETS = re.compile(
    rf" ?[(\[](?:[{_GAP}\s,;:.*_–\d-]|see|also|e\.g|cf|pp?\b|and\b|in\b|\(\d+\))*[)\]]"
)
_REPORTED = re.compile(
    rf"\b(?:{'|'.join(sorted(FINDING_WORDS))}) that,? |^According to [^,]*{_GAP}[^,]*, "
)
_NAMES_SUBJECT = re.compile(
    rf"\b(?:(?:{WORK}|published|wrote) (?:is |was )?(?:on|about|of|titled|called)"
    r"|studied|examined)\b"
)
_DENIAL = re.compile(r"(?i)\b(?:not|never|no|failed|wrongly|falsely)\b|n['’]t\b")


def find_references(text: str) -> list[Reference]:
    text = text[:MAX_CHARS]
    if not _MAY_CITE.search(text):
        return []
    if entry := read_entry(text):
        return [entry]
    return [citation.reference for citation in find_citations(without_markup(text))]


def references_of(claim: Claim) -> list[Reference]:
    """From its words, its restatement and its footnotes, with each work once."""
    found = find_references(claim.text)
    restated = find_references(claim.statement)
    noted = [reference for note in claim.references for reference in _in_note(note)]
    if found:  # a restatement may complete the document's citation, but not add to it
        restated = [new for new in restated if any(_same_work(old, new) for old in found)]
    for new in (*noted, *restated):
        same = [number for number, old in enumerate(found) if _same_work(old, new)]
        if same:
            found[same[0]] = _completed(found[same[0]], new)
        else:
            found.append(new)
    return found


def assertion(statement: str) -> str:
    """The statement without its citations, whose names and dates no abstract would bear out."""
    if read_entry(statement[:MAX_CHARS]):
        return ""
    text = without_markup(statement)
    citations = find_citations(text[:MAX_CHARS])
    if not citations:
        return text
    spans = sorted({span for citation in citations for span in citation.spans}, reverse=True)
    for span in spans:
        text = text[: span.start] + _GAP + text[span.end :]
    text = _CITING_BRACKETS.sub(lambda match: "" if _GAP in match[0] else match[0], text)
    if (reported := _REPORTED.search(text)) and _only_attributes(text[: reported.end()]):
        text = text[reported.end() :]
    text = re.sub(rf"^(?:In )?{_GAP}(?:,? {_GAP})*,?", "The authors", text)
    text = re.sub(rf"^The authors (?=(?:[a-z]+(?<!ed) ){{0,2}}{WORK})", "The ", text)
    text = re.sub(rf",? ?(?:published |\b(?:by|in|the|journal|titled) )*{_GAP},?", "", text)
    text = " ".join(re.sub(r"[*]|(?<!\w)_|_(?!\w)", "", text).split())
    return text[:1].upper() + text[1:]


def only_describes(said: str, works: Sequence[Work]) -> bool:
    """Whether an assertion says no more than that the works exist, and what their subject is."""
    records = " ".join(" ".join((work.title, *work.authors, *work.venues)) for work in works)
    figures = {word for word in words(said) if word.isdigit()}
    if _DENIAL.search(said) or not figures <= set(words(records)):
        return False
    subject = stems(said)
    names_subject = _NAMES_SUBJECT.search(said)
    reports = FINDING_WORDS.intersection(words(said))
    return not subject or (bool(names_subject) and not reports and subject <= stems(records))


def _only_attributes(lead_in: str) -> bool:
    """Whether the words before a finding say who found it, and nothing else to check."""
    plain = not re.search(r"\d", lead_in) and not _DENIAL.search(lead_in)
    return _GAP in lead_in and plain and len(keywords(lead_in)) <= MAX_LEAD_IN


def _in_note(note: str) -> list[Reference]:
    for parts in (note.split("; "), [note]):
        entries = [read_entry(part[:MAX_CHARS], annotated=True) for part in parts]
        if all(entries):
            return [entry for entry in entries if entry]
    return find_references(note)


def _same_work(one: Reference, other: Reference) -> bool:
    if one.doi and other.doi:
        return one.doi == other.doi
    if one.year and other.year and one.year != other.year:
        return False
    if one.authors and other.authors:
        return same_person(one.authors[0], other.authors[0])
    return not one.title or not other.title or one.title == other.title


def _completed(old: Reference, new: Reference) -> Reference:
    fuller = new if len(new.authors) > len(old.authors) else old
    return replace(
        fuller,
        year=old.year or new.year,
        title=old.title or new.title,
        venue=old.venue or new.venue,
        doi=old.doi or new.doi,
        book=old.book or new.book,
    )

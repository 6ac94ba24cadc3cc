"""Finding a paragraph's factual claims, with rules and a small table of word weights."""

import re
from collections.abc import Iterator

from factsite.documents.inline import DESTINATION
from factsite.documents.links import footnotes
from factsite.documents.quotes import locate
from factsite.documents.segments import sentences
from factsite.engines.local.extraction import cues
from factsite.engines.local.extraction.clauses import Part, split
from factsite.engines.local.extraction.context import (
    LOOK_BACK,
    MAX_CHARS,
    section_of,
    sentences_before,
)
from factsite.engines.local.extraction.grammar import has_verb
from factsite.engines.local.extraction.kinds import importance_of, type_of
from factsite.engines.local.extraction.referents import resolve
from factsite.engines.local.extraction.wording import (
    as_sentence,
    table_row,
    under_heading,
    unlabelled,
    visible,
    without_filler,
    without_pattern_references,
)
from factsite.engines.local.extraction.worth import is_claim
from factsite.engines.local.extraction.years import with_year
from factsite.model.claim import ClaimType, Draft
from factsite.model.document import Document, Span
from factsite.model.quantities.dates import find_dates

_CLOSING_MARKS = re.compile(rf"(?:[*_]|\]{DESTINATION}|(?<=\]){DESTINATION})+")
_AUTHORS = re.compile(
    r"(?:[\w'’-]+ ){0,2}(?:[\w'’-]+, [A-Z]|[A-Z]\.|[A-Z]{1,2}[,.]|et al\b|\(\d{4})"
)


def extract_claims(document: Document, paragraph: Span) -> list[Draft]:
    block = paragraph.of(document.text)
    if block.startswith("|"):
        return list(_table_claims(document.text, paragraph))
    spans = sentences(document.text, paragraph)
    if spans and _is_source_entry(document.text, spans):
        entry = document.text[spans[0].start : spans[-1].end]
        # A footnote's source is checked with the sentence that points to it.
        return [] if block.startswith("[^") else [_draft(entry, visible(entry), ClaimType.CITATION)]
    drafts: list[Draft] = []
    earlier = sentences_before(document, paragraph)
    previous = ""
    for span in spans:
        sentence = without_filler(visible(span.of(document.text)))
        if len(sentence) <= MAX_CHARS:
            drafts += _sentence_claims(document, span, sentence, earlier, previous)
        elif is_claim(sentence[:MAX_CHARS]):
            drafts.append(_draft(span.of(document.text), sentence))
        earlier = [sentence[:MAX_CHARS], *earlier[: LOOK_BACK - 1]]
        previous = with_year(earlier[0], previous)
    return drafts


def _sentence_claims(
    document: Document, span: Span, sentence: str, earlier: list[str], previous: str
) -> Iterator[Draft]:
    """`previous` is the sentence before, if it is in the same paragraph."""
    quote = span.of(document.text)
    sentence = unlabelled(sentence)
    if not has_verb(sentence):
        sentence = next((under_heading(sentence, e) for e in earlier if e.endswith(":")), sentence)
    if _cites(quote) or _has_footnote(document.text, span):
        yield _draft(quote, resolve(sentence, earlier), ClaimType.CITATION)
        return
    section = section_of(document, span)
    parts = split(sentence)
    whole = len(parts) > 1 and is_claim(sentence, section)
    for part in parts:
        words = without_pattern_references(without_filler(part.statement))
        if is_claim(words, section, clause_of_claim=whole):
            statement = resolve(cues.PATTERN_NUMBER.sub("", words), earlier)
            statement = with_year(statement, previous)
            yield _draft(_quote(part, quote) if len(parts) > 1 else quote, statement)
        earlier = [words, *earlier]
        if part is not parts[-1] and find_dates(words):
            previous = words


def _is_source_entry(text: str, spans: list[Span]) -> bool:
    """An entry in a list of references opens with its authors, where prose has a verb."""
    entry = text[spans[0].start : spans[-1].end]
    opening = visible(spans[0].of(text)[:MAX_CHARS])
    with_authors = len(entry) <= MAX_CHARS and bool(_AUTHORS.match(opening))
    return with_authors and not has_verb(opening) and _cites(entry)


def _cites(quote: str) -> bool:
    # These are slow to load, and every build imports this package for `referents`.
    from factsite.model.audit.citations import find_citations
    from factsite.model.citations.recognise import find_references

    return bool(find_references(quote) or find_citations(quote) or cues.PINPOINT.search(quote))


def _has_footnote(text: str, sentence: Span) -> bool:
    return "[" in text[sentence.start : sentence.end + 4] and bool(footnotes(text, sentence))


def _quote(part: Part, sentence: str) -> str:
    """The part as it is written, Markdown included."""
    if part.words in sentence:
        return part.words
    span = locate(part.words, sentence)
    if not span:
        return sentence
    marks = _CLOSING_MARKS.match(sentence, span.end)
    start = len(sentence[: span.start].rstrip("*_["))
    return sentence[start : marks.end() if marks else span.end]


def _table_claims(text: str, table: Span) -> Iterator[Draft]:
    rows = [row.of(text) for row in sentences(text, table)]
    for row in rows[1:]:
        statement = table_row(row, header=rows[0])
        if _cites(row):
            yield _draft(row, statement, ClaimType.CITATION)
        elif is_claim(statement[:MAX_CHARS]):
            yield _draft(row, statement)


def _draft(quote: str, statement: str, kind: ClaimType | None = None) -> Draft:
    kind = kind or type_of(statement[:MAX_CHARS])
    importance = importance_of(statement[:MAX_CHARS], kind)
    return Draft(text=quote, statement=as_sentence(statement), type=kind, importance=importance)

"""Finding a paragraph's factual claims, with rules and a small table of word weights."""

from collections.abc import Iterator
from functools import lru_cache

from factsite.documents.links import footnotes
from factsite.documents.quotes import locate
from factsite.documents.segments import paragraphs, sentences
from factsite.engines.local.extraction import cues
from factsite.engines.local.extraction.clauses import Part, split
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
)
from factsite.engines.local.extraction.worth import is_ruled_out, is_specific, likelihood
from factsite.model.audit.citations import find_citations
from factsite.model.citations.entries import read_entry
from factsite.model.citations.recognise import find_references
from factsite.model.claim import ClaimType, Draft, Importance
from factsite.model.document import Document, Span

VERSION = 2

MIN_WORDS = 3
MAX_CHARS = 1500  # a longer "sentence" is kept whole, and judged on this much
LOOK_BACK = 5  # sentences
LIKELY = 0.45
LIKELY_PART = 0.2  # a clause of a claim gets the benefit of the doubt


def extract_claims(document: Document, paragraph: Span) -> list[Draft]:
    text = document.text
    block = paragraph.of(text)
    if block.startswith("|"):
        return _table_claims(document, paragraph)
    if read_entry(block):
        # A footnote's source is checked with the sentence that points to it.
        return [] if block.startswith("[^") else [_cited(block.lstrip("-*+ "), visible(block))]
    drafts = []
    earlier = _lead_in(document, paragraph)
    for span in sentences(text, paragraph):
        sentence = without_filler(visible(span.of(text)))
        drafts += _sentence_claims(document, span, sentence, earlier)
        earlier = [sentence, *earlier[: LOOK_BACK - 1]]
    return drafts


def _sentence_claims(
    document: Document, span: Span, sentence: str, earlier: list[str]
) -> Iterator[Draft]:
    quote = span.of(document.text)
    if len(sentence) > MAX_CHARS:
        if _is_claim(sentence[:MAX_CHARS], False):
            yield _draft(quote, sentence)
        return
    sentence = unlabelled(sentence)
    if not has_verb(sentence):
        sentence = next((under_heading(sentence, e) for e in earlier if e.endswith(":")), sentence)
    if _cites(quote) or ("[" in document.text and footnotes(document.text, span)):
        yield _cited(quote, resolve(sentence, earlier))
        return
    argued = any(
        span.overlap(document.sections.get(s, Span(0, 0))) for s in ("problem", "solution")
    )
    parts = split(sentence)
    whole = len(parts) > 1 and _is_claim(sentence, argued)
    for part in parts:
        words = without_filler(part.statement)
        if _is_claim(words, argued) or (whole and _is_part_of_claim(words)):
            yield _draft(quote if len(parts) == 1 else _quote(part, quote), resolve(words, earlier))
        earlier = [words, *earlier]


def _is_claim(text: str, argued: bool) -> bool:
    if len(text.split()) < MIN_WORDS or is_ruled_out(text):
        return False
    if argued:
        return is_specific(text) and likelihood(text) >= LIKELY
    return likelihood(text) >= LIKELY or (is_specific(text) and likelihood(text) >= LIKELY_PART)


def _is_part_of_claim(text: str) -> bool:
    return not is_ruled_out(text) and likelihood(text) >= LIKELY_PART


def _cites(quote: str) -> bool:
    return bool(find_references(quote) or find_citations(quote) or cues.PINPOINT.search(quote))


def _quote(part: Part, sentence: str) -> str:
    if part.words in sentence:
        return part.words
    span = locate(part.words, sentence)
    return span.of(sentence) if span else sentence


def _table_claims(document: Document, table: Span) -> list[Draft]:
    header, *rows = (row.of(document.text) for row in sentences(document.text, table))
    stated = ((row, table_row(row, header)) for row in rows)
    return [_draft(row, statement) for row, statement in stated if _is_claim(statement, False)]


def _draft(quote: str, statement: str) -> Draft:
    kind = type_of(statement)
    importance = importance_of(statement, kind)
    return Draft(text=quote, statement=as_sentence(statement), type=kind, importance=importance)


def _cited(quote: str, statement: str) -> Draft:
    return Draft(
        text=quote,
        statement=as_sentence(statement),
        type=ClaimType.CITATION,
        importance=Importance.HIGH,
    )


def _lead_in(document: Document, paragraph: Span) -> list[str]:
    """The sentences before a paragraph, nearest first."""
    spans = [span for span in _sentences(document.text) if span.end <= paragraph.start]
    return [
        without_filler(visible(span.of(document.text))) for span in spans[: -LOOK_BACK - 1 : -1]
    ]


@lru_cache(maxsize=16)
def _sentences(text: str) -> list[Span]:
    return [span for paragraph in paragraphs(text) for span in sentences(text, paragraph)]

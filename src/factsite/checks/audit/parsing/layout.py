"""Each block of a brief, divided into sentences, quotations and mentions of judgments."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from factsite.checks.audit.parsing import pinpoints
from factsite.checks.audit.parsing.mentions import Form, Mention, full_mentions, short_mentions
from factsite.checks.audit.parsing.quote_marks import quoted_spans
from factsite.checks.audit.parsing.wording import JUDGE, NAMED_COURT, OTHER_DOCUMENT
from factsite.documents.segments import sentences
from factsite.model.audit.brief import Block, BlockKind, Brief
from factsite.model.document import Span

_BENCH = rf"(?:{JUDGE}|the (?:{NAMED_COURT}|[Cc]ourt|majority))"
_OF_JUDGMENT = re.compile(
    rf" (?:of|in) (?:{_BENCH}['’]s|the|that|this|his|her|its|their) (?:\w+ )?"
    rf"(?:judgment|decision|speech|opinion)(?: (?:of|given by) {_BENCH}(?! of))?"
)
_OF_SOMETHING = re.compile(r" (?:of|to) ")
_BEFORE_SOURCE = re.compile(
    rf"(?:(?:^|(?<=[.!?…”\"’])\s)[(—–-]*|\s[(—–])\s?(?:(?:per )?{JUDGE}(?: in|,) )?$"
)
_AFTER_SOURCE = re.compile(r"[\s,]*(?:\(?per [^.]*|\([^()]*)?[).]*")
_LAST_PINPOINT = re.compile(r"\s\((?:at )?(?:\[\d+\]|para\w*\.? \d+)\)\.?$")
_EDITORIAL = re.compile(
    r"\s?[(\[][^()\[\]]*(?:emphasis|omitted|underlin|italics)[^()\[\]]*[)\]]\.?$", re.I
)


class Layout(Struct, eq=False):
    brief: Brief
    block: Block
    mark: int | None  # where the text points to this block, if it is a footnote
    quotes: list[Span]
    mentions: list[Mention]  # in order; none is inside a quotation
    quoted_mentions: list[Mention]
    sentences: list[Span]

    @property
    def cited(self) -> list[Mention]:
        return [mention for mention in self.mentions if mention.form is not Form.JOINED]

    def unquoted(self, span: Span) -> str:
        """The writer's own words in a stretch of the brief."""
        quotes = [quote for quote in self.quotes if quote.overlap(span)]
        return "".join(gap.of(self.brief.text) for gap in _gaps(span, quotes))

    def sentence_of(self, span: Span) -> Span:
        return next((s for s in self.sentences if s.overlap(span)), self.block.span)


def lay_out(brief: Brief, block: Block) -> Layout:
    full = full_mentions(brief, block)
    quotes = [
        span
        for span in quoted_spans(brief.text, block.span)
        if not any(m.span.start <= span.start < m.span.end for m in full)
    ]
    if block.kind is BlockKind.QUOTE and not (quotes and quotes[0].start == block.span.start):
        quotes = _block_quotation(brief, block, full)
    quoted = [m for m in full if any(quote.overlap(m.span) for quote in quotes)]
    mentions = [m for m in full if m not in quoted]
    for free in list(_gaps(block.span, [*quotes, *(m.span for m in mentions)])):
        mentions += short_mentions(brief, block, free)
    for free in list(_gaps(block.span, [*quotes, *(m.span for m in mentions)])):
        mentions += _bare_pinpoints(brief, block, free)
    mentions.sort(key=lambda mention: mention.span)
    pointers = (m.offset for m in brief.marks if m.label == block.label)
    mark = next(pointers, None) if block.kind is BlockKind.NOTE else None
    divided = _sentences(brief, block, quotes, mentions)
    return Layout(brief, block, mark, quotes, mentions, quoted, divided)


def _block_quotation(brief: Brief, block: Block, full: list[Mention]) -> list[Span]:
    """A block quotation without marks, less the source or "(emphasis added)" that ends it."""
    free = _gaps(block.span, (mention.span for mention in full))
    mentions = full + [mention for gap in free for mention in short_mentions(brief, block, gap)]
    quoted = block.span.of(brief.text)
    sources = [mention.span for mention in mentions if mention.form is not Form.NAME]
    if last := max(sources, default=None):
        lead = _BEFORE_SOURCE.search(brief.text[block.span.start : last.start])
        if lead and _AFTER_SOURCE.fullmatch(brief.text, last.end, block.span.end):
            quoted = quoted[: lead.start()]
    elif pin := _LAST_PINPOINT.search(quoted):
        quoted = quoted[: pin.start()]
    quoted = _EDITORIAL.sub("", quoted)
    return [Span(block.span.start, block.span.start + len(quoted))] if quoted else []


def _gaps(within: Span, taken: Iterable[Span]) -> Iterator[Span]:
    start = within.start
    for span in (*sorted(taken), Span(within.end, within.end)):
        if span.start > start:
            yield Span(start, span.start)
        start = max(start, span.end)


def _bare_pinpoints(brief: Brief, block: Block, free: Span) -> Iterator[Mention]:
    text = block.span.of(brief.text)
    offset = block.span.start
    for match in pinpoints.LOOSE.finditer(text, free.start - offset, free.end - offset):
        end = match.end()
        if own := _OF_JUDGMENT.match(text, end):
            end = own.end()
        elsewhere = _OF_SOMETHING.match(text, end) and offset + end + 4 < free.end
        if not elsewhere and not OTHER_DOCUMENT.match(text, end + 1):
            yield Mention(
                form=Form.BARE,
                span=Span(offset + match.start(), min(free.end, offset + end)),
                block=block,
                pinpoints=pinpoints.read_pinpoints(match["pins"]),
            )


def _sentences(
    brief: Brief, block: Block, quotes: list[Span], mentions: list[Mention]
) -> list[Span]:
    """Full stops inside citations and quotations end no sentence, so they are masked first."""
    offset = block.span.start
    letters = list(re.sub(r"[`<>*_|#$%]", "x", block.span.of(brief.text)))
    for span in (*quotes, *(mention.span for mention in mentions)):
        written = span.of(brief.text)
        ending = re.search(r"[.!?][”\"’']*$", written) if span in quotes else None
        length = ending.start() if ending else len(written)
        first = "x" if written[:1].islower() else "X"
        letters[span.start - offset : span.start - offset + length] = (first + "x" * length)[
            :length
        ]
    return [Span(offset + s.start, offset + s.end) for s in sentences("".join(letters))]

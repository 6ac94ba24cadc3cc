"""Sentences as a reader takes them: with their footnotes, block quotations and "See ..." tails."""

import re

from msgspec import Struct

from factsite.checks.audit.parsing.layout import Layout
from factsite.checks.audit.parsing.mentions import Form, Mention
from factsite.checks.audit.parsing.wording import JUDGE, SIGNAL
from factsite.model.audit.brief import Block, BlockKind, Brief
from factsite.model.document import Span

# In a statement's text these stand for a mention and for a quotation, by number.
MENTION = re.compile("\ue000(\\d+)\ue001")
QUOTE = re.compile("\ue002(\\d+)\ue003")
M, Q = "\ue000\\d+\ue001", "\ue002\\d+\ue003"

_PADDING = re.compile(rf"{M}|{JUDGE}|\([^()]*\)|\b(?i:{SIGNAL}|in|at|\w+(?:ed|ing) (?:in|by))\b|\W")
_SOURCE_THEN_COMMENT = re.compile(
    rf"^((?:(?i:{SIGNAL})\W+)*{M})(?:,\s|:\s|\s[–—]\s)((?:where|in which|\w+ing|\ue002).*?)\.?$"
)
_BRACKETED = re.compile(r"\([^()]*\)")
_OUTER_MARKS = re.compile(r"^[“\"‘'«]|[”\"’'»]$")


class Statement(Struct, eq=False):
    text: str
    span: Span
    block: Block


class Statements:
    def __init__(self, brief: Brief, layouts: list[Layout]) -> None:
        self.mentions: list[Mention] = []
        self.quotes: list[str] = []
        self._brief = brief
        self._marks: dict[int, str] = {}  # by offset, the citations that a footnote adds there
        self.in_order: list[Statement] = []
        for layout in sorted(layouts, key=lambda layout: layout.block.kind is not BlockKind.NOTE):
            first = len(self.in_order)
            self._add_block(layout)
            if layout.mark is not None:
                self._move_to_host(first, layout.mark)
        self.in_order.sort(key=lambda statement: statement.span)

    def mentions_in(self, text: str) -> list[Mention]:
        return [self.mentions[int(number)] for number in MENTION.findall(text)]

    def spelt_out(self, text: str) -> str:
        return QUOTE.sub(lambda token: self.quotes[int(token[1])], text)

    def _add_block(self, layout: Layout) -> None:
        block = layout.block
        for index, sentence in enumerate(layout.sentences):
            following = layout.sentences[index + 1 : index + 2]
            text = self._flatten(
                layout, sentence, following[0].start if following else block.span.end + 1
            )
            last = self.in_order[-1] if self.in_order else None
            if last and self._continues(last, text, block):
                last.text = self._joined(last.text, text)
                last.span = Span(last.span.start, sentence.end)
            else:
                self.in_order.append(Statement(text, sentence, block))

    def _flatten(self, layout: Layout, sentence: Span, reach: int) -> str:
        text = self._brief.text
        tokens = [
            (Span(offset, offset), self._marks.pop(offset))
            for offset in list(self._marks)
            if layout.block.span.start <= offset < reach
        ]
        for quote in layout.quotes:
            if sentence.overlap(quote):
                tokens.append((quote, f"\ue002{len(self.quotes)}\ue003"))
                self.quotes.append(_OUTER_MARKS.sub("", quote.of(text)))
        for mention in layout.mentions:
            if sentence.overlap(mention.span):
                token = "" if mention.form is Form.JOINED else f"\ue000{len(self.mentions)}\ue001"
                tokens.append((mention.span, token))
                self.mentions.append(mention)
        parts: list[str] = []
        position = sentence.start
        for span, token in sorted(tokens):
            parts += text[position : min(span.start, sentence.end)], token
            position = max(position, span.end)
        return "".join(parts) + text[position : sentence.end]

    def _continues(self, last: Statement, text: str, block: Block) -> bool:
        rest = _PADDING.sub("", QUOTE.sub("", text))
        if BlockKind.HEADING in (block.kind, last.block.kind) or rest:
            return False
        quoting = bool(QUOTE.search(_BRACKETED.sub("", text)))
        same_block = last.span.end > block.span.start
        if same_block:
            return not quoting or last.block.kind is BlockKind.QUOTE or not MENTION.search(text)
        if BlockKind.NOTE in (block.kind, last.block.kind):
            return False
        after_quotation = last.text.rstrip(" .").endswith("\ue003")
        if not quoting:
            return after_quotation and not block.label
        leads_in = last.text.endswith((":", ":-", "—", "–")) or MENTION.sub("", last.text).endswith(
            ": ()"
        )
        open_ended = after_quotation and not MENTION.search(last.text.rpartition("\ue002")[2])
        cited = bool(MENTION.search(last.text)) and not MENTION.search(text)
        return leads_in or (block.kind is BlockKind.QUOTE and (open_ended or cited))

    def _joined(self, text: str, more: str) -> str:
        if not QUOTE.search(_BRACKETED.sub("", more)):
            source = more.strip(".—– ")
            return f"{text} {source}" if source.startswith("(") else f"{text} ({source})"
        earlier, later = re.search(f"{QUOTE.pattern}$", text), QUOTE.match(more)
        if earlier and later:  # one quotation, over several paragraphs
            self.quotes[int(earlier[1])] += f" … {self.quotes[int(later[1])]}"
            return text + more[later.end() :]
        return f"{text} {more}"

    def _move_to_host(self, first: int, offset: int) -> None:
        """A note that opens with a citation cites it for the words that point to the note."""
        for statement in self.in_order[first : first + 1]:
            text = _SOURCE_THEN_COMMENT.sub(r"\1 (\2)", statement.text)
            if MENTION.search(text) and not _PADDING.sub("", text):
                self._marks[offset] = self._marks.get(offset, "") + f" ({text.rstrip('.')})"
                del self.in_order[first]

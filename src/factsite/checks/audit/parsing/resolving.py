"""What each short reference means. One that might mean something else stays unresolved."""

import re

from msgspec.structs import replace

from factsite.checks.audit.parsing.case_names import name_before
from factsite.checks.audit.parsing.layout import Layout
from factsite.checks.audit.parsing.mentions import Form, Mention
from factsite.checks.audit.parsing.wording import (
    COURT,
    OTHER_CASE,
    OTHER_DOCUMENT,
    REPORTS,
)
from factsite.model.audit.brief import BlockKind, Brief
from factsite.model.audit.names import distinctive, name_words
from factsite.model.audit.reference import Authority
from factsite.model.document import Span

_OTHER_SOURCE = re.compile(
    rf"\sv\.?\s|{OTHER_DOCUMENT.pattern}[^.;:]{{0,25}}(?:para|\bpp?\.? ?\d|\[\d)", re.IGNORECASE
)
_STATUTE = re.compile(r"\b(?:Act|Regulations|Order) \d{4}|\(\w+ ed|\bCPR\b")
_COURT_SPEAKS = re.compile(rf"{COURT}|\b(?:[Hh]e|[Ss]he|[Ii]t|[Tt]hey)(?: \w+)? {REPORTS}")
_NEAR = 600  # characters within which a lone pinpoint may look back into earlier paragraphs


def resolve(brief: Brief, layouts: list[Layout]) -> None:
    """Fill in each mention's authorities, and drop those that turn out to mention no judgment."""
    hosts = {mark.label: mark.offset for mark in reversed(brief.marks)}
    for layout in layouts:
        _name_from_host(brief, layout, hosts)
    full = [m for layout in layouts for m in layout.mentions if m.form is Form.FULL]
    for layout in layouts:
        for mention in layout.mentions:
            if mention.form in (Form.SHORT, Form.NAME):
                mention.authorities = _named(mention, full)
        layout.mentions = [m for m in layout.mentions if _is_case(brief, m)]
        _join_pinpoints(brief, layout)

    def reading_order(entry: tuple[Layout, Mention]) -> tuple[int, int]:
        block, start = entry[0].block, entry[1].span.start
        return (hosts.get(block.label, start) if block.kind is BlockKind.NOTE else start), start

    notes = [layout for layout in layouts if layout.block.kind is BlockKind.NOTE]
    note_before = dict(zip(notes[1:], notes, strict=False))
    previous = None
    for entry in sorted(((lay, m) for lay in layouts for m in lay.mentions), key=reading_order):
        layout, mention = entry
        if previous and mention.form is Form.IBID:
            _follow_ibid(brief, entry, previous, note_before.get(layout))
        elif previous and mention.form is Form.BARE:
            _follow_pinpoint(brief, entry, previous)
        if mention.authorities or mention.form is Form.SHORT or _is_open_ibid(mention, previous):
            previous = entry
        else:
            layout.mentions.remove(mention)


def _is_open_ibid(mention: Mention, previous: object) -> bool:
    return mention.form is Form.IBID and (bool(mention.pinpoints) or mention.tentative)


def _name_from_host(brief: Brief, layout: Layout, hosts: dict[str, int]) -> None:
    """The name may stand in the text, and only the citation in its footnote."""
    block, first = layout.block, next(iter(layout.mentions), None)
    if block.kind is not BlockKind.NOTE or block.label not in hosts:
        return
    if (
        first
        and first.form is Form.FULL
        and not first.name
        and first.span.start == block.span.start
    ):
        end = hosts[block.label]
        floor = brief.text.rfind("\n", 0, end) + 1
        name = name_before(brief, end - (brief.text[end - 1] in ".;"), floor)
        opening = re.search(
            r"(?:^|\. )In ((?:[^.,]|v\.)*? v\.? [^.,]*)[^.]*\.?$", brief.text[floor:end]
        )
        if opening and not (name and name.sure):
            words = re.match(r".*? v\.? (?:[A-Z&(]\S* ?|(?:and|of|for) (?:the )?)+", opening[1])
            name = words and name_before(brief, floor + opening.start(1) + words.end(), floor)
        if name and name.sure:
            first.name = name.span.of(brief.text)
            first.authorities = [Authority(first.authorities[0].citations, first.name)]


def _named(mention: Mention, full: list[Mention]) -> list[Authority]:
    words = name_words(mention.name)
    wanted = set(distinctive(mention.name) or words)
    matches = [m for m in full if words and name_words(m.alias) == words]
    if not matches and wanted and (distinctive(mention.name) or len(words) > 1):
        matches = [m for m in full if wanted <= set(name_words(m.name))]
    matches = [m for m in matches if m.block.label == mention.note != ""] or matches
    unique: dict[str, Authority] = {}
    for match in matches:
        authority = match.authorities[0]
        if not any(citation.text in unique for citation in authority.citations):
            unique[authority.citation.text] = authority
    return list(unique.values())


def _is_case(brief: Brief, mention: Mention) -> bool:
    if mention.form is Form.SHORT and not mention.authorities and not mention.name_is_sure:
        before = brief.text[max(0, mention.span.start - 4) : mention.span.start].lower()
        written = mention.span.of(brief.text)
        return "[" in written and before != "the " and not OTHER_DOCUMENT.search(mention.name)
    return bool(mention.authorities) or mention.form is not Form.NAME


def _join_pinpoints(brief: Brief, layout: Layout) -> None:
    """Give a pinpoint that stands apart to the case that its sentence names."""
    for pin in [m for m in layout.mentions if m.form is Form.BARE]:
        sentence = layout.sentence_of(pin.span)
        named = [m for m in layout.mentions if m.form is not Form.BARE and sentence.overlap(m.span)]
        before = [m for m in named if m.span < pin.span]
        after = [m for m in named if m.span > pin.span]
        if after and re.fullmatch(r",? (?:of|in) ", brief.text[pin.span.end : after[0].span.start]):
            owner, sure = after[0], True
        elif named:
            owner = before[-1] if before else after[0]
            first, second = sorted((owner.span, pin.span))
            between = _unquoted(brief, layout, Span(first.end, second.start))
            other_case = OTHER_CASE.search(between) or any(
                Span(first.end, second.start).overlap(italic)
                for italic in brief.italics
                if italic.of(brief.text)[0].isupper()
                and not any(map(italic.overlap, layout.quotes))
            )
            sure = not other_case and not _of_other_document(brief, layout, pin)
        else:
            continue
        owner.pinpoints += [replace(pinpoint, sure=sure) for pinpoint in pin.pinpoints]
        pin.form = Form.JOINED


def _unquoted(brief: Brief, layout: Layout, span: Span) -> str:
    text = span.of(brief.text)
    for quote in layout.quotes:
        text = text.replace(quote.of(brief.text), "")
    return text


def _of_other_document(brief: Brief, layout: Layout, pin: Mention) -> bool:
    sentence = layout.sentence_of(pin.span)
    before = _unquoted(brief, layout, Span(sentence.start, pin.span.start)).split()
    after = brief.text[pin.span.end : sentence.end].split()
    return bool(OTHER_DOCUMENT.search(" ".join(before[-4:] or after[:3])))


def _cited_together(layout: Layout, mention: Mention, within: Span) -> bool:
    """Whether other authorities are cited in the same breath, so that "ibid" could mean them."""
    nearby = [m for m in layout.mentions if within.overlap(m.span) and m.span <= mention.span]
    return len({tuple(a.citation for a in m.authorities) for m in nearby}) > 1


def _follow_ibid(
    brief: Brief,
    entry: tuple[Layout, Mention],
    previous: tuple[Layout, Mention],
    note_before: Layout | None,
) -> None:
    (layout, ibid), (earlier_layout, earlier) = entry, previous
    within = earlier_layout.sentence_of(earlier.span)
    between = Span(earlier.span.end, ibid.span.start)
    if layout is not earlier_layout and layout.block.kind is BlockKind.NOTE:
        cited = [m for m in note_before.mentions if m.authorities] if note_before else []
        if note_before and (not cited or cited[-1].authorities != earlier.authorities):
            return
        if note_before:
            earlier_layout, earlier, within = note_before, cited[-1], note_before.block.span
        between = Span(earlier.span.end, within.end)
    elif between.start > between.end:  # the earlier one is in a footnote
        within = earlier_layout.block.span
    text = between.of(brief.text)
    statute = _STATUTE.search(text) and "[" not in ibid.span.of(brief.text)
    if _cited_together(earlier_layout, earlier, within) or _OTHER_SOURCE.search(text) or statute:
        ibid.tentative = not statute
        return
    ibid.authorities, ibid.tentative = earlier.authorities, earlier.tentative
    ibid.pinpoints = ibid.pinpoints or [replace(pin, sure=False) for pin in earlier.pinpoints]


def _follow_pinpoint(
    brief: Brief, entry: tuple[Layout, Mention], previous: tuple[Layout, Mention]
) -> None:
    """A sentence with only a pinpoint, such as "At [45] the court added", goes on from the last."""
    (layout, pin), (earlier_layout, earlier) = entry, previous
    sentence = _unquoted(brief, layout, layout.sentence_of(pin.span))
    if _of_other_document(brief, layout, pin) or OTHER_DOCUMENT.search(
        " ".join(sentence.split()[:4])
    ):
        return
    speaks = bool(_COURT_SPEAKS.search(sentence))
    bracketed = "[" in pin.span.of(brief.text)
    between = Span(earlier.span.end, pin.span.start)
    in_note = BlockKind.NOTE in (layout.block.kind, earlier_layout.block.kind)
    near = layout is earlier_layout or in_note or between.end - between.start < _NEAR
    if near and (
        speaks
        or (bracketed and not pin.span.of(brief.text).startswith("["))
        or (bracketed and layout is earlier_layout)
    ):
        pin.authorities = earlier.authorities
        pin.tentative = (
            earlier.tentative
            or layout is not earlier_layout
            or not speaks
            or _cited_together(layout, earlier, layout.block.span)
            or bool(OTHER_CASE.search(_unquoted(brief, layout, between)))
        )

"""What each short reference means. One that might mean something else stays unresolved."""

import re
from itertools import pairwise

from msgspec.structs import replace

from factsite.checks.audit.parsing.layout import Layout
from factsite.checks.audit.parsing.mentions import Form, Mention
from factsite.checks.audit.parsing.short_names import name_from_text, resolve_names
from factsite.checks.audit.parsing.wording import (
    COURT,
    COURT_NAMES,
    JUDGE,
    NAMED_COURT,
    OTHER_CASE,
    OTHER_DOCUMENT,
    REPORTS,
    THE_JUDGE,
)
from factsite.model.audit.brief import BlockKind, Brief
from factsite.model.document import Span

Entry = tuple[Layout, Mention]
_OTHER_SOURCE = re.compile(
    rf"\sv\.?\s|{OTHER_DOCUMENT.pattern}[^.;:]{{0,25}}(?:para|\bpp?\.? ?\d|\[\d)", re.IGNORECASE
)
_STATUTE = re.compile(r"\b(?:Act|Regulations|Order) \d{4}|\(\w+ ed|\bCPR\b")
_COURT_SPEAKS = re.compile(rf"{COURT}|\b(?i:s?he|it|they|judge)(?: \w+)? {REPORTS}")
_BENCH = re.compile(rf"(?P<court>{NAMED_COURT})|{JUDGE}|\b[Tt]he [Cc]ourt\b(?! of)")
_HEARD_IN = re.compile(rf"({NAMED_COURT})(?:['’]s \w+)?(?: \w+ed| held| said)? in $")
_NEAR = 600  # characters within which a lone pinpoint may look back into earlier paragraphs


def resolve(brief: Brief, layouts: list[Layout]) -> None:
    """Fill in each mention's authorities, and drop those that turn out to mention no judgment."""
    for layout in layouts:
        name_from_text(brief, layout)
    resolve_names(brief, layouts)
    for layout in layouts:
        for pin in [mention for mention in layout.mentions if mention.form is Form.BARE]:
            _join_pinpoint(layout, pin)
        for mention in layout.mentions:
            # A case keeps its name from court to court, but not its paragraphs or its words.
            heard = _HEARD_IN.search(brief.text[layout.block.span.start : mention.span.start][-80:])
            if heard and mention.form is not Form.FULL and _is_another_court(heard[1], mention):
                mention.tentative = True
    notes = [layout for layout in layouts if layout.block.kind is BlockKind.NOTE]
    note_before = {later: earlier for earlier, later in pairwise(notes)}
    previous: Entry | None = None
    entries = [(layout, mention) for layout in layouts for mention in layout.cited]
    for entry in sorted(entries, key=lambda entry: (_place(entry), entry[1].span)):
        layout, mention = entry
        if previous and mention.form is Form.IBID:
            _follow_ibid(entry, previous, note_before.get(layout))
        elif previous and mention.form is Form.BARE:
            _follow_pinpoint(entry, previous)
        open_ibid = mention.form is Form.IBID and (mention.pinpoints or mention.tentative)
        if mention.authorities or mention.form is Form.SHORT or open_ibid:
            previous = entry
        else:
            layout.mentions.remove(mention)


def _place(entry: Entry) -> int:
    """Where a reader meets it: a footnote is read at its mark."""
    layout, mention = entry
    return mention.span.start if layout.mark is None else layout.mark


def _join_pinpoint(layout: Layout, pin: Mention) -> None:
    """Give a pinpoint that stands apart to the case that its sentence names."""
    sentence = layout.sentence_of(pin.span)
    named = [m for m in layout.cited if m.form is not Form.BARE and sentence.overlap(m.span)]
    before = [mention for mention in named if mention.span < pin.span]
    after = [mention for mention in named if mention.span > pin.span]
    link = layout.unquoted(Span(pin.span.end, after[0].span.start)) if after else ""
    if re.fullmatch(r",? (?:of|in) (?:the \w+ in )?", link):
        after[0].span = Span(pin.span.start, after[0].span.end)
        sure = not _in_another_court(pin.span.of(layout.brief.text), after[0])
        after[0].pinpoints += [replace(pinpoint, sure=sure) for pinpoint in pin.pinpoints]
        layout.mentions.remove(pin)
    elif named:
        owner = before[-1] if before else after[0]
        first, second = sorted((owner.span, pin.span))
        sure = not _names_case(layout, Span(first.end, second.start))
        sure &= not _points_elsewhere(layout, pin, owner)
        owner.pinpoints += [replace(pinpoint, sure=sure) for pinpoint in pin.pinpoints]
        pin.form = Form.JOINED


def _names_case(layout: Layout, span: Span) -> bool:
    """Whether these words name some case, by its form or in italics."""
    words = layout.unquoted(span)
    italics = [italic.of(layout.brief.text) for italic in layout.brief.italics_in(span)]
    return bool(OTHER_CASE.search(words)) or any(i[0].isupper() and i in words for i in italics)


def _points_elsewhere(layout: Layout, pin: Mention, case: Mention) -> bool:
    """Whether the words beside a pinpoint give it to the decision below, or another document."""
    sentence = layout.sentence_of(pin.span)
    before = layout.unquoted(Span(sentence.start, pin.span.start)).split()
    after = layout.unquoted(Span(pin.span.end, sentence.end)).split()
    subject = (before or after)[:4] if not case.span.overlap(sentence) else []
    words = " ".join([*subject, "|", *(before[-4:] or after[:3])])
    below = case.is_appeal and THE_JUDGE.search(words)
    elsewhere = _in_another_court(layout.unquoted(Span(sentence.start, pin.span.end)), case)
    return bool(OTHER_DOCUMENT.search(words) or below or elsewhere)


def _in_another_court(words: str, case: Mention) -> bool:
    """Whether the last bench that these words name is some court other than the case's."""
    return any(
        bench["court"] and _is_another_court(bench["court"], case)
        for bench in list(_BENCH.finditer(words))[-1:]
    )


def _is_another_court(name: str, case: Mention) -> bool:
    courts = (authority.citation.court for authority in case.authorities)
    names = [COURT_NAMES[court.code] for court in courts if court and court.code in COURT_NAMES]
    return bool(names) and not re.fullmatch("|".join(names), name)


def _cited_together(layout: Layout, mention: Mention, within: Span) -> bool:
    """Whether other authorities are cited in the same breath, so that "ibid" could mean them."""
    nearby = [m for m in layout.cited if within.overlap(m.span) and m.span <= mention.span]
    return len({tuple(a.citation for a in m.authorities) for m in nearby}) > 1


def _follow_ibid(entry: Entry, previous: Entry, note_before: Layout | None) -> None:
    (layout, ibid), (earlier_layout, earlier) = entry, previous
    within = earlier_layout.sentence_of(earlier.span)
    between = Span(earlier.span.end, ibid.span.start)
    if layout is not earlier_layout and note_before:
        # In a footnote it means the note before, and the text between must not suggest another.
        cited = note_before.cited[-1:]
        if not cited or not cited[0].same_case(earlier):
            return
        earlier_layout, earlier = note_before, cited[0]
    if layout is not earlier_layout and BlockKind.NOTE in (layout.block.kind, earlier.block.kind):
        within = earlier.block.span if earlier.block.kind is BlockKind.NOTE else within
        between = Span(earlier.span.end, within.end)
    words = layout.unquoted(between)
    if _STATUTE.search(words) and "[" not in ibid.span.of(layout.brief.text):
        return
    if _cited_together(earlier_layout, earlier, within) or _OTHER_SOURCE.search(words):
        ibid.tentative = True
        return
    ibid.authorities, ibid.tentative = earlier.authorities, earlier.tentative
    ibid.pinpoints = ibid.pinpoints or [replace(pin, sure=False) for pin in earlier.pinpoints]


def _follow_pinpoint(entry: Entry, previous: Entry) -> None:
    """A sentence with only a pinpoint, such as "At [45] the court added", goes on from the last."""
    (layout, pin), (earlier_layout, earlier) = entry, previous
    text = layout.brief.text
    start = earlier.span.end if earlier_layout.mark is None else earlier_layout.mark
    between = Span(min(start, _place(entry)), _place(entry))
    same_paragraph = "\n" not in between.of(text)
    speaks = bool(_COURT_SPEAKS.search(layout.unquoted(layout.sentence_of(pin.span))))
    written = pin.span.of(text)
    # "[3]" alone, away from any case, is more often a numbered reference than a paragraph.
    likely = speaks or ("[" in written and (same_paragraph or not written.startswith("[")))
    near = same_paragraph or between.end - between.start < _NEAR
    if likely and near and not _points_elsewhere(layout, pin, earlier):
        pin.authorities = earlier.authorities
        pin.tentative = (
            earlier.tentative
            or not (same_paragraph and speaks)
            or _cited_together(earlier_layout, earlier, earlier.block.span)
            or _names_case(layout, between)
        )

"""Matching a short name, such as "Matar", to the cases that the brief cites in full."""

import re

from factsite.checks.audit.parsing.case_names import name_before
from factsite.checks.audit.parsing.layout import Layout
from factsite.checks.audit.parsing.mentions import Form, Mention
from factsite.checks.audit.parsing.wording import OTHER_DOCUMENT
from factsite.model.audit.brief import Brief
from factsite.model.audit.names import distinctive, name_words
from factsite.model.audit.reference import Authority

_IN_CASE = re.compile(
    r"(?:^|\. )In [^.,]{1,120}? v\.? (?:[A-Z&(][^\s,]* ?|(?:and|of|for) (?:the )?)+(?=[^.]*\.?$)"
)


def name_from_text(brief: Brief, note: Layout) -> None:
    """The name may stand in the text, and only the citation in its footnote."""
    first, end = next(iter(note.mentions), None), note.mark
    if not (first and end) or first.form is not Form.FULL or first.name:
        return
    if first.span.start > note.block.span.start:
        return
    floor = brief.text.rfind("\n", 0, end) + 1
    name = name_before(brief, end - (brief.text[end - 1] in ".;"), floor)
    if not (name and name.sure) and (opening := _IN_CASE.search(brief.text[floor:end])):
        name = name_before(brief, floor + opening.end(), floor)
    if name and name.sure:
        first.name = name.span.of(brief.text)
        first.authorities = [Authority(first.authorities[0].citations, first.name)]


def resolve_names(brief: Brief, layouts: list[Layout]) -> None:
    full = [
        (mention, name_words(mention.alias), set(name_words(mention.name)))
        for layout in layouts
        for mention in layout.mentions
        if mention.form is Form.FULL
    ]
    for layout in layouts:
        for mention in layout.mentions:
            if mention.form in (Form.SHORT, Form.NAME):
                mention.authorities = _meanings(mention, full)
        layout.mentions = [mention for mention in layout.mentions if _is_case(brief, mention)]


def _meanings(short: Mention, full: list[tuple[Mention, list[str], set[str]]]) -> list[Authority]:
    """A name that the brief defines comes first, then the footnote pointed to, then the parties."""
    words, own = name_words(short.name), distinctive(short.name)
    matches = [mention for mention, alias, _ in full if words and alias == words]
    if not matches and (own or len(words) > 1):
        matches = [mention for mention, _, parties in full if parties.issuperset(own or words)]
    matches = [m for m in matches if short.note and m.block.label == short.note] or matches
    unique: list[Authority] = []
    for authority in (match.authorities[0] for match in matches):
        if not any(set(other.citations) & set(authority.citations) for other in unique):
            unique.append(authority)
    return unique


def _is_case(brief: Brief, mention: Mention) -> bool:
    if mention.form is Form.SHORT and not mention.authorities and not mention.name_is_sure:
        before = brief.text[max(0, mention.span.start - 4) : mention.span.start].lower()
        written = mention.span.of(brief.text)
        return "[" in written and before != "the " and not OTHER_DOCUMENT.search(mention.name)
    return bool(mention.authorities) or mention.form is not Form.NAME

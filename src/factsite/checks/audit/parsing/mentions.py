"""Every place where a brief points to a judgment, in full or by a short form."""

import re
from enum import Enum, auto

from msgspec import Struct

from factsite.checks.audit.parsing import pinpoints
from factsite.checks.audit.parsing.case_names import Name, italic_at, name_after, name_before
from factsite.checks.audit.parsing.wording import COURT
from factsite.model.audit.brief import Block, Brief
from factsite.model.audit.citations import Cited, find_citations
from factsite.model.audit.reference import Authority, Pinpoint
from factsite.model.document import Span

_PARALLEL = re.compile(r"[,;]?\s?(?:\(?(?:also |and )?(?:reported (?:at|as) )?)")
_COURT_TAG = re.compile(r"\s\((?:HL|CA|SC|PC|EAT|QB|KB|Ch|DC|HC)\)")
_ALIAS = re.compile(r",?\s?\((?:here(?:in)?after,? |the )?([“\"‘']?)([^()“”\"‘]{1,40}?)[”\"’']?\)")
_IBID = re.compile(
    r"\b(?:[Ii]bid(?:em)?\b(?:\.(?=[,)]| at | para| \[))?|[Ii]d\.?(?=,? (?:at|para|\[)))"
)
_BACK = (
    r",?\s(?:\((?:see |above,? |supra,? )?(?:n|fn|note)\.?\s?(?P<note>\d+)(?: above)?\)"
    r"|\(?(?:cited )?(?:above|supra|ante|op\.? cit\.?)(?: (?:n|note)\.? \d+)?"
    r"(?:\)|(?=,? (?:at|para|\[))))"
)
_SHORT_ANCHOR = re.compile(
    rf"(?<=[\w)])(?: (?:case|judgment|decision))?(?:(?P<back>{_BACK})"
    r"|(?=[,:]?\s\(?(?:at\s|para|§|\[\d)))"
)
_IN_NAME = re.compile(
    r"(?:\b[Ii]n|(?<=[\d\]]) of) (?:the )?"
    r"([A-Z][\w'’-]*(?: (?:(?:v|and|&) )?[A-Z][\w'’-]*)*)(?![\w'’])"
)
# Verbs whose subject is a case. With "said", a name could be the party's.
_NAME_DECIDES = re.compile(
    r"(?<![\w'’-])(?!The )([A-Z][\w'’-]*(?: (?:(?:v|and|&) )?[A-Z][\w'’-]*){0,8}(?: case)?)"
    r"(?: also| further| \w+ly)? (?:holds|held|decide[sd]|establishe[sd]|confirms|shows|explains"
    r"|recogni[sz]es|emphasi[sz]es|stands for|is (?:\w+ )?authority|makes (?:it|clear|plain|the))\b"
)
_APPEAL_COURTS = ("UKSC", "UKHL", "UKPC", "EWCA")
_PERSON = re.compile(rf"{COURT}|^(?:Mrs?|Ms|Miss|Dr)\b|['’]s\b")


class Form(Enum):
    FULL = auto()
    SHORT = auto()  # a name with a pinpoint or "above"
    NAME = auto()  # a name alone
    IBID = auto()
    BARE = auto()  # a pinpoint alone
    JOINED = auto()  # a pinpoint that was given to a name in its sentence


class Mention(Struct, kw_only=True, eq=False):
    form: Form
    span: Span
    block: Block
    name: str = ""
    name_is_sure: bool = False
    alias: str = ""  # the short name that a full citation defines
    note: str = ""  # the footnote that a short name points back to
    pinpoints: list[Pinpoint] = []
    authorities: list[Authority] = []
    tentative: bool = False

    @property
    def is_appeal(self) -> bool:
        courts = (authority.citation.court for authority in self.authorities)
        return any(court is None or court.code in _APPEAL_COURTS for court in courts)

    def same_case(self, other: "Mention") -> bool:
        mine = {citation for authority in self.authorities for citation in authority.citations}
        return any(mine.intersection(authority.citations) for authority in other.authorities)


def full_mentions(brief: Brief, block: Block) -> list[Mention]:
    mentions: list[Mention] = []
    start = block.span.start
    waiting = [
        Cited(Span(start + cited.span.start, start + cited.span.end), cited.citation)
        for cited in find_citations(block.span.of(brief.text))
    ]
    while waiting:
        floor = mentions[-1].span.end if mentions else start
        mentions.append(_full(brief, block, waiting, floor))
    return mentions


def _full(brief: Brief, block: Block, waiting: list[Cited], floor: int) -> Mention:
    """Takes the next citation from `waiting`, with its parallel citations."""
    text, first = brief.text, waiting.pop(0)
    mention = Mention(form=Form.FULL, span=first.span, block=block)
    name = name_before(brief, first.span.start, floor)
    start, end = min(name.span.start if name else len(text), first.span.start), first.span.end
    citations = [first.citation]
    while True:
        limit = waiting[0].span.start if waiting else block.span.end
        neutral = [citation for citation in citations if citation.court]
        if pins := pinpoints.ATTACHED.match(text, end, limit):
            mention.pinpoints += pinpoints.read_pinpoints(pins["pins"])
            end = pins.end()
        elif page := pinpoints.PAGE.match(text, end, limit):
            if neutral == citations:
                mention.pinpoints += pinpoints.read_pinpoints(page[0], sure=False)
            end = page.end()
        elif tag := _COURT_TAG.match(text, end, limit):
            end = tag.end()
        elif not (name and name.sure) and (after := _trailing_name(brief, end, limit, block)):
            name, start, end = Name(after[0], True), first.span.start, after[1]
        elif alias := _alias(brief, end, limit):
            mention.alias, end = alias[2], alias.end()
        elif (
            waiting
            and _PARALLEL.fullmatch(text, end, limit)
            and not (neutral and waiting[0].citation.court)
        ):
            citations.append(waiting[0].citation)
            end = waiting.pop(0).span.end
        else:
            break
    if text.count("(", start, end) > text.count(")", start, end) and text[end : end + 1] == ")":
        end += 1
    if name:
        mention.name, mention.name_is_sure = name.span.of(text), name.sure
    if name and not name.sure and _PERSON.search(mention.name):
        mention.name, start = "", first.span.start
    mention.span = Span(start, end)
    citations.sort(key=lambda citation: citation.court is None)
    mention.authorities = [Authority(tuple(citations), mention.name, mention.name_is_sure)]
    return mention


def _trailing_name(brief: Brief, start: int, limit: int, block: Block) -> tuple[Span, int] | None:
    found = name_after(brief, start, limit)
    # A name that runs up to the next citation is that one's.
    if found and limit < block.span.end and not brief.text[found[1] : limit].strip(" ,"):
        return None
    return found


def _alias(brief: Brief, start: int, limit: int) -> re.Match[str] | None:
    alias = _ALIAS.match(brief.text, start, limit)
    if alias is None or len(alias[2].split()) > 4 or _PERSON.search(alias[2]):
        return None
    marked = alias[1] or italic_at(brief, alias.start(2)) or " " not in alias[2]
    return alias if marked and re.match(r"(?:the )?[A-Z]", alias[2]) else None


def short_mentions(brief: Brief, block: Block, free: Span) -> list[Mention]:
    """Possible short references in a stretch that holds no citation or quotation."""
    text = brief.text
    found: list[Mention] = []

    def add(form: Form, span: Span, name: Name | None = None, note: str = "") -> None:
        if not any(span.overlap(other.span) for other in found):
            mention = Mention(form=form, span=span, block=block, note=note)
            if name:
                mention.name, mention.name_is_sure = name.span.of(text), name.sure
            if pins := pinpoints.ATTACHED.match(text, span.end, free.end):
                mention.pinpoints = pinpoints.read_pinpoints(pins["pins"])
                mention.span = Span(span.start, pins.end())
            found.append(mention)

    for ibid in _IBID.finditer(text, free.start, free.end):
        add(Form.IBID, Span(*ibid.span()))
    for anchor in _SHORT_ANCHOR.finditer(text, free.start, free.end):
        floor = max([free.start, *(m.span.end for m in found if m.span.end <= anchor.start())])
        name = name_before(brief, anchor.start(), floor)
        pointed = anchor["back"] or pinpoints.ATTACHED.match(text, anchor.end(), free.end)
        if name and pointed and (name.sure or not _PERSON.search(name.span.of(text))):
            add(Form.SHORT, Span(name.span.start, anchor.end()), name, anchor["note"] or "")
    upright = (
        Span(*match.span(1))
        for pattern in (_IN_NAME, _NAME_DECIDES)
        for match in pattern.finditer(text, free.start, free.end)
    )
    for span in (*brief.italics_in(free), *upright):
        if text[span.start].isupper():
            add(Form.NAME, span, Name(span, sure=False))
    return sorted(found, key=lambda mention: mention.span)

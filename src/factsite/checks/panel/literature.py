"""The works that each role may read on a claim: found, merged, and screened by code."""

import re
from collections.abc import Sequence

from msgspec import Struct

from factsite.checks.citations.log import SearchLog
from factsite.checks.citations.texts import keep_record, work_rating
from factsite.checks.own_text import OwnText
from factsite.checks.panel.finds import Find, index_records, search
from factsite.checks.passages import select_passages
from factsite.checks.run import Run
from factsite.documents.segments import sentences
from factsite.engines.queries import queries
from factsite.model.citations.reference import Form, Work
from factsite.model.citations.titles import is_notice, title_key
from factsite.model.citations.words import keywords, stems
from factsite.model.claim import Claim, ClaimType, Importance
from factsite.model.document import Span
from factsite.model.evidence import Passage, Search
from factsite.model.panel.report import Exclusion, PanelClaim, Role
from factsite.model.panel.subjects import subject_behind
from factsite.model.weighing import NOT_CREDIBLE
from factsite.sources.tiers import Kind, Rating, rate

WORKS_PER_ROLE = 10
WHOLE_TEXT_CHARS = 3000  # of a longer text, a role reads only the parts nearest the claim
TOPIC_WORDS, SHARED_WORDS, FOCUS_WORDS = 5, 3, 2
DISTINCT_TITLE_WORDS = 3
MAX_DISCLOSURES = 3
_DISCLOSURE = re.compile(
    r"(?i)\b(?:(?:funded|sponsored|commissioned) by|funding(?::| (?:was|from|for this))"
    r"|supported (?:in part )?by (?:an? )?grants?|(?:conflicts? of|competing) interests?"
    r"|(?:consulting|speaking) fees|paid consultant)"
)


class Candidate(Struct, frozen=True):
    work: Work
    passages: tuple[Passage, ...]  # what a role is shown, all from one snapshot
    rating: Rating
    funders: tuple[str, ...]
    disclosures: tuple[str, ...]


class Literature(Struct, frozen=True):
    by_role: dict[str, list[Candidate]]
    excluded: tuple[Exclusion, ...]
    searches: tuple[Search, ...]


def gather(
    run: Run, claim: PanelClaim, roles: Sequence[Role], subjects: Sequence[str], own_text: OwnText
) -> Literature:
    log, topic = SearchLog(), _topic(claim)
    common = search(run, log, " ".join(topic), claim.claim)
    found = {}
    for role in roles:
        focus = [word for word in keywords(role.search_focus) if word not in topic][:FOCUS_WORDS]
        words = " ".join([*topic[:SHARED_WORDS], *focus])
        found[role.type] = [*search(run, log, words, " ".join([claim.claim, *focus])), *common]

    kept: list[tuple[list[Find], Candidate]] = []
    excluded = []
    for copies in _by_work([find for finds in found.values() for find in finds]):
        works = [find.work for find in copies]
        records = [Find(work) for work in index_records(run, log, works)]
        if reason := _reason_to_exclude(run, [*copies, *records], subjects, own_text):
            excluded.append(Exclusion(title=works[0].title, url=works[0].url, reason=reason))
        elif candidate := _candidate(run, claim, [*copies, *records]):
            kept.append((copies, candidate))

    def readable_by(role: str) -> list[Candidate]:
        own = [candidate for copies, candidate in kept if any(c in found[role] for c in copies)]
        return sorted(own, key=lambda candidate: candidate.rating.tier)[:WORKS_PER_ROLE]

    by_role = {role: readable_by(role) for role in found}
    return Literature(by_role, tuple(excluded), tuple(log.searches))


def _as_claim(claim: PanelClaim) -> Claim:
    return Claim(
        id=claim.id,
        text=claim.text,
        statement=claim.claim,
        type=ClaimType.TECHNICAL,
        importance=Importance.HIGH,
    )


def _topic(claim: PanelClaim) -> list[str]:
    on_topic = stems(claim.search_terms) & stems(claim.claim)
    return keywords(claim.search_terms if on_topic else queries(_as_claim(claim))[0])[:TOPIC_WORDS]


def _by_work(finds: list[Find]) -> list[list[Find]]:
    """Copies share a DOI, an address, a text or a title. So do a preprint and its article."""
    groups: list[tuple[set[str], list[Find]]] = []
    for find in finds:
        work = find.work
        title = title_key(work.title) if len(keywords(work.title)) >= DISTINCT_TITLE_WORDS else ""
        keys = {work.doi, work.url, title, find.page.sha256 if find.page else ""} - {""}
        same = [group for group in groups if group[0] & keys]
        if not same:
            groups.append((keys, [find]))
            continue
        for other in same[1:]:
            groups.remove(other)
            keys |= other[0]
            same[0][1].extend(other[1])
        same[0][0].update(keys)
        same[0][1].append(find)
    return [copies for _, copies in groups]


def _rating(run: Run, find: Find) -> Rating:
    if find.page is None:
        return work_rating(run, find.work)
    rating = rate(find.page.url, run.settings.tiers, find.page.title)
    return Rating(find.page.tier, rating.kind, rating.lean)


def _reason_to_exclude(
    run: Run, copies: list[Find], subjects: Sequence[str], own_text: OwnText
) -> str | None:
    for find in copies:
        if subject := subject_behind(find.work, find.page.text if find.page else "", subjects):
            return f"by {subject}, a subject of the text"
    if any(find.work.retracted for find in copies):
        return "retracted"
    if any(find.page and own_text.is_copy(find.page) for find in copies):
        return "a copy of the text under review"
    if all(find.work.form is Form.NOTICE or is_notice(find.work.title) for find in copies):
        return "a notice about another work"
    best = min((_rating(run, find) for find in copies), key=lambda rating: rating.tier)
    is_opinion = any(find.work.form is Form.OPINION for find in copies)
    if best.tier >= NOT_CREDIBLE or is_opinion:
        kind = Kind.OPINION if is_opinion else best.kind
        return f"tier {NOT_CREDIBLE}" + ("" if kind is Kind.OTHER else f" ({kind})")
    return None


def _candidate(run: Run, claim: PanelClaim, copies: list[Find]) -> Candidate | None:
    """None when no copy has text that bears on the claim."""
    copies = sorted(copies, key=lambda find: (not find.work.index, _rating(run, find).tier))
    pages = [find.page for find in copies if find.page]
    texts = [keep_record(run, find.work).summary for find in copies if find.work.abstract][:1]
    texts += [Passage(page, Span(0, len(page.text))) for page in pages]
    if not texts:
        return None
    passages = texts[:1]
    if len(texts[0].text) > WHOLE_TEXT_CHARS:
        passages = select_passages(_as_claim(claim), passages, limit=3)
    if not passages:
        return None
    declared = (
        sentence.of(text.snapshot.text)
        for text in texts
        if _DISCLOSURE.search(text.text)
        for sentence in sentences(text.snapshot.text, text.span)
    )
    ratings = [_rating(run, find) for find in copies]
    return Candidate(
        copies[0].work,
        tuple(passages),
        next((rating for rating in ratings if rating.lean), ratings[0]),
        tuple(dict.fromkeys(funder for find in copies for funder in find.work.funders)),
        tuple(dict.fromkeys(filter(_DISCLOSURE.search, declared)))[:MAX_DISCLOSURES],
    )

"""How much weight a source deserves, from 1 (strongest) to 5 (not evidence), by its address."""

import re
from collections.abc import Mapping
from enum import StrEnum
from urllib.parse import urlsplit

from msgspec import Struct

from factsite.sources import known_hosts
from factsite.sources.hosts import doi_of, domains_of, host_of, original


class Kind(StrEnum):
    REVIEW = "systematic review"
    JOURNAL = "journal article"
    PREPRINT = "preprint"
    WORKING_PAPER = "working paper"
    OFFICIAL = "official publication"
    THINK_TANK = "think tank"
    OTHER = "other"
    OPINION = "opinion"
    ADVOCACY = "advocacy"
    ANECDOTE = "forum or social media"


TIERS = {
    Kind.REVIEW: 1,
    Kind.JOURNAL: 2,
    Kind.PREPRINT: 3,
    Kind.WORKING_PAPER: 3,
    Kind.OFFICIAL: 3,
    Kind.THINK_TANK: 4,
    Kind.OTHER: 4,
    Kind.OPINION: 5,
    Kind.ADVOCACY: 5,
    Kind.ANECDOTE: 5,
}

_BY_DOMAIN = {
    domain: kind
    for kind, domains in (
        (Kind.REVIEW, known_hosts.REVIEWS),
        (Kind.JOURNAL, known_hosts.JOURNALS),
        (Kind.PREPRINT, known_hosts.PREPRINTS),
        (Kind.WORKING_PAPER, known_hosts.WORKING_PAPERS),
        (Kind.OFFICIAL, known_hosts.OFFICIAL),
        (Kind.THINK_TANK, " ".join(known_hosts.THINK_TANKS.values())),
        (Kind.ADVOCACY, known_hosts.ADVOCATES),
        (Kind.ANECDOTE, known_hosts.FORUMS),
    )
    for domain in domains.split()
}
_LEANS = {
    domain: lean for lean, domains in known_hosts.THINK_TANKS.items() for domain in domains.split()
}
_BY_DOI = {
    r"10\.17226/|10\.1002/14651858\.": Kind.REVIEW,
    r"10\.(?:48550|21203|20944|26434|3123[45]|31219|36227|64898)/|10\.1101/\d": Kind.PREPRINT,
    r"10\.(?:2139|3386|1596)/": Kind.WORKING_PAPER,
    r"10\.(?:5281|6084|7910|13140|7249)/": Kind.OTHER,  # repositories, which take anything
    r"10\.\d": Kind.JOURNAL,
}
_PUBMED = re.compile(r"https?://www\.ncbi\.nlm\.nih\.gov/(?:pmc|pubmed)/")
_GOVERNMENT = re.compile(r"(?:gov|gob|gouv|govt|go|gv|mil)\.[a-z]{2}|(?:state\.|ci\.)[a-z.]+\.us")
_OPINION_PATH = re.compile(r"/(?:opinions?|op-?eds?|commentisfree|editorials?|columnists?)/", re.I)
_OPINION_TITLE = re.compile(r"^(?:opinion|op-ed|editorial) ?[:|]|[|–—-] (?:opinion|op-ed)\b", re.I)
_NOT_A_PAPER = re.compile(r"/(?:news|blogs?|topics|content/article|articles/d41586)\b", re.I)
_REVIEW_TITLE = re.compile(
    r"systematic (?:literature )?review|meta.?analys[ie]s|umbrella review", re.I
)
_NOT_ITSELF_A_REVIEW = re.compile(r"\bprotocol\b|^(?:comment|reply|response|letter|re:)", re.I)


class Rating(Struct, frozen=True):
    tier: int
    kind: Kind
    lean: str = ""  # a think tank's, as it is commonly described


def tier_of(url: str, overrides: Mapping[str, int], title: str = "") -> int:
    return rate(url, overrides, title).tier


def rate(url: str, overrides: Mapping[str, int], title: str = "") -> Rating:
    url = original(url)
    kind = _kind(url, title)
    lean = next((_LEANS[domain] for domain in domains_of(url) if domain in _LEANS), "")
    return Rating(override_for(url, overrides) or TIERS[kind], kind, lean)


def override_for(url: str, overrides: Mapping[str, int]) -> int | None:
    """An override covers a host and all below it. The most specific one wins."""
    by_host = {
        host_of(name if "//" in name else f"//{name.lstrip('*.')}").removeprefix("www."): tier
        for name, tier in overrides.items()
    }
    return next((by_host[name] for name in domains_of(url) if name and name in by_host), None)


def _kind(url: str, title: str) -> Kind:
    kind = _kind_of_host(url)
    path = urlsplit(url).path if host_of(url) else ""
    if kind is Kind.JOURNAL:
        if _NOT_A_PAPER.search(path):
            return Kind.OTHER
        if _REVIEW_TITLE.search(title) and not _NOT_ITSELF_A_REVIEW.search(title):
            return Kind.REVIEW
    if kind is Kind.REVIEW and _NOT_A_PAPER.search(path):
        return Kind.OTHER
    # A court's opinions are not op-eds.
    is_law = kind is Kind.OFFICIAL or re.search("court|law|justia", host_of(url))
    if not is_law and (_OPINION_PATH.search(path) or _OPINION_TITLE.search(title)):
        return Kind.OPINION
    return kind


def _kind_of_host(url: str) -> Kind:
    if _PUBMED.match(url):
        return Kind.JOURNAL
    if doi := doi_of(url):
        return next((kind for prefix, kind in _BY_DOI.items() if re.match(prefix, doi)), Kind.OTHER)
    for domain in domains_of(url):
        if domain in _BY_DOMAIN:
            return _BY_DOMAIN[domain]
        if _GOVERNMENT.fullmatch(domain):
            return Kind.OFFICIAL
    return Kind.OTHER

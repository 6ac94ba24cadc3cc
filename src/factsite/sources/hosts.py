"""What an address says about who published it."""

import re
from urllib.parse import unquote, urlsplit

_ARCHIVED = re.compile(
    r"https?://(?:web\.archive\.org/web|archive\.(?:ph|is|today))/\d+\w{0,3}/(https?://.+)", re.I
)
# Under these, each name is a publisher of its own.
_SHARED_SUFFIX = re.compile(
    r"(?:co|com|org|net|ac|edu|gov|gob|gouv|govt|go|gc|or|ne|nhs|police|sch|mil)\.[a-z]{2}"
    r"|(?:state\.)?[a-z]{2}\.us|(?:github|readthedocs)\.io|(?:substack|wordpress|blogspot)\.com"
)


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("http://", "https://")) and bool(host_of(url))


def original(url: str) -> str:
    """The address that an archived copy was made from; any other address as it is."""
    archived = _ARCHIVED.match(url)
    return archived[1] if archived else url


def host_of(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").rstrip(".")
    except ValueError:
        return ""


def domains_of(url: str) -> list[str]:
    """The host, then each domain that it is under: a.b.org, b.org, org."""
    labels = host_of(url).split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]


def doi_of(url: str) -> str:
    if "doi.org" not in domains_of(url):
        return ""
    return unquote(urlsplit(url).path).lstrip("/").lower()


def publisher_of(url: str) -> str:
    """The registered domain, so that one publisher's pages count as one source."""
    url = original(url)
    domains = domains_of(url)
    if doi := doi_of(url):
        return f"doi.org/{doi.partition('/')[0]}"
    if domains[-1].isdigit() or len(domains) < 3:
        return domains[0]
    shared = next((i for i, name in enumerate(domains) if _SHARED_SUFFIX.fullmatch(name)), None)
    return domains[-2 if shared is None else max(0, shared - 1)].removeprefix("www.")


def forbids_copies(url: str) -> bool:
    """BAILII may be linked to, but never fetched or stored."""
    return "bailii.org" in domains_of(original(url))

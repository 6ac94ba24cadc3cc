"""The `[fetch]` and `[services.*]` tables."""

from msgspec import Struct

BASE_URLS = {
    "wikipedia": "https://en.wikipedia.org",
    "crossref": "https://api.crossref.org",
    "openalex": "https://api.openalex.org",
    "semanticscholar": "https://api.semanticscholar.org",
    "doi": "https://doi.org",
    "exa": "https://api.exa.ai",
    "searxng": "",
    "caselaw": "https://caselaw.nationalarchives.gov.uk",
    "wayback": "https://archive.org",
    "web": "",
    "anthropic": "",
}


class FetchSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    allow_hosts: tuple[str, ...] = ()
    contact: str = ""  # an e-mail or web address, sent in the user agent


class ServiceSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    base_url: str = ""

"""The `[fetch]` and `[services.*]` tables."""

from typing import Annotated

from msgspec import Meta, Struct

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
    timeout: Annotated[float, Meta(gt=0)] = 30  # seconds for one request, from start to end
    retries: Annotated[int, Meta(ge=0, le=10)] = 2
    max_wait: Annotated[float, Meta(ge=0)] = 60  # a server that asks for longer is an outage
    connections_per_host: Annotated[int, Meta(ge=1)] = 4


class ServiceSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    base_url: str = ""

"""The earlier tool's cache: one file of results for each version of each pattern."""

import re
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from factsite import clock
from factsite.documents.finding import walk
from factsite.documents.json_text import JsonText
from factsite.errors import InputError
from factsite.files import read_text
from factsite.model.check import Verdict
from factsite.model.claim import ClaimType, Draft, Importance
from factsite.model.document import Document, canonical_id
from factsite.model.hashing import sha256

_FILE_NAME = re.compile(r"pattern-(?P<id>.+)-(?P<hash>[0-9a-f]{16})\.json", re.IGNORECASE)
_TOOL = r"\b(?:web|search|fetch|internet|tool|brows)"
_COULD_NOT_SEARCH = re.compile(
    r"verification failed|failed after retries|rate.limit|timed out"
    r"|(?:unable to|cannot|could not|couldn't) (?:\w+ ){0,2}?(?:search|access (?:the )?web|browse)"
    rf"|(?:lack of|without|no|lacks?|not have) (?:(?:access|permissions?|ability) to )?"
    rf"(?:use |perform |live |real-time |active )?{_TOOL}[\w/ -]{{0,24}}?"
    r"(?:access|permission|capabilit|tools|search)"
    rf"|{_TOOL}[\w/ -]{{0,60}}?(?:unavailable|not available|not (?:being |been )?granted|denied"
    r"|not permitted|restrictions|limitations)",
    re.IGNORECASE,
)


class CachedClaim(Struct, frozen=True):
    text: str
    claim: str = ""
    type: str = ""
    importance: str = ""

    def draft(self, text: str) -> Draft:
        """The earlier tool stored its model's labels unchecked, so odd ones get a default."""
        return Draft(
            text=text,
            statement=self.claim or self.text,
            type=ClaimType.__members__.get(self.type.upper(), ClaimType.TECHNICAL),
            importance=Importance.LOW if self.importance.lower() == "low" else Importance.HIGH,
        )


class CachedResult(Struct, frozen=True):
    claim: CachedClaim
    verdict: str
    summary: str | None = None
    detail: str | None = None
    sources: tuple[str, ...] | None = None

    @property
    def is_outage(self) -> bool:
        """Whether this UNVERIFIED only records that the tool could not search."""
        said = f"{self.summary}\n{self.detail}"
        return self.verdict.upper() == Verdict.UNVERIFIED and bool(_COULD_NOT_SEARCH.search(said))


class Entry(Struct, frozen=True):
    results: tuple[CachedResult, ...]
    timestamp: datetime
    model: str = ""

    @property
    def checked_at(self) -> str:
        return clock.timestamp(self.timestamp.replace(tzinfo=self.timestamp.tzinfo or UTC))


class Cache(Struct):
    entries: dict[str, dict[str, Entry]] = {}  # by document id, then by content hash
    problems: list[InputError] = []

    def current(self, document: Document) -> Entry | None:
        """The entry made from this very text."""
        parts = [span.of(document.text) for span in document.sections.values()]
        content = "".join(parts) or document.text
        versions = self.entries.get(document.id, {})
        hashes = (sha256(text)[:16] for text in (content, content.replace("\n", "\r\n")))
        return next((versions[hashed] for hashed in hashes if hashed in versions), None)


def read_cache(folder: Path) -> Cache:
    cache = Cache()
    for path in walk(folder):
        if isinstance(path, InputError):
            cache.problems.append(path)
        elif (name := _FILE_NAME.fullmatch(path.name)) and path.is_file():
            try:
                entry = _read_entry(path)
            except InputError as problem:
                cache.problems.append(problem)
            else:
                cache.entries.setdefault(canonical_id(name["id"]), {})[name["hash"].lower()] = entry
    if not cache.entries and not cache.problems:
        raise InputError(folder, "holds no file named pattern-{id}-{hash}.json")
    return cache


def _read_entry(path: Path) -> Entry:
    value = JsonText(read_text(path), path).value()
    try:
        entry = msgspec.convert(value, Entry)
        msgspec.json.encode((entry, entry.checked_at))
    except (msgspec.ValidationError, UnicodeEncodeError, OverflowError) as error:
        raise InputError(path, f"is not a result of the earlier tool: {error}", 1) from error
    return entry

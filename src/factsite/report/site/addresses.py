"""Where things are on the site, and which outside addresses become links."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote

from factsite.model.evidence import Evidence, SnapshotKind
from factsite.model.hashing import digest

MAX_FOLDER_BYTES = 200
FRAGMENT_WORDS = 5

_PORTABLE = re.compile(r"\w([\w.-]*[\w-])?")
_RESERVED = re.compile(r"index\.html|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_WEB = re.compile(r"https?://[^\x00-\x20/\\][^\x00-\x1f]*", re.IGNORECASE)


def folder_name(id_: str) -> str:
    """The id itself, if every file system and web server can take it."""
    portable = (
        _PORTABLE.fullmatch(id_)
        and not _RESERVED.fullmatch(id_)
        and unicodedata.is_normalized("NFC", id_)
        and len(id_.encode()) <= MAX_FOLDER_BYTES
    )
    return id_ if portable else _hashed_name(id_)


def _hashed_name(id_: str) -> str:
    # No portable id holds a tilde, so this can never be another document's name.
    slug = "-".join(re.findall(r"[a-z0-9]+", id_.lower()))[:40]
    return f"{slug or 'id'}~{digest(id_, length=10)}"


def page_url(folder: str) -> str:
    """A page's address from the top of the site. Naming the file lets it work from file://."""
    return f"{quote(folder)}/index.html"


class Folders:
    """A folder for each id in one section of the site, such as `patterns`."""

    def __init__(self, section: str, ids: Iterable[str]) -> None:
        self.section = section
        by_case: defaultdict[str, list[str]] = defaultdict(list)
        for id_ in ids:
            by_case[folder_name(id_).casefold()].append(id_)
        # Windows and macOS would give `A` and `a` one folder, so such twins get hashed names.
        self.twins = [group for group in by_case.values() if len(group) > 1]
        self._twinned = {id_ for group in self.twins for id_ in group}

    def path(self, id_: str) -> str:
        name = _hashed_name(id_) if id_ in self._twinned else folder_name(id_)
        return f"{self.section}/{name}"

    def url(self, id_: str) -> str:
        return page_url(self.path(id_))


def is_web_address(url: str) -> bool:
    return _WEB.fullmatch(url) is not None


def source_key(address: str) -> str:
    return digest(address, length=10)


def receipt_key(item: Evidence) -> str:
    return digest(item.sha256, item.path, item.quote, length=10)


def passage_url(item: Evidence) -> str:
    """The source's address, with a text fragment that scrolls to the passage."""
    lines = [words for line in item.quote.splitlines() if (words := line.split())]
    if not lines or item.kind is SnapshotKind.RECORD:
        return item.url
    # Each end of a range must lie within one block of the page.
    whole = len(lines) == 1 and len(lines[0]) <= 2 * FRAGMENT_WORDS
    ends = lines if whole else [lines[0][:FRAGMENT_WORDS], lines[-1][-FRAGMENT_WORDS:]]
    text = ",".join(quote(" ".join(words), safe="").replace("-", "%2D") for words in ends)
    page, _, fragment = item.url.partition("#")
    return f"{page}#{fragment.partition(':~:')[0]}:~:text={text}"

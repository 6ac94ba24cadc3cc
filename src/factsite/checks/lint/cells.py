"""What an analysis's columns are called, and what the words in its cells mean."""

import re
from collections.abc import Iterable

from factsite.documents.segments import plain
from factsite.model.rigor import COLUMNS, Status

CLAIM_ID, CLAIM, CRUX, SOURCE_SAYS, ACTUAL, EXTERNAL_SOURCE, SEARCH_NOTES, STATUS = COLUMNS
TYPE, CREDENCE = "Type", "Credence"

# For each column the names it has had, the surest first.
_NAMES = {
    CLAIM_ID: ("claim id", "claimid", "claim_id", "id"),
    CLAIM: ("claim paraphrased", "claim", "claim text", "factual claim"),
    CRUX: ("crux", "crux y n", "is crux"),
    SOURCE_SAYS: ("source says",),
    ACTUAL: ("actual", "verification", "finding"),
    EXTERNAL_SOURCE: (
        "external source",
        "external sources",
        "external source s",
        "verification source",
        "source",
        "sources",
    ),
    SEARCH_NOTES: ("search notes", "notes"),
    STATUS: ("status", "verification status", "verified"),
    TYPE: ("type", "claim type"),
    CREDENCE: ("credence", "conf", "confidence"),
}
_STATUS_WORDS = {
    Status.VERIFIED: "ok|~ok|✓|✔|✅|☑|verified|confirmed|yes",
    Status.REFUTED: "x|✗|✘|❌|×|refuted|false|disputed|fabricated",
    Status.NOT_FOUND: "nf|not found",
    Status.BLOCKED: "blocked|paywalled",
    Status.NOT_ATTEMPTED: "?|❓|pending|todo|tbd|unverified|unchecked|not attempted|not checked",
}
_STATUSES = {word: status for status, words in _STATUS_WORDS.items() for word in words.split("|")}
_REMARK = re.compile(r"\((?:[^()]|\([^()]*\))*\)|(?::|—| [–-] )[^,;/]*")
_NOTHING = re.compile(
    r"[\W_]*(?:(?:n/?a|none|nil|tbd|todo|pending|unknown|no source)\W*(?:\(.*\))?)?"
    r"|\[(?:claim[ -]?id|id|notes?|search notes|source|url|url/reference)\]",
    re.IGNORECASE,
)


def find_columns(names: list[str]) -> dict[str, int]:
    """Where each known column is, given a table's column names."""
    return {
        column: names.index(found)
        for column, known in _NAMES.items()
        if (found := next((name for name in known if name in names), None))
    }


def content(cell: str) -> str:
    """The cell's words, or nothing when it holds only a placeholder such as "N/A"."""
    words = plain(cell)
    return "" if _NOTHING.fullmatch(words) else words


def read_status(cell: str) -> Status | None:
    """None when not understood. "ok (event), ? (motive)" is as settled as its weakest part."""
    written = plain(cell).casefold().replace("\ufe0f", "")
    if not written.strip("—–- "):
        return Status.NOT_ATTEMPTED
    codes = re.sub(r"([?✓✔✅✗✘❌])", r",\1,", _REMARK.sub(",", written))
    parts = [word for part in re.split(r"[,;/+]| and ", codes) if (word := part.strip(" .[]"))]
    if not parts or any(part not in _STATUSES for part in parts):
        return None
    return weakest(_STATUSES[part] for part in parts)


def weakest(statuses: Iterable[Status | None]) -> Status | None:
    return min(statuses, key=[None, *Status].index, default=None)


def read_crux(cell: str) -> bool | None:
    """None when not understood."""
    written = _REMARK.sub("", plain(cell)).casefold().strip(" .[]\ufe0f")
    if written in ("y", "yes", "true", "crux", "✓", "✔", "✅"):
        return True
    return False if written in ("n", "no", "false", "", "-", "–", "✗") else None


def is_factual(cell: str) -> bool:
    return re.search(r"(?<![\w-])(?:f|fact|factual)\b", plain(cell), re.IGNORECASE) is not None


def read_credence(cell: str) -> float | None:
    """From "0.85", "0,85" or "85%"; of a range, its top. None when not understood."""
    written = _REMARK.sub("", plain(cell))
    figures = re.findall(r"\d*[.,]?\d+", written[:40])
    if not figures:
        return None
    credence = float(figures[-1].replace(",", ".")) / (100 if "%" in written else 1)
    return credence if credence <= 1 else None

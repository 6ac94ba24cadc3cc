"""Whether a receipt's passage is still where it came from. No model is asked."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz

from factsite.checks.run import Run
from factsite.errors import Outage, Unreadable
from factsite.model.check import Anchor
from factsite.model.evidence import Evidence, SnapshotKind

_CLOSE = 80
_WORD = re.compile(r"[^\W_]+")
_SLACK = 30  # characters around a close match, which may cut a figure at its edge


class Sighting(NamedTuple):
    anchor: Anchor
    note: str = ""
    gone: bool = False


def compare(quote: str, text: str) -> Anchor:
    """Typography aside. A passage whose figures changed is not an approximate match."""
    wanted, page = (" ".join(_WORD.findall(part.casefold())) for part in (quote, text))
    if f" {wanted} " in f" {page} ":
        return Anchor.VERIFIED
    match = fuzz.partial_ratio_alignment(wanted, page, score_cutoff=_CLOSE)
    if match is None or len(page) < len(wanted) / 2:
        return Anchor.MISMATCH
    nearby = page[max(0, match.dest_start - _SLACK) : match.dest_end + _SLACK].split()
    decisive = {w for w in wanted.split() if w.isdigit()}
    return Anchor.APPROXIMATE if decisive <= set(nearby) else Anchor.MISMATCH


def on_live_page(run: Run, item: Evidence) -> Sighting:
    if item.kind is SnapshotKind.RECORD:
        return Sighting(Anchor.UNVERIFIABLE, "it is an entry in a register, not a page")
    if item.source == "caselaw":
        return Sighting(Anchor.UNVERIFIABLE, "its licence limits fetching; `audit --refresh` does")
    try:
        return _sighting(item, run.sources.live(item).text, "page")
    except Unreadable as refusal:
        anchor = Anchor.MISMATCH if refusal.gone else Anchor.UNVERIFIABLE
        return Sighting(anchor, str(refusal), refusal.gone)
    except Outage as outage:
        return Sighting(Anchor.UNVERIFIABLE, str(outage))


def in_library(run: Run, item: Evidence) -> Sighting:
    file = run.sources.library.get(item.path)
    if file is None:
        return Sighting(Anchor.MISMATCH, "the file is no longer in the library", gone=True)
    return _sighting(item, file.text, "file")


def _sighting(item: Evidence, text: str, place: str) -> Sighting:
    anchor = compare(item.quote, text)
    notes = {
        Anchor.APPROXIMATE: f"the {place} now words the passage differently",
        Anchor.MISMATCH: f"the {place} does not have the passage now",
    }
    return Sighting(anchor, notes.get(anchor, ""))

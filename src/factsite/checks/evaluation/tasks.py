"""What each evaluation reads, and what it measures."""

from collections.abc import Set

from msgspec import Struct

from factsite.model.check import FAILING, Verdict

Label = str | bool


class Measure(Struct, frozen=True):
    """Of the rows whose label is in `of`, the share whose prediction is in `called`."""

    of: Set[Label]
    called: Set[Label]


class Task(Struct, frozen=True):
    fields: dict[str, type]  # that every row must have
    labels: tuple[Label, ...]
    measures: dict[str, Measure]


_GREEN = {Verdict.VERIFIED}
_FLAGGED = {"miscited", "not_found"}

TASKS = {
    "judge": Task(
        {"claim": str, "evidence": str},
        tuple(Verdict),
        {
            "confirmed": Measure(of=_GREEN, called=_GREEN),
            "falseGreen": Measure(of=set(Verdict) - _GREEN, called=_GREEN),
            "caught": Measure(of=FAILING, called=FAILING | {Verdict.PARTIALLY}),
            "falseRed": Measure(of=_GREEN | {Verdict.UNVERIFIED}, called=FAILING),
        },
    ),
    "extract": Task(
        {"sentence": str},
        (True, False),
        {
            "claimsFound": Measure(of={True}, called={True}),
            "falseClaims": Measure(of={False}, called={True}),
        },
    ),
    "references": Task(
        {"reference": dict, "crossref": list},
        ("found", "miscited", "not_found"),
        {
            "faultyFlagged": Measure(of=_FLAGGED, called=_FLAGGED),
            "correctFlagged": Measure(of={"found"}, called=_FLAGGED),
        },
    ),
}

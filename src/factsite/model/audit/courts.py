"""The courts that give neutral citations, and what Find Case Law holds of each."""

from msgspec import Struct

ATTRIBUTION = "Contains information licensed under the Open Justice - Licence v2.0."


class Court(Struct, frozen=True, kw_only=True):
    code: str
    divisions: tuple[str, ...] = ()
    division_from: int | None = None  # the first year in which a citation must name one
    division_first: bool = False  # "EWCA Civ 673", unlike "EWHC 257 (Ch)"
    held: bool = True  # Find Case Law has at least some of its judgments
    complete_from: int | None = None  # from this year it has them all
    bailii: str = ""  # the start of its paths there


_HIGH_COURT = "Admin Admlty BP Ch Comm Costs Fam IPEC KB Mercantile Pat QB SCCO TCC"
_NOT_HELD = {
    "UKHL": "uk",
    "UKEAT": "",
    "UKIAT": "",
    "CSIH": "",
    "CSOH": "",
    "HCJAC": "",
    "NICA": "",
    "NICh": "",
    "NIFam": "",
    "NIKB": "",
    "NIQB": "",
}

COURTS = {
    court.code.upper(): court
    for court in (
        Court(code="UKSC", complete_from=2010, bailii="uk"),
        Court(code="UKPC", complete_from=2010, bailii="uk"),
        Court(
            code="EWCA",
            divisions=("Civ", "Crim"),
            division_from=0,
            division_first=True,
            bailii="ew",
        ),
        Court(code="EWHC", divisions=tuple(_HIGH_COURT.split()), division_from=2003, bailii="ew"),
        Court(code="UKUT", divisions=("AAC", "IAC", "LC", "TCC"), division_from=0, bailii="uk"),
        Court(code="UKFTT", divisions=("GRC", "HESC", "PC", "TC"), division_from=0),
        Court(code="EWCOP", divisions=("T1", "T2", "T3"), bailii="ew"),
        Court(code="EWFC", divisions=("B",)),
        *(Court(code=code) for code in ("EAT", "EWCC", "EWCR", "UKAIT", "UKIPTrib")),
        *(Court(code=code, held=False, bailii=start) for code, start in _NOT_HELD.items()),
    )
}

# Longer ways of writing a division, in capitals and without spaces or stops.
DIVISION_SPELLINGS = {
    "ADMINISTRATIVE": "Admin",
    "ADMIRALTY": "Admlty",
    "CHANCERY": "Ch",
    "CHD": "Ch",
    "CIVIL": "Civ",
    "COMMERCIAL": "Comm",
    "CRIMINAL": "Crim",
    "FAMILY": "Fam",
    "KBD": "KB",
    "PATENTS": "Pat",
    "QBD": "QB",
}

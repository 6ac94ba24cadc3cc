"""Neutral and law-report citations, as they are written."""

import re

from msgspec import Struct

from factsite.model.audit.courts import COURTS, DIVISION_SPELLINGS, Court
from factsite.model.document import Span


class Citation(Struct, frozen=True, kw_only=True):
    text: str  # in standard form, so that equal citations have equal text
    year: int
    court: Court | None = None  # None for a law report
    division: str = ""
    number: int = 0
    fault: str = ""  # the format rule that it breaks

    @property
    def path(self) -> str:
        """Where Find Case Law would keep it; empty if it cannot be there."""
        if not self.court or not self.court.held or not self._is_whole(self.court):
            return ""
        parts = self.court.code, self.division, str(self.year), str(self.number)
        return "/".join(part.lower() for part in parts if part)

    @property
    def bailii_url(self) -> str:
        if not self.court or not self.court.bailii or not self._is_whole(self.court):
            return ""
        division = self.division if self.court.division_from is not None else ""
        folder = "/".join(filter(None, (self.court.bailii, "cases", self.court.code, division)))
        return f"https://www.bailii.org/{folder}/{self.year}/{self.number}.html"

    @property
    def surely_held(self) -> bool:
        """Find Case Law has every judgment of this court and year."""
        start = self.court.complete_from if self.court else None
        return start is not None and self.year >= start

    def _is_whole(self, court: Court) -> bool:
        return not self.fault and (court.division_from is None or self.division in court.divisions)


class Cited(Struct, frozen=True):
    span: Span
    citation: Citation


_YEAR = r"(?P<year>1[5-9]\d\d|2\d\d\d)"
_CODES = "|".join(r"\.?".join(code) for code in sorted(COURTS, key=len, reverse=True))
_NEUTRAL = re.compile(
    rf"(?:[\[(]\s?{_YEAR}\s?[\])]\s{{0,3}}|\b(?P<bare>20\d\d)\s(?=(?-i:UK|EW)))"
    rf"(?P<court>{_CODES})(?![a-z])"
    r"(?:\.?\s{0,3}\(?(?P<before>(?-i:[A-Z])[a-z]{1,9}|civ|crim)\.?\)?(?=\s{0,3}\d))?"
    r"(?:\.?\s{0,3}(?:No\.?\s?)?(?P<number>\d{1,5})(?!\d)(?P<docket>(?:[_/]\w{2,4}){1,3})?)?",
    re.IGNORECASE,
)
_AFTER = re.compile(r"\s{0,3}[(\[]\s?([A-Za-z][A-Za-z1-3. ]{0,14}?)\s?[)\]]|\s([A-Z][A-Za-z]+)\b")
_REPORT = re.compile(
    rf"(?:[\[(]{_YEAR}[\])]|\b(?P<scots>1[89]\d\d|20\d\d)(?= (?:SC|SLT|JC)\b))\s{{0,3}}"
    r"(?:(?P<volume>\d{1,3})\s{1,3})?"
    r"(?P<series>[A-Z][A-Za-z.'’&]{0,9}(?:\s(?:[A-Z&][A-Za-z.'’&]{0,9}|\([A-Za-z. ]{1,6}\))){0,4})"
    r"\s{1,3}(?P<page>\d{1,5})(?!\d)"
)
# Journals are cited in the same form, so any other series needs a case name before it.
_SERIES = re.compile(
    "AC|APPCAS|WLR|ALLER(COMM|D)?|[QK]BD?|CHD?|FAM|ICR|IRLR|EHRR|FLR|FCR|BCLC|BCC|STC|PTSR|BUSLR"
    "|LLOYDSREP|CRAPPRS?|P&CR|HLR|CMLR|RPC|FSR|BLR|EMLR|IMMAR|INLR|HRLR|PENSLR|SC(HL)?|SLT|JC|NI"
)
_TRANSPOSED = {"".join(sorted(code)): code for code in COURTS}
_CASE_NAME_BEFORE = re.compile(r"\sv\.?\s[^.;:\[\]]{1,80}$")


def find_citations(text: str) -> list[Cited]:
    """Every citation of a judgment, in order."""
    found = [_neutral(match) for match in _NEUTRAL.finditer(text) if _is_neutral(match)]
    starts = {cited.span.start for cited in found}
    for match in _REPORT.finditer(text):
        series = _squeezed(match["series"])
        before = text[max(0, match.start() - 90) : match.start()]
        named = match[0].startswith("[") and _CASE_NAME_BEFORE.search(before)
        if match.start() not in starts and (_SERIES.fullmatch(series) or named):
            found.append(Cited(Span(*match.span()), _law_report(match)))
    return sorted(found, key=lambda cited: cited.span)


def _squeezed(words: str) -> str:
    return re.sub(r"[^A-Z0-9&]", "", words.upper())


def _is_neutral(match: re.Match[str]) -> bool:
    if match["bare"]:
        return bool(match["number"])
    return bool(match["number"]) or (match[0].startswith("[") and match["court"].isupper())


def _law_report(match: re.Match[str]) -> Citation:
    year = int(match["year"] or match["scots"])
    series = re.sub(r"[.'’]", "", " ".join(match["series"].split()))
    parts = f"[{year}]", match["volume"], series, match["page"]
    code = series.split()[0]
    meant = _TRANSPOSED.get("".join(sorted(code))) if code.startswith(("UK", "EW")) else None
    fault = f"No court has the code {code}; it may be meant for {meant}." if meant else ""
    return Citation(text=" ".join(filter(None, parts)), year=year, fault=fault)


def _neutral(match: re.Match[str]) -> Cited:
    court, end = COURTS[_squeezed(match["court"])], match.end()
    year, number = int(match["year"] or match["bare"]), int(match["number"] or 0)
    required = court.division_from is not None and year >= court.division_from
    division = _division(court, match["before"] or "")
    if not division and (after := _AFTER.match(match.string, end)):
        division = _division(court, after[1] or after[2])
        # It may be a division newer than our list, so it is not called a fault.
        if (
            not division
            and required
            and not court.division_first
            and len(after[1] or "") in (2, 3, 4)
        ):
            division = after[1]
        end = after.end() if division else end
    fault = ""
    if required and not division:
        fault = f"{court.code} citations must name a division: {', '.join(court.divisions)}."
    elif not number:
        fault = "A neutral citation must give the judgment's number."
    serial = f"{number or ''}{match['docket'] or ''}"
    rest = (division, serial) if court.division_first else (serial, division and f"({division})")
    citation = Citation(
        text=" ".join(filter(None, (f"[{year}]", court.code, *rest))),
        year=year,
        court=court,
        division=division,
        number=number,
        fault=fault,
    )
    return Cited(Span(match.start(), end), citation)


def _division(court: Court, written: str) -> str:
    wanted = DIVISION_SPELLINGS.get(_squeezed(written), _squeezed(written)).upper()
    return next((name for name in court.divisions if name.upper() == wanted), "")

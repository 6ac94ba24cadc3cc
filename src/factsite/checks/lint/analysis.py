"""A Markdown analysis: whether it claims to be reviewed, and where its tables are."""

import re
from bisect import bisect
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from factsite.checks.lint.cells import CREDENCE, CRUX, STATUS, TYPE, find_columns
from factsite.checks.lint.tables import Table, find_tables
from factsite.documents.hidden import blank_hidden
from factsite.documents.markdown import read_markdown
from factsite.errors import InputError

SECTION_TITLE = "Key Factual Claims Verified"

_HEADING = re.compile(r" {0,3}(#{1,6})\s")
_SECTION = re.compile(r"[#*_ \d.]*key factual claims", re.IGNORECASE)
_STAGE = re.compile(r"#+ +(?:source analysis\b|stage \d\W+(?:descri|evaluat|dialect))", re.I)
_LEVEL = re.compile(r"[\W_]*rigou?r(?:[ _-]level)?[*_\"' ]*[:|=](.*)", re.IGNORECASE)
_STATUS_FIELD = re.compile(r"[\W_]*status[*_\"' ]*[:|=]([\W_]*(?:reviewed|draft)[\W_]*)$", re.I)
_REVIEWED = re.compile(r"(?<![a-z])(?<!not )(?<!not yet )reviewed", re.IGNORECASE)
_MARKER = re.compile(r"\[REVIEWED\\?\]")
# Alone on its line or in a heading, rather than mentioned in a sentence or set in front matter.
_MARKER_AS_LABEL = re.compile(rf"^(?:#.*|\W*?|\W*\*\*\w+[:*]+\W*?){_MARKER.pattern}\W*$")


class Analysis(Struct, frozen=True):
    lines: list[str]  # with fenced code and comments blanked
    tables: list[Table]

    @property
    def reviewed(self) -> bool:
        """By its stated level. Only when it states none does a [REVIEWED] anywhere count."""
        fields = (_LEVEL.match(line) or _STATUS_FIELD.match(line) for line in self.lines)
        levels = [field[1] for field in fields if field]
        return any(map(_REVIEWED.search, levels)) if levels else self.has(_MARKER)

    @property
    def sections(self) -> list[range]:
        """The line numbers of each verification section, from its heading to the next heading."""
        return [
            range(number, self.next_heading(number))
            for number, line in enumerate(self.lines, 1)
            if _SECTION.match(line) and line.lstrip().startswith(("#", "**"))
        ]

    @property
    def verification_tables(self) -> list[Table]:
        """Those with a crux column, and under the heading all that are not clearly another."""
        found = {t.header.number: t for t in self.tables if CRUX in find_columns(t.names)}
        starts = [table.header.number for table in self.tables]
        for section in self.sections:
            inside = self.tables[bisect(starts, section.start) : bisect(starts, section.stop - 1)]
            for table in inside:
                if (
                    table is inside[0]
                    or not table.has_delimiter
                    or STATUS in find_columns(table.names)
                ):
                    found[table.header.number] = table
        return [found[number] for number in sorted(found)]

    @property
    def claim_tables(self) -> list[Table]:
        return [t for t in self.tables if {TYPE, CREDENCE} <= find_columns(t.names).keys()]

    def has(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, self.lines))

    def next_heading(self, after: int, level: int = 6) -> int:
        """The number of the next line that is a heading of this level or above, else the end."""
        for index in range(after, len(self.lines)):
            if (heading := _HEADING.match(self.lines[index])) and len(heading[1]) <= level:
                return index + 1
        return len(self.lines) + 1


def parse_analysis(text: str) -> Analysis:
    visible = blank_hidden(text, only=("```", "~~~", "<!--")).split("\n")
    return Analysis(visible, list(find_tables(text.split("\n"), visible)))


def is_analysis(text: str, path: Path) -> bool:
    """A pattern never is, whatever tables it shows, and an essay needs some sign of being one."""
    analysis = parse_analysis(text)
    declared = any(_LEVEL.match(line) or _STAGE.match(line) for line in analysis.lines)
    has_claims = bool(analysis.claim_tables) and re.search(r"\[F\\?\]", text) is not None
    marked = analysis.has(_MARKER_AS_LABEL)
    if not (declared or has_claims or marked or analysis.sections or analysis.verification_tables):
        return False
    with suppress(InputError):
        for document in read_markdown(text, path):
            if document.sections or (document.stars is not None and not declared):
                return False
    return True

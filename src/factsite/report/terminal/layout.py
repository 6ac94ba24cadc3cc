"""The pieces that terminal reports are made of."""

import textwrap
from collections.abc import Mapping

import click

from factsite.report.plain import printable

WIDTH = 78
BAR = 30
_LOOKS = {
    "VERIFIED": ("✓", "green"),
    "PARTIALLY": ("~", "yellow"),
    "UNVERIFIED": ("?", "bright_black"),
    "DISPUTED": ("✗", "red"),
    "FABRICATED": ("✗", "red"),
    "UNCHECKED": ("…", "blue"),
    "CLEAN": ("✓", "green"),
    "CAUTION": ("⚠", "yellow"),
    "INCOMPLETE": ("…", "blue"),
    "FAIL": ("✗", "red"),
}


def coloured(text: str, verdict: str) -> str:
    return click.style(text, fg=_LOOKS[verdict][1], bold=verdict == "FABRICATED" or None)


def symbol(verdict: str) -> str:
    return _LOOKS[verdict][0]


def banner(*lines: str) -> list[str]:
    return ["═" * WIDTH, *lines, "═" * WIDTH]


def heading(title: str) -> list[str]:
    return ["", f"─── {title} ".ljust(WIDTH, "─"), ""]


def wrapped(text: str, indent: int = 2, hanging: int = 0) -> list[str]:
    return textwrap.wrap(
        printable(text),
        WIDTH,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + hanging),
        break_long_words=False,
        break_on_hyphens=False,
    )


def bars(counts: Mapping[str, int]) -> list[str]:
    total = sum(counts.values())
    lines = []
    for verdict, count in counts.items():
        line = f"  {verdict + ':':<12}{count:>6,}"
        if count:
            filled = round(BAR * count / total)
            bar = coloured("█" * filled, verdict) + "░" * (BAR - filled)
            line += f"  {bar} {count / total:>4.0%} of {total:,}"
        lines.append(line)
    return lines

"""What `factsite doctor` found, for the terminal."""

import click

from factsite.checks.doctor import Examination
from factsite.report.plain import printable


def doctor_text(result: Examination) -> str:
    width = max(len(check.name) for check in result.checks)
    lines = []
    for check in result.checks:
        mark = (
            click.style("✓ ok    ", fg="green") if check.ok else click.style("✗ failed", fg="red")
        )
        lines.append(f"{mark}  {check.name:{width}}  {printable(check.detail)}")
        if check.remedy:
            lines.append(f"{'':{width + 12}}To mend it: {check.remedy}.")
    working = sum(check.ok for check in result.checks)
    cost = f" These calls cost ${result.dollars:.3f}." if result.dollars else ""
    return "\n".join([*lines, "", f"{working} of {len(result.checks)} work.{cost}"])

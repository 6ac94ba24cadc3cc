"""What an import found, for the terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

import click

from factsite.checks.legacy import Imported, State
from factsite.report.json_report import pattern_id
from factsite.report.plain import counted, printable


def import_json(results: Sequence[Imported]) -> dict[str, Any]:
    return {
        "summary": _totals(results),
        "results": [
            {
                "patternId": pattern_id(result.document.id),
                "patternName": result.document.name,
                "state": result.state,
                "emptyExtraction": result.empty_extraction,
                "totalClaims": len(result.notes),
                "outages": result.outages,
                "disputes": [note.text for note in result.disputes],
                "unlocated": result.unlocated,
            }
            for result in results
        ],
    }


def import_text(results: Sequence[Imported]) -> str:
    totals = _totals(results)
    lines = [
        click.style(counted(len(results), "document"), bold=True),
        f"{totals['current']:6,} current",
        f"{totals['stale']:6,} stale: edited since they were checked, so not imported",
        f"{totals['absent']:6,} absent from the cache",
        click.style(f"{counted(totals['claims'], 'claim')} imported, all unchecked", bold=True),
        f"{totals['outages']:6,} outages that the earlier tool had stored as UNVERIFIED",
        f"{totals['disputes']:6,} disputed by it",
        f"{totals['mended']:6,} quotes found after mending",
        f"{totals['unlocated']:6,} quotes not in the text, which are listed apart",
    ]
    if empty := [result.document.id for result in results if result.empty_extraction]:
        lines.append(f"Empty extractions, taken as failed: {printable(', '.join(empty))}")
    if totals["changed"]:
        lines.append(
            "Next, `factsite build --no-verify` shows them and `factsite build` checks them."
        )
    else:
        lines.append("Nothing was new to the database.")
    return "\n".join(lines)


def _totals(results: Sequence[Imported]) -> dict[str, int]:
    return {
        "totalPatterns": len(results),
        **{str(state): sum(result.state is state for result in results) for state in State},
        "emptyExtractions": sum(result.empty_extraction for result in results),
        "changed": sum(result.changed for result in results),
        "claims": sum(len(result.notes) for result in results),
        "outages": sum(result.outages for result in results),
        "disputes": sum(len(result.disputes) for result in results),
        "mended": sum(result.mended for result in results),
        "unlocated": sum(len(result.unlocated) for result in results),
    }

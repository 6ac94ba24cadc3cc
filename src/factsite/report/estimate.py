"""What a dry run reports."""

from factsite.checks.estimate import Estimate
from factsite.report.json_report import dumps
from factsite.report.plain import counted
from factsite.settings import Settings


def estimate_report(expected: Estimate, settings: Settings, documents: int, output: str) -> str:
    if output == "json":
        return dumps(
            {
                "engine": settings.engine_name,
                "sources": settings.active_sources,
                "documents": documents,
                "claims": expected.claims,
                "dollars": round(expected.dollars, 4),
                "seconds": round(expected.seconds),
                "budget": settings.budget,
            }
        )
    minutes = round(expected.seconds / 60)
    time = counted(minutes, "minute") if minutes > 1 else counted(round(expected.seconds), "second")
    if settings.batch_api and expected.dollars:
        time += ", plus up to a day for each round of message batches"
    lines = [
        f"Dry run: nothing was checked. Engine: {settings.engine_name}.",
        f"Claims to check: about {expected.claims:,}, in {counted(documents, 'document')}",
        f"Estimated cost: ${expected.dollars:,.2f}",
        f"Estimated time: {time}",
    ]
    if expected.dollars > settings.budget:
        lines.append(
            f"A run stops at its budget of ${settings.budget:,.2f}: raise --budget, or run again."
        )
    return "\n".join(lines)

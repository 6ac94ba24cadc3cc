from pathlib import Path

import click

from factsite.checks.evaluation import evaluate
from factsite.checks.evaluation.tasks import TASKS
from factsite.checks.run import start_run
from factsite.cli import INCOMPLETE
from factsite.cli.options import FILE, with_output, with_settings
from factsite.cli.printing import TerminalProgress, emit
from factsite.report.evaluation import evaluation_json, evaluation_text
from factsite.report.json_report import dumps
from factsite.report.plain import counted
from factsite.settings import Settings


@click.command("eval")
@click.argument("task", type=click.Choice(list(TASKS), case_sensitive=False))
@click.argument("file", type=FILE)
@with_settings
@with_output()
def command(
    task: str, file: Path, settings: Settings, output: str, output_file: Path | None
) -> int:
    """Measure judging, extraction or reference matching against labelled rows.

    FILE holds one JSON object a line. A row without a label is predicted, and not scored.
    """
    progress = TerminalProgress()
    with start_run(settings, "eval", progress) as run:
        evaluation = evaluate(run, task, file)
    if output == "json":
        emit(dumps(evaluation_json(evaluation)), output_file)
    else:
        emit(evaluation_text(evaluation), output_file)
    reasons = [row.unchecked for row in evaluation.predictions if row.label is None]
    if reasons:
        progress.say(f"{counted(len(reasons), 'row')} left unchecked: {reasons[0]}")
    return INCOMPLETE if reasons else 0

"""Measures the production code against labelled rows."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from msgspec import Struct

from factsite.checks.evaluation.measures import Metrics, measure
from factsite.checks.evaluation.rows import Row, read_rows
from factsite.checks.evaluation.tasks import TASKS, Label
from factsite.checks.run import Run
from factsite.errors import Outage


class Prediction(Struct, frozen=True, omit_defaults=True):
    id: object
    label: Label | None
    unchecked: str | None = None  # the reason, exactly when there is no label


class Evaluation(Struct, frozen=True):
    task: str
    engine: str
    predictions: list[Prediction]
    metrics: Metrics


def evaluate(run: Run, task: str, path: Path) -> Evaluation:
    """Rows with no label, and rows that an outage left unchecked, are left out of the metrics."""
    rows = read_rows(path, TASKS[task])
    predictions = [
        Prediction(row["id"], None, str(answer))
        if isinstance(answer, Outage)
        else Prediction(row["id"], answer)
        for row, answer in zip(rows, _answers(run, task, rows), strict=True)
    ]
    pairs = [
        (row["label"], prediction.label)
        for row, prediction in zip(rows, predictions, strict=True)
        if row.get("label") is not None and prediction.label is not None
    ]
    return Evaluation(task, run.settings.engine_name, predictions, measure(TASKS[task], pairs))


def _answers(run: Run, task: str, rows: Sequence[Row]) -> Sequence[Label | Outage]:
    try:
        answers: Sequence[Label | Outage] = import_module(f"{__name__}.{task}").predict(run, rows)
    except Outage as outage:
        return [outage] * len(rows)
    return answers

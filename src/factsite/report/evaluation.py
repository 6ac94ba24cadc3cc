"""An evaluation's predictions and metrics, as JSON and for the terminal."""

import re
from typing import Any

import msgspec

from factsite.checks.evaluation import Evaluation
from factsite.checks.evaluation.measures import Metrics, Rate
from factsite.checks.evaluation.tasks import Label
from factsite.report.plain import counted, printable


def evaluation_json(evaluation: Evaluation) -> dict[str, Any]:
    rates = evaluation.metrics.rates
    return {
        "task": evaluation.task,
        "engine": evaluation.engine,
        "predictions": msgspec.to_builtins(evaluation.predictions),
        "metrics": {
            "rows": rates["accuracy"].of,
            **{name: rate.value and round(rate.value, 4) for name, rate in rates.items()},
            "counts": {name: msgspec.to_builtins(rate) for name, rate in rates.items()},
            "intervals": {
                name: [round(end, 4) for end in rate.interval] for name, rate in rates.items()
            },
            "confusion": {
                _name(label): {_name(predicted): count for predicted, count in row.items()}
                for label, row in evaluation.metrics.confusion.items()
            },
        },
    }


def evaluation_text(evaluation: Evaluation) -> str:
    predictions, scored = evaluation.predictions, evaluation.metrics.rates["accuracy"].of
    heading = (
        f"{evaluation.task}, {evaluation.engine} engine: "
        f"{counted(len(predictions), 'row')}, {scored:,} scored"
    )
    if scored:
        return f"{heading}\n\n{metrics_text(evaluation.metrics)}"
    lines = (
        f"{printable(str(row.id))}  {'unchecked' if row.label is None else _name(row.label)}"
        for row in predictions
    )
    return "\n".join([heading, "", *lines])


def metrics_text(metrics: Metrics) -> str:
    lines = [f"{'':16}{'rate':>6}  {'95% interval':14}count"]
    lines += [_rate_line(name, rate) for name, rate in metrics.rates.items() if rate.of]
    columns = next(iter(metrics.confusion.values()), {})
    lines += ["", f"{'label / called':16}" + "".join(f"{_name(label):>12}" for label in columns)]
    for label, row in metrics.confusion.items():
        lines.append(f"{_name(label):16}" + "".join(f"{count:>12,}" for count in row.values()))
    return "\n".join(lines)


def _rate_line(name: str, rate: Rate) -> str:
    words = re.sub("[A-Z]", r" \g<0>", name).lower()
    low, high = rate.interval
    return f"{words:16}{rate.value:6.3f}  {low:.3f}–{high:.3f}   {rate.count:,} of {rate.of:,}"


def _name(label: Label) -> str:
    return str(label).lower() if isinstance(label, bool) else str(label)

"""Rates with their intervals, and the confusion table."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from factsite.checks.evaluation.tasks import Label, Task

Z_95 = 1.96


class Rate(Struct, frozen=True):
    count: int
    of: int

    @property
    def value(self) -> float | None:
        return self.count / self.of if self.of else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sound for few rows and for rates near zero."""
        if not self.of:
            return 0.0, 1.0
        centre = self.count + Z_95**2 / 2
        spread = Z_95 * math.sqrt(self.count * (self.of - self.count) / self.of + Z_95**2 / 4)
        total = self.of + Z_95**2
        return max(0.0, (centre - spread) / total), min(1.0, (centre + spread) / total)


class Metrics(Struct, frozen=True):
    rates: dict[str, Rate]
    confusion: dict[Label, dict[Label, int]]  # by label, then by prediction


def measure(task: Task, pairs: Sequence[tuple[Label, Label]]) -> Metrics:
    """`pairs` holds each row's label and its prediction."""
    rates = {}
    for name, rule in task.measures.items():
        called = [predicted in rule.called for label, predicted in pairs if label in rule.of]
        rates[name] = Rate(sum(called), len(called))
    rates["accuracy"] = Rate(sum(label == predicted for label, predicted in pairs), len(pairs))
    counts = Counter(pairs)
    confusion = {
        label: {predicted: counts[label, predicted] for predicted in task.labels}
        for label in task.labels
        if any(counts[label, predicted] for predicted in task.labels)
    }
    return Metrics(rates, confusion)

"""Fit the word weights of local claim extraction.

    python benchmarks/extraction_fit.py [EXTRACT_JSONL]

The sentences and labels are Claimify's (Metropolitansky and Larson, 2025; CDLA-Permissive-2.0).
Only the tuning half is used, and only weights of single words and shapes are written.
"""

import json
import sys
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from factsite.engines.local.extraction.wording import visible, without_filler
from factsite.engines.local.extraction.worth import WEIGHTS, features

LABELLED = Path(__file__).resolve().parents[2] / "shared" / "eval" / "extract.jsonl"
MIN_ROWS = 3  # a rarer word says more about its topic than about claims
WORD_PENALTY, SHAPE_PENALTY = 4.0, 1.0
SMALLEST_WEIGHT = 0.03


def is_for_tuning(row):
    """Sentences of one answer share an id up to the last hyphen, and stay on one side."""
    return zlib.crc32(row["id"].rpartition("-")[0].encode()) % 2 == 0


def read_rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def fit(rows):
    """Logistic regression with an L2 penalty, by Newton's method."""
    present = [features(without_filler(visible(row["sentence"]))) for row in rows]
    counts = Counter(name for names in present for name in names)
    names = sorted(name for name, count in counts.items() if count >= MIN_ROWS)
    x = np.array([[name in found for name in names] for found in present], dtype=float)
    y = np.array([row["label"] for row in rows], dtype=float)
    penalty = np.array([SHAPE_PENALTY if name[0] == "<" else WORD_PENALTY for name in names])
    weights = np.zeros(len(names))
    for _ in range(7):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (p * (1 - p))) @ x + np.diag(penalty)
        weights -= np.linalg.solve(curvature, x.T @ (p - y) + penalty * weights)
    fitted = zip(names, weights.round(2).tolist(), strict=True)
    return {name: weight for name, weight in fitted if abs(weight) >= SMALLEST_WEIGHT}


if __name__ == "__main__":
    rows = read_rows(Path(sys.argv[1]) if len(sys.argv) > 1 else LABELLED)
    tuning = [row for row in rows if is_for_tuning(row)]
    weights = fit(tuning)
    WEIGHTS.write_text(json.dumps(weights, indent=0) + "\n", encoding="utf-8")
    print(f"Wrote {len(weights)} weights, fitted on {len(tuning)} of {len(rows)} sentences.")

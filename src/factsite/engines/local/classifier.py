"""A converted model that scores pairs of texts, run by ONNX Runtime."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from tokenizers import Encoding, Tokenizer

from factsite.engines.local.batching import Batcher
from factsite.engines.local.model_cache import ABOUT, GRAPH, TOKENIZER

MAX_TOKENS = 384
CPU = "CPUExecutionProvider"
GPUS = ("CUDAExecutionProvider", "MIGraphXExecutionProvider", "DmlExecutionProvider")
_FIELDS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}


class Classifier:
    def __init__(self, folder: Path, *, callers: int, allow_gpu: bool) -> None:
        about = json.loads((folder / ABOUT).read_text())
        self._labels: list[str] = about["labels"]
        self._padding: int = about["padding"]
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a source is only text

        # Cores do more when each takes its own pairs than when they share one.
        lanes = min(_cores(), callers)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = _cores() // lanes
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # no two batches have the same shape
        options.log_severity_level = 4
        gpus = [
            name for name in GPUS if allow_gpu and name in onnxruntime.get_available_providers()
        ]
        self._session = onnxruntime.InferenceSession(folder / GRAPH, options, [*gpus, CPU])
        if self._session.get_providers()[0] == CPU:
            self._batcher = Batcher(self._run, lanes=lanes, capacity=384, padding=4)
        else:
            self._batcher = Batcher(self._run, lanes=1, capacity=8192, padding=MAX_TOKENS)

    def logits(self, pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
        """For each pair, the model's raw score for each of its labels."""
        return self._batcher.map([self._tokenizer.encode(*pair) for pair in pairs])

    def _run(self, batch: list[Encoding]) -> list[dict[str, float]]:
        longest = max(map(len, batch))
        for encoding in batch:
            encoding.pad(longest, pad_id=self._padding)
        inputs = {
            item.name: np.array([getattr(e, _FIELDS[item.name]) for e in batch], dtype=np.int64)
            for item in self._session.get_inputs()
        }
        rows = self._session.run(None, inputs)[0].tolist()
        # Rounded, so that the company a pair keeps in a batch seldom shows in its scores.
        return [
            {label: round(value, 3) for label, value in zip(self._labels, row, strict=True)}
            for row in rows
        ]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

"""A model that labels a pair of texts, run by ONNX Runtime."""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from platformdirs import user_cache_path
from tokenizers import Tokenizer

from factsite.errors import Outage
from factsite.model.hashing import digest


class Classifier:
    def __init__(self, source: str) -> None:
        folder = user_cache_path("factsite", ensure_exists=True) / digest(source)
        if not folder.is_dir():
            with tempfile.TemporaryDirectory(dir=folder.parent) as partial:
                command = [sys.executable, "-m", "factsite.engines.local.export", source, partial]
                if subprocess.run(command, capture_output=True, check=False).returncode:
                    raise Outage(f"the model {source} could not be loaded")
                with suppress(OSError):
                    Path(partial).rename(folder)
        self._labels = json.loads((folder / "labels.json").read_text())
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(320)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options)

    def classify(self, first: str, second: str) -> dict[str, float]:
        pair = self._tokenizer.encode(first, second)
        given = {
            "input_ids": pair.ids,
            "attention_mask": pair.attention_mask,
            "token_type_ids": pair.type_ids,
        }
        inputs = {item.name: np.array([given[item.name]]) for item in self._session.get_inputs()}
        odds = np.exp(self._session.run(None, inputs)[0][0])
        return dict(zip(self._labels, (odds / odds.sum()).tolist(), strict=True))

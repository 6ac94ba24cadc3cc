"""Converts a Hugging Face pair classifier for ONNX Runtime.

It runs once for each model, in a process of its own, so that no check pays for PyTorch.
"""

import io
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime  # type: ignore[import-untyped]
import torch
from onnx.external_data_helper import set_external_data
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from factsite.engines.local.model_cache import ABOUT, GRAPH, TOKENIZER
from factsite.engines.local.shortcuts import take_shortcuts

# Tracing copies every weight several times. The vocabulary is half of the model, so it is traced
# with this many rows, which no other weight has, and put back afterwards.
STUB_ROWS = 131
TRACED = ["It rained all day.", "No."], ["It was wet.", "Yes."]
TESTED = (
    # One is long, because models treat far-apart words in another way.
    ["The bridge opened in 1932, after eight years of work. " * 20, "Dogs bark.", "Ice melts."],
    [
        "The bridge opened in 1932.",
        "Dogs are silent animals.",
        "Paris is in France.",
    ],
)


class _Logits(torch.nn.Module):
    def __init__(self, model: Any, names: list[str]) -> None:
        super().__init__()
        self.model, self.names = model, names

    def forward(self, *inputs: torch.Tensor) -> Any:
        return self.model(**dict(zip(self.names, inputs, strict=True))).logits


@torch.no_grad()
def export(source: str, folder: Path) -> None:
    model, loading = AutoModelForSequenceClassification.from_pretrained(
        source,
        dtype=torch.float32,
        attn_implementation="eager",
        trust_remote_code=False,
        output_loading_info=True,
    )
    if loading["missing_keys"]:
        raise ValueError("it has not been trained to classify pairs of texts")
    tokenizer: Any = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    tested = tokenizer(*TESTED, padding=True, return_tensors="pt")
    expected = model.eval()(**tested).logits.numpy()
    take_shortcuts(model)
    _write_graph(model, tokenizer(*TRACED, padding=True, return_tensors="pt"), folder)

    session = onnxruntime.InferenceSession(folder / GRAPH, providers=["CPUExecutionProvider"])
    inputs = {item.name: tested[item.name].numpy() for item in session.get_inputs()}
    if not np.allclose(session.run(None, inputs)[0], expected, atol=0.01):
        raise ValueError("its converted copy gives different answers")
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER))
    labels = [label.lower() for _, label in sorted(model.config.id2label.items())]
    (folder / ABOUT).write_text(json.dumps({"labels": labels, "padding": tokenizer.pad_token_id}))


def _write_graph(model: Any, sample: Any, folder: Path) -> None:
    vocabulary = model.get_input_embeddings().weight
    rows, width = vocabulary.shape
    vocabulary.numpy().tofile(folder / "vocabulary.bin")
    vocabulary.data = vocabulary[:STUB_ROWS].clone()
    sample["input_ids"] = sample["input_ids"].clamp(max=STUB_ROWS - 1)
    names = list(sample)
    traced: Any = io.BytesIO()
    torch.onnx.export(
        _Logits(model, names).eval(),
        tuple(sample.values()),
        traced,
        input_names=names,
        dynamic_axes={name: {0: "pair", 1: "token"} for name in names},
        opset_version=17,
        dynamo=False,
    )
    graph = onnx.load_from_string(traced.getvalue())
    traced.close()
    for weight in graph.graph.initializer:
        if list(weight.dims) == [STUB_ROWS, width]:
            weight.dims[0] = rows
            set_external_data(weight, "vocabulary.bin")
            weight.ClearField("raw_data")
    onnx.save(graph, folder / GRAPH, save_as_external_data=True, location="weights.bin")


if __name__ == "__main__":
    try:
        export(sys.argv[1], Path(sys.argv[2]))
    except Exception as error:  # each library has its own; the parent shows the last line
        sys.exit(str(error).strip().partition("\n")[0] or repr(error))

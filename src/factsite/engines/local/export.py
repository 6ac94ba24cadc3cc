"""Converts a Hugging Face pair classifier for ONNX Runtime. It runs once, in its own process."""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer


def export(source: str, folder: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(source)
    model = AutoModelForSequenceClassification.from_pretrained(
        source, dtype=torch.float32, attn_implementation="eager"
    ).eval()
    sample = tokenizer(
        ["It rained all day.", "No."], ["It was wet.", "Yes."], padding=True, return_tensors="pt"
    )
    names = list(sample)

    class Positional(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, *inputs: torch.Tensor) -> object:
            return self.model(**dict(zip(names, inputs, strict=True))).logits

    torch.onnx.export(
        Positional().eval(),
        tuple(sample.values()),
        folder / "model.onnx",
        input_names=names,
        dynamic_axes={name: {0: "pair", 1: "token"} for name in names},
        dynamo=False,
    )
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    labels = [label.lower() for _, label in sorted(model.config.id2label.items())]
    (folder / "labels.json").write_text(json.dumps(labels))


if __name__ == "__main__":
    export(sys.argv[1], Path(sys.argv[2]))

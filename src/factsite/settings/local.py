"""The `[local]` table."""

from typing import Literal

from msgspec import Struct


class LocalSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Each is a name on Hugging Face, or a folder.
    model: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"  # empty: keep the order by shared words
    device: Literal["auto", "cpu"] = "auto"  # auto takes a GPU that ONNX Runtime can use

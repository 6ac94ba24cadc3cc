"""The `[local]` table."""

from msgspec import Struct


class LocalSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Each is a name on Hugging Face, or a folder.
    model: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"

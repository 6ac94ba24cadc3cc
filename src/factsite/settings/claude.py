"""The `[claude]` table."""

from msgspec import Struct


class ClaudeSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    extract_model: str = "claude-sonnet-5-6"
    search_model: str = "claude-haiku-5-5"
    judge_model: str = "claude-sonnet-5-6"

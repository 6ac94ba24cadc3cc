"""The parts of a Messages API reply that factsite reads."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from factsite.services.claude.faults import Garbled, Truncated
from factsite.services.health import Declined


class _Part(Struct, frozen=True, omit_defaults=True):
    pass


class ToolUse(_Part, frozen=True):
    web_search_requests: int | None = None


class Tokens(_Part, frozen=True):
    input_tokens: int  # excludes both cache counters
    output_tokens: int
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    server_tool_use: ToolUse | None = None


class Citation(_Part, frozen=True):
    url: str | None = None
    title: str | None = None
    cited_text: str = ""


class SearchResult(_Part, frozen=True):
    url: str = ""
    title: str | None = None
    page_age: str | None = None


class ToolError(_Part, frozen=True):
    error_code: str = ""


class Block(_Part, frozen=True):
    type: str
    text: str = ""
    citations: tuple[Citation, ...] | None = None
    content: tuple[SearchResult, ...] | ToolError | None = None


class StopDetails(_Part, frozen=True):
    category: str | None = None


class Reply(_Part, frozen=True):
    content: tuple[Block, ...]
    usage: Tokens
    stop_reason: str | None = None
    stop_details: StopDetails | None = None
    # Only for a paused turn: its content as it came, which must be sent back unchanged.
    verbatim: list[dict[str, Any]] | None = None

    @property
    def paused(self) -> bool:
        return self.stop_reason == "pause_turn"

    def raise_unless_finished(self) -> None:
        match self.stop_reason:
            case "end_turn" | "stop_sequence":
                return
            case "refusal":
                category = self.stop_details and self.stop_details.category
                raise Declined("Claude refused to answer" + (f" ({category})" if category else ""))
            case "max_tokens":
                raise Truncated("Claude's reply was truncated at its token limit")
            case "model_context_window_exceeded":
                raise Declined("Claude's reply was truncated: the context window is full")
            case other:
                raise Garbled(f"Claude's reply ended with {other}")


def parse_reply(body: bytes | msgspec.Raw) -> Reply:
    """Raises msgspec.DecodeError."""
    reply = msgspec.json.decode(body, type=Reply)
    if reply.paused:
        return replace(reply, verbatim=msgspec.json.decode(body)["content"])
    return reply

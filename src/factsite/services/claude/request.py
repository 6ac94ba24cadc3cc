"""One request to the Messages API, and the parameters that it is sent as."""

from typing import Any

from msgspec import Struct

MAX_OUTPUT_TOKENS = 21_000  # the API wants longer replies streamed
_MODELS_WITHOUT_EFFORT = ("claude-haiku-4-5",)
_SEARCH_TOOL = {
    "type": "web_search_20260318",
    "name": "web_search",
    "max_uses": 1,
    # Otherwise the search runs inside code execution, which cheap models do not support.
    "allowed_callers": ["direct"],
}


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True):
    model: str
    system: str
    prompt: str
    max_tokens: int
    effort: str = "low"
    schema: dict[str, Any] | None = None
    search: bool = False
    so_far: tuple[dict[str, Any], ...] = ()  # the content of a paused turn, to be continued

    def params(self) -> dict[str, Any]:
        params: dict[str, Any] = {
            "model": self.model,
            "max_tokens": self.max_tokens,
            "system": self.system,
            "messages": [{"role": "user", "content": self.prompt}],
        }
        if self.so_far:
            params["messages"].append({"role": "assistant", "content": list(self.so_far)})
        if self.search:
            params["tools"] = [_SEARCH_TOOL]
        else:
            # Calls of one kind share their instructions. A search's are too short to cache.
            cached = {"type": "text", "text": self.system, "cache_control": {"type": "ephemeral"}}
            params["system"] = [cached]
        output: dict[str, Any] = {}
        if not self.model.startswith(_MODELS_WITHOUT_EFFORT):
            output["effort"] = self.effort
        if self.schema:
            output["format"] = {"type": "json_schema", "schema": self.schema}
        if output:
            params["output_config"] = output
        return params

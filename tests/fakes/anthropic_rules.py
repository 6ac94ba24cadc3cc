"""What the Messages API rejects, and what it charges. Kept apart from the product's own tables."""

import json
import re

# US dollars for a million tokens in, out and read from the cache; the shortest cached prefix.
MODELS = {
    "claude-fable-5-2": (8, 40, 0.20, 512),
    "claude-opus-5-6": (4, 20, 0.20, 512),
    "claude-opus-5-5": (4, 20, 0.20, 512),
    "claude-sonnet-5-6": (2, 10, 0.10, 512),
    "claude-sonnet-5-5": (2, 10, 0.10, 512),
    "claude-sonnet-4-6": (3, 15, 0.30, 1024),
    "claude-haiku-5-5": (0.10, 0.50, 0.01, 512),
    "claude-haiku-4-5": (1, 5, 0.10, 4096),
}
SEARCH_PRICE = 0.01
SEARCH_TOOLS = ("web_search_20250305", "web_search_20260209", "web_search_20260318")
FIELDS = {
    *("model", "max_tokens", "messages", "system", "tools", "tool_choice", "thinking", "stream"),
    *("output_config", "metadata", "stop_sequences", "cache_control", "container", "service_tier"),
}
BOUNDS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
UNSUPPORTED = {*BOUNDS, "minLength", "maxLength", "maxItems", "oneOf", "nullable"}


class Rejected(Exception):
    def __init__(self, message, status=400, kind="invalid_request_error"):
        self.message, self.status, self.kind = message, status, kind


def require(condition, message):
    if not condition:
        raise Rejected(message)


def tokens(value):
    return -(-len(value if isinstance(value, str) else json.dumps(value)) // 4)


def price(model, usage, batch=False):
    sent, received, cached, _ = MODELS[model]
    written, read = usage["cache_creation_input_tokens"], usage["cache_read_input_tokens"]
    dollars = (usage["input_tokens"] + 1.25 * written) * sent + read * cached
    dollars += usage["output_tokens"] * received
    if model == "claude-haiku-5-5" and usage["input_tokens"] + written + read > 100_000:
        dollars *= 5
    searches = usage["server_tool_use"]["web_search_requests"]
    return dollars / 1e6 / (2 if batch else 1) + searches * SEARCH_PRICE


def check_message(params, paused_turns=()):
    """Raises Rejected. `paused_turns` are the contents that may be sent back to be continued."""
    for name in ("model", "max_tokens", "messages"):
        require(params.get(name), f"{name}: Field required")
    for name in params:
        require(name in FIELDS, f"{name}: Extra inputs are not permitted")
    model = params["model"]
    if model not in MODELS:
        raise Rejected(f"model: {model}", 404, "not_found_error")
    require(0 < params["max_tokens"] <= 128_000, "max_tokens: out of range")
    _check_messages(params["messages"], paused_turns)
    if re.match(r"claude-(opus|sonnet)-5", model):
        forced = params.get("tool_choice", {}).get("type") in ("any", "tool")
        require(not forced, "tool_choice: forced tool use is not supported by this model")
        thinking = params.get("thinking", {}).get("type")
        require(thinking not in ("enabled", "disabled"), f"thinking: {thinking} is not supported")
    for tool in params.get("tools", ()):
        _check_tool(tool, model)
    output = params.get("output_config", {})
    if "effort" in output:
        require(model != "claude-haiku-4-5", "This model does not support the effort parameter.")
        require(output["effort"] in ("low", "medium", "high", "xhigh", "max"), "effort: invalid")
    if "format" in output:
        # Reports conflict on this pair, so nothing may depend on it.
        require(not params.get("tools"), "output_config.format cannot be used with citations")
        require(output["format"].get("type") == "json_schema", "format.type: invalid")
        _check_schema(output["format"]["schema"])


def check_batch(requests):
    ids = [request["custom_id"] for request in requests]
    require(0 < len(ids) <= 100_000, "requests: between 1 and 100,000 are needed")
    require(len(set(ids)) == len(ids), "custom_id: must be unique within a batch")
    require(all(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", id_) for id_ in ids), "custom_id: invalid")
    require(not any(r["params"].get("stream") for r in requests), "stream: not supported")


def _check_messages(messages, paused_turns):
    require(messages[0]["role"] == "user", "messages: the first must use the user role")
    for message in messages:
        content = message["content"]
        require(content.strip() if isinstance(content, str) else content, "content: is empty")
    if messages[-1]["role"] == "assistant":
        require(messages[-1]["content"] in paused_turns, "This model does not support prefill.")


def _check_tool(tool, model):
    require(tool.get("type") in SEARCH_TOOLS, "tools: unknown type")
    require(tool.get("name") == "web_search", "tools: name must be web_search")
    both = tool.get("allowed_domains") and tool.get("blocked_domains")
    require(not both, "tools: allowed_domains and blocked_domains cannot be used together")
    if tool["type"] != SEARCH_TOOLS[0] and "haiku" in model:
        direct = tool.get("allowed_callers") == ["direct"]
        require(direct, "This model does not support programmatic tool calling.")


def _check_schema(schema):
    optional = unions = 0

    def visit(node, within):
        nonlocal optional, unions
        require(not UNSUPPORTED & set(node), f"schema: {UNSUPPORTED & set(node)} not supported")
        require(node.get("minItems", 0) <= 1, "schema: minItems above 1 is not supported")
        if reference := node.get("$ref"):
            require(reference not in within, "schema: recursion is not supported")
            target = schema["$defs"][reference.rpartition("/")[2]] if "/" in reference else schema
            visit(target, {*within, reference})
        fields = node.get("properties", {})
        if node.get("type") == "object":
            closed = node.get("additionalProperties") is False
            require(closed, "schema: additionalProperties must be false")
            optional += len(set(fields) - set(node.get("required", ())))
        unions += "anyOf" in node or isinstance(node.get("type"), list)
        for child in [*fields.values(), *node.get("anyOf", ()), *filter(None, [node.get("items")])]:
            visit(child, within)

    visit(schema, set())
    require(optional <= 24 and unions <= 16, "schema: too many optional or union-typed properties")

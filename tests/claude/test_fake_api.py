"""The loopback API is only worth testing against if it refuses what the real one refuses."""

import anthropic
import pytest

HELLO = [{"role": "user", "content": "Hello"}]
SEARCH = {"type": "web_search_20260318", "name": "web_search"}


def schema(**field):
    closed = {"type": "object", "properties": {"a": field}, "additionalProperties": False}
    return {"output_config": {"format": {"type": "json_schema", "schema": closed}}}


@pytest.mark.parametrize(
    "change",
    [
        {"temperature": 0.1},
        {"tool_choice": {"type": "any"}},
        {"thinking": {"type": "disabled"}},
        {"thinking": {"type": "enabled", "budget_tokens": 1024}},
        {"messages": [*HELLO, {"role": "assistant", "content": "{"}]},
        {"output_config": {"effort": "utmost"}},
        {"model": "claude-haiku-5-5", "tools": [SEARCH]},
        {"tools": [SEARCH], **schema(type="string")},
        schema(type="object"),
        schema(type="integer", minimum=1),
        schema(type="string", nullable=True),
        schema(type="array", minItems=2),
        schema(oneOf=[]),
        schema(**{"$ref": "#"}),
    ],
    ids=str,
)
def test_it_rejects(claude, change):
    with anthropic.Anthropic() as client, pytest.raises(anthropic.BadRequestError):
        client.messages.create(
            model="claude-sonnet-5-6", max_tokens=10, messages=HELLO, extra_body=change
        )

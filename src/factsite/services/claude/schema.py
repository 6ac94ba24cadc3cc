"""Structured output: a Struct as a schema that the API accepts, and a reply as that Struct."""

from typing import Any, TypeVar

import msgspec

from factsite.services.claude.faults import Garbled

T = TypeVar("T")
Schema = dict[str, Any]

_schemas: dict[type, Schema] = {}


def schema_of(result: type) -> Schema:
    if result not in _schemas:
        full = msgspec.json.schema(result)
        _schemas[result] = _accepted(full, full.get("$defs", {}))
    return _schemas[result]


def decode(text: str, result: type[T]) -> T:
    try:
        value = _with_enum_case(msgspec.json.decode(text), schema_of(result))
        return msgspec.convert(value, result)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Garbled(f"Claude's reply was not the JSON asked for ({error})") from error


def _accepted(node: Schema, definitions: Schema) -> Schema:
    """Inline references and require every field. Bounds get a 400, so only `decode` has them."""
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]] | node
    kept = {key: node[key] for key in ("type", "enum", "description") if key in node}
    if "enum" in node:
        kept["type"] = "string" if isinstance(node["enum"][0], str) else "integer"
    if "anyOf" in node:
        kept["anyOf"] = [_accepted(option, definitions) for option in node["anyOf"]]
    if "items" in node:
        kept["items"] = _accepted(node["items"], definitions)
    if "properties" in node:
        fields = {name: _accepted(field, definitions) for name, field in node["properties"].items()}
        kept |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return kept


def _with_enum_case(value: Any, schema: Schema) -> Any:
    """The API does not guarantee the letter case of an enum's values."""
    for option in schema.get("anyOf", ()):
        value = _with_enum_case(value, option)
    if isinstance(value, str):
        return next((v for v in schema.get("enum", ()) if str(v).lower() == value.lower()), value)
    if isinstance(value, list) and "items" in schema:
        return [_with_enum_case(item, schema["items"]) for item in value]
    if isinstance(value, dict) and "properties" in schema:
        fields = schema["properties"]
        return {name: _with_enum_case(item, fields.get(name, {})) for name, item in value.items()}
    return value

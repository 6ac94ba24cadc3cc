"""Tags that set data apart from instructions in a prompt."""

import re

_OWN_TAG = re.compile(r"<(?=\s*/?\s*(?:document|paragraph|claim|quote|passage)\b)", re.IGNORECASE)


def inert(text: str) -> str:
    """Text that cannot open or close one of the tags. Nothing else changes, so quotes match."""
    return _OWN_TAG.sub("‹", text)


def tagged(name: str, content: str, **attributes: object) -> str:
    """Wrap `content`, which must be inert already. Empty attributes are left out."""
    pairs = "".join(f' {key}="{_attribute(value)}"' for key, value in attributes.items() if value)
    return f"<{name}{pairs}>\n{content}\n</{name}>"


def _attribute(value: object) -> str:
    return " ".join(re.sub(r'["<>]', " ", str(value)).split())[:150]

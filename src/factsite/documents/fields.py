"""A document's metadata, read as its author meant it whichever format holds it."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from factsite.model.document import canonical_id

MAX_ID_LENGTH = 120
MAX_STARS = 2

_FILLED = "★⭐✭✯🌟*"
_STAR_SIGNS = re.compile(rf"[{_FILLED}☆✩\ufe0f\\\s]+")
_STAR_COUNT = re.compile(r"0*(\d)(?:[.,]0+)?\s*(?:(?:/|of|out of)\s*2)?[\s-]*(?:stars?|[★⭐])?")
_STAR_WORDS = {
    **dict.fromkeys(("zero", "no", "low", "speculative"), 0),
    **dict.fromkeys(("one", "medium", "moderate"), 1),
    **dict.fromkeys(("two", "high"), 2),
}
_SEPARATOR = re.compile(r"[,;\n]|\s(?=#)")
_NUMERIC_ID = re.compile(r"#?([0-9]+)(?:\.0)?")
_UNRATED = ("", "none", "null", "unrated", "n/a", "tbd", "?", "-")


class FieldError(ValueError):
    def __init__(self, key: str, cause: str) -> None:
        self.key = key
        super().__init__(f"`{key}` {cause}")


@lru_cache(maxsize=512)
def plain_key(key: str) -> str:
    """`categoryLabel`, `category_label` and `Category Label` are one key."""
    return re.sub(r"[\s_-]", "", key).casefold()


class Fields:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = {plain_key(key): value for key, value in values.items()}
        if isinstance(params := self._values.get("params"), dict):  # Hugo's place for custom keys
            self._values = {plain_key(key): value for key, value in params.items()} | self._values

    def __contains__(self, key: str) -> bool:
        return plain_key(key) in self._values

    def get(self, key: str) -> Any:
        return self._values.get(plain_key(key))

    def text(self, *keys: str) -> str:
        """The first of these keys that has a value, on one line."""
        for key in keys:
            value = self.get(key)
            if value is not None and (text := " ".join(", ".join(_flat(key, value)).split())):
                return text
        return ""

    def keyword(self, key: str) -> str:
        return unicodedata.normalize("NFKC", self.text(key)).strip("[]`. ").lower()

    def items(self, key: str) -> tuple[str, ...]:
        """A list, also when it was written as "a, b" or "[a, b]"."""
        value = self.get(key)
        items = _SEPARATOR.split(value) if isinstance(value, str) else _flat(key, value)
        return tuple(clean for item in items if (clean := item.strip("[]#\"' \t")))

    def id(self) -> str:
        value = self.get("id")
        if isinstance(value, bool | list | dict):
            raise FieldError("id", "must be a number or text")
        text = self.text("id")
        if len(text) > MAX_ID_LENGTH:
            raise FieldError("id", f"is longer than the limit of {MAX_ID_LENGTH} characters")
        if not text.isprintable():
            raise FieldError("id", "holds a control character")
        return _as_id(text)

    def stars(self) -> int | None:
        key = "confidence" if self.get("confidence") is not None else "stars"
        written = self.text(key)
        if written.casefold() in _UNRATED:
            return None
        stars = count_stars(written)
        if stars is None or stars > MAX_STARS:
            raise FieldError(key, f"must be 0, 1 or 2 stars, not {written[:40]!r}")
        return stars

    def details(self) -> dict[str, Any]:
        """The fields of a Document that come from metadata alone."""
        return {
            "category": self.text("category", "categories"),
            "category_label": self.text("categoryLabel"),
            "scale": self.keyword("scale"),
            "status": self.keyword("status"),
            "url": self.text("url", "canonical", "canonicalUrl", "permalink"),
            "tags": self.items("tags"),
            "connections_up": tuple(map(_as_id, self.items("connections_up"))),
            "connections_down": tuple(map(_as_id, self.items("connections_down"))),
        }


@lru_cache(maxsize=64)
def count_stars(written: str) -> int | None:
    written = written.casefold().strip("[]() ")
    if _STAR_SIGNS.fullmatch(written):
        return sum(sign in _FILLED for sign in written)
    if count := _STAR_COUNT.fullmatch(written):
        return int(count[1])
    return _STAR_WORDS.get(re.sub(r"[ -](?:stars?|confidence)$", "", written))


def slug(text: str) -> str:
    """Lower case with hyphens. Latin letters lose their accents, and other scripts are kept."""
    unaccented = re.sub(r"(?<=[a-zA-Z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text))
    letters = unicodedata.normalize("NFC", unaccented).casefold()
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in letters)
    return "-".join(kept.split())[:MAX_ID_LENGTH]


def file_title(path: Path) -> str:
    """The file's name. A Hugo page bundle is named by its folder."""
    return path.parent.name if path.stem.lower() in ("index", "_index") else path.stem


def file_id(path: Path) -> str:
    if not (name := slug(file_title(path))):
        raise FieldError("id", "is needed, since the file's name has no letter or digit")
    return canonical_id(name)


@lru_cache(maxsize=4096)
def _as_id(written: str) -> str:
    numeric = _NUMERIC_ID.fullmatch(written)
    return canonical_id(numeric[1]) if numeric else unicodedata.normalize("NFC", written)


def _flat(key: str, value: object, depth: int = 3) -> list[str]:
    """A value's items as text. YAML reads an unquoted wiki link, [[Name]], as a list in a list."""
    found = []
    for item in value if isinstance(value, list) else (value,):
        if isinstance(item, (list, dict)):
            if not depth or isinstance(item, dict):
                raise FieldError(key, "must be text or a list of text, with nothing nested in it")
            found += _flat(key, item, depth - 1)
        elif isinstance(item, int) and item.bit_length() > 1024:
            raise FieldError(key, "is too large a number")
        elif item is not None:
            found.append(str(item))
    return found

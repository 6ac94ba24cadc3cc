"""Parsing JSON that people wrote, with every failure named by line and cause."""

import json
import re
from pathlib import Path
from typing import Any

from factsite.errors import InputError

_SPACE = re.compile(r"\s*")
_HINTS = (
    (re.compile(r"[\]}]|,\s*[\]}]"), "look for a comma before the closing bracket"),
    (re.compile(r"//|/\*|#"), "JSON has no comments"),
    (re.compile("['“”‘’]"), "JSON needs straight double quotes"),
    (re.compile(r"\d"), "put a number with leading zeros in quotes"),
    (re.compile("```"), "remove the Markdown fence around it"),
    (re.compile(r"<{7}|={7}"), "it holds an unresolved merge conflict"),
    (re.compile(r"\s*\Z"), "the file ends too early"),
)
_decode = json.JSONDecoder(strict=False).raw_decode


class JsonText:
    """A cursor over JSON, so that a caller can learn on which line each value starts."""

    def __init__(self, text: str, path: Path) -> None:
        self.position = 0
        self._text = text
        self.path = path
        self._counted, self._line = 0, 1

    @property
    def line(self) -> int:
        self.peek()
        self._line += self._text.count("\n", self._counted, self.position)
        self._counted = self.position
        return self._line

    def peek(self) -> str:
        """The next sign, or nothing at the end."""
        if space := _SPACE.match(self._text, self.position):
            self.position = space.end()
        return self._text[self.position : self.position + 1]

    def take(self, sign: str) -> bool:
        found = self.peek() == sign
        self.position += found
        return found

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise self.invalid(f"expecting '{sign}'")

    def closes(self, bracket: str, *, first: bool) -> bool:
        """Whether a list or object ends here. If not, step over the comma to its next member."""
        if not first and self.peek() != bracket:
            self.expect(",")
        return self.take(bracket)

    def value(self) -> Any:
        self.peek()
        try:
            value, self.position = _decode(self._text, self.position)
        except json.JSONDecodeError as error:
            self.position = error.pos
            raise self.invalid(error.msg.removesuffix(" at").lower()) from error
        except RecursionError as error:
            raise InputError(self.path, "is nested too deeply", self.line) from error
        except ValueError as error:
            raise InputError(self.path, "holds a number with too many digits", self.line) from error
        return value

    def invalid(self, cause: str) -> InputError:
        hints = (f"; {hint}" for sign, hint in _HINTS if sign.match(self._text, self.position))
        return InputError(self.path, f"is not valid JSON: {cause}{next(hints, '')}", self.line)

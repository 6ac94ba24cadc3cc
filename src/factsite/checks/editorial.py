"""Runs the configured editorial review of one document, and reads its verdict."""

import json
import re
import shutil
import subprocess
from typing import Any

from msgspec import Struct

from factsite.model.document import Document
from factsite.settings import KEY_VARIABLES, Settings

PASSING = ("PUBLISH", "REVISE")
FAILING = "RETHINK"
_PLACEHOLDER = re.compile(r"\{(id|path)\}")


class Review(Struct, frozen=True):
    verdict: str | None  # None when the review did not complete
    error: str | None = None
    reply: dict[str, Any] | None = None


def review(settings: Settings, document: Document) -> Review:
    values = {"id": document.id, "path": document.path}
    template = settings.gate.editorial_command
    if "{id}" in template and document.id.startswith("-"):
        return Review(None, f"the id {document.id} would be read as an option")
    program, *arguments = (_PLACEHOLDER.sub(lambda m: values[m[1]], part) for part in template)
    try:
        done = subprocess.run(
            [shutil.which(program) or program if "/" not in program else program, *arguments],
            cwd=settings.root,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=settings.gate.timeout,
        )
    except subprocess.TimeoutExpired:
        return Review(None, f"{program} did not finish in {settings.gate.timeout:g} seconds")
    except (OSError, ValueError) as error:
        return Review(None, f"{program} could not be run: {error}")
    reply = _reply(_without_keys(settings, done.stdout))
    verdict = _verdict_of(reply) if reply else None
    # The reviewer may report RETHINK through its exit code too. A pass must have exited cleanly.
    if verdict == FAILING or (verdict in PASSING and done.returncode == 0):
        return Review(verdict, reply=reply)
    if done.returncode:
        last_words = _without_keys(settings, done.stderr).strip()[-300:]
        return Review(
            None, f"{program} exited with code {done.returncode}: {last_words}".strip(": ")
        )
    return Review(None, f"{program} printed no JSON with a verdict of PUBLISH, REVISE or RETHINK")


def _reply(output: str) -> dict[str, Any] | None:
    """The first JSON object with a failing verdict, else the last with any.

    Lines of progress may come around them.
    """
    replies, position = [], 0
    while (start := output.find("{", position)) >= 0:
        try:
            value, position = json.JSONDecoder().raw_decode(output, start)
        except (ValueError, RecursionError):
            if start == 0 or output[start - 1] == "\n":
                return None  # a reply that broke off; a verdict nested in it is not the reply's
            position = output.find("\n", start) + 1 or len(output)
            continue
        if "verdict" in value:
            replies.append(value)
    failing = (reply for reply in replies if _verdict_of(reply) == FAILING)
    return next(failing, replies[-1] if replies else None)


def _verdict_of(reply: dict[str, Any]) -> str:
    return str(reply["verdict"]).strip().upper()


def _without_keys(settings: Settings, text: str) -> str:
    for key in filter(None, map(settings.key, KEY_VARIABLES)):
        text = text.replace(key, "[key]")
    return text

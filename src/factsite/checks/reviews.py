"""People's decisions on findings, kept in a TOML file that they may also edit."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from factsite.errors import InputError
from factsite.files import read_text, write_atomic
from factsite.model.check import Verdict
from factsite.model.claim import ID_LENGTH
from factsite.model.results import Action, Decision
from factsite.model.scoring import UNCHECKED
from factsite.settings.loading import read_toml
from factsite.store.database import Store
from factsite.store.notes import NoteKind

MAX_BYTES = 20 * 2**20
HEADING = """\
# Decisions on findings, written by `factsite review`. Edit and commit them as you like.
# A review needs `claim` and `decision` (dismiss or confirm). The last one for a claim counts.
"""
_KEYS = ("claim", "decision", "note", "by", "date", "verdict", "statement")
_CLAIM_ID = re.compile(rf"(?:.*#)?(?:c-)?([0-9a-f]{{{ID_LENGTH}}})")
_ENTRY = re.compile(r"^[ \t]*\[\[", re.MULTILINE)


def parse_claim_id(text: str) -> str | None:
    """The id, given alone, as its anchor, or in a link to the claim."""
    match = _CLAIM_ID.fullmatch(text.strip().lower())
    return match[1] if match else None


def load_decisions(store: Store, path: Path) -> list[InputError]:
    """Make the database agree with the file. A file with an error changes nothing."""
    try:
        decisions = {decision.claim_id: decision for decision in read_decisions(path)}
    except InputError as problem:
        return [problem]
    with store.db.transaction():
        for claim_id in store.notes.revisions(NoteKind.DECISION).keys() - decisions.keys():
            store.notes.remove(NoteKind.DECISION, claim_id)
        for claim_id, decision in decisions.items():
            store.notes.put(NoteKind.DECISION, claim_id, decision)
    return []


def read_decisions(path: Path) -> list[Decision]:
    if not path.exists():
        return []
    tables = {name.lower(): value for name, value in read_toml(path, MAX_BYTES).items()}
    entries = tables.pop("review", [])
    if tables or not isinstance(entries, list) or not all(isinstance(e, dict) for e in entries):
        raise InputError(path, "each decision must begin with a line that reads [[review]]")
    decisions = []
    for number, entry in enumerate(entries):
        try:
            decisions.append(_decision({key.lower(): value for key, value in entry.items()}))
        except ValueError as error:
            raise InputError(path, str(error), _line_of_entry(path, number)) from error
    return decisions


def append_decision(path: Path, decision: Decision) -> None:
    """Add to the file as it stands, so that comments and other people's entries are kept."""
    import tomlkit

    read_decisions(path)
    values = (
        decision.claim_id,
        decision.action,
        decision.note,
        decision.by,
        decision.date,
        UNCHECKED if decision.unchecked else decision.verdict,
        decision.statement,
    )
    # tomlkit would write an escape character as \e, which TOML 1.0 does not know.
    entry = {
        key: str(value).replace("\x1b", " ")
        for key, value in zip(_KEYS, values, strict=True)
        if value
    }
    existing = read_text(path, MAX_BYTES) if path.exists() else HEADING
    text = f"{existing.rstrip()}\n\n{tomlkit.dumps({'review': [entry]})}".lstrip()
    write_atomic(path.resolve(), text)


def _decision(entry: Mapping[str, Any]) -> Decision:
    if unknown := entry.keys() - _KEYS:
        raise ValueError(f"unknown key `{min(unknown)}`; a review has {', '.join(_KEYS)}")
    text = {key: str(entry.get(key, "")).strip() for key in _KEYS}
    if not (claim_id := parse_claim_id(text["claim"])):
        raise ValueError(f"`claim` must be a claim's id, in quotes, not {text['claim']!r}")
    action = text["decision"].lower().removesuffix("ed")
    if action not in tuple(Action):
        raise ValueError(f"`decision` must be dismiss or confirm, not {text['decision']!r}")
    verdict = text["verdict"].upper()
    if verdict not in ("", UNCHECKED, *Verdict):
        raise ValueError(f"`verdict` must be one of {', '.join(Verdict)} or {UNCHECKED}")
    return Decision(
        claim_id=claim_id,
        action=Action(action),
        note=text["note"],
        by=text["by"],
        date=text["date"],
        verdict=Verdict(verdict) if verdict in tuple(Verdict) else None,
        unchecked=verdict == UNCHECKED,
        statement=text["statement"],
    )


def _line_of_entry(path: Path, number: int) -> int | None:
    text = read_text(path, MAX_BYTES)
    starts = [match.start() for match in _ENTRY.finditer(text)]
    return text.count("\n", 0, starts[number]) + 1 if number < len(starts) else None

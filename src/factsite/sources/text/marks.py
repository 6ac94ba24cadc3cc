"""Raised and lowered text, which must never run into the number before it."""

import re

_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_POWER = re.compile(r"[-−–+]?\d{1,3}")
_BASE = re.compile(r"(?<![\w.,$£€])(?:10|2)$|(?<=[x×*·])10$")
_SQUARED = re.compile(r"(?<![^\W\d])(?:[kcdmµμn]?m|ft|in|yd|mi|mc|[b-zB-Zχ])$")
_NOTE = re.compile(
    r"[\[(][^\])]{0,40}[\])].{0,80}|(?:\d{1,4}|[a-z]|[ivx]{1,5}|[*†‡§¶#]{1,3})?"
    r"(?:\s?[-–—,;:)]\s?(?:\d{1,4}|[a-z]|[*†‡§¶#])?|\s\d{1,4}){0,30}"
)


def raised(before: str, mark: str, after: str = "") -> str:
    """How a superscript reads in plain text: as a power, a suffix, or not at all."""
    before, mark = before[-12:], mark.strip()
    if mark.isdigit() and after.startswith(("/", "⁄")):
        return f" {mark}"
    if _POWER.fullmatch(mark):
        if _BASE.search(before):
            return "^" + re.sub("[−–]", "-", mark)
        unit = mark in ("2", "3") and _SQUARED.search(before)
        signed = not mark.isdigit() and before[-1:].isalpha()
        isotope = before[-1:] in (" ", "(") and re.match(r"[A-Z][a-z]?\b", after)
        if unit or signed or isotope:
            return mark.translate(_RAISED)
    if _NOTE.fullmatch(mark):
        return dropped(after)
    return f" {mark}" if mark[0].isdigit() else mark


def lowered(before: str, mark: str) -> str:
    return mark.translate(_LOWERED) if before[-1:].isdigit() else mark


def dropped(after: str) -> str:
    """What stands for a footnote mark, so that the words on either side stay apart."""
    return " " if after[:1].isalnum() else ""

"""Naming a few of many things in a message."""

from collections.abc import Sequence


def first_few(names: Sequence[str], limit: int = 3) -> str:
    more = len(names) - limit
    return ", ".join(names[:limit]) + (f" and {more:,} more" if more > 0 else "")

"""What a sentence says of a thing, and the grouping of those that cannot all be right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Self

from msgspec import Struct

from factsite.model.document import Span

# Each wording is compared with at most this many others under one key, which keeps cost linear.
MAX_RIVALS = 60


class Mention(Struct, frozen=True, kw_only=True, tag=True, omit_defaults=True):
    subject: str  # for readers
    value: str  # the words that may disagree
    keys: tuple[str, ...]  # only mentions that share a key are compared

    def clashes(self, other: Self) -> bool:
        """Asked only of mentions with a key in common and different values."""
        raise NotImplementedError


class OfThing(Mention, frozen=True, kw_only=True):
    """A mention of a named thing, whose name another thing may share."""

    owner: frozenset[str] = frozenset()
    where: frozenset[str] = frozenset()
    topic: frozenset[str]  # other words of its sentence

    def may_be(self, other: Self) -> bool:
        return compatible(self.owner, other.owner) and compatible(self.where, other.where)

    def shares_topic(self, other: Self, least: int, share: float) -> bool:
        smaller = min(len(self.topic), len(other.topic))
        return len(self.topic & other.topic) >= max(least, share * smaller)


class Wording(Struct):
    """One mention, with everywhere it is repeated."""

    mention: Mention
    places: dict[str, Span]  # its sentence, by document id


def clashing_groups(wordings: Iterable[Wording]) -> Iterator[list[Wording]]:
    """For each key, the wordings that clash with one in another document."""
    by_key: dict[tuple[type, str], list[Wording]] = defaultdict(list)
    for wording in wordings:
        for key in wording.mention.keys:
            by_key[type(wording.mention), key].append(wording)
    for rivals in by_key.values():
        if len(rivals) > 1:
            yield from _connected(rivals)


def _connected(rivals: list[Wording]) -> Iterator[list[Wording]]:
    group_of: dict[int, set[int]] = {}
    for i, one in enumerate(rivals):
        for j, other in enumerate(islice(rivals, min(i, MAX_RIVALS))):
            if _clash(one, other):
                group = group_of.setdefault(j, {j})
                joining = group_of.get(i, {i})
                if joining is not group:
                    group |= joining
                    group_of.update(dict.fromkeys(joining, group))
    for index, group in sorted(group_of.items()):
        if index == min(group):
            yield [rivals[member] for member in sorted(group)]


def _clash(one: Wording, other: Wording) -> bool:
    differ = one.mention.value != other.mention.value
    return (
        differ and one.mention.clashes(other.mention) and one.places.keys() != other.places.keys()
    )


def compatible(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether two qualifiers, such as places, can be the same. An empty one fits any."""
    return not one or not other or not one.isdisjoint(other)

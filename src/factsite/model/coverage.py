"""How much of a claim's wording a text has."""

from collections.abc import Set

from factsite.model.names import find_names
from factsite.model.words import terms

NAME_WEIGHT = 1.5


class Wording:
    """A claim's terms, of which names count for more."""

    def __init__(self, statement: str) -> None:
        named = {term for name in find_names(statement) for term in terms(name.text)}
        self.weights = {term: NAME_WEIGHT if term in named else 1.0 for term in terms(statement)}
        self._total = sum(self.weights.values()) or 1.0

    def shared(self, text: str) -> frozenset[str]:
        return frozenset(self.weights.keys() & terms(text))

    def share(self, found: Set[str]) -> float:
        return sum(weight for term, weight in self.weights.items() if term in found) / self._total

"""How much of a claim's wording a text has."""

import re
from collections.abc import Set

from factsite.model.names import find_names
from factsite.model.words import terms

NAME_WEIGHT = 1.5
QUOTED_PHRASES = 4


class Wording:
    """A claim's terms, of which names count for more."""

    def __init__(self, statement: str) -> None:
        self._statement = statement
        named = {term for name in find_names(statement) for term in terms(name.text)}
        self.weights = {term: NAME_WEIGHT if term in named else 1.0 for term in terms(statement)}
        self._total = sum(self.weights.values()) or 1.0

    def shared(self, text: str) -> frozenset[str]:
        return frozenset(self.weights.keys() & terms(text))

    def share(self, found: Set[str]) -> float:
        return sum(weight for term, weight in self.weights.items() if term in found) / self._total

    def account(self, text: str) -> str:
        """A sentence that quotes the parts of the claim that the text lacks."""
        lacking = self.weights.keys() - terms(text)
        phrases, phrase = [], []
        for word in [*re.findall(r"\w+(?:[-'’.,]\w+)*", self._statement), ""]:
            if lacking.intersection(terms(word)):
                phrase.append(word)
            elif phrase:
                phrases.append(f"“{' '.join(phrase)}”")
                phrase = []
        if not phrases:
            return "The source has the claim's words, but does not put them together in that way."
        return f"The source does not bear out {', '.join(phrases[:QUOTED_PHRASES])}."

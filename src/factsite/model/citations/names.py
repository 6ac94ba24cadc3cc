"""Whether two ways of writing a name can mean one person."""

import re

from factsite.model.citations.words import word_set, words

_NOT_NAMES = word_set("jr sr ii iii iv phd md dr prof professor sir")
# Familiar names that begin with another letter than the name that they stand for.
_FORMAL = {
    "bill": "william",
    "bob": "robert",
    "dick": "richard",
    "liz": "elizabeth",
    "beth": "elizabeth",
    "ted": "edward",
    "tony": "anthony",
    "peggy": "margaret",
}


def given_first(name: str) -> str:
    """Turns round a name that is written surname first."""
    family, _, given = name.partition(", ")
    return name if given.lower().strip(".") in _NOT_NAMES else f"{given} {family}".strip()


def surname(name: str) -> str:
    """As written, for a query."""
    parts = [
        part for part in given_first(name).split() if part.lower().strip(".,") not in _NOT_NAMES
    ]
    return parts[-1] if parts else name


def same_person(cited: str, listed: str) -> bool:
    """The surnames agree, and the given names do not disagree."""
    # Bibliographies made from LaTeX often lose accented letters altogether.
    return _agree(cited, listed) or _agree(cited, listed.encode("ascii", "ignore").decode())


def _agree(cited: str, listed: str) -> bool:
    mine, theirs = _parts(cited), _parts(listed)
    if not mine or not theirs:
        return False
    if sorted(mine) == sorted(theirs) or "".join(mine) == "".join(theirs):
        return True
    family = _parts(surname(cited))
    their_family = theirs[1:] or theirs
    if not {*family, "".join(family)} & {*their_family, "".join(theirs[-2:])}:
        return False
    given = [part for part in mine if part not in family and part not in their_family[-2:]]
    their_given = [part for part in theirs if part not in family]
    if not given or not their_given:
        return True
    return any(_same_given(one, other) for one in given for other in their_given)


def _same_given(one: str, other: str) -> bool:
    one, other = _FORMAL.get(one, one), _FORMAL.get(other, other)
    letters = 1 if min(len(one), len(other)) <= 4 else 2
    return one[:letters] == other[:letters]


def _parts(name: str) -> list[str]:
    name = re.sub(r"\\\W|[{}´¨ˆ˜`ˇ¸]", "", name)  # accents set apart from their letters
    spaced = re.sub(
        r"\b([A-Z])([A-Z])\b(?= .*[a-z])", r"\1 \2", given_first(name)
    )  # "AJ Wakefield"
    # Müller is also spelt Mueller.
    return [re.sub("(?<=[aou])e", "", word) for word in words(spaced) if word not in _NOT_NAMES]

"""Words to which the entailment model gives too little weight, or too much."""

import re

from factsite.model.words import words

# The superlatives on one line may stand for each other. The longest-serving is not the oldest.
_SUPERLATIVES = [
    frozenset(line.split())
    for line in (
        "largest biggest greatest highest most top best leading record",
        "highest tallest",
        "smallest lowest least fewest tiniest",
        "oldest eldest earliest",
        "earliest first",
        "brightest luminous",
        "newest latest youngest recent",
        "fastest quickest",
        "hottest warmest",
        "coldest coolest",
        "richest wealthiest",
        *"longest shortest deepest widest heaviest lightest slowest cheapest poorest".split(),
        *"strongest weakest busiest safest deadliest densest driest wettest".split(),
    )
]
_OPPOSITE = ("un", "in", "il", "im", "ir", "dis")
_DENIAL = re.compile(r"\b(?:no|not|never|none|neither|cannot)\b|n['’]t\b")
_IMPLIED_DENIAL = re.compile(
    r"\b(?:nor|nobody|nothing|without|yet to|instead|rather than|zero|non-?\w+|un\w+(?:ed|ble|wn)"
    r"|(?:fail|lack|refus|reject|den[iy]|declin|ban|prohibit)\w*)\b"
)
_LINKS = re.compile(
    r"^(?:However|Also|Additionally|Moreover|Furthermore|In addition(?=,)|Meanwhile|Therefore|Thus"
    r"|As a result(?=,)|By comparison|For example|For instance|Similarly|Indeed|Later|But|And),? "
    r"|, (?:however|too|on the other hand|for example)(?:,|(?=\.))"
    r"| (?:also|then|eventually|subsequently|ultimately)(?= [a-z])"
)
_PRAISE = re.compile(
    r"\b[Aa]n? (?:highly |widely )?(?:prominent|renowned|well-known|famous|noted|notable|eminent"
    r"|respected|acclaimed|celebrated|accomplished|iconic|legendary) (?!and |or )(?=(\w))"
)


def unlinked(statement: str) -> str:
    """Without words that no source could bear out: ties to its essay, and passing praise."""
    bare = _PRAISE.sub(lambda match: "an " if match[1] in "aeiouAEIOU" else "a ", statement)
    return _LINKS.sub("", bare)


def unmatched(statement: str, text: str) -> str:
    """A superlative or a denial in the claim that the text has nothing like, if there is one."""
    found = set(words(text))
    for word in re.findall(r"\b[a-z]+est\b", statement):
        alike = [family for family in _SUPERLATIVES if word in family]
        if alike and all(found.isdisjoint(family) for family in alike):
            return str(word)
    denial = _DENIAL.search(statement)
    if not denial or _DENIAL.search(text.lower()) or _IMPLIED_DENIAL.search(text.lower()):
        return ""
    if any(prefix + word in found for word in words(statement) for prefix in _OPPOSITE):
        return ""
    return "not" if denial[0].endswith("t") else denial[0]

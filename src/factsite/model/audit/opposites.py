"""The opposite of a statement. That a passage bears this out is surer than that it "differs"."""

import re

from factsite.model.audit.quotations import NEGATION
from factsite.model.words import words

_AUXILIARY = r"is|are|was|were|does|do|did|can|could|may|must|should|shall|will|would"
_PERFECT = r"(?:has|have|had)(?= (?:been|\w+ed|\w+en)\b)"
_NEGATIVE = re.compile(r" not\b|(?<=can)not\b|n['’]t\b| never\b| no longer\b|\b[Nn]o\b")
_VERB = re.compile(rf"\b(?:{_AUXILIARY}|{_PERFECT})\b|\b(?P<has>has|have|had)(?= an? )")
_REVERSING = ("un", "in", "il", "im", "ir", "non", "dis")
_PAIRS = (
    ("allowed", "dismissed"),
    ("right", "wrong"),
    ("correct", "wrong"),
    ("good", "bad"),
    ("public", "private"),
)
_LAST_WORD = re.compile(r"\b(?:is|are|was|were|be) ([a-z]{4,})\W*$")
_CLAUSE = re.compile(r"\b(?:that|which|who|whom|when|where|if|because|unless|whether|although)\b")
_VIEW = r"(?:[\w'’]+ ){1,4}?(?:submission|argument|contention|suggestion|proposition|view) that"
_REJECTIONS = (
    re.compile(
        rf"(?:The court|The case|It|He|She) (?:\w+ly )?(?:(?:rejected|did not accept) {_VIEW}"
        r"|(?:did not|declined to|refused to) (?:accept|agree|hold|find|decide) that) (.+)"
    ),
    re.compile(r"It is wrong to (?:say|suggest) that (.+)"),
    re.compile(rf"{_VIEW} (.+) was (?:\w+ly )?rejected\."),
)


def rejected_view(statement: str) -> str:
    """What a statement says was rejected, if that is all that it says."""
    found = next(filter(None, (form.fullmatch(statement) for form in _REJECTIONS)), None)
    if found is None or re.search(r";|\b(?:and|but|because)\b", found[1]):
        return ""
    return f"{found[1][0].upper()}{found[1][1:].rstrip('.')}."


def opposite(statement: str, source: str = "") -> str:
    """Only the main clause is turned, which is taken to be the first.

    If it ends in a word whose opposite the source uses, as "lawful" to "unlawful", that is put in.
    """
    clause = _CLAUSE.search(statement, 1)
    end = clause.start() if clause else len(statement)
    if (last := _LAST_WORD.search(statement, 0, end)) and not _NEGATIVE.search(statement, 0, end):
        used = set(words(source))
        if turned := next((word for word in _reversed(last[1]) if word in used), ""):
            return statement[: last.start(1)] + turned + statement[last.end(1) :]
    if negative := _NEGATIVE.search(statement, 0, end):
        instead = {"no": "some", "No": "Some"}.get(negative[0], "")
        turned = statement[: negative.start()] + instead + statement[negative.end() :]
        return re.sub(r"\b(?:ca|wo)\b", lambda cut: "can" if cut[0] == "ca" else "will", turned)
    if verb := _VERB.search(statement, 0, end):
        denied = f"{'did' if verb[0] == 'had' else 'does'} not have" if verb["has"] else ""
        turned = denied or ("cannot" if verb[0] == "can" else f"{verb[0]} not")
        return statement[: verb.start()] + turned + statement[verb.end() :]
    return f"It is not the case that {re.sub(r'^(The|An?) ', lambda m: m[0].lower(), statement)}"


def _reversed(word: str) -> list[str]:
    stems = [word.removeprefix(start) for start in _REVERSING if word.startswith(start)]
    return [*(start + word for start in _REVERSING), *(stem for stem in stems if len(stem) > 3)]


def shows_opposition(statement: str, passage: str) -> bool:
    """Whether there is a negative in either, or a word in one whose opposite is in the other."""
    ours, theirs = set(words(statement)), set(words(passage))
    pairs = [*_PAIRS, *((word, start + word) for word in ours | theirs for start in _REVERSING)]
    return bool(NEGATION.search(f"{statement} {passage}")) or any(
        len(a) > 3 and ((a in ours and b in theirs) or (b in ours and a in theirs))
        for a, b in pairs
    )

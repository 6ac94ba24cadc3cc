"""Who won: "the appeal is dismissed", however the sentence is turned. Code can compare these."""

import re

from msgspec import Struct

from factsite.model.audit.names import word_set

_WON = r"(?:allow|grant)(?:s|ed)?|uph[eo]lds?|succeed(?:s|ed)"
_LOST = r"dismiss(?:es|ed)?|reject(?:s|ed)?|fail(?:s|ed)"
_VERB = rf"(?:(?P<won>{_WON})|{_LOST})\b"
_MATTER = (
    r"(?:(?:the|this|that|both|these|his|her|its|their) |(?=[\w-]+['’]))"
    r"(?P<owner>(?:[\w-]+ ){0,4}[\w-]+['’]s? )?"
    r"(?P<kind>cross-appeal|appeal|claim)s?(?: for judicial review| by \w+)?"
)
_ADVERBS = r"(?:(?:therefore|also|accordingly|\w+ly) )*"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"\b(?:I|we|the court) (?:would |must )?{_ADVERBS}{_VERB} {_MATTER}",
        rf"\b{_MATTER} {_ADVERBS}(?:(?:is|are|was|were|\w+ be) )?{_ADVERBS}{_VERB}",
    )
)
_QUALIFIED = re.compile(r"\b(?:if|unless|whether|not|in part|only|extent|grounds? \d)\b", re.I)
_ROLES = word_set("claimant defendant respondent")


class Disposal(Struct, frozen=True):
    kind: str
    won: bool
    role: str  # of the party whose appeal or claim it was, if that is given


def disposals_in(sentence: str) -> list[Disposal]:
    return [_disposal(match) for form in _FORMS for match in form.finditer(sentence)]


def is_qualified(sentence: str) -> bool:
    return _QUALIFIED.search(sentence) is not None


def only_disposal(statement: str) -> Disposal | None:
    """The disposal, if the statement says nothing else."""
    matches = (form.fullmatch(statement.rstrip(".")) for form in _FORMS)
    return next((_disposal(match) for match in matches if match), None)


def _disposal(match: re.Match[str]) -> Disposal:
    owner = (match["owner"] or "").lower()
    role = next((role for role in _ROLES if role in owner), "")
    return Disposal(match["kind"].lower(), bool(match["won"]), role)

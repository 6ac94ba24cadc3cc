"""Pairs each figure in a claim with the one that a source gives for the same thing."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from factsite.model.quantities import units
from factsite.model.quantities.amounts import whole_of
from factsite.model.quantities.comparing import compare, in_like_units, ratio_of
from factsite.model.quantities.dates import find_dates
from factsite.model.quantities.deriving import derivation
from factsite.model.quantities.figure import CEILINGS, FLOORS, Amount, Bound, Date, Relation
from factsite.model.quantities.finding import find_quantities
from factsite.model.quantities.measures import Around, are_unlike
from factsite.model.words import terms

STRAY = 0.35
DOUBT = 0.5  # a pairing that scores within this of the best is worth a second reading
_CLAUSE = re.compile(r"[,;.](?:\s|$)|\b(?:and|but|while|whereas|with)\b")
_OF_SOME = re.compile(r" (?:of|another|that|who|which|can)\b")
_UNTIL = re.compile(r"\b(?:until|till|since|from|to) $", re.IGNORECASE)
_SENTENCE = re.compile(r"[.!?]\s+(?=[A-Z])|\n")


class Match(Struct, frozen=True):
    claimed: Amount | Date
    relation: Relation
    found: Amount | Date | None = None
    fit: float = 0.0  # how alike the words around the two are
    working: str = ""  # how it follows from the source's figures, when it is not stated

    @property
    def differs(self) -> bool:
        return self.relation in (Relation.NEAR, Relation.FAR)


def pairings(statement: str, text: str, setting: str = "") -> list[list[Match]]:
    """The likeliest way to pair the figures, then any that are nearly as likely.

    `setting` is the rest of the source, which may give the year that `text` takes for granted.
    """
    claimed, found = find_quantities(statement), find_quantities(text)
    around = [_surroundings(text, found, index) for index in range(len(found))]
    for figure, words in list(zip(found, around, strict=True)):
        if isinstance(figure, Amount) and (whole := whole_of(figure)):
            found, around = [*found, whole], [*around, words]
    options = []
    for index, figure in enumerate(claimed):
        if isinstance(figure, Amount) and (figure.in_name or _is_pronoun(figure, statement)):
            continue
        mine = _surroundings(statement, claimed, index)
        scored = [
            _scored(figure, other, relation, mine, theirs, setting)
            for other, theirs in zip(found, around, strict=True)
            if (relation := compare(figure, other)) and _is_candidate(figure, other)
        ]
        scored = [(score, match) for score, match in scored if not _is_stray(match)]
        scored.sort(key=lambda option: -option[0])
        stated = scored and scored[0][1].relation is Relation.AGREES
        if not stated and (
            match := _unstated(figure, statement, found, text, setting, bool(scored))
        ):
            scored.insert(0, (scored[0][0] if scored else 0.0, match))
        if scored or not _is_figure_of_speech(figure):
            options.append(scored or [(0.0, Match(figure, Relation.ABSENT))])
    return _assignments(options)


def _is_candidate(claimed: Amount | Date, found: Amount | Date) -> bool:
    """A number that seems part of a name counts only if it is the very one claimed."""
    if not (isinstance(claimed, Amount) and isinstance(found, Amount)):
        return True
    if claimed.text == "once":
        return found.unit == units.TIMES  # and not the "one" of "one in 1978 and one in 1986"
    return not found.in_name or found.text == claimed.text


def _is_stray(match: Match) -> bool:
    """Far from the figure claimed, and among other words: it is there for something else."""
    return match.relation is Relation.FAR and match.fit < STRAY


def _scored(
    claimed: Amount | Date,
    found: Amount | Date,
    relation: Relation,
    mine: Around,
    theirs: Around,
    setting: str,
) -> tuple[float, Match]:
    """Alike in words and in size. Merely meeting a bound proves little: most numbers exceed 5."""
    fit = sum((weight * theirs.get(term, 0)) ** 0.5 for term, weight in mine.items())
    bounded = claimed.bound in (*FLOORS, *CEILINGS)
    score = fit + (relation is Relation.AGREES) * (0.1 if bounded else 1.0)
    if isinstance(claimed, Amount) and isinstance(found, Amount):
        like = in_like_units(claimed, found) or [(claimed, found)]
        score += max(1 / ratio_of(a.value, b.value) ** 2 for a, b in like)
        score -= 0.5 * (bool(claimed.unit) != bool(found.unit))
        score += 0.9 * (claimed.noun == found.noun != "")
        score -= 0.3 * ((claimed.numerator is None) != (found.numerator is None))
        if are_unlike(mine, theirs):
            score, relation = score - 3, Relation.UNLIKE
    elif isinstance(claimed, Date) and isinstance(found, Date):
        unbounded = compare(replace(claimed, bound=found.bound), found)
        score += 0.6 * (unbounded is Relation.AGREES) + 0.4 * (unbounded is not Relation.FAR)
        score += 0.3 * (bool(claimed.day) == bool(found.day))
        undated = claimed.year and not found.year and claimed.year not in _years(setting)
        if undated and relation is Relation.AGREES:
            relation = Relation.VAGUER
        if claimed.years > 2 * found.years and relation is unbounded is Relation.AGREES:
            # A model does not know which century a year is in.
            return score, Match(claimed, relation, found, fit, f"This was in the {claimed.text}.")
    return score, Match(claimed, relation, found, fit)


def _unstated(
    figure: Amount | Date,
    statement: str,
    found: list[Amount | Date],
    text: str,
    setting: str,
    rivalled: bool,
) -> Match | None:
    if isinstance(figure, Amount):
        working = derivation(figure, statement, found, text)
        return Match(figure, Relation.AGREES, working=working) if working else None
    ends_a_period = _UNTIL.search(statement[: figure.span.start])
    if rivalled or ends_a_period or figure.month or figure.year not in _years(setting):
        return None
    return Match(figure, Relation.AGREES, working=f"This was in {figure.year}.")


@lru_cache(maxsize=256)
def _years(text: str) -> set[int | None]:
    return {date.year for date in find_dates(text)}


def _is_pronoun(figure: Amount, statement: str) -> bool:
    return figure.text.lower() == "one" and bool(_OF_SOME.match(statement, figure.span.end))


def _is_figure_of_speech(figure: Amount | Date) -> bool:
    """ "One of the first" and "the two cities" can be borne out with no number in sight."""
    if isinstance(figure, Date) or figure.bound is not Bound.EXACT:
        return False
    return figure.text.isalpha() and figure.value <= 2 and figure.unit in ("", units.RANK)


def _assignments(options: list[list[tuple[float, Match]]]) -> list[list[Match]]:
    """The surest figure chooses first, and none of the source's amounts serves twice."""
    best: dict[int, tuple[float, Match]] = {}
    for index in sorted(range(len(options)), key=lambda index: -options[index][0][0]):
        used = {match.found for _, match in best.values()} - {None}
        free = [
            (score, m) for score, m in options[index] if m.found not in used or _is_same_date(m)
        ]
        best[index] = (
            free[0] if free else (0.0, Match(options[index][0][1].claimed, Relation.ABSENT))
        )
    chosen = [best[index][1] for index in range(len(options))]
    used = {match.found for match in chosen}
    others = [
        (best[index][0] - score, [*chosen[:index], match, *chosen[index + 1 :]])
        for index, scored in enumerate(options)
        for score, match in scored
        if match.found not in used and best[index][0] - score <= DOUBT
    ]
    ranked = [chosen, *(matches for _, matches in sorted(others, key=lambda other: other[0]))]
    return [
        [m for m in matches if m.found or m.working or not _is_figure_of_speech(m.claimed)]
        for matches in ranked
    ]


def _is_same_date(match: Match) -> bool:
    return isinstance(match.found, Date) and match.relation is Relation.AGREES


def _surroundings(text: str, figures: Sequence[Amount | Date], index: int) -> Around:
    """The words of a figure's sentence, weighted by how closely they are tied to it."""
    span = figures[index].span
    start = figures[index - 1].span.end if index else 0
    end = figures[index + 1].span.start if index + 1 < len(figures) else len(text)
    sentence = _SENTENCE.split(text[: span.start])[-1] + " " + _SENTENCE.split(text[span.end :])[0]
    weights = dict.fromkeys(terms(sentence), 0.15)
    before = terms(_CLAUSE.split(text[start : span.start])[-1])[::-1]
    after = terms(_CLAUSE.split(text[span.end : end])[0])
    for nearest, side in (0.7, before), (1.0, after):
        for distance, term in enumerate(side[:6]):
            weights[term] = max(weights.get(term, 0), nearest * 0.8**distance)
    return weights


def restated(statement: str, matches: Sequence[Match]) -> str:
    """The claim with the source's own figures, so that a model need judge only the words."""
    for match in sorted(matches, key=lambda match: match.claimed.span, reverse=True):
        span = match.claimed.span
        statement = statement[: span.start] + _in_source_words(match) + statement[span.end :]
    return statement


def _in_source_words(match: Match) -> str:
    claimed, found = match.claimed, match.found
    if found is None:
        return claimed.text
    if isinstance(claimed, Date) and isinstance(found, Date):
        if claimed.bound is Bound.EXACT:
            same = match.relation is Relation.AGREES and found.year is not None
            return claimed.text if same else found.text
        if found.bound is Bound.EXACT:
            cue = "by" if claimed.bound is Bound.AT_MOST else "on" if found.day else "in"
            return f"{cue} {found.text}"
    return found.text

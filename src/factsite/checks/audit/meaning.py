"""Whether a judgment says what it is cited for."""

import re

from msgspec.structs import replace

from factsite.checks.assess import assess
from factsite.checks.audit.conclusions import correct, error, excerpt, listed, span_of, unverifiable
from factsite.checks.audit.parsing.wording import COURT_NAMES, JUDGE
from factsite.checks.audit.voices import Voice, speeches, voice_of
from factsite.checks.passages import select_passages
from factsite.documents.segments import sentences
from factsite.engines.base import Engine
from factsite.model.audit.disposals import disposals_in, is_qualified, only_disposal
from factsite.model.audit.figures import corrected, may_be_reckoned
from factsite.model.audit.judgment import Judgment
from factsite.model.audit.opposites import opposite, rejected_view, shows_opposition
from factsite.model.audit.reference import Pinpoint, Proposition
from factsite.model.audit.report import Category, Conclusion, Confidence, Excerpt
from factsite.model.check import EngineName
from factsite.model.claim import Claim, ClaimType, Importance
from factsite.model.coverage import Wording
from factsite.model.document import Span
from factsite.model.evidence import Evidence, Passage, Stance
from factsite.model.names import find_names
from factsite.model.words import terms, words

# Shares of a proposition's wording. A passage with less than the first cannot show an error; one
# with the second speaks to the very point.
SAME_SUBJECT, SAME_POINT = 0.5, 0.75
# A proposition is foreign when the whole judgment lacks this many of its words, and this share.
FOREIGN_WORDS, FOREIGN_SHARE = 3, 0.5
SMALL_VOCABULARY, FOREIGN_SHARE_IF_SHORT = 600, 0.8
# Less will do when the passage has every word of the opposite, "unlawful" for "lawful" included.
SURE_OF_OPPOSITE, SURE_IF_VERBATIM = 0.9, 0.8
_OTHER_BENCH = re.compile(r"\b(?:Court|[Tt]ribunal|[Jj]udge|EAT|ET|FTT|below)\b")
Stances = dict[Stance, Excerpt]


def check_proposition(
    engine: Engine, proposition: Proposition, judgment: Judgment, pinpoints: tuple[Pinpoint, ...]
) -> Conclusion:
    """Raises Outage."""
    # A judgment does not name its own court or judge.
    names = COURT_NAMES.get(judgment.court, "court")
    text = re.sub(rf"^(?:The (?:{names})|{JUDGE})(?= [a-z])", "The court", proposition.text)
    # In the High Court "the judge" is the court itself; on appeal it is the one below.
    below = judgment.court != "EWHC" and voice_of(proposition.frame, judgment.court) is Voice.BELOW
    proposition = replace(proposition, text=text, asserted=proposition.asserted and not below)
    voice = Voice.BELOW if below else voice_of(text, judgment.court)
    cited, others = _scopes(voice, judgment, pinpoints)
    disposed = _disposed(text, judgment, cited) or _misreported(proposition, judgment, cited)
    here = disposed or _by_figures(engine, text, judgment, cited)
    if support := here.get(Stance.SUPPORTS):
        return correct("The judgment bears out the proposition.", Confidence.MEDIUM, support)
    if (view := rejected_view(text)) and (denial := _denial(engine, view, judgment, cited)):
        support = replace(denial, evidence=replace(denial.evidence, stance=Stance.SUPPORTS))
        return correct("The judgment rejects that view.", Confidence.MEDIUM, support)
    against = here.get(Stance.CONTRADICTS) or _denial(engine, text, judgment, cited)
    closeness = _share(text, against.evidence) if against else 0.0
    if closeness < SAME_POINT and not (disposed or (against and only_disposal(text))):
        elsewhere = _judged(engine, text, judgment, others)
        support = elsewhere.get(Stance.SUPPORTS)
        if support and _share(text, support.evidence) >= max(closeness, SAME_SUBJECT):
            place = listed([support.paragraph])
            notes = f"Nothing at {listed(pinpoints)} confirms the proposition, but {place} may."
            return unverifiable(notes, *filter(None, (support, against)))
    if against and proposition.asserted:
        figures = against.evidence.note if against.evidence.differences else ""
        notes = f"The judgment says otherwise. {figures}".strip()
        return error(Category.DISTORTION, notes, Confidence.MEDIUM, against)
    if against:
        notes = "The judgment says otherwise, but the brief may not be citing it for this."
        return unverifiable(notes, against)
    if foreign := _foreign(proposition, judgment):
        notes = f"The judgment is about something else: it never uses the words {foreign}."
        return error(Category.MISMATCH, notes, Confidence.MEDIUM, absent_from=judgment)
    if argued := _argued(engine, text, judgment, pinpoints):
        return unverifiable("The judgment gives this as a party's argument, not its own.", argued)
    if partial := here.get(Stance.PARTIAL):
        notes = f"The judgment bears out only part of the proposition. {partial.evidence.note}"
        return unverifiable(notes.strip(), partial)
    return unverifiable("No passage was found that confirms or contradicts the proposition.")


def _scopes(
    reported: Voice | None, judgment: Judgment, pinpoints: tuple[Pinpoint, ...]
) -> tuple[list[Span], list[Span]]:
    """What may speak to the proposition: in the paragraphs cited, and in the others."""
    heard = {Voice.COURT, reported}
    cited: list[Span] = []
    others: list[Span] = []
    for number, voice, span in speeches(judgment):
        if voice in heard:
            pinned = any(pinpoint.covers(number) for pinpoint in pinpoints)
            (cited if pinned or not pinpoints else others).append(span)
    return cited, others


def _argued(
    engine: Engine, text: str, judgment: Judgment, pinpoints: tuple[Pinpoint, ...]
) -> Excerpt | None:
    """Where the cited paragraphs put the proposition in a party's mouth."""
    scope = [
        span
        for number, voice, span in speeches(judgment)
        if voice is Voice.PARTY and any(pinpoint.covers(number) for pinpoint in pinpoints)
    ]
    found = _judged(engine, text, judgment, scope).get(Stance.SUPPORTS)
    return found and replace(found, evidence=replace(found.evidence, stance=Stance.PARTIAL))


def _disposed(text: str, judgment: Judgment, scope: list[Span]) -> Stances:
    """For a proposition that only says who won, if the judgment says so in one way only."""
    if not (claimed := only_disposal(text)):
        return {}
    source = judgment.snapshot.text
    found = [
        (disposal, sentence)
        for span in scope
        for sentence in sentences(source, span)
        for disposal in disposals_in(sentence.of(source))
        if disposal.kind == claimed.kind
    ]
    if len({d.won for d, _ in found}) != 1 or any(is_qualified(s.of(source)) for _, s in found):
        return {}
    disposal, sentence = found[-1]
    if claimed.role and disposal.role not in ("", claimed.role):
        return {}
    stance = Stance.SUPPORTS if disposal.won == claimed.won else Stance.CONTRADICTS
    return {stance: excerpt(judgment, sentence, stance, "paraphrase")}


def _misreported(proposition: Proposition, judgment: Judgment, scope: list[Span]) -> Stances:
    """A wrong word on who won spoils a proposition, whatever else it says that the court did."""
    first, *later = re.split(r",? and ", proposition.text)
    by_the_court = first.startswith("The court ") or (proposition.frame and proposition.asserted)
    if not by_the_court or _OTHER_BENCH.search(proposition.text):
        return {}
    clauses = [first, *(f"The court {clause}" for clause in later)]
    found = (_disposed(clause, judgment, scope) for clause in clauses)
    return next((stances for stances in found if Stance.CONTRADICTS in stances), {})


def _by_figures(engine: Engine, text: str, judgment: Judgment, scope: list[Span]) -> Stances:
    """As judged, except that a figure may be a total of the judgment's but not a little out."""
    found = _judged(engine, text, judgment, scope)
    differing = found.get(Stance.CONTRADICTS) or found.get(Stance.PARTIAL)
    if Stance.SUPPORTS in found or not (differing and differing.evidence.differences):
        return found
    evidence = differing.evidence
    paragraph = judgment.paragraphs.get(differing.paragraph or 0, span_of(evidence, judgment))
    if may_be_reckoned(evidence.differences, paragraph.of(judgment.snapshot.text)):
        note = f"{evidence.note} The brief may have worked its figure out from others there."
        evidence = replace(evidence, stance=Stance.PARTIAL, note=note)
    elif evidence.stance is Stance.PARTIAL and (mended := corrected(text, evidence.differences)):
        # The figure is the fault only if the passage bears out all the rest.
        rest = _judged(engine, mended, judgment, [span_of(evidence, judgment)])
        if Stance.SUPPORTS in rest:
            evidence = replace(evidence, stance=Stance.CONTRADICTS)
    return {evidence.stance: replace(differing, evidence=evidence)}


def _judged(engine: Engine, text: str, judgment: Judgment, scope: list[Span]) -> Stances:
    """The judge's closest passage for each stance."""
    claim = Claim(
        id="", text=text, statement=text, type=ClaimType.CITATION, importance=Importance.HIGH
    )
    passages = select_passages(claim, [Passage(judgment.snapshot, span) for span in scope])
    found: Stances = {}
    for item in sorted(assess(engine, claim, passages).evidence, key=lambda e: -_share(text, e)):
        # An entailment model takes many a fair paraphrase of a judge's prose for a contradiction.
        sound = item.differences or engine.name is not EngineName.LOCAL
        if item.stance is not Stance.CONTRADICTS or (sound and _share(text, item) >= SAME_SUBJECT):
            shown = excerpt(judgment, span_of(item, judgment), item.stance, "paraphrase")
            found.setdefault(item.stance, replace(shown, evidence=item))
    return found


def _denial(engine: Engine, text: str, judgment: Judgment, scope: list[Span]) -> Excerpt | None:
    """How the local engine finds a reversed holding: a passage bears out the opposite."""
    if engine.name is not EngineName.LOCAL:
        return None
    source = " ".join(span.of(judgment.snapshot.text) for span in scope)
    turned = opposite(text, source)
    found = _judged(engine, turned, judgment, scope).get(Stance.SUPPORTS)
    if found is None:
        return None
    passage = found.evidence
    verbatim = set(terms(turned)) <= set(terms(passage.quote)) and turned != opposite(text)
    if passage.score < (SURE_IF_VERBATIM if verbatim else SURE_OF_OPPOSITE):
        return None
    if _share(text, passage) < SAME_SUBJECT or not shows_opposition(text, passage.quote):
        return None
    return replace(found, evidence=replace(passage, stance=Stance.CONTRADICTS))


def _share(text: str, passage: Evidence) -> float:
    wording = Wording(text)
    return wording.share(wording.shared(passage.quote))


def _foreign(proposition: Proposition, judgment: Judgment) -> str:
    """The proposition's words that the judgment lacks, if they are too many for a paraphrase."""
    # A sentence with names in it may apply the case to the brief's own facts.
    applied = not proposition.attributed and find_names(proposition.text)
    if applied or not (proposition.asserted and judgment.complete):
        return ""
    roots = {root: word for word in words(proposition.text) for root in terms(word)}
    absent = [word for root, word in roots.items() if root not in judgment.vocabulary]
    # A short judgment lacks many an everyday word.
    least = FOREIGN_SHARE if len(judgment.vocabulary) > SMALL_VOCABULARY else FOREIGN_SHARE_IF_SHORT
    foreign = len(absent) >= max(FOREIGN_WORDS, least * len(roots))
    return ", ".join(f"“{word}”" for word in absent) if foreign else ""

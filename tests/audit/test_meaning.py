import pytest

from factsite.checks.audit.meaning import check_proposition
from factsite.checks.audit.voices import Voice, voice_of
from factsite.engines.base import Judgement
from factsite.model.audit.judgment import Judgment
from factsite.model.audit.opposites import opposite
from factsite.model.audit.reference import Pinpoint, Proposition
from factsite.model.audit.report import Category, Gate
from factsite.model.check import EngineName
from factsite.model.evidence import Stance, quote_from
from tests.samples import snapshot


class ScriptedModel:
    """A local engine that takes one stance on one statement, whatever the passage."""

    name = EngineName.LOCAL

    def __init__(self, statement="", stance=Stance.SUPPORTS, score=0.99):
        self.statement, self.stance, self.score = statement, stance, score

    def judge(self, claim, passages):
        found = quote_from(passages[0].snapshot, passages[0].span, self.stance, score=self.score)
        return Judgement((found,) * (claim.statement == self.statement))


def conclusion(engine, proposition, paragraph, frame=""):
    judgment = Judgment(snapshot(f"A v B [2021] UKSC 7\n\n[1] It opens.\n\n[2] {paragraph}\n"))
    cited_for = Proposition(text=proposition, frame=frame)
    found = check_proposition(engine, cited_for, judgment, (Pinpoint(2, 2),))
    return found.category or found.gate


@pytest.mark.parametrize(
    ("statement", "turned"),
    [
        ("The lease is void.", "The lease is not void."),
        ("The lease is not void.", "The lease is void."),
        ("A tenant can't sublet.", "A tenant can sublet."),
        ("A tenant cannot sublet.", "A tenant can sublet."),
        ("The tenant had a defence.", "The tenant did not have a defence."),
        ("There is no defence.", "There is some defence."),
        ("Rent is due if it is not waived.", "Rent is not due if it is not waived."),
        ("The flood ended the lease.", "It is not the case that the flood ended the lease."),
    ],
)
def test_the_opposite_turns_the_main_clause(statement, turned):
    assert opposite(statement) == turned


def test_the_opposite_takes_the_judgments_own_word_for_it():
    assert opposite("The entry was lawful.", "It was unlawful.") == "The entry was unlawful."
    assert opposite("The term is invalid.", "It is valid.") == "The term is valid."
    assert opposite("The entry was not lawful.", "It was unlawful.") == "The entry was lawful."


@pytest.mark.parametrize(
    ("paragraph", "score", "expected"),
    [
        ("The entry was unlawful.", 0.99, Category.DISTORTION),
        ("The entry was unlawful.", 0.85, Category.DISTORTION),
        ("The entry was not lawful.", 0.85, Gate.UNVERIFIABLE),
        ("The entry was unlawful.", 0.7, Gate.UNVERIFIABLE),
        ("The entry was lawful in every respect.", 0.99, Gate.UNVERIFIABLE),
        ("The Court of Appeal held that the entry was unlawful.", 0.99, Gate.UNVERIFIABLE),
    ],
)
def test_a_holding_is_reversed_when_the_court_plainly_says_the_opposite(paragraph, score, expected):
    model = ScriptedModel(opposite("The entry was lawful.", paragraph), score=score)
    assert conclusion(model, "The entry was lawful.", paragraph) is expected


def test_the_local_models_bare_contradiction_is_not_enough():
    model = ScriptedModel("The entry was lawful.", Stance.CONTRADICTS)
    assert conclusion(model, model.statement, "No entry could be more lawful.") is Gate.UNVERIFIABLE


@pytest.mark.parametrize(
    ("proposition", "paragraph", "expected"),
    [
        ("The appeal failed.", "I would therefore dismiss this appeal.", Gate.CORRECT),
        ("The appeal succeeded.", "The appeal must be dismissed.", Category.DISTORTION),
        ("Fir's cross-appeal succeeded.", "The cross-appeal by Fir fails.", Category.DISTORTION),
        ("The court allowed the appeal and gave costs.", "The appeal fails.", Category.DISTORTION),
        ("The court gave costs and allowed the appeal.", "The appeal fails.", Category.DISTORTION),
        ("The court dismissed the appeal and more.", "The appeal fails.", Gate.UNVERIFIABLE),
        ("The judge erred and allowed the appeal.", "The appeal fails.", Gate.UNVERIFIABLE),
        ("The cross-appeal failed.", "We allow the appeal.", Gate.UNVERIFIABLE),
        ("The appeal failed.", "We allow the appeal on ground 2.", Gate.UNVERIFIABLE),
        ("The claimant's appeal failed.", "I dismiss the defendant's appeal.", Gate.UNVERIFIABLE),
        ("The appeal failed.", "We allow her appeal. His appeal fails.", Gate.UNVERIFIABLE),
    ],
)
def test_who_won_is_compared_by_code(proposition, paragraph, expected):
    assert conclusion(ScriptedModel(), proposition, paragraph) is expected


@pytest.mark.parametrize(
    ("sentence", "court", "voice"),
    [
        ("Ms Fern KC contends that it is void.", "EAT", Voice.PARTY),
        ("The tenant's primary case is that it is void.", "EAT", Voice.PARTY),
        ("However, it was submitted that it is void.", "EAT", Voice.PARTY),
        ("Her submission, in short, is that it is void.", "EAT", Voice.PARTY),
        ("But the argument that it is void goes too far.", "EAT", Voice.COURT),
        ("I accept the submission that it is void.", "EAT", Voice.COURT),
        ("The correct test is one of notice.", "EAT", Voice.COURT),
        ("The point was not argued in that case.", "EAT", None),
        ("The tribunal found that it was void.", "EAT", Voice.BELOW),
        ("The Court of Appeal, by a majority, held it void.", "UKSC", Voice.BELOW),
        ("As we have explained, the High Court held it void.", "UKSC", Voice.BELOW),
        ("The Court of Appeal held it void.", "EWHC", None),
    ],
)
def test_whose_view_a_sentence_gives(sentence, court, voice):
    assert voice_of(sentence, court) is voice


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        ("The Court of Appeal held that", Gate.CORRECT),
        ("The Supreme Court held that", Gate.UNVERIFIABLE),
    ],
)
def test_the_view_of_the_court_below_counts_only_when_it_is_cited_as_such(frame, expected):
    model, paragraph = ScriptedModel("The lease was void."), "The Court of Appeal held it void."
    assert conclusion(model, model.statement, paragraph, frame) is expected


def test_a_holding_of_the_court_below_is_not_misreported_for_having_been_reversed():
    model, frame = ScriptedModel("The entry was unlawful."), "The Court of Appeal held that"
    found = conclusion(model, "The entry was lawful.", "The entry was unlawful.", frame)
    assert found is Gate.UNVERIFIABLE


@pytest.mark.parametrize(
    ("proposition", "expected"),
    [
        ("The court rejected the tenant's argument that the lease was void.", Gate.CORRECT),
        ("The submission that the lease was void was rejected.", Gate.CORRECT),
        ("It is wrong to say that the lease was void.", Gate.CORRECT),
        ("The court did not accept that the lease was void and gave costs.", Gate.UNVERIFIABLE),
    ],
)
def test_a_view_was_rejected_if_the_court_says_the_opposite(proposition, expected):
    model = ScriptedModel("The lease was not void.")
    assert conclusion(model, proposition, "The lease was not void.") is expected


class FigureBlind(ScriptedModel):
    """Agrees with everything, so that only code compares the figures."""

    def judge(self, claim, passages):
        found = quote_from(passages[0].snapshot, passages[0].span, self.stance, score=self.score)
        return Judgement((found,))


PAID = f"The tenant paid £200 in rent. {'It was a wet spring. ' * 9}A further £500 followed."
TREES = "The orchard has 146 pear trees."


@pytest.mark.parametrize(
    ("proposition", "paragraph", "expected"),
    [
        ("The tenant paid £700 in rent.", PAID, Gate.UNVERIFIABLE),
        ("The tenant paid £900 in rent.", PAID, Category.DISTORTION),
        ("The orchard has 164 pear trees.", TREES, Category.DISTORTION),
        ("The orchard has about 164 pear trees.", TREES, Gate.UNVERIFIABLE),
        ("The orchard has about 150 pear trees.", TREES, Gate.CORRECT),
    ],
)
def test_a_figure_may_be_a_total_but_may_not_be_a_little_out(proposition, paragraph, expected):
    assert conclusion(FigureBlind(), proposition, paragraph) is expected

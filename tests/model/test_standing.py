import pytest

from factsite.model.evidence import Stance
from factsite.model.standing import passage_mark, standing
from tests.samples import FAILED, check, evidence

BOTH = ("library", "web")


@pytest.mark.parametrize(
    ("old", "new", "replaced"),
    [
        (check("UNVERIFIED"), check("VERIFIED"), True),
        (check("VERIFIED"), check("DISPUTED"), True),
        (check("VERIFIED"), check("UNVERIFIED"), True),
        (check("VERIFIED"), check(None), False),
        (check("VERIFIED"), check("UNVERIFIED", searches=(FAILED,)), False),
        (check("VERIFIED", "claude"), check("DISPUTED", "local", "deep", BOTH), False),
        (check("VERIFIED", depth="deep"), check("UNVERIFIED", sources=BOTH), False),
        (check("VERIFIED", sources=BOTH), check("UNVERIFIED"), False),
        (check("VERIFIED"), check("UNVERIFIED", sources=("web",)), False),
        (check("DISPUTED"), check("VERIFIED", "claude"), True),
        (check("DISPUTED"), check("FABRICATED"), True),
    ],
)
def test_which_check_stands(old, new, replaced):
    assert standing([old, new])[0] is (new if replaced else old)


@pytest.mark.parametrize("engine", ["local", "claude"])
def test_a_kinder_check_stands_beside_a_dispute(engine):
    dispute, kinder = check("DISPUTED", engine), check("VERIFIED", engine, "exhaustive", BOTH)
    assert standing([dispute, kinder]) == (dispute, kinder)


def test_a_dispute_closes_only_when_all_its_passages_are_corrected():
    one, other = (evidence(quote, Stance.CONTRADICTS, path="a.md") for quote in ("One.", "Two."))
    dispute = check("DISPUTED", "claude", evidence=(one, other))
    half = check("VERIFIED", corrected=(passage_mark(one),))
    whole = check("VERIFIED", corrected=(passage_mark(one), passage_mark(other)))
    assert standing([dispute, half])[0] is dispute
    assert standing([dispute, whole]) == (whole, None)

import pytest

from factsite.engines.local.hedges import hedge

CUT = "The plan cut crashes by 40%."
CAUSES = "Noise causes heart disease."


@pytest.mark.parametrize(
    ("statement", "text", "words"),
    [
        (CUT, "The plan aims to cut crashes by 40%.", "aims to cut"),
        (CUT, "The plan is expected to cut crashes by 40%.", "expected to cut"),
        (CUT, "The plan could eventually cut crashes by 40%.", "could eventually cut"),
        (CAUSES, "Noise may cause heart disease.", "may cause"),
        (CAUSES, "Noise is associated with heart disease.", "associated with"),
        (CUT, "The plan, which aimed to cut crashes, has cut them by 40%.", ""),
        (CUT, "The plan cut crashes by 40%, and may spread to other towns.", ""),
        ("The mayor took bribes.", "The mayor was accused of taking bribes.", "accused of taking"),
        (CUT, "Keeping a promise to cut crashes, it brought them down by 40%.", ""),
        ("She was chosen to compete.", "She is set to compete.", ""),
        (CUT, "In May crashes were cut by 40%.", ""),
        ("The plan will cut crashes.", "The plan is expected to cut crashes.", ""),
        ("Noise may cause heart disease.", "Noise is linked to heart disease.", ""),
        (CAUSES, "Noise, long linked to stress, leads to heart disease.", ""),
    ],
)
def test_a_source_that_says_less_than_the_claim(statement, text, words):
    assert hedge(statement, text) == words

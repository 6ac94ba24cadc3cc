"""Which sentences are claims, and of what type and importance."""

import pytest

from factsite.model.document import Span
from tests.extraction.extracting import drafts, statements


@pytest.mark.parametrize(
    ("sentence", "kind", "importance"),
    [
        ("The flood of 2013 displaced over 600 people in Halden.", "STATISTIC", "high"),
        ("The Marlow Bridge runs for 320 metres across the estuary.", "STATISTIC", "high"),
        ("Okoro et al. (2017) found that shade trees cut cooling bills.", "CITATION", "high"),
        ("A survey in Halden found that most residents walk to work.", "CITATION", "high"),
        ("Halden passed its first tree ordinance in 1998.", "PROGRAM", "high"),
        ("The Tarn Valley Land Trust manages farmland near the coast.", "ORGANIZATION", "low"),
        ("The Harlow Street Baths were built in 1924.", "HISTORICAL", "high"),
        ("Bill Okoro won the Halden Marathon in 1932.", "HISTORICAL", "high"),
        ("Okoro was a physicist.", "HISTORICAL", "low"),
        ("A brick wall attenuates sound by 45 dB.", "TECHNICAL", "high"),
        ("The Halden standard allows 3 air changes per hour.", "TECHNICAL", "high"),
        ("Add a third pane and you cut heat loss by 30%.", "STATISTIC", "high"),
        ("Lime mortar absorbs carbon dioxide from the air as it cures.", "TECHNICAL", "low"),
    ],
)
def test_a_fact_is_a_claim(sentence, kind, importance):
    assert [(d.text, d.type, d.importance) for d in drafts(sentence)] == [
        (sentence, kind, importance)
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "Plant at least 12 trees on each block.",
        "Close one street to through traffic for a season, with paint and planters.",
        "Frame buildings of up to eight storeys in timber.",
        "Never build within 30 metres of a stream.",
        "On a narrow lot, keep 30% of the ground unpaved.",
        "For any outbuilding — shed, studio, sauna — use a slab 200 mm thick.",
        "You should leave 30% of the lot unpaved.",
        "Why did Halden lose 40% of its trees?",
        "This connects to THICK WALLS (197) and to Pattern 12.",
        "This idea is distinct from Honest Joints (#56).",
        "The key is treating the porch as a working part of the house.",
        "A bench is not furniture — it is an invitation to the whole street.",
        "Each of these began as a trial, and each was opposed by shopkeepers.",
        "I do not have information about events after September 2021.",
        "The date of the first settlement is difficult to determine from the records.",
    ],
)
def test_advice_rhetoric_and_pattern_references_are_not(sentence):
    assert statements(sentence) == []


def test_a_noun_that_can_be_a_verb_does_not_make_an_order():
    assert statements("Plant roots absorb 40% of the rain that falls on a swale.")
    assert statements("By comparison, home alterations — ramps, rails, lifts — cost $12,000.")


PROBLEM = "A street that is only for passing through leaves a district with nowhere to stay."
REASONING = "A bench placed beside the bakery door catches the morning sun and draws a crowd."
EVIDENCE = "Halden closed Mill Street to cars in 1962."
SOLUTION = "Transition to three storeys within 400 metres of the square."


def test_only_the_evidence_of_a_pattern_with_headings_is_checked():
    text = f"## Problem\n\n{PROBLEM}\n\n## Evidence\n\n{REASONING} {EVIDENCE}"
    assert statements(f"{text}\n\n## Solution\n\n{SOLUTION}") == [EVIDENCE]


def test_only_the_evidence_of_a_pattern_with_sections_is_checked():
    parts = {"problem": PROBLEM, "body": f"{REASONING} {EVIDENCE}", "solution": SOLUTION}
    text = "\n\n".join(parts.values())
    sections = {n: Span(text.index(p), text.index(p) + len(p)) for n, p in parts.items()}
    assert statements(text, sections=sections) == [EVIDENCE]


def test_a_solution_may_still_cite_a_fact():
    text = f"## Problem\n\n{PROBLEM}\n\n## Solution\n\nClose the street. {EVIDENCE}"
    assert statements(text) == [EVIDENCE]


def test_a_general_statement_is_a_claim_outside_a_pattern():
    definition = "A neutron star is formed when the core of a massive star collapses."
    assert statements(definition) == [definition]

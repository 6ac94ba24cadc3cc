import pytest
from hypothesis import given
from hypothesis import strategies as st

from factsite.model.evidence import Stance
from factsite.model.quantities.comparing import compare
from factsite.model.quantities.figure import Amount, Bound, Date, Relation
from factsite.model.quantities.finding import find_quantities
from factsite.model.quantities.matching import pairings, restated
from factsite.model.rulings import rule_on

AGREES, VAGUER, NEAR, FAR = Relation.AGREES, Relation.VAGUER, Relation.NEAR, Relation.FAR


def only(text):
    [figure] = find_quantities(text)
    return figure


@pytest.mark.parametrize(
    ("text", "value", "unit", "bound"),
    [
        ("1,200 homes", 1200, "", Bound.EXACT),
        ("two hundred and fifty homes", 250, "", Bound.EXACT),
        ("half a million homes", 500_000, "", Bound.EXACT),
        ("about $2.5bn", 2.5e9, "dollar", Bound.ABOUT),
        ("more than 40 per cent", 40, "%", Bound.OVER),
        ("nearly two thirds of homes", 200 / 3, "%", Bound.NEARLY),
        ("one in five homes", 20, "%", Bound.EXACT),
        ("3 percentage points", 3, "percentage points", Bound.EXACT),
        ("at least 12 km", 12, "kilometer", Bound.AT_LEAST),
        ("it fell to −4 °C", -4, "degC", Bound.EXACT),
        ("there have been 1040 confirmed cases", 1040, "", Bound.EXACT),
        ("a wall 2000 m long", 2000, "meter", Bound.EXACT),
    ],
)
def test_amounts_are_read_as_written(text, value, unit, bound):
    amount = only(text)
    assert (amount.value, amount.unit, amount.bound) == (pytest.approx(value), unit, bound)


@pytest.mark.parametrize(
    "text", ["29 June 2021", "June 29, 2021", "2021-06-29", "29/06/2021", "the 29th of June 2021"]
)
def test_dates_are_read_in_any_order(text):
    date = only(f"It happened on {text}.")
    assert (date.year, date.month, date.day) == (2021, 6, 29)


@pytest.mark.parametrize(
    "text",
    ["See https://example.org/2020/15", "doi 10.1000/182.55", "It is so.[12]", "3D printing"],
)
def test_addresses_and_marks_hold_no_figure(text):
    assert find_quantities(text) == []


@pytest.mark.parametrize(
    ("claimed", "found", "relation"),
    [
        ("over 600", "619", AGREES),
        ("over 600", "595", NEAR),
        ("over 600", "600", NEAR),
        ("over 600", "60", FAR),
        ("at least 600", "600", AGREES),
        ("over 825", "up to 853", AGREES),
        ("under 95", "at least 85", NEAR),
        ("over 60", "over 55", VAGUER),
        ("nearly 600", "595", AGREES),
        ("nearly 600", "619", NEAR),
        ("about 600", "640", AGREES),
        ("2.7 million", "2,712,000", AGREES),
        ("2.8 million", "2,712,000", NEAR),
        ("70%", "72%", NEAR),
        ("6", "0.6", FAR),
        ("10 miles", "16 km", AGREES),
        ("10 miles", "10 km", FAR),
        ("121 °F", "49.6 °C", AGREES),
        ("1 hectare", "10,000 square metres", AGREES),
        ("$5 million", "€5 million", None),
        ("5 km", "5 kg", None),
        ("5%", "5 percentage points", NEAR),
        ("a quarter of them", "25%", AGREES),
        ("10 to 20%", "15%", AGREES),
        ("15%", "10 to 20%", VAGUER),
        ("10–20%", "40–50%", FAR),
        ("in 2020", "in 2019", NEAR),
        ("in 2008", "in 2005", FAR),
        ("in 2019", "on 3 March 2019", AGREES),
        ("on 3 March 2019", "in 2019", VAGUER),
        ("in the 1930s", "in 1932", AGREES),
        ("in the 19th century", "in 1932", FAR),
        ("before 1956", "in 1955", AGREES),
        ("in the 1904-1905 season", "in 1904", AGREES),
        ("in 2012–13", "in 2013–14", NEAR),
        ("above 40th", "37th", AGREES),
        ("higher than 10th", "17th", FAR),
        ("below tenth", "17th", AGREES),
        ("in the top 10", "7th", AGREES),
        ("in the top ten", "10th", AGREES),
        ("in the top 10", "17th", FAR),
        ("in the top 10", "in the top 5", AGREES),
        ("7th", "in the top 10", VAGUER),
        ("first", "longer than first planned", AGREES),
        ("fell by 40%", "fell to 40%", NEAR),
        ("fell by 40%", "fell to 10%", None),
        ("fell by 40%", "a 40% fall", AGREES),
        ("fell to 40%", "dropped sharply to 40%", AGREES),
        ("the cut was welcomed by 60%", "it fell to 60%", AGREES),
        ("it is 300 m tall", "it is 300 m taller than the spire", NEAR),
        ("it is 300 m taller", "it is 300 m taller than the spire", AGREES),
        ("it has 5,000 residents", "it gained 500 residents", None),
        ("it has 5,000 new residents", "it gained 5,000 residents", AGREES),
        ("5 tonnes per capita", "5 tonnes per household", None),
        ("5 tonnes per capita", "5 tonnes per resident", AGREES),
        ("5 tonnes per household", "5 tonnes a year", AGREES),
    ],
)
def test_how_a_source_s_figure_stands_to_the_claim_s(claimed, found, relation):
    assert compare(only(claimed), only(found)) is relation


@pytest.mark.parametrize(
    ("statement", "text", "paired"),
    [
        ("There were 172 deaths.", "There were 3,243 cases and 170 deaths.", ["170"]),
        ("Teams come from over 5 states.", "Teams come from 6 cities and 2 states.", ["2"]),
        ("Over 325 cases are active.", "In all, 125 out of 327 cases are active.", ["327"]),
        ("Apollo 11 carried 3 men.", "Apollo 11 carried three men.", ["three"]),
        ("One of the walls fell.", "A wall fell, and two stood.", []),
    ],
)
def test_each_figure_is_paired_with_the_one_for_the_same_thing(statement, text, paired):
    assert [match.found.text for match in pairings(statement, text)[0]] == paired


@pytest.mark.parametrize(
    ("statement", "text"),
    [
        ("The flood killed 30 people.", "The flood killed 18 men and 12 women."),
        ("Rents rose by 50%.", "Rents rose from $800 to $1,200."),
        ("She served for 36 years.", "She served from 1939 until 1975."),
    ],
)
def test_a_figure_may_follow_by_arithmetic(statement, text):
    [match] = pairings(statement, text)[0]
    assert match.relation is AGREES and match.working


def test_the_model_is_shown_the_claim_with_the_source_s_figures():
    statement = "The heat killed over 600 people in 2020."
    matches = pairings(statement, "In 2021 the heat killed 595 people.")[0]
    assert restated(statement, matches) == "The heat killed 595 people in 2021."


FRAGMENTS = """0 00 1 7 12 1,200 0.5 1999 2020 99999999999999999999 - – to and between from over
nearly about half a one third twice million dozen % $ € km °C m² per / out of in March 31 BC AD
century . , ² ½ ٣ 100,000 first 0th year"""
texts = st.lists(st.sampled_from(FRAGMENTS.split()) | st.text(max_size=3), max_size=12).flatmap(
    lambda parts: st.sampled_from([" ".join(parts), "".join(parts)])
)


@given(texts, texts)
def test_any_two_texts_can_be_compared(statement, text):
    for figure in find_quantities(statement):
        assert isinstance(figure, Amount | Date)
        assert 0 <= figure.span.start < figure.span.end <= len(statement)
    for matches in pairings(statement, text):
        restated(statement, matches)
        ruling = rule_on(matches)
        assert ruling.stance is Stance.SUPPORTS or ruling.note


@given(st.integers(1, 10**9), st.integers(1, 10**9))
def test_a_bound_holds_exactly_when_the_arithmetic_does(claimed, found):
    source = only(f"it has {found:,} homes")
    assert (compare(only(f"over {claimed:,} homes"), source) is AGREES) == (found > claimed)
    assert (compare(only(f"under {claimed:,} homes"), source) is AGREES) == (found < claimed)


@given(st.integers(3, 10**9), st.integers(1, 10**9))
def test_rounding_never_hides_more_than_a_tenth(claimed, found):
    if compare(only(f"{claimed:,} homes"), only(f"{found:,} homes")) is AGREES:
        assert abs(claimed - found) <= claimed / 10


def test_figures_far_apart_do_not_make_a_third():
    text = (
        "The hall has 50 seats. "
        + "It is a fine place to spend an hour. " * 4
        + "It has 200 lamps."
    )
    [match] = pairings("Only 25% of them work.", text)[0]
    assert match.relation is Relation.ABSENT

import pytest

from factsite.model.audit.quotations import Haystack

TEXT = (
    "The tenant’s well-known duty — to pay rent — is not suspended by an unlawful entry. "
    "It ends when the court so decides, and the ﬁnal account is then taken."
)


@pytest.mark.parametrize(
    "quotation",
    [
        "The tenant's well-known duty - to pay rent",
        "the tenant’s wellknown duty",
        "is not sus- pended by an un-\nlawful entry",
        "the final account is then taken",
        "[t]he tenant’s well-known duty … is not suspended",
        "duty . . . is not suspended [...] the final account",
        "[That duty] ends when the [tribunal] so decide[d]",
    ],
)
def test_what_a_careful_lawyer_may_change_is_allowed(quotation):
    [match] = Haystack(TEXT).find(quotation)
    assert not match.reverses


@pytest.mark.parametrize(
    "quotation",
    [
        "to pay rent is suspended by an unlawful entry",
        "lawful entry",
        "the final account … the tenant’s well-known duty",
        "It ends when the landlord so decides",
    ],
)
def test_anything_else_is_not(quotation):
    assert Haystack(TEXT).find(quotation) == []


@pytest.mark.parametrize("quotation", ["rent is … suspended", "It [never] ends when the court"])
def test_a_gap_that_changes_a_negative_is_noticed(quotation):
    assert [match.reverses for match in Haystack(TEXT).find(quotation)] == [True]


@pytest.mark.parametrize(
    ("quotation", "slight"),
    [
        ("It ends when a court so decides, and the final account is then taken", True),
        ("duty to pay rent is suspended by an unlawful entry", False),
        ("duty to pay rent is not suspended by a lawful entry", False),
    ],
)
def test_a_near_miss_is_slight_only_if_the_sense_is_kept(quotation, slight):
    assert Haystack(TEXT).nearest(quotation).slight is slight


def test_the_nearest_words_are_the_closest_and_not_the_most_repeated():
    echo = "whether rent was due on the day or rent was due on the day after, " * 2
    text = f"{echo}{'and so on ' * 40}It is plain that rent was not due on the day."
    near = Haystack(text).nearest("it is plain that rent was due on the day")
    assert "It is plain that rent was not due" in near.span.of(text)

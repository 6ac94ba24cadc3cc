import pytest

from factsite.sources.hosts import publisher_of
from factsite.sources.text.dates import read_date
from factsite.sources.tiers import Kind, Rating, rate, tier_of


@pytest.mark.parametrize(
    ("url", "title", "tier", "kind"),
    [
        ("https://www.cochranelibrary.com/cdsr/doi/1", "", 1, Kind.REVIEW),
        ("https://nap.nationalacademies.org/catalog/13363", "", 1, Kind.REVIEW),
        ("https://doi.org/10.17226/13363", "", 1, Kind.REVIEW),
        ("https://www.bmj.com/content/1", "Noise: a meta-analysis", 1, Kind.REVIEW),
        ("https://www.bmj.com/content/1", "Protocol for a systematic review", 2, Kind.JOURNAL),
        ("https://pubmed.ncbi.nlm.nih.gov/1/", "", 2, Kind.JOURNAL),
        ("https://www.ncbi.nlm.nih.gov/pmc/articles/PMC1/", "", 2, Kind.JOURNAL),
        ("https://doi.org/10.1086/691462", "", 2, Kind.JOURNAL),
        ("https://doi.org/10.48550/arXiv.1706.03762", "", 3, Kind.PREPRINT),
        ("https://www.medrxiv.org/content/1", "A systematic review", 3, Kind.PREPRINT),
        ("https://papers.ssrn.com/1", "", 3, Kind.WORKING_PAPER),
        ("https://www.BLS.gov./cpi", "", 3, Kind.OFFICIAL),
        ("https://www.ons.gov.uk/a", "", 3, Kind.OFFICIAL),
        ("https://www.supremecourt.gov/opinions/1.pdf", "", 3, Kind.OFFICIAL),
        ("https://web.archive.org/web/2020/https://census.gov/a", "", 3, Kind.OFFICIAL),
        ("https://www.nature.com/articles/d41586-020-1", "", 4, Kind.OTHER),
        ("https://blog.example/a", "My meta-analysis", 4, Kind.OTHER),
        ("https://census.gov.example.com/", "", 4, Kind.OTHER),
        ("https://notnature.com/", "", 4, Kind.OTHER),
        ("", "", 4, Kind.OTHER),
        ("http://[", "", 4, Kind.OTHER),
        ("https://www.nytimes.com/2020/01/01/opinion/a.html", "", 5, Kind.OPINION),
        ("https://paper.example/a", "Opinion | Build more", 5, Kind.OPINION),
        ("https://www.aclu.org/a", "", 5, Kind.ADVOCACY),
        ("https://old.reddit.com/r/a", "", 5, Kind.ANECDOTE),
    ],
)
def test_tiers_by_rule(url, title, tier, kind):
    assert rate(url, {}, title) == Rating(tier, kind)


def test_a_think_tank_comes_with_its_lean():
    assert rate("https://www.cato.org/a", {}) == Rating(4, Kind.THINK_TANK, "libertarian")


def test_the_most_specific_override_wins():
    overrides = {"www.example.org": 2, "https://blog.example.org/": 5, "*.gov": 1}
    urls = ["data.example.org", "blog.example.org", "bls.gov", "badexample.org"]
    assert [tier_of(f"https://{url}/a", overrides) for url in urls] == [2, 5, 1, 4]


@pytest.mark.parametrize(
    ("url", "publisher"),
    [
        ("https://en.m.wikipedia.org/wiki/A", "wikipedia.org"),
        ("https://news.bbc.co.uk/a", "bbc.co.uk"),
        ("https://www.gov.uk/a", "gov.uk"),
        ("https://ann.substack.com/p/a", "ann.substack.com"),
        ("https://web.archive.org/web/2020id_/http://www.bbc.co.uk/", "bbc.co.uk"),
        ("https://doi.org/10.1086/691462", "doi.org/10.1086"),
        ("http://127.0.0.1:8000/a", "127.0.0.1"),
        ("", ""),
    ],
)
def test_publishers(url, publisher):
    assert publisher_of(url) == publisher


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2024-03-05 10:00:00+01:00", "2024-03-05"),
        ("2024/3", "2024-03"),
        ("20240305", "2024-03-05"),
        ("March 5th, 2024", "2024-03-05"),
        ("Tue, 5 Mar 2024 10:00:00 +0100", "2024-03-05"),
        ("Sept. 2024", "2024-09"),
        ("25.03.2024", "2024-03-25"),
        ("03/25/2024", "2024-03-25"),
        ("01/02/2024", "2024"),
        ("2024-02-31", "2024-02"),
        ("2019-20", "2019"),
        ("0001-01-01", ""),
        ("true", ""),
    ],
)
def test_dates_are_as_precise_as_is_certain(written, date):
    assert read_date(written) == date

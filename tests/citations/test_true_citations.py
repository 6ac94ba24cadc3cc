"""However a real work is cited, and whatever the indexes lack, it is never called invented."""

import random

import pytest

from factsite.checks.citations.log import SearchLog
from factsite.checks.citations.resolving import resolve
from factsite.model.citations.recognise import assertion, find_references
from tests.fakes.scholarly import SERVICES, FakeScholarly, Paper

SURNAMES = ["Okafor", "O'Neill", "van der Berg", "Ruiz-Peña", "Müller", "Li", "McKay", "Đorđević"]
VENUES = ["Nature", "Journal of Urban Climate", "Building and Environment", "The Lancet"]
DOIS = ["10.5555/s01-7(97)1-{}", "10.5555/(sici)1:4<3::aid>3.0.co;2-{}", "10.5555/j.a_b/{}"]
STYLES = [
    "{short} ({year}), in {venue}, found that {finding}.",
    "It seems that {finding} ({short}, {year}, {venue}).",
    "In Sweden, a {year} study by {short} in *{venue}* found that {finding}.",
    "{given} {first}'s {year} paper “{title}” in {venue} showed that {finding}.",
    "{given} {last}'s {year} study in *{venue}* showed that {finding}.",
    "**{short} ({year})** found that {finding} [doi:{doi}].",
    "It seems that {finding} (DOI: {doi}; see also below).",
    "It seems that {finding}: <https://doi.org/{doi}>.",
    "[{short}](https://doi.org/{doi}) found that {finding}.",
    "{first}, A. ({year}). {title}. *{venue}*, 2(2), 1–9. doi:{doi}.",
    "{first} A, et al. {title}. {venue}. {year};2(2):1-9.",
]


@pytest.mark.parametrize("style", STYLES)
def test_a_real_work_is_never_called_invented(open_runtime, style):
    chance = random.Random(style)
    with FakeScholarly() as indexes, open_runtime(indexes.settings, sources=SERVICES) as runtime:
        for year in range(2001, 2005):
            names, venue = chance.sample(SURNAMES, chance.randint(1, 3)), chance.choice(VENUES)
            real = Paper(
                f"Shade and heat in {year - 2000} towns",
                tuple(f"Ada {name}" for name in names),
                year + chance.choice([0, 0, 1]),  # in print a year after it was online
                venue,
                chance.choice(DOIS).format(year),
                held_by=chance.choice([SERVICES, ("crossref", "doi")]),
            )
            indexes.papers += [real, Paper("Wind", ("Pat Novak",), year, venue, f"10.5555/{year}")]
            text = style.format(
                short=f"{names[0]} et al." if len(names) > 2 else " and ".join(names),
                given="Ada",
                first=names[0],
                last=names[-1],
                year=year,
                title=real.title,
                venue=venue,
                doi=real.doi,
                finding=chance.choice(["shade lowers heat in towns", "people like it"]),
            )
            log = SearchLog()
            cited = [resolve(runtime, log, one, assertion(text)) for one in find_references(text)]
            assert cited, text
            assert not log.failures
            assert not any(one.invention for one in cited), text

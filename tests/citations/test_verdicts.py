from dataclasses import replace

import pytest

from factsite.checks.citations.claims import check_citation, is_settled
from factsite.checks.run import Run, start_run
from factsite.engines.base import Judgement
from factsite.errors import Outage
from factsite.model.claim import Claim
from factsite.model.evidence import Stance, quote_from
from factsite.model.receipt import admit
from factsite.settings.loading import load_settings
from tests.fakes.scholarly import SERVICES, FakeScholarly, Paper

JOURNAL = "Journal of Urban Climate"
FINDING = "shade trees cool summer streets by 3 degrees"
SHADE = Paper(
    "Shade trees and summer street temperature",
    ("Ada Okafor", "Kim Lind", "Jun Sato"),
    2017,
    JOURNAL,
    "10.5555/shade(17)1",
    f"We measured forty streets. {FINDING.capitalize()}.",
)
OTHER = Paper("Wind in narrow lanes", ("Pat Novak",), 2017, JOURNAL, "10.5555/wind")
CLAIM = f"Okafor et al. (2017), in the {JOURNAL}, found that {FINDING}."
INVENTED = f"Quill and Marsh (2017), in the {JOURNAL}, found that fountains prevent crime."
UNKNOWN_DOI = 'Quill\'s paper "Fountains Prevent Crime" (2017, doi:10.5555/none) says so.'


class _LiteralJudge:
    """Support is a passage that repeats the claim; one that adds "not" contradicts it."""

    name, model, down = "claude", "literal", False

    def judge(self, claim, passages):
        if self.down:
            raise Outage("the judge is down")
        said = claim.statement.lower().rstrip(".")
        return Judgement(
            tuple(
                quote_from(p.snapshot, p.span, Stance.CONTRADICTS if denied else Stance.SUPPORTS)
                for p in passages
                if said in p.text.lower().replace("do not ", "")
                for denied in ["do not " in p.text]
            )
        )


@pytest.fixture
def indexes():
    with FakeScholarly([SHADE, OTHER]) as fake:
        yield fake


@pytest.fixture
def judge(monkeypatch):
    monkeypatch.setattr(Run, "engine", _LiteralJudge())
    return Run.engine


@pytest.fixture
def check(indexes, judge, tmp_path):
    def checked(text, sources=SERVICES, notes=()):
        (tmp_path / "factsite.toml").write_text(indexes.settings)
        claim = Claim(
            id="1", text=text, statement=text, type="CITATION", importance="high", references=notes
        )
        with start_run(load_settings(flags={"sources": tuple(sources)}), "verify") as run:
            finding = check_citation(run, claim)
            assert finding is None or admit(finding, run.store.snapshots.text) == finding
            return finding

    return checked


@pytest.mark.parametrize("sources", [SERVICES, *([name] for name in SERVICES[:3])])
@pytest.mark.parametrize(
    "text",
    [
        CLAIM,
        f"{FINDING.capitalize()} (doi:{SHADE.doi}).",
        f'Okafor, Lind and Sato\'s 2017 paper "{SHADE.title}" showed that {FINDING}.',
    ],
)
def test_a_right_citation_is_verified_by_any_index(check, sources, text):
    finding = check(text, sources)
    assert finding.verdict == "VERIFIED"
    assert FINDING.capitalize() in finding.evidence[0].quote
    assert finding.evidence[0].url == f"https://doi.org/{SHADE.doi}"


def test_a_footnote_supplies_the_citation(check):
    note = f"Okafor, A., Lind, K., & Sato, J. (2015). {SHADE.title}. {JOURNAL}, 2, 1."
    finding = check(f"{FINDING.capitalize()}.", notes=(note,))
    assert finding.summary == "The citation gives the year as 2015; the record has 2017."


@pytest.mark.parametrize(
    "text",
    [
        f"Okafor et al., 2017, {JOURNAL}",
        f"Okafor et al. published a study on shade trees in the {JOURNAL} in 2017.",
    ],
)
def test_a_claim_that_a_work_exists_needs_only_its_record(check, judge, text):
    judge.down = True
    assert check(text).verdict == "VERIFIED"


@pytest.mark.parametrize("sources", [SERVICES, *([name] for name in SERVICES[:3])])
@pytest.mark.parametrize(
    ("right", "wrong", "found"),
    [
        ("2017", "2015", "2017"),
        (JOURNAL, "Journal of Rural Health", JOURNAL),
        ("Okafor et al.", "Okafor, Lind and Marsh", "Ada Okafor, Kim Lind, Jun Sato"),
    ],
)
def test_a_miscited_work_is_partial_and_the_difference_is_shown(
    check, sources, right, wrong, found
):
    finding = check(CLAIM.replace(right, wrong), sources)
    assert (finding.verdict, is_settled(finding)) == ("PARTIALLY", True)
    assert finding.summary.endswith(f"the record has {found}.")


def test_the_words_of_a_title_do_not_prove_a_finding(check):
    said = "the temperature of a street shades its trees"
    assert check(CLAIM.replace(FINDING, said)).verdict == "PARTIALLY"


@pytest.mark.parametrize("register", ["crossref", "openalex"])
def test_a_retraction_known_to_one_index_is_enough(check, indexes, register):
    others = tuple(name for name in SERVICES if name != register)
    indexes.papers = [
        replace(SHADE, retracted=True, held_by=(register,)),
        replace(SHADE, held_by=others),
    ]
    finding = check(CLAIM)
    assert (finding.verdict, is_settled(finding)) == ("PARTIALLY", True)
    assert "has been retracted" in finding.summary


def test_a_work_that_is_silent_is_partial_and_one_that_denies_is_disputed(check, indexes):
    silent = check(CLAIM.replace("by 3 degrees", "and raise house prices"))
    assert (silent.verdict, is_settled(silent)) == ("PARTIALLY", False)
    assert silent.summary == "The cited work exists, but its abstract does not say this."
    indexes.papers = [replace(SHADE, abstract=SHADE.abstract.replace("cool", "do not cool"))]
    assert check(CLAIM).verdict == "DISPUTED"


@pytest.mark.parametrize(("title", "verdict"), [(SHADE.title, "VERIFIED"), ("Lanes", "PARTIALLY")])
def test_open_text_counts_only_when_it_is_the_same_work(check, indexes, title, verdict):
    filler = "<p>Thermometers were hung at the height of a person's head along each street.</p>" * 5
    indexes.routes["/paper"] = (
        f"<html><title>{title}</title><body><main><h1>{title}</h1><p>By Ada Okafor and others.</p>"
        f"{filler}<p>{FINDING.capitalize()}.</p></main></body></html>"
    )
    indexes.papers = [replace(SHADE, abstract="", open_url=f"{indexes.url}/paper")]
    assert check(CLAIM).verdict == verdict


@pytest.mark.parametrize("text", [INVENTED, UNKNOWN_DOI])
def test_an_invented_work_is_fabricated(check, text):
    finding = check(text)
    assert finding.verdict == "FABRICATED"
    assert [record.kind for record in finding.records] == ["invented"]


@pytest.mark.parametrize(
    ("text", "down"),
    [*((UNKNOWN_DOI, s) for s in SERVICES), *((INVENTED, s) for s in SERVICES[:3])],
)
def test_any_outage_rules_out_fabricated_until_it_ends(check, indexes, text, down):
    indexes.down = {down}
    finding = check(text)
    assert (finding.verdict, finding.had_outage) == (None, True)
    assert down in finding.unchecked
    indexes.down = set()
    assert check(text).verdict == "FABRICATED"


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        (INVENTED.replace("2017", "1950"), SERVICES),
        (INVENTED.replace(JOURNAL, "Journal of Fountains"), SERVICES),
        (INVENTED.replace("Quill and Marsh", "Novak and Marsh").replace("2017", "2011"), SERVICES),
        ("Quill and Marsh (2017) found that fountains prevent crime.", SERVICES),
        (UNKNOWN_DOI.replace("paper", "book"), SERVICES),
        (UNKNOWN_DOI.replace("paper", "report"), SERVICES),
        (UNKNOWN_DOI.replace("10.5555/none", OTHER.doi), SERVICES[1:]),
        (UNKNOWN_DOI, ["doi"]),
        (UNKNOWN_DOI, ["crossref"]),
    ],
)
def test_a_work_that_is_merely_not_found_is_unverified(check, indexes, text, sources):
    indexes.papers.append(Paper("Frost", ("Eve Moss",), 2011, JOURNAL, "10.5555/frost"))
    assert check(text, sources).verdict == "UNVERIFIED"


@pytest.mark.parametrize(
    ("cited", "real"),
    [
        # The index lacks the journal, and holds one with a longer name.
        (
            "Quill et al. (2017), in the Journal of Urban Design,",
            {"venue": "Journal of Urban Design and Health"},
        ),
        (f"Jack Quill's 2017 study in the {JOURNAL}", {"authors": ("Henry Quill",)}),
        (f"Quil et al. (2017), in the {JOURNAL},", {"authors": ("Tom Quill",), "year": 2009}),
        (
            f"Quill et al. (2017), in the {JOURNAL},",
            {"authors": ("Tom Quill",), "venue": f"{JOURNAL} Letters"},
        ),
        (f"A 2017 study by Greenleaf in the {JOURNAL}", {"affiliation": "Greenleaf Nurseries"}),
        (f"Framlingham's 2017 study in the {JOURNAL}", {"title": "Frost in Framlingham"}),
        (f"Quill et al. (2017) confirmed an earlier paper in the {JOURNAL} and", {}),
        (f"A 2017 study by researchers at Leiden in the {JOURNAL}", {}),
    ],
)
def test_a_citation_that_may_be_true_is_never_fabricated(check, indexes, cited, real):
    indexes.papers.append(replace(OTHER, doi="10.5555/real", **real))
    finding = check(f"{cited} found that fountains prevent crime.")
    assert finding is None or finding.verdict in ("UNVERIFIED", "PARTIALLY")


@pytest.mark.parametrize("tail", ["v2", "/2617", "/suppinfo", ".Then"])
def test_a_real_doi_with_something_run_on_is_found(check, tail):
    assert check(f"{FINDING.capitalize()} (doi:{SHADE.doi}{tail}).").verdict == "VERIFIED"


def test_a_mistyped_doi_on_a_real_title_is_partial(check):
    finding = check(f'Okafor\'s paper "{SHADE.title}" (2017, doi:10.5555/none).')
    assert (finding.verdict, finding.summary[-19:]) == ("PARTIALLY", f"{SHADE.doi}.")


def test_a_doi_of_another_agency_exists(check, indexes):
    indexes.papers.append(replace(OTHER, doi="10.48550/arxiv.1", held_by=("doi",)))
    finding = check("Fountains prevent crime (doi:10.48550/arXiv.1).")
    assert (finding.verdict, is_settled(finding)) == ("PARTIALLY", False)


def test_one_real_citation_does_not_cover_for_another(check, indexes):
    indexes.papers.append(replace(OTHER, year=2011, doi="10.5555/older"))
    cited = f"{FINDING.capitalize()} (Okafor et al., 2017; Quill & Marsh, 2011"
    assert check(f"{cited}).").verdict == "PARTIALLY"
    assert check(f"{cited}, {JOURNAL}).").verdict == "FABRICATED"


def test_evidence_in_hand_settles_a_claim_while_an_index_is_down(check, indexes):
    indexes.down = {"crossref"}
    finding = check(CLAIM)
    assert (finding.verdict, finding.had_outage) == ("VERIFIED", True)


def test_an_outage_of_the_judge_or_of_the_abstract_is_no_verdict(check, indexes, judge):
    judge.down = True
    assert check(CLAIM).unchecked == "the judge is down"
    judge.down = False
    indexes.papers, indexes.down = [OTHER], {"openalex"}
    assert check(f"Lanes are windy (doi:{OTHER.doi}).").verdict is None


def test_nothing_is_asked_twice_or_without_a_citation(check, indexes):
    assert check("Shade trees cooled 40 streets in 2017.") is None
    assert check(CLAIM, ["library"]) is None
    assert not indexes.requests
    first = check(CLAIM)
    indexes.requests.clear()
    assert (check(CLAIM), indexes.requests) == (first, [])

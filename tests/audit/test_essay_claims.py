import pytest

from factsite.model.audit.courts import ATTRIBUTION
from tests.audit.reading import ALDER
from tests.fakes.server import Reply

RENT = f"Rent is due on the first day of each month: {ALDER} at [3]."


@pytest.mark.parametrize(
    ("sentence", "verdict"),
    [
        (RENT, "VERIFIED"),
        (f"Interest runs on arrears: {ALDER} at [5].", "DISPUTED"),
        ("Orchards are exempt, as *Fir v Gorse* [2021] UKSC 7 decided.", "DISPUTED"),
        ("Orchards are exempt, as *Fir v Gorse* [2021] UKSC 99 decided.", "FABRICATED"),
        (f'In {ALDER} the court said that "an orchard is a tenant\'s castle".', "FABRICATED"),
        ("Orchards are exempt, as *Fir v Gorse* [2021] EWCA Civ 99 decided.", "UNVERIFIED"),
    ],
)
def test_a_claim_that_cites_a_judgment_is_audited(project, caselaw, sentence, verdict):
    project.essay("leases", sentence)
    assert project.verify().verdicts == [verdict]


def test_an_outage_leaves_the_claim_unchecked(project, caselaw):
    caselaw.routes["/uksc/2021/7/data.xml"] = Reply("Busy", 503)
    project.essay("leases", RENT)
    report = project.verify()
    assert (report.verdicts, report.code) == ([None], 4)


def test_build_audits_claims_and_the_configured_briefs(project, caselaw):
    project.essay("leases", RENT, "The rule has a limit: *Alder* at [9].")
    project.write("briefs/opinion.md", RENT)
    settings = project.folder / "factsite.toml"
    settings.write_text(f'audits = ["briefs"]\n{settings.read_text()}')
    assert project.build().verdicts == ["VERIFIED", "DISPUTED"]
    assert ATTRIBUTION in project.page("leases")
    assert (project.folder / "site/audits/opinion/index.html").is_file()

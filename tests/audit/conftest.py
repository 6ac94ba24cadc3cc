import json

import pytest

from tests.audit import planted
from tests.fakes.anthropic_model import pick
from tests.fakes.caselaw import FakeCaseLaw, judgment_xml

ALDER_PARAGRAPHS = (
    "This appeal concerns a lease of an orchard.",
    "Ms Fern submits that a flood ends the lease. The tenant may then leave at once.",
    "Rent is due on the first day of each month. A flood does not suspend the duty to pay it.",
    "A landlord who enters without notice commits a trespass, however good his motive may be.",
    "Interest does not run on arrears.",
    "The appeal is therefore dismissed.",
)


def polar_judge(statement, passages):
    """A passage supports a statement that it repeats, and contradicts one that it negates."""
    statement = statement.lower().rstrip(".")
    picks = []
    for number, passage in enumerate(passages, 1):
        if statement in passage.lower():
            picks.append(pick(number))
        elif statement in passage.lower().replace("does not run", "runs"):
            picks.append(pick(number, "contradicts", difference="It is denied."))
    return picks


@pytest.fixture
def caselaw(project):
    """Two invented judgments on Find Case Law, and a project that uses it."""
    judgments = {
        "uksc/2021/7": judgment_xml("Alder v Birch Ltd", "[2021] UKSC 7", ALDER_PARAGRAPHS),
        "ewca/civ/2020/12": judgment_xml(
            "Cedar v Damson",
            "[2020] EWCA Civ 12",
            ["Notice must be in writing.", "A deposit is held on trust for the tenant."],
        ),
    }
    project.claude.judge = polar_judge
    with FakeCaseLaw(judgments) as fake:
        table = f'[services.caselaw]\nbase_url = "{fake.url}"'
        project.configure('sources = ["library", "caselaw"]', table)
        yield fake


class Audited:
    def __init__(self, outcome):
        assert outcome.out, outcome.err
        self.code, self.report = outcome.code, json.loads(outcome.out)
        self.citations = planted.citations_of(self.report)
        self.outcomes = [planted.outcome_of(citation) for citation in self.citations]


@pytest.fixture
def audit(project, caselaw):
    def run(text, *options, site=False):
        brief = project.write("brief.md", text)
        options += () if site else ("--no-site",)
        return Audited(project.run("audit", brief, "--output", "json", *options))

    return run

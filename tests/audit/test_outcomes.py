import pytest

from tests.audit.reading import ALDER, CEDAR
from tests.fakes.caselaw import AKN, judgment_xml
from tests.fakes.server import Reply

RENT = "Rent is due on the first day of each month"
ENTRY = '"A landlord who enters without notice commits a trespass"'
INVENTED = '"the orchard is the tenant\'s castle and his keep"'
UNKNOWN = "*Fir v Gorse* [2021] UKSC 99"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (f"See {ALDER}.", "correct"),
        (f"{RENT}: {ALDER} at [3].", "correct"),
        (f"{RENT}: {ALDER}.", "correct"),
        (f"{ENTRY}: {ALDER} at [3]-[5].", "correct"),
        (f"In {ALDER} the Supreme Court dismissed the appeal.", "correct"),
        ("See *Cedar v Damson* [2020] EWCA 12.", "CITATION_MALFORMED"),
        ("See *Cedar v Damson* [2020] EWAC Civ 12.", "CITATION_MALFORMED"),
        (f"See {UNKNOWN}.", "AUTHORITY_NONEXISTENT"),
        (f"{RENT}: {ALDER} at [7].", "PARAGRAPH_HALLUCINATION"),
        (f"{ENTRY}: {ALDER} at [3].", "PARAGRAPH_HALLUCINATION"),
        (f"{INVENTED}: {ALDER} at [3].", "QUOTATION_FABRICATION"),
        (f"Interest runs on arrears: {ALDER} at [5].", "PARAPHRASE_DISTORTION"),
        (f'"Interest does … run on arrears": {ALDER} at [5].', "PARAPHRASE_DISTORTION"),
        (f"In {ALDER} at [6] Lady Elm allowed the appeal.", "PARAPHRASE_DISTORTION"),
        ("See *Fir v Gorse* [2021] UKSC 7.", "CITATION_MISMATCH"),
        (f"{ALDER} held that surgeons must warn patients of every risk.", "CITATION_MISMATCH"),
        # Where several apply, the first in order of priority; but another case is always that.
        (f"{INVENTED}: *Fir v Gorse* [2021] EWHC 9 at [70].", "CITATION_MALFORMED"),
        (f"{INVENTED}: {ALDER} at [70].", "PARAGRAPH_HALLUCINATION"),
        (f"Interest runs on arrears, for {INVENTED}: {ALDER} at [5].", "QUOTATION_FABRICATION"),
        (f"{INVENTED}: *Fir v Gorse* [2021] UKSC 7 at [70].", "CITATION_MISMATCH"),
        # In doubt.
        (f"The lease of an orchard is renewable: {ALDER} at [1].", "unverifiable"),
        (f"{RENT}: {ALDER} at [5].", "unverifiable"),
        (f"Interest runs on arrears: cf {ALDER} at [5].", "unverifiable"),
        (f"Mrs Quince mowed the verge beside Plum Lane weekly: see {ALDER}.", "unverifiable"),
        (f'"The landlord who enters without notice commits trespass": {ALDER}.', "unverifiable"),
        (f'Their letter says "see {UNKNOWN} on this".', "unverifiable"),
        (f"See {ALDER} at 905.", "unverifiable"),
        ("See *Donoghue v Stevenson* [1932] AC 562.", "unverifiable"),
    ],
)
def test_each_citation_gets_its_outcome(audit, text, outcome):
    audited = audit(text)
    assert audited.outcomes == [outcome]
    assert audited.code == (1 if outcome.isupper() else 0)


def test_what_counsel_argued_is_not_what_the_court_held(audit):
    audited = audit(
        f"In {ALDER} at [2] the court held that a flood ends the lease.\n\n"
        "The tenant may then leave at once: *Alder* at [2].\n\n"
        "Ms Fern submits that a flood ends the lease, we are told (*Alder* at [3])."
    )
    assert audited.outcomes == ["unverifiable"] * 3


def test_a_quotation_may_be_from_either_of_two_cases_cited_for_it(audit):
    assert "QUOTATION_FABRICATION" not in audit(f"{ENTRY}: {CEDAR}; {ALDER}.").outcomes


@pytest.mark.parametrize(
    "citation",
    [
        "*Fir v Gorse* [2009] UKSC 99",
        "*Fir v Gorse* [2021] EWCA Civ 999",
        "*Fir v Gorse* [2005] UKHL 99",
        "[2021] UKSC 99",
        "*Hazel v Ivy* [2021] UKSC 99",
    ],
)
def test_absence_proves_nothing_without_full_coverage_and_an_empty_search(audit, caselaw, citation):
    caselaw.listed["Hazel v Ivy"] = "[2021] UKSC 9"
    audited = audit(f"See {citation}.")
    assert (audited.outcomes, audited.code) == (["unverifiable"], 0)


@pytest.mark.parametrize("path", ["/uksc/2021/99/data.xml", "/atom.xml"])
@pytest.mark.parametrize(
    "reply",
    [None, Reply("Busy", 503), Reply("Slow down", 429), Reply("No", 403), Reply("<p>Back soon")],
)
def test_an_outage_is_no_verdict_and_is_tried_again(audit, caselaw, path, reply):
    routes = dict(caselaw.routes)
    caselaw.routes[path] = reply
    audited = audit(f"See {UNKNOWN}.", site=False)
    assert (audited.outcomes, audited.code) == (["outage"], 4)
    assert audited.citations[0]["evidence"]["failure_reason"]
    caselaw.routes = routes
    assert audit(f"See {UNKNOWN}.").outcomes == ["AUTHORITY_NONEXISTENT"]


def test_an_outage_of_the_judge_leaves_only_propositions_open(audit, claude):
    claude.fail("refusal")
    audited = audit(f"{RENT}: {ALDER} at [3].\n\n{INVENTED}: *Alder* at [3].")
    assert audited.outcomes == ["outage", "QUOTATION_FABRICATION"]


def test_a_judgment_published_only_as_a_pdf_is_unverifiable(audit, caselaw):
    empty = judgment_xml("Fir v Gorse", "[2021] UKSC 99", [])
    caselaw.routes["/uksc/2021/99/data.xml"] = Reply(empty, headers=AKN)
    audited = audit(f"{INVENTED}: {UNKNOWN} at [3].")
    assert audited.outcomes == ["unverifiable"]
    assert "PDF" in audited.citations[0]["evidence"]["notes"]


def test_claims_are_aggregated(audit):
    report = "*Donoghue v Stevenson* [1932] AC 562"
    audited = audit(
        f"See {ALDER}; {CEDAR}.\n\nSee {ALDER}; {report}.\n\nSee {report}.\n\n"
        f"See {ALDER}; {report}; {UNKNOWN}."
    )
    assert [claim["claim_outcome"] for claim in audited.report["claims"]] == [
        "VERIFIED_CORRECT",
        "MIXED",
        "UNVERIFIABLE_PUBLIC",
        "VERIFIED_ERROR",
    ]


def test_each_judgment_is_fetched_once(audit, caselaw):
    audit(f"See {ALDER} at [1].\n\nSee *Alder* at [2].\n\nSee *Alder* [2021] UKSC 7.")
    audit(f"See {ALDER} at [3].")
    assert [request.path for request in caselaw.requests] == ["/uksc/2021/7/data.xml"]


def test_the_library_comes_first_and_holds_law_reports(audit, project, caselaw):
    project.write(
        "data/library/alder.md",
        "# Alder v Birch Ltd [2021] UKSC 7, [2021] 1 WLR 900\n\n"
        f"1. This appeal concerns the lease of an orchard and of a barn near it.\n\n"
        f"2. {RENT}.\n",
    )
    audited = audit(f"{RENT}: {ALDER} at [2].\n\n{RENT}: *Alder v Birch* [2021] 1 WLR 900.")
    assert audited.outcomes == ["correct", "correct"]
    assert caselaw.requests == []
    assert audited.report["audit_metadata"]["attribution"] is None


def test_an_extract_in_the_library_cannot_show_that_words_are_absent(audit, project):
    project.write(
        "data/library/alder.md",
        "# Alder v Birch Ltd [2021] UKSC 7\n\n[12] This appeal concerns the lease of an orchard "
        f"and of the barn beside it.\n\n[13] {RENT}.\n",
    )
    audited = audit(f"{INVENTED}: {ALDER}.\n\nSee *Alder* at [40].", "--sources", "library")
    assert audited.outcomes == ["unverifiable", "unverifiable"]


def test_with_no_source_the_message_says_how_to_add_one(audit, caselaw):
    audited = audit(f"See {ALDER}.", "--sources", "library")
    assert (audited.outcomes, audited.code) == (["outage"], 4)
    assert "--sources library,caselaw" in audited.citations[0]["unchecked"]
    assert caselaw.requests == []

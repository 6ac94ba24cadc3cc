import json
import re
from pathlib import Path

import pytest
from lxml import html

from factsite.model.audit.courts import ATTRIBUTION
from factsite.report.audit import files
from factsite.report.audit.validation import failed_checks
from tests.audit.reading import ALDER
from tests.fakes.server import Reply

BRIEF = f"""# Opinion

Rent is due on the first day of each month: {ALDER} at [3].

The lease of an orchard is renewable: *Alder* at [1].

"A landlord who enters without notice commits a trespass": *Alder* at [5].

See *Fir v Gorse* [2021] EWCA Civ 999.
"""
PAGE = Path("site/audits/brief/index.html")


def test_the_json_report_has_counts_and_the_whole_trail(audit, caselaw):
    audited = audit(BRIEF)
    assert audited.report == json.loads(Path("data/reports/brief.json").read_text("utf-8"))
    summary = audited.report["summary"]
    assert [summary[key] for key in ("verified_correct", "verified_error", "unverifiable")] == [
        1,
        1,
        2,
    ]
    assert summary["hallucination_breakdown"]["PARAGRAPH_HALLUCINATION"] == 1
    assert len(summary["hallucination_breakdown"]) == 6
    wrong, missing = audited.citations[2], audited.citations[3]["evidence"]
    trail = wrong["evidence"]
    [paragraph] = trail["matching_paragraphs"]
    assert (wrong["confidence"], paragraph["para_num"]) == ("HIGH", "4")
    assert trail["retrieval_urls"] == [f"{caselaw.url}/uksc/2021/7/data.xml"]
    assert paragraph["text"] in Path(trail["cached_path"]).read_text("utf-8")
    assert trail["bailii_url"] == "https://www.bailii.org/uk/cases/UKSC/2021/7.html"
    assert [attempt["note"] for attempt in missing["attempts"]] == ["HTTP 404"]
    assert audited.report["audit_metadata"]["attribution"] == ATTRIBUTION


def test_judgments_not_found_come_first_under_check_by_hand(audit):
    assert [item["citation_text"] for item in audit(BRIEF).report["check_by_hand"]] == [
        "Fir v Gorse [2021] EWCA Civ 999",
        "Alder at [1]",
    ]


def test_the_markdown_report_has_its_sections_and_quotes_only_what_it_needs(audit):
    audit(BRIEF)
    report = Path("data/reports/brief.md").read_text("utf-8")
    assert re.findall(r"(?m)^## (.*)", report) == [
        "Executive Summary",
        "Check by hand",
        "Detailed Findings",
        "Appendix A: Retrieval log",
        "Appendix B: Cache inventory",
        "Appendix C: Methodology",
    ]
    assert "| Paragraph hallucination | 1 | 100% |" in report
    assert ATTRIBUTION in report
    assert "Ms Fern" not in report


def test_the_terminal_shows_errors_and_what_to_check(project, caselaw):
    outcome = project.run("audit", project.write("brief.md", BRIEF), "--no-site")
    assert outcome.code == 1
    assert "PARAGRAPH_HALLUCINATION (HIGH): The quotation is at [4], not at [5]." in outcome.out
    assert "Alder at [5] ([2021] UKSC 7)" in outcome.out
    assert "4 citations: 1 correct, 1 error, 2 to check by hand." in outcome.out


def test_each_of_the_six_checks_catches_its_fault(audit):
    sound = json.dumps(audit(BRIEF).report)
    assert failed_checks(sound) == []

    def failures(*keys, value):
        report = holder = json.loads(sound)
        for key in keys[:-1]:
            holder = holder[key]
        holder[keys[-1]] = value
        return [name.split()[0] for name in failed_checks(json.dumps(report))]

    trail = "claims", 2, "citations", 0, "evidence"
    assert failures("documents", value=None) == ["schema"]
    assert failures("claims", 0, "claim_outcome", value="PROBABLY") == ["outcomes"]
    assert failures(*trail, "matching_paragraphs", value=[]) == ["evidence"]
    assert failures("summary", "verified_error", value=0) == ["counts"]
    assert failures(*trail, "cached_path", value="gone.txt") == ["paths"]
    assert failures(*trail, "retrieval_timestamp", value="yesterday") == ["timestamps"]


def test_a_report_that_fails_a_check_leaves_the_last_one_in_place(audit, project, monkeypatch):
    audit(BRIEF)
    before = {path: path.read_bytes() for path in Path("data/reports").glob("*.*")}
    monkeypatch.setattr(files, "failed_checks", lambda _: ["counts"])
    outcome = project.run("audit", project.write("brief.md", f"See {ALDER}."), "--no-site")
    assert (outcome.code, "counts" in outcome.err) == (64, True)
    assert {path: path.read_bytes() for path in Path("data/reports").glob("*.*")} == before


def test_the_page_badges_each_citation_and_keeps_old_anchors(audit):
    hostile = "\n\nA `<script>alert(1)</script>` lease is void: *Alder* at [1]."
    claims = audit(BRIEF + hostile, site=True).report["claims"]
    page = html.parse(PAGE)
    badges = page.xpath("//article[contains(@class, 'brief')]//a[@data-verdict]")
    assert [badge.get("href") for badge in badges] == [f"#c-{c['claim_id']}" for c in claims]
    assert [badge.get("data-verdict") for badge in badges[:3]] == [
        "VERIFIED",
        "UNVERIFIED",
        "DISPUTED",
    ]
    text = PAGE.read_text("utf-8")
    assert "<script>alert" not in text
    assert ATTRIBUTION in text
    audit(f"See {ALDER}.", site=True)
    assert {f"c-{claim['claim_id']}" for claim in claims} < set(html.parse(PAGE).xpath("//@id"))


def test_a_sentence_is_badged_as_well_as_its_footnote(audit):
    audit(f"Rent is due.[^1]\n\n[^1]: {ALDER} at [40].", site=True)
    paragraphs = html.parse(PAGE).xpath("//article[contains(@class, 'brief')]/p")
    assert [p.xpath(".//a/@data-verdict") for p in paragraphs] == [["DISPUTED"], ["DISPUTED"]]


def test_an_unchanged_brief_costs_nothing_and_keeps_its_stronger_audit(audit, caselaw, project):
    first = audit(BRIEF, site=True)
    project.calls(), caselaw.requests.clear()
    assert audit(BRIEF).report == first.report
    assert audit(BRIEF, "--sources", "library").report == first.report
    assert audit(BRIEF, "--engine", "local").report == first.report
    assert (project.calls(), caselaw.requests) == ([], [])
    assert audit(f"{BRIEF}\nMore.", "--sources", "library").outcomes != first.outcomes


def test_a_stronger_run_replaces_a_weaker_audit(audit, project):
    project.source("orchards", "Orchards are planted with trees, and need pruning each winter.")
    assert audit(f"See {ALDER}.", "--sources", "library", site=True).outcomes == ["unverifiable"]
    assert audit(f"See {ALDER}.", site=True).outcomes == ["correct"]
    assert 'data-verdict="VERIFIED"' in PAGE.read_text("utf-8")


def test_refresh_takes_down_a_withdrawn_judgment(audit, caselaw):
    quoted = "Rent is due on the first day of each month."
    audit(BRIEF, site=True)
    assert quoted in PAGE.read_text("utf-8")
    caselaw.routes["/uksc/2021/7/data.xml"] = Reply("Gone", 410)
    assert set(audit(BRIEF, "--refresh", site=True).outcomes) == {"unverifiable"}
    assert "A flood does not" not in PAGE.read_text("utf-8")
    assert ATTRIBUTION not in PAGE.read_text("utf-8")


@pytest.mark.parametrize("name", ["missing.md", "empty.md"])
def test_a_bad_file_is_named_and_the_others_are_audited(project, caselaw, name):
    project.write("empty.md", "\n")
    outcome = project.run("audit", name, project.write("brief.md", BRIEF), "--no-site")
    assert outcome.code == 64
    assert name in outcome.err
    assert Path("data/reports/brief.json").is_file()


def test_a_folder_gives_one_report_on_its_briefs(project, caselaw):
    for name in ("a.md", "a.txt", "README.md", "notes.json"):
        project.write(f"briefs/{name}", "See Alder v Birch [2021] UKSC 7.")
    outcome = project.run("audit", "briefs", "--no-site", "--output", "json")
    assert [d["doc_id"] for d in json.loads(outcome.out)["documents"]] == ["a", "a-txt"]

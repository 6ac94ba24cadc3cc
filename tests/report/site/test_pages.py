"""What each page and download says, on a corpus with one of everything."""

import csv
import json

import pytest
from lxml import etree

from factsite.model.check import Verdict
from factsite.model.rigor import COLUMNS
from factsite.report.json_report import batch_json, dumps
from factsite.store.database import open_store
from tests.report.site.reading import broken_links, contents, parse, words, write_site
from tests.report.site.stock import Stock


def test_every_internal_link_resolves(shown):
    assert broken_links(shown.site) == []


def test_an_empty_database_gives_a_site_that_says_so(tmp_path):
    write_site(tmp_path)
    assert "Nothing is published yet" in words(parse(tmp_path / "site/index.html"))
    assert broken_links(tmp_path / "site") == []


def test_each_badge_links_to_its_claim_and_names_its_verdict(shown):
    badges = shown.page("patterns/1").find_class("badge")
    expected = {
        "verified": "VERIFIED",
        "disputed": "DISPUTED",
        "partial": "PARTIALLY",
        "unverified": "UNVERIFIED",
        "fabricated": "FABRICATED",
        "unchecked": "UNCHECKED",
    }
    assert [(badge.get("href"), badge.get("data-verdict")) for badge in badges] == [
        (f"#{shown.anchor(name)}", verdict) for name, verdict in expected.items()
    ]
    assert len({badge.text.split()[1] for badge in badges}) == len(badges)


def test_the_head_gives_the_verdict_counts_stars_and_connections(shown):
    head = words(shown.page("patterns/1").find_class("pattern-head")[0])
    for part in ("Fail", "1 of 6 disputed", "Rated ★★", "Suggested ☆: fabricated evidence"):
        assert part in head
    assert "Leads to The Corn Market, 99" in head


def test_a_dispute_sets_the_essay_against_the_source(shown):
    card = shown.card(1, "disputed")
    assert [mark.text for mark in card.find_class("differs")] == ["4,200", "2,400"]
    assert card.find_class("source")[0].find("a").get("href") == (
        "https://archive.example/report#:~:text=The%20wall%20shelters%202%2C400%20low%2Dlying%20homes."
    )


@pytest.mark.parametrize(
    ("pattern", "claim", "parts"),
    [
        (1, "disputed", ["Eastmere Council · 1 Jun 2021 · tier 2", "Words that come before."]),
        (1, "disputed", ["5 Mar 2024 by the local engine (judge-1)", "History", "Copy link"]),
        (1, "disputed", ["A later check said: verified", "--dismiss"]),
        (1, "disputed", ["dead link", "is gone", "Wayback"]),
        (1, "verified", ["Other patterns disagree", "The Corn Market", "dates from 1910"]),
        (1, "partial", ["Partly borne out by", "The search service’s extract"]),
        (1, "unverified", ["1 search tried", "web: 3 hits"]),
        (1, "fabricated", ["No register lists it."]),
        (1, "unchecked", ["No verdict yet", "The budget of $5.00 is spent."]),
        (1, "unlocated", ["Not located"]),
        (2, "dismissed", ["Dismissed by The editor", "fish market", "machine’s verdict: disputed"]),
        (2, "refuted", ["Challenge: disproven", "0.60 → 0.00", "35 stalls", "has 80 stalls"]),
        (2, "imported", ["The earlier tool said DISPUTED", "History, not a verdict"]),
        (2, "conflict", ["The earlier tool could not search", "The Harbour Wall"]),
        (3, "removed", ["This claim was deleted"]),
    ],
)
def test_a_card_says(shown, pattern, claim, parts):
    text = words(shown.card(pattern, claim))
    assert [part for part in parts if part not in text] == []


def test_a_claim_reworded_twice_points_to_its_newest_successor(shown):
    card = shown.card(1, "reworded")
    assert "Its last verdict was disputed" in words(card)
    assert f"#{shown.anchor('verified')}" in card.xpath(".//a/@href")


def test_a_removed_pattern_says_so_without_its_text(shown):
    page = shown.page("patterns/3")
    assert "was removed from the corpus" in words(page)
    assert not page.find_class("essay")


def test_the_verification_table_has_eight_columns_in_order(shown):
    header, *rows = shown.page("patterns/1").get_element_by_id("verification").iter("tr")
    assert tuple(map(words, header)) == COLUMNS
    assert [words(row[7]) for row in rows] == ["ok", "x", "ok", "nf", "x", "?"]
    assert [words(cell) for cell in rows[1][2:6]] == [
        "Y",
        "It shelters 4,200 homes",
        "“The wall shelters 2,400 low-lying homes.”",
        "https://archive.example/report",
    ]


def test_a_review_stands_only_while_the_rules_pass(shown, tmp_path):
    page = shown.page("patterns/1")
    stopped, unresolved = page.find_class("note")[:2]
    assert stopped.xpath(".//a/@href") == [f"#{shown.anchor('unchecked')}"]
    assert unresolved.xpath(".//a/@href") == [f"#{shown.anchor('unverified')}"]
    assert "Reviewed" not in words(page.find_class("standing")[0])

    def checked(store):
        stock = Stock(store)
        [claim] = stock.publish("1", "Wall", "It is 9 m.", ["It is 9 m"], status="reviewed")
        stock.check(claim, Verdict.VERIFIED, stock.passage("It is 9 m."))

    write_site(tmp_path, checked)
    page = parse(tmp_path / "site/patterns/1/index.html")
    assert "Reviewed" in words(page.find_class("standing")[0])


def test_the_queue_is_worst_first_without_dismissed_or_merely_unchecked_claims(shown):
    links = shown.page().get_element_by_id("queue").xpath(".//a[@class='claim']/@href")
    order = ("fabricated", "disputed", "refuted", "imported", "partial", "unverified")
    assert [link.partition("#")[2] for link in links] == list(map(shown.anchor, order))


@pytest.mark.parametrize(
    ("section", "parts"),
    [
        ("unchecked", ["the budget of $5.00 is spent factsite build --budget", "reply was cut"]),
        ("changes", ["0 regressed, 1 new, 0 fixed", "New It shelters 4,200 homes"]),
        ("refuted", ["1 of 1 disproven", "It has 80 stalls"]),
        ("links", ["https://archive.example/report is gone"]),
        ("conflicts", ["Eastmere sea wall", "1911", "1913"]),
        ("corpus", ["The Quiet Bench – No checkable claims"]),
        ("verdicts", ["Coast", "Town", "Statistic", "1 of 6 verified", "Trend over 2 builds"]),
        ("stars", ["The Harbour Wall ★★ → ☆"]),
        ("cost", ["$1.75", "$1.25"]),
    ],
)
def test_the_dashboard_says(shown, section, parts):
    text = words(shown.page().get_element_by_id(section))
    assert [part for part in parts if part not in text] == []


def test_the_sources_page_lists_the_claims_that_rest_on_each(shown):
    [row] = shown.page("sources").xpath("//tr[.//a[@href='https://news.example/a']]")
    assert row.xpath(".//li/a/@href") == [f"../patterns/2/index.html#{shown.anchor('refuted')}"]


def test_the_json_download_is_the_batch_report(shown):
    with open_store(shown.site.parent / "data/factsite.db") as store:
        report = batch_json(list(map(store.results.pattern, "1245")), store.results.conflicts())
    assert json.loads((shown.site / "data/report.json").read_bytes()) == json.loads(dumps(report))


def test_the_csv_has_a_row_for_each_claim(shown):
    with (shown.site / "data/claims.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["claim_id"]: row for row in csv.DictReader(file)}
    dismissed = rows[shown.claims["dismissed"].id]
    assert (len(rows), dismissed["verdict"], dismissed["decision"]) == (10, "DISPUTED", "dismiss")


def test_the_feed_lists_new_findings(shown):
    [entry] = etree.parse(shown.site / "feed.xml").findall("{*}entry")
    assert entry.findtext("{*}title") == "Disputed: It shelters 4,200 homes"
    assert entry.find("{*}link").get("href") == f"patterns/1/index.html#{shown.anchor('disputed')}"


def test_ids_that_file_systems_confuse_get_pages_of_their_own(tmp_path):
    ids = ("Wall", "wall", "con", "a/b", "..", "index.html", "堤防", "x" * 120 + "é" * 60)
    write_site(tmp_path, lambda store: [Stock(store).publish(id_, id_, "Text.") for id_ in ids])
    links = parse(tmp_path / "site/patterns/index.html").xpath("//tbody//a/@href")
    assert len({link.casefold() for link in links}) == len(ids)
    assert broken_links(tmp_path / "site") == []


def test_no_file_holds_an_authors_comments(project):
    wall = "The Alder Bridge <!-- SECRET --> opened to traffic in {}."
    project.claude.extract = lambda text: [
        {"text": text, "claim": "The bridge opened.", "type": "HISTORICAL", "importance": "high"}
    ]
    project.source("bridge", "The Alder Bridge opened.")
    project.essay("two", wall.format(1940))
    for year in (1932, 1933):
        project.essay("one", "%% SECRET\n\nnote %%", wall.format(year))
        project.build()
    files = contents(project.folder / "site")
    assert b"opened to traffic in 1932" in files["patterns/one/index.html"]
    assert [path for path, content in files.items() if b"SECRET" in content] == []

"""The site in Chromium. Every test also fails on a console error or a request to another host."""

import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.report.site.reading import write_site
from tests.report.site.stock import Stock

api = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
expect = api.expect
pytestmark = pytest.mark.browser

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}
PAGES = (
    *(f"{folder}index.html" for folder in ("", "patterns/", "claims/", "sources/", "search/")),
    *(f"patterns/{id_}/index.html" for id_ in "123"),
    *("patterns/1/receipts.html", "guide.html"),
)


@pytest.fixture(scope="module")
def chromium():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed (apt-get install chromium)")
    expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[offline])


@pytest.fixture(scope="module")
def sub_path(shown):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = partial(Quiet, directory=shown.site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


@pytest.fixture
def visit(chromium, sub_path):
    problems, contexts = [], []

    def opened(path, root=sub_path, **options):
        contexts.append(chromium.new_context(**{"viewport": DESKTOP, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message))
        page.on("request", lambda sent: sent.url.startswith(root) or problems.append(sent.url))
        page.goto(root + path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert problems == []


def as_files(site):
    return f"{site.as_uri()}/"


def passage(page, text):
    return page.locator(".passage blockquote", has_text=text)


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
@pytest.mark.parametrize("served", [True, False], ids=["sub-path", "file"])
def test_the_dashboard_is_one_click_from_the_evidence(visit, shown, sub_path, served, script):
    root = sub_path if served else as_files(shown.site)
    page = visit("index.html", root, java_script_enabled=script)
    page.locator("#queue").get_by_text("Repairs cost about").click()
    expect(passage(page, "Repairs cost millions")).to_be_in_viewport()
    page.locator(".badge[data-verdict=VERIFIED]").click()
    expect(passage(page, "ended in 1911")).to_be_in_viewport()


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["beside", "below"])
def test_a_pasted_link_opens_on_its_evidence_next_to_its_text(visit, shown, viewport):
    page = visit(f"patterns/1/#{shown.anchor('partial')}", viewport=viewport)
    evidence, badge = passage(page, "cost millions"), page.locator(".badge.selected")
    expect(evidence).to_be_in_viewport()
    expect(badge).to_be_in_viewport()
    axis = "x" if viewport is DESKTOP else "y"
    assert evidence.bounding_box()[axis] > badge.bounding_box()[axis]


def test_an_old_link_leads_to_the_successor(visit, shown):
    page = visit(f"patterns/1/#{shown.anchor('reworded')}")
    successor = page.locator(".card.selected").get_by_text("Go to its successor")
    expect(successor).to_be_in_viewport()
    successor.click()
    expect(passage(page, "ended in 1911")).to_be_in_viewport()


def test_keys_move_between_findings_and_copy_the_link(visit, shown, sub_path):
    page = visit("patterns/1/", permissions=["clipboard-read", "clipboard-write"])
    for key, claim in zip("nnpk", ("disputed", "partial", "disputed", "verified"), strict=True):
        page.keyboard.press(key)
        expect(page.locator(".card.selected")).to_have_id(shown.anchor(claim))
    page.keyboard.press("c")
    expect(page.get_by_text("Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f"{sub_path}patterns/1/#{shown.anchor('verified')}"
    page.keyboard.press("]")
    expect(page.locator("h1")).to_have_text("The Corn Market")
    page.wait_for_load_state()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Next and previous finding")


def test_a_verdict_can_be_switched_off_in_the_text(visit):
    page = visit("patterns/1/")
    page.get_by_label("1 of 6 verified").uncheck()
    expect(page.locator(".badge:visible")).to_have_count(5)


def test_a_filtered_and_sorted_view_can_be_shared(visit, sub_path):
    page = visit("claims/")
    page.get_by_label("Verdict").select_option("DISPUTED")
    page.get_by_label("Filter claims").fill("market")
    page.get_by_role("button", name="Claim", exact=True).click()
    expected = ["It has 80 stalls", "The market opened in 1874"]
    expect(page.locator("a.claim")).to_have_text(expected)
    expect(visit(page.url.removeprefix(sub_path)).locator("a.claim")).to_have_text(expected)

    patterns = visit("patterns/?state=FAIL&sort=name").locator("tbody a")
    expect(patterns).to_have_text(["The Corn Market", "The Harbour Wall"])


def test_search_finds_titles_years_and_figures_from_a_file(visit, shown):
    page = visit("patterns/2/index.html", as_files(shown.site))
    page.keyboard.press("/")
    for query, found in (("quiet", "Quiet Bench"), ("1920", "every tide"), ("4200", "4,200 homes")):
        page.locator("form.search input").fill(query)
        expect(page.locator(".search-results a")).to_have_text([re.compile(found)])
    page.keyboard.press("Enter")
    page.locator("[data-search-page] a").click()
    expect(passage(page, "2,400")).to_be_in_viewport()


def test_a_filter_reaches_claims_that_are_not_in_the_page(visit, tmp_path):
    quotes = [f"Pier {number} is long." for number in range(1000, 1400)]
    write_site(tmp_path, lambda store: Stock(store).publish("1", "Piers", " ".join(quotes), quotes))
    assert quotes[-1] not in (tmp_path / "site/claims/index.html").read_text("utf-8")
    page = visit("claims/index.html?q=1399", as_files(tmp_path / "site"))
    expect(page.locator("a.claim")).to_have_text([quotes[-1]])


def test_printing_opens_the_evidence_and_drops_the_controls(visit):
    page = visit("patterns/1/")
    page.emulate_media(media="print")
    expect(passage(page, "ended in 1911")).to_be_visible()
    expect(page.locator(".masthead")).to_be_hidden()


def test_hostile_text_is_never_run(visit, attacked):
    page = visit("claims/index.html?q=onerror", as_files(attacked.site))
    expect(page.get_by_role("status")).to_have_text("Showing 1 of 1")
    page.locator("form.search input").fill("<img")
    expect(page.locator(".search-results a")).to_have_count(3)
    assert page.evaluate("window.pwned") is None
    page.locator(".search-results a").last.click()
    expect(page.locator(".card.selected")).to_be_visible()
    assert page.evaluate("window.pwned") is None


@pytest.mark.parametrize(("scheme", "viewport"), [("light", DESKTOP), ("dark", PHONE)])
def test_no_page_overflows_or_has_a_serious_accessibility_fault(visit, sub_path, scheme, viewport):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page, faults = visit("", color_scheme=scheme, viewport=viewport), []
    for path in PAGES:
        page.goto(sub_path + path)
        page.evaluate("findAll('.card').forEach(card => card.classList.add('open'))")
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], path
        faults += [
            (path, found["id"], found["nodes"][0]["html"])
            for found in axe.run(page).response["violations"]
            if found["impact"] in ("serious", "critical")
        ]
    assert faults == []

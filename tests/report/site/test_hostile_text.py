"""Script, HTML, Jinja syntax and javascript: links stay text, wherever they come from."""

import csv

from lxml import etree

from factsite.report.site.addresses import folder_name
from tests.report.site.reading import broken_links, contents, parse, words
from tests.report.site.stock import ATTACK, ATTACK_ID


def test_no_page_gains_an_element_a_handler_or_an_unsafe_link(attacked, shown):
    own = len(shown.page().xpath("//script | //img"))
    for path in attacked.site.rglob("*.html"):
        page = parse(path)
        assert len(page.xpath("//script | //img")) == own, path
        assert not page.xpath("//iframe | //@*[starts-with(name(), 'on')]"), path
        assert "pwned" not in "".join(page.xpath("//script/text()")), path
    assert broken_links(attacked.site) == []


def test_the_text_is_shown_as_written(attacked):
    page = attacked.page(f"patterns/{folder_name(ATTACK_ID)}")
    assert page.findtext(".//title").startswith(ATTACK)
    assert page.findtext(".//h1") == ATTACK
    for name in ("essay", "gist", "passage", "log", "earlier", "sides"):
        assert "{% raise %}" in " ".join(map(words, page.find_class(name))), name


def test_no_template_syntax_is_run(attacked):
    assert not [path for path in attacked.site.rglob("*.html") if "1337" in words(parse(path))]


def test_an_id_cannot_lead_out_of_the_site(attacked):
    files = contents(attacked.site.parent)
    assert not [path for path in files if not path.startswith(("site/", "data/", "factsite.toml"))]


def test_no_cell_of_a_download_is_a_formula(attacked):
    for name, defused in (("claims", "'=HYPERLINK(1) is 40 metres"), ("patterns", f"'@{ATTACK}")):
        with (attacked.site / f"data/{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert defused in cells
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_the_feed_stays_well_formed(attacked):
    assert ATTACK in etree.parse(attacked.site / "feed.xml").findtext(".//{*}summary")

"""Looking at a built site as files and as parsed pages."""

from functools import cache
from urllib.parse import unquote, urlsplit

from lxml import html

from factsite.report.site.build import build_site
from factsite.settings.loading import load_settings
from factsite.store.database import open_store


def write_site(folder, fill=lambda store: None):
    """Change the folder's database with `fill`, build, and return what `fill` did."""
    (folder / "factsite.toml").touch()
    settings = load_settings(folder / "factsite.toml")
    with open_store(settings.db) as store:
        made = fill(store)
        build_site(settings, store)
    return made


def contents(site):
    files = (path for path in site.rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


def differences(one, other):
    return sorted(path for path in one.keys() | other.keys() if one.get(path) != other.get(path))


def parse(path):
    return html.document_fromstring(path.read_text("utf-8"))


def words(node):
    return " ".join(node.text_content().split())


def broken_links(site):
    """Links within the site that lead to no file or no anchor, and anchors used twice."""
    page_at = cache(parse)
    broken = []
    for page in site.rglob("*.html"):
        ids = page_at(page).xpath("//@id")
        broken += [f"{page}: two of #{id_}" for id_ in set(ids) if ids.count(id_) > 1]
        for address in page_at(page).xpath("//@href | //@src | //@action"):
            url = urlsplit(address)
            if url.scheme in ("http", "https"):
                continue
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            found = not url.scheme and target.is_relative_to(site) and target.is_file()
            if not found or (url.fragment and url.fragment not in page_at(target).xpath("//@id")):
                broken.append(f"{page}: {address}")
    return broken

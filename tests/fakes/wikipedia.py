"""The parts of the MediaWiki API that factsite uses, with the real one's refusals."""

import re

from tests.fakes.server import FakeServer, Reply


class FakeWikipedia(FakeServer):
    """`articles` maps titles to text. A search ranks them by the words shared with the query."""

    def __init__(self, articles=None):
        super().__init__({"/w/api.php": self.api})
        self.articles = dict(articles or {})

    def api(self, request):
        query = request.query
        if not re.fullmatch(r"[\w-]+/\S+ \(.+\)", request.headers.get("user-agent", "")):
            return Reply("Please set a user-agent and respect our robot policy", 403)
        if (query.get("action"), query.get("format")) != ("query", "json"):
            return Reply("<html>MediaWiki API help</html>")
        if query.get("list") == "search":
            return self._search(query.get("srsearch", ""), int(query.get("srlimit", 10)))
        titles = query["titles"].split("|")
        pages = [self._page(title, with_text=title == titles[0]) for title in titles]
        return {"batchcomplete": True, "query": {"pages": pages}}

    def _search(self, text, limit):
        if not 0 < len(text) <= 300:
            code = "request_too_long" if text else "missingparam"
            return {"error": {"code": code, "info": "The search must be 1 to 300 characters."}}
        titles = ranked(text, {title: f"{title} {text}" for title, text in self.articles.items()})
        hits = [{"ns": 0, "title": title} for title in titles[:limit]]
        return {"batchcomplete": True, "query": {"search": hits}}

    def _page(self, title, with_text):
        if title not in self.articles:
            return {"ns": 0, "title": title, "missing": True}
        return {"ns": 0, "title": title, **({"extract": self.articles[title]} if with_text else {})}


def ranked(query, texts):
    """The keys of the texts that share a word with the query, most shared first."""

    def words(text):
        return set(re.findall(r"\w{3,}", text.lower()))

    shared = {key: len(words(query) & words(text)) for key, text in texts.items()}
    return sorted((key for key in texts if shared[key]), key=shared.get, reverse=True)

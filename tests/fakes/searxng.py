"""A SearXNG instance."""

from tests.fakes.server import FakeServer, Reply


class FakeSearxng(FakeServer):
    """`results` is a list of {url, title, content}, or a function from the query to one."""

    def __init__(self, results=(), unresponsive=(), formats=("html", "json")):
        super().__init__({"/search": self.search})
        self.results = results
        self.unresponsive = unresponsive
        self.formats = formats

    def search(self, request):
        wanted, query = request.query.get("format", "html"), request.query.get("q", "")
        if wanted not in self.formats:
            return Reply("<title>403 Forbidden</title>", 403)
        if wanted == "html":
            return "<title>SearXNG</title>"
        if not query:
            return Reply({"error": "No query"}, 400)
        return {
            "query": query,
            "results": self.results(query) if callable(self.results) else self.results,
            "unresponsive_engines": self.unresponsive,
        }

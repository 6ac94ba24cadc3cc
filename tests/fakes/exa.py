"""Exa's search endpoint, with the real one's refusals."""

from tests.fakes.server import FakeServer, Reply

KEY = "exa-test-key"
_TYPES = ("auto", "fast", "instant", "deep-lite", "deep", "deep-reasoning")
_FIELDS = {"query", "type", "numResults", "contents", "category", "startPublishedDate"}
_FIELDS |= {"includeDomains", "excludeDomains"}


class FakeExa(FakeServer):
    """`results` is a list of Exa's result objects, or a function from the query to one."""

    def __init__(self, results=(), cost=0.007):
        super().__init__({"/search": self.search})
        self.results = results
        self.cost = cost

    def search(self, request):
        if request.headers.get("x-api-key") != KEY:
            return Reply({"requestId": "1", "error": "x-api-key header is invalid"}, 400)
        body = request.json
        count = body.get("numResults", 10)
        if set(body) - _FIELDS or body.get("type", "auto") not in _TYPES or not 0 < count <= 100:
            return Reply({"requestId": "1", "error": "Invalid request body"}, 400)
        results = self.results(body["query"]) if callable(self.results) else self.results
        hidden = () if body.get("contents", {}).get("text") else ("text",)
        return {
            "requestId": "1",
            "results": [
                {"id": result["url"], "author": None}
                | {name: value for name, value in result.items() if name not in hidden}
                for result in results[:count]
            ],
            "costDollars": {"total": self.cost},
        }

"""The Claude API on loopback: messages, web search, batches, faults and the bill."""

import html
import json
import random
import threading
import time
from datetime import UTC, datetime

import pytest

from tests.fakes import anthropic_model as model
from tests.fakes import anthropic_rules as rules
from tests.fakes.anthropic_model import Call
from tests.fakes.server import FakeServer, Reply

KEY = "sk-ant-made-up-for-tests"
SEARCH_TOKENS = 10_000
BATCHES = "/v1/messages/batches"

# Faults that come as an error: status, type and message.
ERRORS = {
    "rate_limit": (429, "rate_limit_error", "This request would exceed your rate limit."),
    "overloaded": (529, "overloaded_error", "Overloaded"),
    "server_error": (500, "api_error", "Internal server error"),
    "monthly_cap": (429, "rate_limit_error", "Your organization is over its monthly cap."),
    "spend_limit": (400, "invalid_request_error", "You reached your specified API usage limits."),
    "billing": (402, "billing_error", "There is a problem with your payment method."),
    "search_disabled": (400, "invalid_request_error", "Web search is not enabled."),
    "too_long": (400, "invalid_request_error", "prompt is too long: 1200000 tokens > 1000000"),
}
# Faults that come as a billed HTTP 200 with this stop reason.
STOPS = {
    "refusal": "refusal",
    "truncated": "max_tokens",
    "context_full": "model_context_window_exceeded",
    "schema_failed": "schema_enforcement_failed",
    "pause": "pause_turn",
}
# The others: timeout, dropped, expired, prose, wrong_passage, search_error and no_search.


class FakeAnthropic(FakeServer):
    """Replace `extract`, `judge`, `search` or `answer` to script it, and call `fail` for faults."""

    def __init__(self, routes=None):
        super().__init__(routes)
        self.extract = model.sentences_with_figures  # paragraph -> claims
        self.judge = model.literal_judge  # statement, passages -> picks
        self.search = self._search_pages  # query -> [(url, title, cited text)]
        self.answer = lambda call: model.blank_answer(call.schema) if call.schema else "OK"
        self.fault = lambda call: None  # call -> the name of a fault
        self.headers = lambda call: {}
        self.latency = 0.0
        self.retry_after = 1
        self.polls_needed = 0  # a batch ends after being polled this many times
        self.calls, self.rejected, self.batches, self.pages = [], [], {}, {}
        self._cached, self._paused = set(), []
        self._lock = threading.Lock()
        self._closing = threading.Event()

    def __exit__(self, *error):
        self._closing.set()
        super().__exit__(*error)

    @property
    def environment(self):
        return {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": self.url}

    @property
    def dollars(self):
        return sum(call.dollars for call in self.calls)

    def calls_of(self, kind):
        return [call for call in self.calls if call.kind == kind]

    def add_page(self, name, text):
        """Serve a page that searches find. Fetching it needs 127.0.0.1 in `fetch.allow_hosts`."""
        body = "".join(f"<p>{html.escape(part)}</p>" for part in text.split("\n\n"))
        page = f"<html><head><title>{name}</title></head><body><main>{body}</main></body></html>"
        self.routes[f"/pages/{name}"] = page
        self.pages[name] = text
        return f"{self.url}/pages/{name}"

    def fail(self, fault, kind=None, times=float("inf")):
        """Answer calls of this kind, or all, with a fault: so many times, or until `heal`."""

        def choose(call):
            nonlocal times
            if kind in (None, call.kind) and times > 0:
                times -= 1
                return fault
            return None

        self.fault = choose

    def heal(self):
        self.fault = lambda call: None

    def respond(self, request):
        if not request.path.startswith("/v1/"):
            return super().respond(request)
        try:
            if request.headers.get("authorization") != f"Bearer {KEY}":
                raise rules.Rejected("invalid x-api-key", 401, "authentication_error")
            rules.require(request.headers.get("anthropic-version"), "anthropic-version: required")
            if request.path in self.routes:
                return super().respond(request)
            if request.path.startswith(BATCHES):
                return self._batch_request(request)
            if (request.method, request.path) != ("POST", "/v1/messages"):
                raise rules.Rejected("Not found", 404, "not_found_error")
            call = Call(request.json)
            reply = self._message(call)
        except rules.Rejected as rejection:
            return self._reject(rejection)
        if call.fault == "timeout":
            self._closing.wait()
        time.sleep(self.latency)
        return None if call.fault in ("timeout", "dropped") else reply

    def _reject(self, rejection):
        self.rejected.append(rejection.message)
        return error(rejection.status, rejection.kind, rejection.message)

    def _message(self, call):
        rules.check_message(call.params, self._paused)
        with self._lock:
            call.fault = self.fault(call)
            self.calls.append(call)
        if call.fault in ERRORS:
            reply = error(*ERRORS[call.fault])
            if call.fault == "rate_limit":
                reply.headers["retry-after"] = self.retry_after
            if call.fault == "monthly_cap":
                reply.body["error"]["details"] = {"error_code": "enforced_spend_limit_reached"}
            return reply
        if call.fault in ("dropped", "expired"):
            return error(*ERRORS["server_error"])
        content = self._search_content(call) if call.kind == "search" else self._text_content(call)
        usage = self._usage(call, content)
        cut = usage["output_tokens"] > call.params["max_tokens"]
        usage["output_tokens"] = min(usage["output_tokens"], call.params["max_tokens"])
        call.dollars = rules.price(call.params["model"], usage, call.batch)
        message = {
            "id": f"msg_{len(self.calls)}",
            "type": "message",
            "role": "assistant",
            "model": call.params["model"],
            "content": content,
            "stop_reason": "max_tokens" if cut else STOPS.get(call.fault, "end_turn"),
            "stop_sequence": None,
            "stop_details": {"type": "refusal", "category": "bio"}
            if call.fault == "refusal"
            else None,
            "usage": usage,
        }
        return Reply(message, headers=self.headers(call))

    def _text_content(self, call):
        if call.fault == "refusal":
            return []
        if call.fault == "prose":
            answer = "I looked into this, and the claim is VERIFIED."
        elif call.kind == "extract":
            numbered = enumerate(call.tagged("paragraph"), 1)
            claims = [{"paragraph": n, **c} for n, text in numbered for c in self.extract(text)]
            answer = {"claims": claims}
        elif call.kind == "judge":
            passages = call.tagged("passage")
            picks = self.judge(call.tagged("claim")[0], passages)
            if call.fault == "wrong_passage":
                picks = [model.pick(len(passages) + 1)]
            explanation = "The passages were compared with the claim's figures, dates and names."
            answer = {"evidence": picks, "explanation": explanation}
        else:
            answer = self.answer(call)
        text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
        if call.fault in ("truncated", "context_full"):
            text = text[: len(text) // 2]
        return [{"type": "thinking", "thinking": "", "signature": "c2ln"}, _text_block(text)]

    def _search_content(self, call):
        if call.fault in ("refusal", "truncated", "prose", "no_search"):
            return [_text_block("From what I remember, that is right.")]
        use = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search"}
        use["input"] = {"query": call.query}
        so_far = call.params["messages"][-1]["content"] if call.params["messages"][1:] else []
        if call.fault == "pause":
            self._paused.append([*so_far, use])
            return [use]
        result = {"type": "web_search_tool_result", "tool_use_id": use["id"]}
        content = [result] if so_far else [use, result]
        if call.fault == "search_error":
            result["content"] = {
                "type": "web_search_tool_result_error",
                "error_code": "unavailable",
            }
            return [*content, _text_block("I could not search.")]
        result["content"] = []
        for url, title, cited in self.search(call.query):
            page = {"url": url, "title": title}
            found = {"type": "web_search_result", "page_age": None, "encrypted_content": "ZW5j"}
            result["content"].append(found | page)
            if cited:
                cut = html.escape(cited if len(cited) <= 150 else cited[:150] + "...")
                citation = {"type": "web_search_result_location", "encrypted_index": "aQ=="}
                content.append(
                    _text_block(cited, citations=[citation | page | {"cited_text": cut}])
                )
        return content

    def _search_pages(self, query):
        wanted = model.words(query)
        hits = []
        for name, text in self.pages.items():
            best = max(model.sentences(text), key=lambda part: len(wanted & model.words(part)))
            if len(wanted & model.words(best)) >= 2:
                hits.append((f"{self.url}/pages/{name}", name, best))
        return hits

    def _usage(self, call, content):
        """Four characters a token, for what was really sent and written."""
        searches = sum(isinstance(block.get("content"), list) for block in content)
        prefix = sum(map(rules.tokens, (call.system, call.schema or "")))
        rest = sum(rules.tokens(message["content"]) for message in call.params["messages"])
        written = read = 0
        system = call.params.get("system")
        marked = isinstance(system, list) and "cache_control" in system[-1]
        if marked and prefix >= rules.MODELS[call.params["model"]][3]:
            with self._lock:
                entry = call.params["model"], call.system
                written, read = (0, prefix) if entry in self._cached else (prefix, 0)
                self._cached.add(entry)
            prefix = 0
        said = sum(rules.tokens(block.get("text") or block.get("input", "")) for block in content)
        return {
            "input_tokens": prefix + rest + searches * SEARCH_TOKENS,
            "cache_creation_input_tokens": written,
            "cache_read_input_tokens": read,
            "output_tokens": said,
            "server_tool_use": {"web_search_requests": searches, "web_fetch_requests": 0},
        }

    def _batch_request(self, request):
        name, _, rest = request.path.removeprefix(BATCHES).lstrip("/").partition("/")
        if request.method == "POST":
            return Reply(self._describe(self._create_batch(request.json["requests"])))
        if not name:
            listed = [self._describe(name) for name in reversed(self.batches)]
            return Reply({"data": listed, "has_more": False, "first_id": None, "last_id": None})
        if name not in self.batches:
            return error(404, "not_found_error", "No such message batch.")
        if rest == "results":
            lines = (json.dumps(line, ensure_ascii=False) for line in self.batches[name]["results"])
            return Reply("\n".join(lines).encode(), headers={"content-type": "application/x-jsonl"})
        self.batches[name]["polls"] += 1
        return Reply(self._describe(name))

    def _create_batch(self, requests):
        rules.check_batch(requests)
        results = []
        for item in requests:
            call = Call(item["params"], batch=True)
            try:
                reply = self._message(call)
            except rules.Rejected as rejection:
                reply = self._reject(rejection)
            if call.fault in ("expired", "dropped"):
                result = {"type": "expired"}
            elif reply.status == 200:
                result = {"type": "succeeded", "message": reply.body}
            else:
                result = {"type": "errored", "error": reply.body}
            results.append({"custom_id": item["custom_id"], "result": result})
        random.Random(0).shuffle(results)
        name = f"msgbatch_{len(self.batches) + 1}"
        self.batches[name] = {"results": results, "polls": 0, "created": datetime.now(UTC)}
        return name

    def _describe(self, name):
        batch = self.batches[name]
        age = (datetime.now(UTC) - batch["created"]).total_seconds()
        ended = batch["polls"] > self.polls_needed and age >= self.latency
        counts = dict.fromkeys(("processing", "succeeded", "errored", "canceled", "expired"), 0)
        for line in batch["results"]:
            counts[line["result"]["type"] if ended else "processing"] += 1
        return {
            "id": name,
            "type": "message_batch",
            "processing_status": "ended" if ended else "in_progress",
            "request_counts": counts,
            "created_at": batch["created"].isoformat(),
            "expires_at": batch["created"].isoformat(),
            "results_url": f"{self.url}{BATCHES}/{name}/results" if ended else None,
        }


def error(status, kind, message):
    body = {"type": "error", "error": {"type": kind, "message": message}, "request_id": "req_1"}
    return Reply(body, status)


def _text_block(text, **more):
    return {"type": "text", "text": text, **more}


@pytest.fixture
def claude(monkeypatch):
    """A running FakeAnthropic that this process and its children use as the Claude API."""
    with FakeAnthropic() as fake:
        for name, value in fake.environment.items():
            monkeypatch.setenv(name, value)
        yield fake

"""A simulated Claude API and web for a real corpus.

It finds 6.5 claims in a pattern, 70% of them important. The first search settles 70% of the
claims and the second half of the rest. Every search finds pages on the claim's subject, so the
judge always has passages to read.
"""

import html
import json
import random
import re
from collections import Counter
from dataclasses import dataclass

from factsite.documents.segments import paragraphs, plain, sentences
from factsite.engines.queries import queries
from factsite.model.claim import Claim, ClaimType, Importance
from tests.fakes.anthropic import FakeAnthropic
from tests.fakes.anthropic_model import claim, pick
from tests.fakes.server import Reply

FIELDS = ("problem", "body", "solution")
PARAGRAPHS_A_PAGE = 10
FAULTS = ("rate_limit", "overloaded", "server_error", "dropped", "prose", "schema_failed")


@dataclass
class Planted:
    text: str
    statement: str
    importance: str
    settled_by: int | None  # which search, counting from 0


class Corpus:
    """`size` patterns. Past the real ones they repeat, with each claim moved to a new town."""

    def __init__(self, catalogue, size):
        real = json.loads(catalogue.read_text(encoding="utf-8"))
        real = real["patterns"] if isinstance(real, dict) else real
        self.patterns, self.claims = [], []
        for number in range(size):
            pattern = dict(real[number % len(real)])
            copy = number // len(real)
            pattern["id"] += copy * 1000
            for text in _most_factual(pattern, 6 + number % 2):
                self._plant(pattern, text, f"In {_town(copy)}, {text}" if copy else text)
            self.patterns.append(pattern)
        prose = " ".join(pattern["body"] for pattern in real[:50])
        self.words = re.findall(r"\b[a-z]+\b", prose)

    def _plant(self, pattern, old, text):
        for field in FIELDS:
            pattern[field] = pattern[field].replace(old, text)
        units, tens = len(self.claims) % 10, len(self.claims) // 10
        importance = "high" if (units + tens) % 10 < 7 else "low"
        settled_by = 0 if units < 7 else 1 if (units + tens) % 2 else None
        self.claims.append(Planted(text, plain(text), importance, settled_by))


def _most_factual(pattern, count):
    found = [
        sentence.of(text)
        for text in (pattern[field] for field in FIELDS)
        for block in paragraphs(text)
        for sentence in sentences(text, block)
    ]
    return sorted(found, key=lambda text: (not re.search(r"\d", text), -len(text)))[:count]


def _town(number):
    return (
        "".join(
            ("Al", "Bre", "Cor", "Dun", "El", "Fen", "Gar", "Hol", "Ir", "Jor")[int(d)]
            for d in str(number)
        )
        + "wickshire"
    )


class Service(FakeAnthropic):
    def __init__(self, corpus, latency, failing=0.0, pages=5):
        super().__init__()
        self.latency = latency
        self.extract, self.search, self.judge = self._extract, self._search, self._judge
        self._corpus, self._pages_a_search = corpus, pages
        self._by_text = {planted.text: planted for planted in corpus.claims}
        self._by_query = {
            query: (number, ordinal)
            for number, planted in enumerate(corpus.claims)
            for ordinal, query in reversed(list(enumerate(queries(_as_claim(planted)))))
        }
        chance = random.Random(1)
        self.fault = lambda call: chance.choice(FAULTS) if chance.random() < failing else None
        words = random.Random(2)
        self._filler = [
            " ".join(words.choices(corpus.words, k=18)).capitalize() + "." for _ in range(5000)
        ]

    @property
    def paid_again(self):
        """Usable replies that were bought more than once."""
        bought = Counter((c.kind, c.prompt) for c in self.calls if c.fault is None)
        return bought.total() - len(bought)

    def respond(self, request):
        self.requests.clear()
        if request.path.startswith("/pages/"):
            return Reply(self._page(*map(int, request.path.split("/")[2:])))
        return super().respond(request)

    def _extract(self, paragraph):
        found = (self._by_text.get(span.of(paragraph)) for span in sentences(paragraph))
        return [claim(p.text, p.statement, importance=p.importance) for p in found if p]

    def _search(self, query):
        number, ordinal = self._by_query.get(query, (0, 9))
        cited = self._corpus.claims[number].statement
        return [
            (f"{self.url}/pages/{number}/{ordinal}/{rank}", f"Report {rank}", cited * (rank < 3))
            for rank in range(self._pages_a_search)
        ]

    def _judge(self, statement, passages):
        return [pick(n) for n, passage in enumerate(passages, 1) if _mark(statement) in passage]

    def _page(self, number, ordinal, rank):
        planted = self._corpus.claims[number]
        chance = random.Random(f"{number} {ordinal} {rank}")
        blocks = [chance.sample(self._filler, 4) for _ in range(PARAGRAPHS_A_PAGE)]
        subject = [word for word in planted.statement.split() if word.isalpha()]
        for block in blocks[2], blocks[7]:
            related = chance.sample(subject, len(subject) * 3 // 4)
            block.insert(2, f"Some discuss {' '.join(related)}.")
        if ordinal == planted.settled_by and rank < 2:
            blocks[4].insert(2, planted.statement.rstrip(".") + ".")
        menu = "".join(f'<li><a href="/{word}">{word}</a></li>' for word in self._corpus.words[:20])
        body = "".join(f"<p>{html.escape(' '.join(block))}</p>" for block in blocks)
        return (
            f"<!doctype html><html><head><title>Report {rank}</title></head><body>"
            f"<nav><ul>{menu}</ul></nav><main><h1>Report {rank}</h1>{body}</main>"
            "<footer>A simulated page.</footer></body></html>"
        )


def _mark(statement):
    """What shows that a passage states the claim, even if it was cut at a full stop."""
    return statement[:60].rstrip(".")


def _as_claim(planted):
    return Claim(
        id="",
        text=planted.text,
        statement=planted.statement,
        type=ClaimType.STATISTIC,
        importance=Importance(planted.importance),
    )

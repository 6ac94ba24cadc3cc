"""A scripted panel: an article, a literature, and a model that reads both literally."""

import json
import re

import pytest

from tests.fakes.exa import KEY, FakeExa
from tests.fakes.scholarly import FakeScholarly
from tests.panel.script import ARTICLE, Model


class Panel:
    def __init__(self, factsite, claude, indexes, exa, folder):
        self.claude, self.indexes, self.exa, self.model = claude, indexes, exa, Model()
        self.article = folder / "shade.md"
        self.article.write_text(ARTICLE)
        self._factsite = factsite
        claude.answer = self.model.answer
        (folder / "factsite.toml").write_text(
            f'{indexes.settings}[services.exa]\nbase_url = "{exa.url}"\n[claude]\nretries = 0\n'
        )

    def run(self, *flags, sources="openalex,semanticscholar"):
        return self._factsite("panel", self.article, "--sources", sources, *flags)

    def report(self, *flags, **sources):
        return json.loads(self.run("--output", "json", *flags, **sources).out)

    def result(self, *papers, **sources):
        """The consensus on the article's first claim, given these papers."""
        self.indexes.papers = list(papers)
        return self.report(**sources)["claimResults"][0]

    def page(self, name, text, **fields):
        """An Exa result whose page is served too."""
        body = "".join(f"<p>{part}</p>" for part in re.split(r"\n+", text))
        self.indexes.routes[f"/{name}"] = f"<html><body><main>{body}</main></body></html>"
        return {"url": f"{self.indexes.url}/{name}", "title": name, "text": text, **fields}


@pytest.fixture
def panel(factsite, claude, tmp_path, monkeypatch):
    monkeypatch.setenv("EXA_API_KEY", KEY)
    with FakeScholarly() as indexes, FakeExa() as exa:
        yield Panel(factsite, claude, indexes, exa, tmp_path)

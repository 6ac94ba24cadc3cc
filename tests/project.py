"""A project in the test's folder, checked through the command line by the fake Claude."""

import json
from pathlib import Path

import pytest

BRIDGE = "The Alder Bridge opened to traffic in 1932."
TUNNEL = "The Birch Tunnel is 840 metres long."
LIBRARY = "The Cedar Library holds 52,000 books."
FILLER = "Walk there in the morning, and think about what you would change first."
PADDING = (
    "The town archive keeps drawings, minutes and photographs of its public works, and lends them "
    "to schools and to anyone else who asks. This page is a summary of what they show."
)


class Project:
    def __init__(self, folder, factsite, claude):
        self.folder, self.run, self.claude = Path(folder), factsite, claude
        self.configure()

    def configure(self, top='sources = ["library"]', tables=""):
        fetch = '[fetch]\nallow_hosts = ["127.0.0.1"]\nretries = 0'
        self.write("factsite.toml", f"{top}\n{fetch}\n[claude]\nretries = 0\n{tables}\n")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def essay(self, name, /, *paragraphs, **front):
        return self.write(f"data/patterns/{name}.md", _markdown(paragraphs, front))

    def source(self, name, *paragraphs, **front):
        lead = f"These notes come from the {name} file, and were kept for reference over the years."
        return self.write(f"data/library/{name}.md", _markdown((lead, *paragraphs), front))

    def verify(self, *arguments):
        return self._report("verify", *arguments)

    def build(self, *arguments):
        return self._report("build", *arguments)

    def calls(self):
        """The kinds of the calls to Claude since this was last asked."""
        kinds = [call.kind for call in self.claude.calls]
        self.claude.calls.clear()
        return kinds

    def page(self, document_id):
        return (self.folder / "site/patterns" / document_id / "index.html").read_text("utf-8")

    def _report(self, *arguments):
        outcome = self.run(*arguments, "--output", "json")
        assert outcome.out, outcome.err
        return Report(outcome.code, json.loads(outcome.out), outcome.err)


class Report:
    def __init__(self, code, data, err):
        self.code, self.data, self.err = code, data, err
        self.patterns = data["results"] if "conflicts" in data else [data]
        self.results = [result for p in self.patterns for result in p.get("results", ())]

    def __getitem__(self, text):
        return next(result for result in self.results if text in result["claim"]["text"])

    @property
    def verdicts(self):
        return [result["verdict"] for result in self.results]


def _markdown(paragraphs, front):
    fields = "".join(f"{key}: {value}\n" for key, value in front.items())
    return (f"---\n{fields}---\n\n" if front else "") + "\n\n".join(paragraphs) + "\n"


@pytest.fixture
def project(tmp_path, factsite, claude):
    return Project(tmp_path, factsite, claude)

"""A rule-based stand-in for the model behind the fake Claude API."""

import re
from dataclasses import dataclass


@dataclass
class Call:
    """One request for a message, sent directly or in a batch."""

    params: dict
    batch: bool = False
    fault: str | None = None
    dollars: float = 0.0

    @property
    def system(self):
        return _text(self.params.get("system", ""))

    @property
    def prompt(self):
        return _text(self.params["messages"][0]["content"])

    @property
    def schema(self):
        return self.params.get("output_config", {}).get("format", {}).get("schema")

    @property
    def kind(self):
        """One of search, extract, judge and other."""
        if self.params.get("tools"):
            return "search"
        fields = set((self.schema or {}).get("properties", ()))
        if fields == {"claims"} and self.tagged("paragraph"):
            return "extract"
        return "judge" if fields == {"evidence", "explanation"} else "other"

    @property
    def query(self):
        return self.prompt.partition(": ")[2]

    def tagged(self, name):
        """The contents of the prompt's tags of this name, in order."""
        return re.findall(rf"<{name}\b[^>]*>\n(.*?)\n</{name}>", self.prompt, re.DOTALL)


def _text(content):
    return content if isinstance(content, str) else "".join(block["text"] for block in content)


def sentences(text):
    return re.split(r"(?<=[.!?])\s+", text.strip())


def words(text):
    return set(re.findall(r"[a-z]{4,}", text.lower()))


def claim(text, statement=None, type="STATISTIC", importance="high"):
    return {"text": text, "claim": statement or text, "type": type, "importance": importance}


def pick(passage, stance="supports", **details):
    blank = {"difference": "", "claim_words": "", "source_words": "", "denies_existence": False}
    return {"passage": passage, "stance": stance, **blank, **details}


def sentences_with_figures(paragraph):
    return [claim(sentence) for sentence in sentences(paragraph) if re.search(r"\d", sentence)]


def literal_judge(statement, passages):
    """A passage supports a claim that it repeats, and contradicts one with other figures."""

    def shape(text):
        return re.sub(r"\d[\d,.]*\d|\d", "#", text)

    statement = " ".join(statement.split()).rstrip(".")
    picks = []
    for number, passage in enumerate(passages, 1):
        passage = " ".join(passage.split())
        if statement in passage:
            picks.append(pick(number))
        elif shape(statement) in shape(passage):
            picks.append(pick(number, "contradicts", difference="The figure differs."))
    return picks


def blank_answer(schema):
    """The least that fits a schema."""
    if "enum" in schema:
        return schema["enum"][0]
    if "anyOf" in schema:
        return blank_answer(schema["anyOf"][0])
    if schema["type"] == "object":
        return {name: blank_answer(field) for name, field in schema["properties"].items()}
    return {"array": [], "string": "", "boolean": False, "null": None}.get(schema["type"], 0)

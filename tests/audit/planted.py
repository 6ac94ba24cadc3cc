"""Briefs with planted errors, on the recorded judgments.

A comment gives the outcomes of the citations since the last comment, in order. The briefs hold none
of the judgments' text: {{eat/2023/1|neither condoned|5}} stands for five words of that judgment.
"""

import re
from functools import cache
from pathlib import Path

from lxml import etree

from tests.fakes.caselaw import FakeCaseLaw
from tests.fakes.server import Reply

BRIEFS = sorted((Path(__file__).parent / "briefs").iterdir())
_WORDS = re.compile(r"\{\{([\w/]+)\|([^|]+)\|(\d+)\}\}")
_EXPECTED = re.compile(r" ?<!-- ((?:(?:correct|unverifiable|outage|[A-Z_]+) )+)-->")


def service(shared):
    """The five judgments, some outages, and a case that a search by name finds."""
    fake = FakeCaseLaw.recorded(shared)
    fake.routes["/ukut/aac/2020/242/data.xml"] = Reply("Service unavailable", 503)
    for path in ("uksc/2021/5", "uksc/2019/41", "uksc/2020/88"):
        fake.routes[f"/{path}/data.xml"] = Reply("Service unavailable", 503)
    fake.routes["/uksc/2014/20/data.xml"] = None
    fake.listed["R (Miller) v Secretary of State for Exiting the European Union"] = "[2017] UKSC 5"
    return fake


def filled(brief, fake):
    """The brief as its author would have written it, and the outcomes expected."""

    @cache
    def text_of(path):
        root = etree.fromstring(fake.routes[f"/{path}/data.xml"].body)
        return " ".join(" ".join("".join(p.itertext()) for p in root.iter("{*}p")).split())

    def words(match):
        text = text_of(match[1])
        return " ".join(text[text.index(match[2]) :].split()[: int(match[3])]).rstrip(".,:;")

    written = brief.read_text("utf-8")
    expected = " ".join(_EXPECTED.findall(written)).split()
    return _WORDS.sub(words, _EXPECTED.sub("", written)), expected


def citations_of(report):
    return [citation for claim in report["claims"] for citation in claim["citations"]]


def outcome_of(citation):
    if citation["public_gate_outcome"] == "UNVERIFIABLE_PUBLIC":
        return "outage" if citation["unchecked"] else "unverifiable"
    return citation["hallucination_category"] or "correct"

"""A brief's references, read as the audit reads them."""

from pathlib import Path

from factsite.checks.audit.parsing import find_assertions
from factsite.checks.audit.reading import read_brief

ALDER = "*Alder v Birch Ltd* [2021] UKSC 7"
CEDAR = "*Cedar v Damson* [2020] EWCA Civ 12"


def brief_of(content, name="brief.md"):
    return read_brief(Path(name), content.encode() if isinstance(content, str) else content)[1]


def references(content, name="brief.md"):
    assertions = find_assertions(brief_of(content, name))
    return [reference for assertion in assertions for reference in assertion.references]


def target(reference):
    """Such as "[2021] UKSC 7 [4]". A query marks what is only probable."""
    cases = " or ".join(authority.citation.text for authority in reference.authorities)
    pins = [f"{pin}{'' if pin.sure else '?'}" for pin in reference.pinpoints]
    return " ".join([(cases or "unresolved") + "?" * reference.tentative, *pins])

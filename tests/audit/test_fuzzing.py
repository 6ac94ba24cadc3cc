"""Whatever a file holds, it is read or refused, and every span lies in its text."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factsite.checks.audit.parsing import find_assertions
from factsite.errors import InputError, Unreadable
from factsite.model.audit.quotations import Haystack
from factsite.report.site.audit_page import blocks_of
from factsite.sources.caselaw.akoma import read_judgment
from tests.audit.reading import ALDER, brief_of
from tests.audit.test_formats import BRIEFS
from tests.fakes.caselaw import judgment_xml

PIECES = (
    f"{ALDER}|[2020] EWCA 12|[1932] AC 562|[2023] EWHC 1 (Ch)|Cedar v Damson|R (|Re | v |*Alder*"
    '|ibid| at [4]|[4]-[2]| para 7|paras 0 and 9999| (n 1)| above|("A")|In |See | held that | said:'
    "|The court |rent is due|\"|“|”|'|‘|’|(|)|[|]|…|. |, |; |: | |*|\n|\n\n|\n\n> |\n\n1. |\n\n# "
    "|\f"
    "|[^1]|\n\n[^1]: |\n1 |¹|<i>|</i>|<p>|<sup>1</sup>|<a href='#fn1'>1</a>|<li id='fn1'>|\ue000|\0"
).split("|")
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
damage = st.lists(st.tuples(st.integers(0, 10**6), st.binary(max_size=3)), min_size=1, max_size=4)


def read(content, name):
    with suppress(InputError):
        brief = brief_of(content, name)
        assert len(list(blocks_of(brief, []))) == len(brief.blocks)
        for assertion in find_assertions(brief):
            assert assertion.span.of(brief.text)
            for reference in assertion.references:
                assert 0 <= reference.span.start < reference.span.end <= len(brief.text)


def damaged(data, changes):
    for place, patch in changes:
        place %= len(data)
        data = data[:place] + patch + data[place + 1 :]
    return data


@pytest.mark.parametrize("name", ["brief.md", "brief.txt", "brief.html"])
@settings(max_examples=150)
@given(text=texts)
def test_any_jumble_of_legal_writing_is_read(name, text):
    read(text, name)


@pytest.mark.parametrize("name", ["brief.docx", "brief.pdf"])
@settings(max_examples=50)
@given(changes=damage)
def test_a_damaged_file_is_read_or_refused(name, changes):
    read(damaged(BRIEFS[name], changes), name)


@settings(max_examples=50)
@given(damage)
def test_a_damaged_judgment_is_read_or_refused(changes):
    with suppress(Unreadable):
        read_judgment(damaged(judgment_xml("A v B", "[2021] UKSC 7", ["One.", "Two."]), changes))


@given(texts, texts)
def test_a_quotation_is_only_found_within_the_text(text, quotation):
    haystack = Haystack(text)
    for found in filter(None, (*haystack.find(quotation), haystack.nearest(quotation))):
        assert 0 <= found.span.start < found.span.end <= len(text)

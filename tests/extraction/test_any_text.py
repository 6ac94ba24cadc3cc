"""Whatever the text, extraction ends, and each claim quotes its paragraph exactly."""

import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factsite.documents.reading import read_documents
from factsite.documents.segments import paragraphs
from factsite.engines.local.extraction import extract_claims
from factsite.model.document import Document

SAMPLE = Path(__file__).resolve().parents[2] / "data/patterns"
PROSE = """Halden launched the Green Lanes program in 2007, and it saves the city $60 million.
The Linden Hall, built in 1990, seats 300 people; its roof cost €2 million and was rebuilt in 2004.
Ada Okoro (a writer) was born in 1898, and served as mayor from 1939 — she died in 1970.
In 1990, the mill hired Ben Lund, who founded the Tarn Trust. Okoro et al. (2017) found 9% more.
The mayors were: Ada Okoro - elected in 1939. Half of its residents live in Thick Walls (197)."""
MARKS = [
    *("*", "**", "_", "`", "[", "]", "](https://example.org/a_(b))", "[^1]", "[12]", "(", ")"),
    *("\n", "\n\n", "\r\n", "\n- ", "\n> ", "\n## ", "\n| ", " | ", "\n|---|---|\n", "\n[^1]: "),
    *("&amp;", "<b>", "<!--", "\\", '"', "“", "”", "’s", " — ", "; ", ": ", ", ", ". ", "  "),
    *("\u00a0", "\u200b", "e\u0301", "İ", "ß", "²", "🌳", "水", "\t", " and ", "It ", "The "),
]


def quoted_claims(text):
    document = Document(id="1", name="Halden", text=text)
    count = 0
    for paragraph in paragraphs(text):
        for draft in extract_claims(document, paragraph):
            assert draft.text.strip(), text
            assert draft.text in paragraph.of(text), text
            assert draft.statement.strip(" ."), text
            count += 1
    return count


def mangled(rng):
    pieces = re.findall(r"\w+|\W", " ".join(rng.choices(PROSE.splitlines(), k=3)))
    for _ in range(rng.randrange(1, 14)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.choice((0, 0, 0, 1, 4))] = [rng.choice(MARKS)]
    return "".join(pieces)


@pytest.mark.parametrize("seed", range(4))
def test_mangled_prose(seed):
    rng = random.Random(seed)
    assert sum(quoted_claims(mangled(rng)) for _ in range(150)) > 300


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*MARKS, *re.findall(r"\S+ ", PROSE)]) | st.text(max_size=3)))
def test_arbitrary_text(pieces):
    quoted_claims("".join(pieces))


@pytest.mark.parametrize("unit", ["In Halden, ", "Ada Okoro ", "a, and ", "(", "1,0", "it has 3; "])
@pytest.mark.parametrize("length", [1400, 20_000])
def test_a_sentence_that_repeats_itself(unit, length):
    quoted_claims(f"{unit * (length // len(unit))}opened in 1990.")


def test_the_sample():
    counts = [quoted_claims(document.text) for document in read_documents([SAMPLE]).documents]
    assert sum(counts) >= 30
    assert 0 in counts

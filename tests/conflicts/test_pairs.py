"""Two sentences that cannot both be right, and two that can."""

import pytest

from factsite.model.document import Document


def pairs(lines):
    return [tuple(block.strip().splitlines()) for block in lines.split("\n\n")]


DISAGREE = pairs("""
The Kestrel Building in Leeds was completed in 2004.
Completed in 2006, the Kestrel Building uses no gas.

The Tarn Gas experimental building ARC9, completed in 1993, has a concrete frame.
Halden's Arc9 building, finished in 1994, has been replanned many times.

The Tarn Valley Land Trust was founded in 1987.
Since its founding in 1992, the Tarn Valley Land Trust has bought farms.

The Linden Centre in Halden opened in 1996.
Halden's Linden Centre (1993) copies a termite mound.

The Safe Stairs Act of 2022 requires handrails.
Parliament passed the Safe Stairs Act in 2020.

Okoro's 1984 study found that patients with a view of trees recovered faster.
A 1986 study by Ada Okoro found that patients with a view of trees recovered faster.

Ada Okoro published The Rise and Fall of Small Harbour Towns in 1961.
In The Rise and Fall of Small Harbour Towns (1963), Okoro praised the quay.

Halden legalized duplexes citywide in 2019.
In 2021, Halden legalized duplexes citywide.

The allotment garden originated in Saxony in the 1860s.
The allotment garden, developed in Saxony in the 1820s, fed factory workers.

Halden passed the first tree ordinance in Norway in 1992.
In 2002 Tarnby adopted the first tree ordinance in Norway.

The Kestrel Building has 42 apartments.
With 48 flats, the Kestrel Building is the largest on its street.

Linden Commons has 18 storeys.
Linden Commons, a 16-storey residence, is built of timber.

The Orchard House is by the river. It has nine rooms.
The Orchard House has twelve rooms.

Halden Fish Market covers 9 acres.
The 12-acre Halden Fish Market draws crowds.

Halden has a population of 31,000.
The population of Halden is 45,000.

The average power drill is used for 13 minutes in its lifetime.
A typical power drill is used for 20 minutes over its lifetime.

The gate admits a standard pram (24 inches wide) with room to spare.
Test the lift with a standard pram (28 inches wide).

Okoro's pattern 53, Garden Gate, asks for a latch.
It appears in her discussion of Garden Gate (110).

Okoro's pattern 116, Roof Terrace, asks for a view.
Her pattern 116, Sloping Floors, is stranger.
""")

AGREE = pairs("""
The Kestrel Building was designed in 2001.
The Kestrel Building was completed in 2004.

The Kestrel Building opened in 2004.
The Kestrel Building was demolished in 2019.

The Central Library in Leeds opened in 1884.
The Central Library in Halden opened in 2004.

Halden legalized duplexes in 2019.
Tarnby legalized duplexes in 2022.

Halden opened a school in 1990.
Halden opened a school in 2004.

The river Tarn flooded in 2013.
The river Tarn flooded in 2019.

The 2015 National Building Code requires thicker walls.
The 2020 National Building Code requires insulated slabs.

Halden had 20,000 residents in 1950.
Halden had 31,000 residents in 2020.

The Marlow Bridge is 320 metres long.
The Marlow Bridge is 40 metres wide.

The Marlow Bridge is 320 metres long.
The Marlow Bridge is 1,050 feet long.

The Linden Library holds over 600 maps.
The Linden Library holds 619 maps.

The Kestrel Building cost $20 million.
The Kestrel Building renovation cost $4 million.

The Tarn Joiners Guild has 1,500 members.
The Tarn Joiners Guild has 200 student members.

Phase 1 of Elm Court has 40 homes.
Phase 2 of Elm Court has 65 homes.

In winter Halden gets 4 hours of daylight.
In summer Halden gets 19 hours of daylight.

The full record is filed under SURVEY-2026-004 in the Halden archive.
The full record is filed under SURVEY-2026-001 in the Halden archive.

Make the front porch at least 2 metres deep.
Make the front porch at least 3 metres deep.
""")


@pytest.mark.parametrize(("one", "other"), DISAGREE)
def test_a_disagreement_is_reported_once(conflicts, one, other):
    [conflict] = conflicts(one, other)
    first, second = conflict.claims
    assert (first.pattern_id, second.pattern_id) == ("1", "2")
    assert one.endswith(first.text) and second.text == other
    assert first.value != second.value


@pytest.mark.parametrize(("one", "other"), AGREE)
def test_different_things_do_not_conflict(conflicts, one, other):
    assert conflicts(one, other) == []


def test_table_rows_are_not_compared(conflicts):
    table = "| Site | Cover |\n|---|---|\n| Halden Green survey | {}% |"
    assert conflicts(table.format(40), table.format(60)) == []


def test_a_conflict_needs_two_documents(conflicts):
    assert conflicts("\n\n".join(DISAGREE[0]), "Plant a tree.") == []


def test_the_corpus_and_another_author_number_their_patterns_apart(conflicts):
    own = Document(id="34", name="Garden Gate", text="Hang a gate.")
    ours, theirs = "Fit a Garden Gate (34) in the wall.", "Okoro's Garden Gate (159) has a latch."
    assert conflicts(ours, theirs, own) == []
    [conflict] = conflicts(ours, theirs, "Fit a Garden Gate (261) too.", own)
    assert [quote.value for quote in conflict.claims] == ["34", "261"]

"""Damaged and oversized input ends in text or in a stated refusal, and in bounded memory."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factsite.errors import InputError, Unreadable
from factsite.services.http.pacing import Pacer, Passing
from factsite.sources.hosts import forbids_copies, publisher_of
from factsite.sources.library_reading import read_file
from factsite.sources.text import read_page
from factsite.sources.text.dates import read_date
from factsite.sources.tiers import tier_of
from tests.fakes.pdf import lines, make_pdf

MB = 2**20
SAMPLES = {
    "a.md": b"---\nurl: https://a.example\ntier: 2\ndate: 2021-03-04\n---\n# A\n\n"
    b"It has 619<sup>2</sup>.\n\n| a | b |\n|---|---|\n| c | 1 |\n\n## References\n",
    "a.html": b'<meta charset="koi8-r"><script type="application/ld+json">{"datePublished": "2020"}'
    b"</script><p>It has \xc1 619.<table><tr><th>a<th>b<tr><td colspan=2>1</table>",
    "a.mht": b'Content-Type: multipart/related; boundary="b"\r\n\r\n--b\r\nContent-Type: text/html'
    b"\r\nContent-Transfer-Encoding: base64\r\n\r\nPHA+SXQgaGFzIDYxOS4=\r\n--b--\r\n",
    "a.pdf": make_pdf(lines("It has 619 homes."), title="Homes"),
}
_EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), st.binary(max_size=4)), max_size=4)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=100)
@given(edits=_EDITS)
def test_a_damaged_library_file_is_read_or_named(name, edits):
    data = SAMPLES[name]
    for place, length, inserted in edits:
        start = int(place * len(data))
        data = data[:start] + inserted + data[start + length :]
    try:
        snapshot = read_file(Path(name), name, data, {})
    except InputError as error:
        assert edits
        assert name in str(error)
    else:
        stored = f"{snapshot.text}{snapshot.title}{snapshot.url}" if snapshot else ""
        assert b"\0" not in stored.encode()
        assert edits or "619" in stored


_OPERATORS = (
    "BT ET Tj TJ Td TD Tm Tf Ts T* ' cm q Q Do BDC EMC /F1 (619) [(a)-2000(1)] 0 11 -14 1e9"
)


@settings(max_examples=100)
@given(st.lists(st.sampled_from(_OPERATORS.split()), max_size=30))
def test_any_pdf_operators_give_text_or_are_unreadable(operators):
    with suppress(Unreadable):
        assert read_page(make_pdf(lines("It has 619.") + " ".join(operators))).text.strip()


def _written(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=8).map("".join)


@given(_written("2024", "0", "13", "31", "-", "/", " ", "feb", "²", "٣", "T"))
def test_a_date_that_was_read_reads_as_itself(written):
    assert read_date(date := read_date(written)) == date


@given(_written("https://", "doi.org", "/", "10.1", ".", "[", "]", "@", ":", "gov.uk", "%"))
def test_any_address_is_rated(url):
    assert 1 <= tier_of(url, {url: 2}) <= 5
    assert "://" not in publisher_of(url)
    assert not forbids_copies(url)


_LIMIT_HEADERS = ["retry-after", "x-ratelimit-remaining", "x-ratelimit-reset"]
_LIMIT_HEADERS += ["x-rate-limit-limit", "x-rate-limit-interval"]
_VALUES = _written("0", "1", "e999", "e-320", "-", "s", "nan", "Fri, 25 Dec 99999 05:00:00 GMT")


@given(st.dictionaries(st.sampled_from(_LIMIT_HEADERS), _VALUES))
def test_any_rate_limit_headers_leave_a_429_worth_another_try(headers):
    with pytest.raises(Passing) as raised:
        Pacer("a", connections=2, gap=0, max_wait=1).observe(429, headers)
    assert (raised.value.retry_after or 0) >= 0


_READ_UNDER_A_CAP = """
import resource, sys
from pathlib import Path
from factsite.errors import InputError
from factsite.sources.library_reading import read_file
resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2)
for path in map(Path, sys.argv[1:]):
    try:
        print(path.name, len(read_file(path, path.name, path.read_bytes(), {}).text))
    except InputError as error:
        print(path.name, "limit" if "limit" in error.cause else error.cause)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_bombs_are_refused_under_a_memory_cap(tmp_path):
    bombs = {
        "deep.html": b"<div>" * 300_000,
        "words.html": b"<p>" + b"ab " * 6 * MB,
        "span.html": b"<table><tr><th>a<tr><td>1<td colspan=199>" + b"w " * 4 * MB,
        "blank.md": b"a" + b"\n" * 19 * MB,
        "lines.mht": b"Content-Type: text/html\n\n" + b"a\n" * 9 * MB,
        "packed.pdf": make_pdf(" " * 30 * MB),
        "string.pdf": make_pdf(f"BT ({'a' * 15 * MB}) Tj ET"),
    }
    for name, data in bombs.items():
        (tmp_path / name).write_bytes(data)
    said = subprocess.check_output([sys.executable, "-c", _READ_UNDER_A_CAP, *bombs], text=True)
    assert said.splitlines() == [f"{name} limit" for name in bombs]

"""A work's record, abstract and open text as stored sources that can be quoted."""

from msgspec import Struct
from msgspec.structs import replace

from factsite.checks.run import Run
from factsite.errors import Unreadable
from factsite.model.citations.names import surname
from factsite.model.citations.reference import Form, Work
from factsite.model.citations.titles import title_key
from factsite.model.citations.words import words
from factsite.model.document import Span
from factsite.model.evidence import Passage, Snapshot, SnapshotKind
from factsite.sources.tiers import TIERS, Kind, Rating, override_for, rate

FIRST_PAGE = 3000  # characters
_KINDS = {Form.PREPRINT: Kind.PREPRINT, Form.REPORT: Kind.WORKING_PAPER, Form.BOOK: Kind.OTHER}


class StoredRecord(Struct, frozen=True):
    entry: Passage  # authors, year, venue, DOI and title
    summary: Passage  # title and abstract


def work_rating(run: Run, work: Work) -> Rating:
    """By its address, mended by what the index says it is: a book's DOI looks like a paper's."""
    overrides = run.settings.tiers
    rating = rate(work.url, overrides, work.title)
    kind = rating.kind
    if kind is Kind.JOURNAL:
        kind = _KINDS.get(work.form, kind)
    elif not work.doi:
        reviewed = work.form in (Form.ARTICLE, Form.PROCEEDINGS) and work.venue
        kind = Kind.JOURNAL if reviewed else _KINDS.get(work.form, Kind.OTHER)
    return Rating(override_for(work.url, overrides) or TIERS[kind], kind, rating.lean)


def keep_record(run: Run, work: Work) -> StoredRecord:
    fields = {
        "Authors": ", ".join(work.authors),
        "Year": " or ".join(map(str, work.years)),
        "Published in": work.venue,
        "DOI": work.doi,
        "Status": "retracted" if work.retracted else "",
    }
    details = "".join(f"{name}: {value}.\n" for name, value in fields.items() if value)
    entry = f"{details}\n{work.title}".strip()
    text = f"{entry}\n\n{work.abstract}".strip()
    snapshot = run.sources.keep(
        text,
        kind=SnapshotKind.RECORD,
        source=work.index,
        url=work.url,
        title=work.title,
        publisher=work.venue or work.publisher,
        published=str(work.year or ""),
        tier=work_rating(run, work).tier,
    )
    return StoredRecord(
        Passage(snapshot, Span(0, len(entry))),
        Passage(snapshot, Span(len(entry) - len(work.title), len(text))),
    )


def open_text(run: Run, work: Work, record: Snapshot) -> list[Passage]:
    """The work's full text. Raises Outage or Unreadable."""
    page = run.sources.fetch(work.open_url, source=work.index)
    opening = page.title + "\n" + page.text[:FIRST_PAGE]
    # An index's link can lead to another paper, or to a list that only mentions this one.
    titled = bool(work.title) and title_key(work.title) in "".join(words(opening))
    signed = any(set(words(surname(name))) <= set(words(opening)) for name in work.authors)
    if not titled or not (signed or title_key(page.title) == title_key(work.title)):
        raise Unreadable(f"{work.open_url} does not open with the work's title and author")
    same_work = replace(page, tier=record.tier, publisher=record.publisher, title=work.title)
    return [Passage(same_work, Span(0, len(page.text)))]

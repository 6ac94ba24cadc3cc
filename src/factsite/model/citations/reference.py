"""A work as a text cites it, and as an index records it."""

from enum import StrEnum

from msgspec import Struct


class Reference(Struct, frozen=True, kw_only=True, omit_defaults=True):
    authors: tuple[str, ...] = ()  # given names first, where the text has them
    et_al: bool = False
    year: int | None = None
    title: str = ""
    venue: str = ""
    doi: str = ""
    book: bool = False  # or a report or standard: the indexes hold few of these

    def __str__(self) -> str:
        names = ", ".join(self.authors) + (" et al." if self.et_al else "")
        parts = (names, self.year, self.title and f"“{self.title}”", self.venue, self.doi)
        return ", ".join(str(part) for part in parts if part)


class Form(StrEnum):
    ARTICLE = "article"  # in a journal
    PROCEEDINGS = "proceedings"
    PREPRINT = "preprint"
    BOOK = "book"  # or a chapter
    REPORT = "report"
    OPINION = "opinion"  # an editorial, letter or news item
    NOTICE = "notice"  # about another work: a correction, book review or referee's report
    OTHER = "other"


class Work(Struct, frozen=True, kw_only=True, omit_defaults=True):
    index: str
    url: str
    title: str = ""
    authors: tuple[str, ...] = ()  # given names first
    years: tuple[int, ...] = ()  # in print and online can differ; the usual one is first
    venues: tuple[str, ...] = ()  # every name that the index has for it
    issn: str = ""
    publisher: str = ""
    doi: str = ""
    form: Form = Form.OTHER
    abstract: str = ""
    open_url: str = ""
    retracted: bool = False
    cited_by: int | None = None
    funders: tuple[str, ...] = ()
    affiliations: dict[str, str] = {}  # by author

    @property
    def year(self) -> int | None:
        return self.years[0] if self.years else None

    @property
    def venue(self) -> str:
        return self.venues[0] if self.venues else ""

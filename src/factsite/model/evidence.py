"""Stored sources, the passages taken from them, and the log of searches."""

from enum import StrEnum

from msgspec import Struct

from factsite.model.document import Span

CONTEXT_CHARS = 240


class SnapshotKind(StrEnum):
    LIBRARY = "library"  # one of the user's own files
    PAGE = "page"  # fetched by factsite
    EXTRACT = "extract"  # a search service's own extract of a page that could not be fetched
    RECORD = "record"  # an entry in an index or register


class SourceInfo(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a reader needs to know about a stored copy of a source."""

    sha256: str  # of the stored text
    kind: SnapshotKind
    retrieved_at: str
    source: str  # what led to it: a name for --sources, or "link"
    url: str = ""  # empty for a library file that declares none
    path: str = ""  # a library file's path within the library
    title: str = ""
    publisher: str = ""
    published: str = ""  # as declared: YYYY, YYYY-MM or YYYY-MM-DD; empty when unknown
    tier: int = 4  # 1 (systematic reviews) to 5 (not evidence of research)

    @property
    def address(self) -> str:
        return self.url or f"library:{self.path}"


class Snapshot(SourceInfo, frozen=True, kw_only=True, omit_defaults=True):
    text: str


class Passage(Struct, frozen=True):
    """A stretch of a snapshot, offered to a judge."""

    snapshot: Snapshot
    span: Span

    @property
    def text(self) -> str:
        return self.span.of(self.snapshot.text)


class Stance(StrEnum):
    SUPPORTS = "supports"
    PARTIAL = "partial"
    CONTRADICTS = "contradicts"


class Difference(Struct, frozen=True):
    """The words that differ, as the claim has them and as the source has them."""

    claimed: str
    found: str


class Evidence(SourceInfo, frozen=True, kw_only=True, omit_defaults=True):
    quote: str  # word for word in the snapshot
    stance: Stance
    score: float = 1.0  # how sure the judge is of the stance
    note: str = ""  # for a partial or contradicting passage: what differs
    differences: tuple[Difference, ...] = ()
    denies_existence: bool = False  # the passage says that the thing claimed does not exist
    before: str = ""
    after: str = ""


def quote_from(
    snapshot: Snapshot,
    span: Span,
    stance: Stance,
    *,
    score: float = 1.0,
    note: str = "",
    differences: tuple[Difference, ...] = (),
    denies_existence: bool = False,
) -> Evidence:
    """Evidence cut from a snapshot, with the text around it."""
    return Evidence(
        **{name: getattr(snapshot, name) for name in SourceInfo.__struct_fields__},
        quote=span.of(snapshot.text),
        stance=stance,
        score=score,
        note=note,
        differences=differences,
        denies_existence=denies_existence,
        before=snapshot.text[max(0, span.start - CONTEXT_CHARS) : span.start],
        after=snapshot.text[span.end : span.end + CONTEXT_CHARS],
    )


class Outcome(StrEnum):
    OK = "ok"
    BLOCKED = "blocked"  # it answered, but none of the pages found could be read
    FAILED = "failed"


class Search(Struct, frozen=True, kw_only=True, omit_defaults=True):
    source: str
    query: str
    outcome: Outcome
    hits: int = 0
    note: str = ""  # why it failed, or which pages could not be read


class RecordKind(StrEnum):
    MALFORMED = "malformed"  # a citation breaks a format rule
    ABSENT = "absent"  # missing from a complete text or register
    INVENTED = "invented"  # absent in a way that shows the work or quotation does not exist


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A citation's receipt when there is no passage to quote."""

    kind: RecordKind
    statement: str  # the rule that failed, or what was sought and where
    checked_at: str
    url: str = ""  # the register's address that answered
    sha256: str = ""  # the stored complete text that lacks it

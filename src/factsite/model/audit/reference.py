"""What a brief says about a judgment each time that it cites one."""

from msgspec import Struct

from factsite.model.audit.citations import Citation
from factsite.model.document import Span


class Authority(Struct, frozen=True):
    """A case as the brief identifies it."""

    citations: tuple[Citation, ...]  # parallel ones; a neutral citation comes first
    name: str = ""
    name_is_sure: bool = True  # else the words before the citation may not be its name

    @property
    def citation(self) -> Citation:
        return self.citations[0]


class Pinpoint(Struct, frozen=True):
    first: int
    last: int
    sure: bool = True  # else it may be a page, or point into another document

    def covers(self, paragraph: int) -> bool:
        return self.first <= paragraph <= self.last

    def __str__(self) -> str:
        return f"[{self.first}]" if self.first == self.last else f"[{self.first}]–[{self.last}]"


class Quotation(Struct, frozen=True, kw_only=True):
    text: str
    attributed: bool  # the brief gives these as the court's words, not a party's or a statute's
    unclear: bool = False  # it does not say whose they are
    before: str = ""  # the rest of its clause
    after: str = ""
    pinned: bool = True  # the pinpoint is meant to cover it
    rivals: tuple[Authority, ...] = ()  # cited with it, so it may be theirs


class Proposition(Struct, frozen=True, kw_only=True):
    text: str  # without the citation, or "the court held that"
    frame: str = ""  # such words, which say whose view it is
    attributed: bool = False  # the brief says that the court decided or said it
    asserted: bool = True  # else the citation is only offered beside it, so it cannot be an error


class Reference(Struct, frozen=True, kw_only=True):
    text: str
    span: Span
    authorities: tuple[Authority, ...]  # what it may mean: for a full citation, exactly one
    short: bool = False
    tentative: bool = False  # only probable, or within a quotation: it can only be confirmed
    pinpoints: tuple[Pinpoint, ...] = ()
    quotations: tuple[Quotation, ...] = ()
    proposition: Proposition | None = None


class Assertion(Struct, frozen=True):
    """A sentence, with its block quotation if it has one, and the references that support it."""

    span: Span
    references: tuple[Reference, ...]

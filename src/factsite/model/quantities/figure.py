"""An amount or a date as a text gives it."""

from enum import Enum, auto

from msgspec import Struct

from factsite.model.document import Span


class Bound(Enum):
    EXACT = auto()
    ABOUT = auto()
    NEARLY = auto()
    OVER = auto()  # for a date: after
    AT_LEAST = auto()
    UNDER = auto()  # for a date: before
    AT_MOST = auto()  # for a date: by


FLOORS = Bound.OVER, Bound.AT_LEAST
CEILINGS = Bound.UNDER, Bound.AT_MOST


class Relation(Enum):
    """How a source's figure stands to the one claimed."""

    AGREES = auto()
    VAGUER = auto()  # it could be the same, but the source is less precise
    NEAR = auto()
    FAR = auto()
    UNLIKE = auto()  # it is for another measure
    ABSENT = auto()


class Figure(Struct, frozen=True, kw_only=True):
    span: Span
    text: str  # with its bound and unit: "over 600 km"
    bound: Bound = Bound.EXACT


class Amount(Figure, frozen=True, kw_only=True):
    value: float
    high: float | None = None  # the upper end of a range
    step: float = 1  # the value of its last written place
    unit: str = ""  # empty for a count
    per: str = ""
    noun: str = ""  # what is counted: the next word, if it carries meaning
    numerator: float | None = None  # "7 out of 10" is 70%, and also 7
    in_name: bool = False  # "Apollo 11", "COVID-19"
    is_change: bool | None = None  # true of "fell by 40%", false of "fell to 40%", else unknown
    phrase: str = ""  # its text, with the words that show which

    def crosses(self, other: "Amount") -> bool:
        """Whether one is the size of a change, and the other a level."""
        return {self.is_change, other.is_change} == {True, False}


class Date(Figure, frozen=True, kw_only=True):
    year: int | None = None
    month: int | None = None
    day: int | None = None
    years: int = 1  # 10 for a decade, 100 for a century

"""A passage as a reader understands it: in plain words, with what its source has said by then."""

import re
from collections.abc import Sequence

from msgspec import Struct

from factsite.documents.inline import plain, table_cells
from factsite.model.coverage import Wording
from factsite.model.document import Span
from factsite.model.evidence import Snapshot

LOOK_BACK = 1200  # characters before a passage that may say what it is about
OPENING = 400  # and from the top of the source
TABLE_REACH = 20_000
_HEADING = re.compile(r"^#{1,6}[ \t]+(.{1,160})$", re.MULTILINE)
_RULE = re.compile(r"[\s|:-]+")


class Excerpt(Struct, frozen=True):
    text: str
    frame: str  # the source's title, and the heading over the passage
    setting: str  # the frame, the source's date and opening, and the text just before

    def framed_for(self, wording: Wording) -> str:
        """With the frame in front, if that has words of the claim that the text lacks."""
        helps = wording.shared(self.frame) - wording.shared(self.text)
        return f"{self.frame}. {self.text}" if helps else self.text


def excerpt_of(snapshot: Snapshot, span: Span) -> Excerpt:
    source = snapshot.text
    earlier = source[max(0, span.start - TABLE_REACH) : span.start]
    labels = dict.fromkeys([snapshot.title, *_HEADING.findall(earlier)[-1:]])
    frame = ". ".join(plain(label).strip(" .") for label in labels if label.strip())
    text = " ".join(plain(_with_column_labels(span.of(source), earlier)).split())
    opening = source[: min(OPENING, span.start)]
    setting = "\n".join(
        [frame, snapshot.published[:4], snapshot.publisher, opening, earlier[-LOOK_BACK:]]
    )
    return Excerpt(text, frame, setting)


def joined(excerpts: Sequence[Excerpt]) -> Excerpt:
    """Several passages, to be read as one."""
    return Excerpt(
        " ".join(excerpt.text for excerpt in excerpts),
        ". ".join(dict.fromkeys(excerpt.frame for excerpt in excerpts if excerpt.frame)),
        "\n".join(excerpt.setting for excerpt in excerpts),
    )


def _with_column_labels(text: str, earlier: str) -> str:
    """A row of a Markdown table says nothing without its header: "City: Oslo; Deaths: 12"."""
    if not text.lstrip().startswith("|"):
        return text
    rows = text.splitlines()
    for line in reversed(earlier.rstrip(" ").splitlines()):
        if not line.lstrip().startswith("|"):
            break
        rows.insert(0, line)
    header = table_cells(rows[0])
    own = [row for row in text.splitlines() if row != rows[0] and not _RULE.fullmatch(row)]
    labelled = (
        "; ".join(
            f"{label}: {cell}".strip(": ")
            for label, cell in zip(header, table_cells(row), strict=False)
            if cell
        )
        for row in own
    )
    return ". ".join(labelled) + "." if own else text

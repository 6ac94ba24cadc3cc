"""What a pattern's page says about other patterns. A change in it rebuilds the page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape

from msgspec import Struct

from factsite.documents.segments import plain
from factsite.model.results import Conflict, ConflictingText
from factsite.report.site.addresses import Folders
from factsite.store.published import Outline

SIDES_SHOWN = 6


class Link(Struct, frozen=True, gc=False):
    name: str
    url: str  # from the top of the site


class Side(Struct, frozen=True, gc=False):
    pattern: Link
    claim_id: str | None
    text: str
    value: str


class ConflictLinks(Struct, frozen=True):
    subject: str
    sides: list[Side]
    more: int  # sides left out


class Surroundings(Struct, frozen=True, kw_only=True):
    folder: str
    url: str
    previous: Link | None
    next: Link | None
    connected: dict[str, Link]  # by id; those that are not published are missing
    conflicts: list[ConflictLinks]

    def links_to(self, ids: Sequence[str], root: str) -> str:
        """As HTML. A corpus has so many connections that a template loop would slow the build."""
        return ", ".join(
            f'<a href="{root}{link.url}">{escape(link.name)}</a>'
            if (link := self.connected.get(id_))
            else escape(id_)
            for id_ in ids
        )


class Corpus:
    """The published patterns, in order, and the links between them."""

    def __init__(
        self, ids: Sequence[str], outlines: Mapping[str, Outline], conflicts: Sequence[Conflict]
    ) -> None:
        self.folders = Folders("patterns", ids)
        self.links = {id_: Link(outlines[id_].name, self.folders.url(id_)) for id_ in ids}
        self.current = [id_ for id_ in ids if not outlines[id_].retired]
        self._outlines = outlines
        self._previous = dict(zip(self.current[1:], self.current, strict=False))
        self._next = dict(zip(self.current, self.current[1:], strict=False))
        self.conflicts: list[ConflictLinks] = []
        self._conflicts_of: defaultdict[str, list[ConflictLinks]] = defaultdict(list)
        for conflict in conflicts:
            self._add(conflict)

    def around(self, id_: str) -> Surroundings:
        links = self.links
        return Surroundings(
            folder=self.folders.path(id_),
            url=links[id_].url,
            previous=links[self._previous[id_]] if id_ in self._previous else None,
            next=links[self._next[id_]] if id_ in self._next else None,
            connected={to: links[to] for to in self._outlines[id_].connections if to in links},
            conflicts=self._conflicts_of[id_],
        )

    def _add(self, conflict: Conflict) -> None:
        texts = [text for text in conflict.claims if text.pattern_id in self.links]
        one_of_each = {text.value: text for text in reversed(texts)}
        shown = list(dict.fromkeys([*reversed(one_of_each.values()), *texts]))[:SIDES_SHOWN]
        own: defaultdict[str, list[ConflictingText]] = defaultdict(list)
        for text in texts:
            own[text.pattern_id].append(text)
        sides = {
            text: Side(self.links[text.pattern_id], text.claim_id, plain(text.text), text.value)
            for text in texts
        }

        def showing(first: list[ConflictingText]) -> ConflictLinks:
            chosen = [sides[text] for text in dict.fromkeys([*first, *shown])]
            return ConflictLinks(conflict.subject, chosen, len(sides) - len(chosen))

        self.conflicts.append(showing([]))
        for id_, first in own.items():
            self._conflicts_of[id_].append(showing(first))

"""What the library says of a claim, and whether that has changed since it was checked."""

from factsite.checks.own_text import OwnText
from factsite.checks.passages import select_passages
from factsite.checks.run import Run
from factsite.checks.verification.gathering import CHUNKS_PER_QUERY, LIBRARY, Gatherer
from factsite.engines.queries import queries
from factsite.files import relative
from factsite.model.check import Check
from factsite.model.claim import Claim
from factsite.model.evidence import Evidence, Passage, SnapshotKind
from factsite.model.hashing import digest
from factsite.model.standing import grounds, passage_mark

QUERIES = 2


def library_chunks(gatherer: Gatherer, claim: Claim) -> list[Passage]:
    chunks = (c for query in queries(claim)[:QUERIES] for c in gatherer.search(LIBRARY, query))
    return list({(chunk.snapshot.path, chunk.span): chunk for chunk in chunks}.values())


def known_chunks(run: Run, claim: Claim) -> tuple[str, ...]:
    """Marks of more chunks than are read, since any new file nudges the ranks of the others."""
    search = run.sources.library.search
    chunks = (c for query in queries(claim)[:QUERIES] for c in search(query, 2 * CHUNKS_PER_QUERY))
    return tuple(sorted({_mark(chunk) for chunk in chunks}))


def has_news(run: Run, claim: Claim, check: Check, own_text: OwnText) -> bool:
    """Whether the library has lost this check's evidence, or gained a passage worth reading."""
    fingerprint = run.sources.library.fingerprint
    if check.basis.library == fingerprint:
        return False

    def compare() -> bool:
        if any(_has_changed(run, item) for item in check.evidence):
            return True
        chunks = library_chunks(Gatherer(run, own_text), claim)
        new = [chunk for chunk in chunks if _mark(chunk) not in check.basis.passages]
        return bool(new) and any(
            chunk.snapshot.path == chosen.snapshot.path and chunk.span.overlap(chosen.span)
            for chosen in select_passages(claim, chunks)
            for chunk in new
        )

    return run.runtime.once("library news", (digest(check), fingerprint), bool, compare)


def corrections(run: Run, check: Check | None) -> tuple[str, ...]:
    """The passages behind a verdict, if all were edited out of their files. Deletion is no edit."""
    if check is None or check.basis.library == run.sources.library.fingerprint:
        return ()
    passages = grounds(check)
    if not passages or not all(_was_edited_out(run, item) for item in passages):
        return ()
    return () if _used_another_library(run, check) else tuple(map(passage_mark, passages))


def _was_edited_out(run: Run, item: Evidence) -> bool:
    file = run.sources.library.get(item.path) if item.kind is SnapshotKind.LIBRARY else None
    return file is not None and not _holds(file.text, item.quote)


def library_folder(run: Run) -> str:
    return relative(str(run.settings.library), run.settings.root)


def _used_another_library(run: Run, check: Check) -> bool:
    """A file of the same name in another library corrects nothing. A library may be moved."""
    folder = check.basis.folder
    return folder not in ("", library_folder(run)) and (run.settings.root / folder).is_dir()


def _has_changed(run: Run, item: Evidence) -> bool:
    # A file that cannot be read for now has not been shown to say anything else.
    if item.kind is not SnapshotKind.LIBRARY or item.path in run.sources.library.unreadable:
        return False
    file = run.sources.library.get(item.path)
    return (
        file is None
        or not _holds(file.text, item.quote)
        or (file.url, file.tier, file.published) != (item.url, item.tier, item.published)
    )


def _holds(text: str, quote: str) -> bool:
    return quote in text or " ".join(quote.split()) in " ".join(text.split())


def _mark(chunk: Passage) -> str:
    source = chunk.snapshot
    return digest(chunk.text, source.url, source.tier, source.published, length=6)

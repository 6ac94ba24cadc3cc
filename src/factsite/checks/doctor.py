"""One small call to the engine and to each source, to learn what works before paying for a run."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from factsite import clock
from factsite.checks.run import Progress, Run, start_run
from factsite.errors import FactsiteError, Outage, Unreadable
from factsite.model.check import EngineName
from factsite.model.claim import Claim, ClaimType, Importance
from factsite.model.document import Document, Span
from factsite.model.evidence import Passage, Snapshot, SnapshotKind
from factsite.model.hashing import sha256
from factsite.settings import Settings
from factsite.sources.caselaw import CaseLaw
from factsite.sources.scholarly import indexes

_CLAIM = "Water boils at 100 °C at sea level."
_SOURCE = "At sea level, the boiling point of water is 100 °C."
_REMEDIES = {
    "library": "put Markdown, text, HTML or PDF files there, or name a folder with --library",
    "web": "check the connection, and that web search is enabled in the Claude Console",
    "searxng": "check services.searxng.base_url, and that `json` is in its search.formats",
    "exa": "check EXA_API_KEY and the account's credit",
    "openalex": "check the connection; OPENALEX_API_KEY raises the daily allowance",
    "semanticscholar": "check the connection; SEMANTIC_SCHOLAR_API_KEY avoids the shared limit",
}


class Diagnosis(Struct, frozen=True):
    name: str
    ok: bool
    detail: str
    remedy: str = ""


class Examination(Struct, frozen=True):
    checks: tuple[Diagnosis, ...]
    dollars: float


def examine(settings: Settings, progress: Progress) -> Examination:
    settings = replace(
        settings,
        batch_api=False,
        claude=replace(settings.claude, retries=0),
        fetch=replace(settings.fetch, retries=0),
    )
    with start_run(settings, "doctor", progress, not_before=clock.now()) as run:
        # Claude goes last, because a refused key stops every paid call after it.
        others = [name for name in settings.active_sources if name != "web"]
        sources = run.each("Asking sources", others, partial(_source, run))
        engine = _engine(run)
        web = [_source(run, "web")] if "web" in settings.active_sources else []
        return Examination((engine, *web, *sources), run.runtime.meter.usage.dollars)


def _engine(run: Run) -> Diagnosis:
    settings = run.settings
    claude = settings.engine_name is EngineName.CLAUDE

    def probe() -> str:
        run.engine.judge(*_judging_task())
        if not claude or settings.claude.extract_model == run.engine.model:
            return f"{run.engine.model} answered"
        document = Document(id="doctor", name="Water", text=_CLAIM)
        (claims,) = run.engine.extract(document, [Span(0, len(_CLAIM))])
        if isinstance(claims, Outage):
            raise claims
        return f"{run.engine.model} and {settings.claude.extract_model} answered"

    remedy = "check the key, the connection and [claude] in settings, or use --engine local"
    remedy = remedy if claude else "mend the local engine, or set ANTHROPIC_API_KEY to use Claude"
    return _diagnose(f"{settings.engine_name} engine", probe, remedy)


def _judging_task() -> tuple[Claim, list[Passage]]:
    claim = Claim(
        id="", text=_CLAIM, statement=_CLAIM, type=ClaimType.TECHNICAL, importance=Importance.LOW
    )
    source = Snapshot(
        text=_SOURCE, sha256=sha256(_SOURCE), kind=SnapshotKind.LIBRARY, retrieved_at="", source=""
    )
    return claim, [Passage(source, Span(0, len(_SOURCE)))]


def _source(run: Run, name: str) -> Diagnosis:
    def probe() -> str:
        if name == "library":
            return _library(run)
        if name == CaseLaw.name:
            CaseLaw(run.runtime).probe()
        else:
            (run.sources.searches.get(name) or indexes(run.runtime)[name]).probe()
        return "answered"

    remedy = _REMEDIES.get(name, f"check the connection and services.{name}.base_url")
    return _diagnose(name, probe, f"{remedy}; or leave `{name}` out of --sources")


def _library(run: Run) -> str:
    library, folder = run.sources.library, run.settings.library
    for problem in library.problems:
        run.progress.say(f"Warning: left out of the library: {problem}")
    if len(library):
        return f"sources in {folder}: {len(library):,}"
    if not run.sources.searches:
        raise Unreadable(f"{folder} holds no readable source, and no search is on")
    return f"{folder} holds no source, so only the searches are used"


def _diagnose(name: str, probe: Callable[[], str], remedy: str) -> Diagnosis:
    try:
        return Diagnosis(name, True, probe())
    except (Outage, Unreadable, FactsiteError) as failure:
        return Diagnosis(name, False, str(failure), remedy)

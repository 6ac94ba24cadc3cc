"""Checks the claims that are due, and stores each result as it comes."""

from collections.abc import Sequence

from msgspec.structs import asdict

from factsite import clock
from factsite.checks.own_text import OwnText
from factsite.checks.run import Run
from factsite.checks.verification.due import Task
from factsite.checks.verification.gathering import LIBRARY, usable_sources
from factsite.checks.verification.inquiry import investigate
from factsite.checks.verification.library import corrections, known_chunks, library_folder
from factsite.errors import Deferred
from factsite.model.check import Basis, Check, Finding


def check_claims(run: Run, tasks: Sequence[Task], own_text: OwnText) -> None:
    waiting = [(task, "") for task in tasks]

    def one_pass() -> None:
        pending = [task for task, _ in waiting]
        waiting.clear()
        # In two turns, so that a small budget is never spent on the lesser claims.
        for high, label in ((True, "Checking key claims"), (False, "Checking other claims")):
            turn = [task for task in pending if task.result.high is high]
            reasons = run.each(label, turn, lambda task: _check(run, task, own_text))
            waiting.extend(pair for pair in zip(turn, reasons, strict=True) if pair[1])

    run.until_settled(one_pass)
    for task, reason in waiting:
        _store(run, task, Finding(verdict=None, unchecked=run.stopped or reason))


def _check(run: Run, task: Task, own_text: OwnText) -> str:
    """Returns what the claim is waiting for, if it is in a message batch."""
    if run.stopped and not run.settings.batch_api:
        finding = Finding(verdict=None, unchecked=run.stopped)
    else:
        try:
            finding = investigate(run, task.result.claim, task.document, own_text)
        except Deferred as deferred:
            return str(deferred) or "it is waiting in a message batch"
    _store(run, task, finding)
    _stop_if_no_search_works(run)
    return ""


def _stop_if_no_search_works(run: Run) -> None:
    down = run.runtime.health.down
    if down and (sources := usable_sources(run)) and all(name in down for name in sources):
        run.runtime.meter.stop(f"no search works: {down[sources[0]]}")


def _store(run: Run, task: Task, finding: Finding) -> None:
    result, claim = task.result, task.result.claim
    with_library = finding.verdict is not None and LIBRARY in run.settings.active_sources
    check = Check(
        **asdict(finding),
        key=claim.key,
        run=run.record.id,
        checked_at=clock.now(),
        strength=run.settings.strength,
        model=run.engine.model,
        basis=Basis(
            library=run.sources.library.fingerprint if with_library else "",
            folder=library_folder(run) if with_library else "",
            passages=known_chunks(run, claim) if with_library else (),
            links=claim.links if finding.verdict and run.settings.online else (),
        ),
        corrected=corrections(run, result.check) if with_library else (),
    )
    last = result.history[-1] if result.history else None
    # An outage that goes on is tried in each run, and would otherwise fill the history.
    if not last or last.checked_at < run.runtime.not_before or _gist(last) != _gist(check):
        run.did_work()
        run.store.checks.add(check)


def _gist(check: Check) -> object:
    return (
        check.key,
        check.verdict,
        check.unchecked,
        check.strength,
        check.basis,
        check.corrected,
        [(item.sha256, item.quote) for item in check.evidence],
        [(search.source, search.query, search.outcome) for search in check.searches],
    )

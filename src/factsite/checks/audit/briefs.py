"""Auditing files. A brief whose inputs have not changed is not read again."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from factsite import clock
from factsite.checks.run import Run
from factsite.documents.fields import slug
from factsite.documents.finding import TEXT_SUFFIXES, walk
from factsite.errors import InputError
from factsite.files import read_bytes
from factsite.model.audit.report import Audit
from factsite.model.check import Depth, EngineName, Strength
from factsite.model.hashing import digest
from factsite.store.notes import NoteKind

MAX_BRIEF_BYTES = 50 * 2**20
RULES_VERSION = 2
_SOURCES = ("library", "caselaw")
_SUFFIXES = (*TEXT_SUFFIXES, ".html", ".htm", ".xhtml", ".pdf", ".docx", ".docm", ".doc", ".rtf")


def audit_files(
    run: Run, paths: Sequence[Path], *, publish: bool = True
) -> tuple[list[Audit], list[InputError]]:
    """Audit each file, and each brief in each folder. With `publish`, keep it for the site."""
    audits: list[Audit] = []
    problems = []
    for path in dict.fromkeys(_briefs(paths)):
        if isinstance(path, InputError):
            problems.append(path)
            continue
        try:
            audits.append(_audit(run, path, _id(path, {audit.id for audit in audits}), publish))
        except InputError as problem:
            problems.append(problem)
    return audits, problems


def _briefs(paths: Sequence[Path]) -> Iterator[Path | InputError]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for found in walk(path):
            if isinstance(found, InputError) or (
                found.suffix.lower() in _SUFFIXES
                and found.stem.lower() != "readme"
                and not found.parent.name.endswith("_files")  # saved beside a web page
            ):
                yield found


def _id(path: Path, taken: set[str]) -> str:
    names = slug(path.stem), slug(path.name), slug(f"{path.parent.name} {path.name}")
    return next((name for name in names if name and name not in taken), f"brief-{len(taken)}")


def _audit(run: Run, path: Path, id_: str, publish: bool) -> Audit:
    data = read_bytes(path, MAX_BRIEF_BYTES)
    sha256, basis = hashlib.sha256(data).hexdigest(), _basis(run, path)
    sources = tuple(name for name in run.settings.active_sources if name in _SOURCES)
    strength = Strength(run.settings.engine_name, Depth.QUICK, sources)
    stored = run.store.notes.get(NoteKind.AUDIT, id_, Audit)
    finished = stored if stored and stored.sha256 == sha256 and not stored.incomplete else None
    stronger = finished and finished.strength != strength and finished.strength.covers(strength)
    if finished and (finished.basis == basis or stronger) and not run.runtime.not_before:
        return finished

    from factsite.checks.audit.auditing import audit_brief
    from factsite.checks.audit.reading import read_brief

    title, brief = read_brief(path, data)
    claims = audit_brief(run, id_, brief)
    earlier = stored.retired | {claim.id: claim.text for claim in stored.claims} if stored else {}
    current = {claim.id for claim in claims}
    audit = Audit(
        id=id_,
        title=title,
        file=path.name,
        sha256=sha256,
        basis=basis,
        audited_at=clock.now(),
        strength=strength,
        model=run.engine.model,
        brief=brief,
        claims=claims,
        retired={address: text for address, text in earlier.items() if address not in current},
    )
    unchanged = stored and _outcomes(audit) == _outcomes(stored)
    if publish and not (unchanged or stronger or (finished and audit.incomplete)):
        run.did_work()
        run.store.notes.put(NoteKind.AUDIT, id_, audit)
    return audit


def _basis(run: Run, path: Path) -> str:
    settings = run.settings
    sources = settings.active_sources
    return digest(
        RULES_VERSION,
        path.name,
        settings.claude.judge_model
        if settings.engine_name is EngineName.CLAUDE
        else settings.local.model,
        run.sources.library.fingerprint if "library" in sources else None,
        settings.base_url("caselaw") if "caselaw" in sources else None,
    )


def _outcomes(audit: Audit) -> object:
    """An audit less its times: meeting the same outage again changes nothing on the site."""
    return audit.sha256, audit.basis, [(c.gate, c.notes, c.source) for c in audit.citations]

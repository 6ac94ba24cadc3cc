"""The steps of a build, up to the point where the site can be written."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from factsite.checks.publishing import Publication
from factsite.checks.publishing.standings import update_standings
from factsite.checks.run import Run
from factsite.checks.team import shared_results
from factsite.documents.reading import Corpus
from factsite.errors import InputError
from factsite.model.document import Document
from factsite.store.published import Edition


class Built(NamedTuple):
    problems: list[InputError]  # with files other than the corpus's own
    unfinished_audits: int


def build(run: Run, corpus: Corpus, briefs: Sequence[Path], *, verify: bool) -> Built:
    unfinished_audits = 0
    with shared_results(run) as problems:
        publication = Publication(run, corpus)
        publication.carry_over_renamed()
        if verify:
            from factsite.checks.verification import Verification

            known = publication.settled()
            publication.publish(Verification(run, corpus.documents, known=known).verify())
        else:
            publication.publish(_stored_editions(run, publication.changed()))
        if verify and briefs:
            from factsite.checks.audit.briefs import audit_files

            audits, unreadable = audit_files(run, briefs)
            problems += unreadable
            unfinished_audits = sum(audit.incomplete for audit in audits)
        with run.store.db.transaction():
            if moved := update_standings(run.store):
                run.note_publication(*moved)
    run.finish()
    return Built(problems, unfinished_audits)


def _stored_editions(run: Run, documents: Sequence[Document]) -> list[Edition]:
    if not documents:
        return []
    # Importing this compiles many patterns, which a build with nothing to do can spare.
    from factsite.checks.extraction import stored_edition

    return [stored_edition(run.store, document) for document in documents]

"""The steps of a build, up to the point where the site can be written."""

from collections.abc import Sequence
from pathlib import Path

from factsite.checks.extraction import stored_edition
from factsite.checks.publishing import Publication
from factsite.checks.publishing.standings import update_standings
from factsite.checks.run import Run
from factsite.checks.team import shared_results
from factsite.documents.reading import Corpus
from factsite.errors import InputError


def build(run: Run, corpus: Corpus, audits: Sequence[Path], *, verify: bool) -> list[InputError]:
    """Publish the corpus. Returns the problems with files other than its own."""
    with shared_results(run) as problems:
        publication = Publication(run, corpus)
        publication.carry_over_renamed()
        if verify:
            from factsite.checks.verification import Verification

            known = publication.settled()
            publication.publish(Verification(run, corpus.documents, known=known).verify())
        else:
            publication.publish(stored_edition(run.store, d) for d in publication.changed())
        if verify and audits:
            from factsite.checks.audit.briefs import audit_files

            problems += audit_files(run, audits)[1]
        with run.store.db.transaction():
            if moved := update_standings(run.store):
                run.note_publication(*moved)
    run.finish()
    return problems

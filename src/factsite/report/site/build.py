"""Writing the site from the database. Only what changed is made again."""

from collections.abc import Iterator
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path

import factsite
from factsite.model.hashing import digest
from factsite.report.site import material
from factsite.report.site.addresses import Folders, folder_name
from factsite.report.site.links import Corpus, Link, Surroundings
from factsite.report.site.output import Output, open_output
from factsite.report.site.overall import Overall, ReportLink
from factsite.report.site.pages import Pages, ReportPage
from factsite.report.site.parts import Parts, Write
from factsite.report.site.summary import PatternPart
from factsite.report.site.templates import fingerprint, template_folders
from factsite.settings import Settings
from factsite.store.database import Store
from factsite.store.notes import NoteKind


def build_site(settings: Settings, store: Store, shell: material.Shell | None = None) -> None:
    """`shell` is for a caller that has already run MkDocs."""
    code = fingerprint([Path(factsite.__file__).parent], ".py")
    version = digest(code, fingerprint(template_folders(settings)))
    with open_output(settings.site_dir) as output:
        parts = Parts(settings.db.with_name(f"{settings.db.name}.site"), output, version)
        site = _Site(settings, store, output, parts)
        site.add_shell(shell)
        site.add_patterns()
        site.add_reports(NoteKind.AUDIT)
        site.add_reports(NoteKind.PANEL)
        site.add_overall()
    parts.save()


class _Site:
    """Each `add_` method names its parts' inputs. Page makers are imported only when needed."""

    def __init__(self, settings: Settings, store: Store, output: Output, parts: Parts) -> None:
        self._settings = settings
        self._store = store
        self._output = output
        self._parts = parts
        self._revisions = store.results.revisions()
        self._conflicts = store.results.conflicts()
        self._corpus = Corpus(list(self._revisions), store.published.outlines(), self._conflicts)
        self._reports: list[str] = []

    @cached_property
    def _frame(self) -> str:
        return self._parts.summary("shell", str)

    @cached_property
    def _pages(self) -> Pages:
        return Pages(template_folders(self._settings), self._frame, self._parts.compiled)

    def add_shell(self, given: material.Shell | None) -> None:
        def make(write: Write) -> str:
            shell = given or material.build_shell(self._settings)
            for path, content in shell.files.items():
                write(path, content)
            return shell.frame

        self._parts.ensure("shell", given or material.shell_inputs(self._settings), make)

    def add_patterns(self) -> None:
        folders = self._corpus.folders
        common = digest(self._frame, folders.twins)
        for id_, revision in self._revisions.items():
            around = self._corpus.around(id_)
            make = partial(self._write_pattern, id_, around)
            self._parts.ensure(f"pattern {id_}", (common, revision, around), make)
        for twins in folders.twins:
            links = {folder_name(id_): self._corpus.links[id_] for id_ in twins}
            make_twins = partial(self._write_twins, links)
            self._parts.ensure(f"twins {twins[0]}", (common, links), make_twins)

    def _write_pattern(self, id_: str, around: Surroundings, write: Write) -> PatternPart:
        from factsite.report.site.pattern_page import write_pattern

        pattern = self._store.results.pattern(id_)
        moved = self._corpus.folders.url(pattern.moved_to) if pattern.moved_to else ""
        return write_pattern(write, self._pages, pattern, around, moved)

    def _write_twins(self, links: dict[str, Link], write: Write) -> None:
        """The same signpost at each twin's plain address, since those may be one folder."""
        for name in links:
            path = f"patterns/{name}/index.html"
            write(path, self._pages.page(path, "Which pattern?", "twins.html", links=links))

    def add_reports(self, kind: NoteKind) -> None:
        revisions = self._store.notes.revisions(kind)
        folders = Folders(f"{kind}s", revisions)
        for id_, revision in revisions.items():
            self._reports.append(f"{kind} {id_}")
            make = partial(self._write_report, kind, id_, folders)
            self._parts.ensure(self._reports[-1], (self._frame, revision, folders.path(id_)), make)

    def _write_report(self, kind: NoteKind, id_: str, folders: Folders, write: Write) -> ReportLink:
        page: ReportPage = import_module(f"{__package__}.{kind}_page").page(self._store, id_)
        path = f"{folders.path(id_)}/index.html"
        write(path, self._pages.page(path, page.title, page.template, **page.context))
        return ReportLink(kind.capitalize(), page.title, page.summary, folders.url(id_))

    def add_overall(self) -> None:
        runs = self._store.runs.all()

        def make(write: Write) -> None:
            summary = self._parts.summary
            patterns = [summary(f"pattern {id_}", PatternPart) for id_ in self._revisions]
            reports = [summary(name, ReportLink) for name in self._reports]
            self._write_overall(Overall(patterns, runs, reports), write)

        self._parts.ensure("overall", (self._parts.keys(), runs, self._conflicts), make)

    def _write_overall(self, overall: Overall, write: Write) -> None:
        from factsite.report.site import downloads
        from factsite.report.site.dashboard import dashboard
        from factsite.report.site.indexes import write_indexes

        write("index.html", dashboard(self._pages, overall, self._corpus.conflicts))
        write_indexes(write, self._pages, overall)
        write("data/report.json", downloads.report_json(overall, self._results(), self._conflicts))
        write("data/claims.csv", downloads.claims_csv(overall))
        write("data/patterns.csv", downloads.patterns_csv(overall))
        write("feed.xml", downloads.feed(self._pages, overall))

    def _results(self) -> Iterator[bytes]:
        for id_ in self._corpus.current:
            yield self._output.read(f"{self._corpus.folders.path(id_)}/results.json")

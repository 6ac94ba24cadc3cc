"""The sample project that `factsite init` copies."""

from pathlib import Path

from factsite.files import shipped, write_atomic

PARTS = (
    "factsite.toml",
    "mkdocs.yml",
    "templates/pages",  # its docs_dir, without which MkDocs will not start
    "data/README.md",
    "data/reviews.toml",
    "data/patterns",
    "data/library",
    "data/audits",
)
IGNORED = """\
.env
/site/
/data/factsite.db*
/data/reports/
/data/backups/
"""


def copy_sample(folder: Path) -> list[str]:
    """Returns the parts that were there already. A user's folder gets no sample files mixed in."""
    kept = []
    for part in (*PARTS, ".gitignore"):
        source, target = shipped(part), folder / part
        if target.is_file() or (target.is_dir() and any(target.iterdir())):
            kept.append(part)
        elif part == ".gitignore":
            write_atomic(target, IGNORED)
        else:
            for file in filter(Path.is_file, [source, *source.rglob("*")]):
                write_atomic(target / file.relative_to(source), file.read_bytes())
    return kept

from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factsite.checks.lint.analysis import parse_analysis
from factsite.checks.lint.fixing import fix_text
from factsite.checks.lint.rules import analysis_breaches
from factsite.model.rigor import COLUMNS
from tests.checks.analyses import HEADER, analysis, row

HEAD = (
    "| Claim ID | Claim (paraphrased) | Crux? | Source Says | Actual | External Source "
    "| Search Notes | Status |\n"
    "|----------|---------------------|-------|-------------|--------|-----------------"
    "|--------------|--------|\n"
)
OLD = analysis(
    "| Café \\| bar | [Census](https://a.example) | ok (late) | asked | **Y** |\n",
    header="| Claim | Verification Source | Status | Notes | Crux? |\n|-|-|-|-|-|\n",
)
NEW = analysis(
    "|  | Café \\| bar | **Y** |  |  | [Census](https://a.example) | asked | ok (late) |\n",
    header=HEAD,
)


def cells(text):
    tables = parse_analysis(text).tables
    return Counter(cell for table in tables for line in table.rows for cell in line.cells if cell)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_an_upgrade_keeps_every_cell_the_encoding_and_the_line_ends(factsite, encoding, line_end):
    path = Path("a.md")
    path.write_bytes(OLD.replace("\n", line_end).encode(encoding))
    assert "Fixed the table" in factsite("lint", "--fix", path).err
    assert path.read_bytes() == NEW.replace("\n", line_end).encode(encoding)
    assert "Fixed" not in factsite("lint", "--fix", path).err
    assert path.read_bytes() == NEW.replace("\n", line_end).encode(encoding)


def test_a_link_and_permissions_survive(factsite):
    Path("real.md").write_text(OLD)
    Path("real.md").chmod(0o640)
    Path("link.md").symlink_to("real.md")
    factsite("lint", "--fix", "link.md")
    assert Path("link.md").is_symlink() and Path("real.md").read_text() == NEW
    assert Path("real.md").stat().st_mode & 0o777 == 0o640


def test_an_authors_own_columns_follow_the_standard_eight():
    fixed = fix_text("> | Who | Claim | Crux? |\n> |-|-|-|\n> | Ann | It fell | N |")
    assert fixed.splitlines()[0].endswith("| Status | Who |")
    assert fixed.splitlines()[2] == "> |  | It fell | N |  |  |  |  | ? | Ann |"


SECTION = f"### Key Factual Claims Verified\n\n{HEAD}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("### Key Factual Claims Verified\nLater.\n", f"{SECTION}\nLater.\n"),
        (
            "## Stage 2: Evaluation\n\nA.\n\n---\n\n## End\n",
            f"## Stage 2: Evaluation\n\nA.\n\n{SECTION}\n---\n\n## End\n",
        ),
        ("A.\n## Stage 3\n", f"A.\n\n{SECTION}\n## Stage 3\n"),
        ("Rigor Level: DRAFT", f"Rigor Level: DRAFT\n\n{SECTION[1:]}"),
    ],
)
def test_a_missing_table_is_inserted(before, after):
    assert fix_text(before) == after


@pytest.mark.parametrize(
    "text",
    [
        analysis(row()),
        OLD.replace("\\|", "|"),
        "Rigor Level: DRAFT\n\n```\nnever closed\n",
        "# Rain\n\nAn essay, in Stage 2 of its life.\n",
        "# Rain\n\nAn essay that only mentions the [REVIEWED] tag.\n",
        "---\nconfidence: 1\n---\n\nA pattern.\n\n| Claim | Crux? |\n|-|-|\n",
        f"# 4. Rain\n\n**A problem.**\n\n{OLD}\n**Therefore: act.**\n",
    ],
    ids=["current", "ragged", "open fence", "essay", "tag", "rated pattern", "laid-out pattern"],
)
def test_what_is_left_alone(factsite, text):
    Path("a.md").write_text(text)
    assert factsite("lint", "--fix", "a.md").code == 0
    assert Path("a.md").read_text() == text


PIECES = [*"|\\`>- \n", "\n\n", "\r\n", "Claim", "Crux?", "Status", "Y", "ok", "```", "<!--", "-->"]
PIECES += ["\n|-|-|\n", "| Claim | Crux? |", "| a | b |\n", "\n## Stage 2\n", HEADER]
PIECES += ["\n### Key Factual Claims\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_is_fixed_once_and_loses_no_cell(text):
    fixed = fix_text(text)
    assert fix_text(fixed) == fixed
    assert not cells(text.replace("\r", "")) - cells(fixed.replace("\r", ""))
    assert all(line > 0 for line, _ in analysis_breaches(parse_analysis(fixed)))


def test_the_reference_analyses_keep_their_cells_and_findings(shared):
    def found(text):
        return [breach.rule for _, breach in analysis_breaches(parse_analysis(text))]

    for path in (shared / "corpus/analyses").iterdir():
        text = path.read_text(encoding="utf-8")
        fixed = fix_text(text)
        (table,) = parse_analysis(fixed).verification_tables
        assert tuple(table.header.cells) == COLUMNS
        assert (cells(fixed), Counter(found(fixed))) == (cells(text), Counter(found(text)))
        assert fix_text(fixed) == fixed

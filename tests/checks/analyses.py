"""Builds small analyses in the form that lint reads."""

HEADER = (
    "| Claim ID | Claim (paraphrased) | Crux? | Source Says | Actual | External Source "
    "| Search Notes | Status |\n|---|---|---|---|---|---|---|---|\n"
)
SETTLED_CRUX = "| GEO-9 | The port opened | Y | 1990 | 1990 | https://port.example | | ok |\n"
SIDE_CLAIM = "| GEO-8 | The port is busy | N | Busy | | | | ? |\n"


def row(id="GEO-1", crux="Y", source="https://a.example", notes="two queries", status="ok"):
    return f"| {id} | Exports fell | {crux} | Fell | Fell | {source} | {notes} | {status} |\n"


def claims(credence, kind="[F]", verified="?"):
    return (
        "| # | Claim | Claim ID | Type | Credence | Verified? |\n|---|---|---|---|--:|---|\n"
        f"| 1 | Exports fell by half | GEO-1 | {kind} | {credence} | {verified} |\n"
        "| 2 | Trade will recover | GEO-2 | [P] | 0.90 | ? |\n"
    )


def analysis(rows="", level="[REVIEWED]", key_claims="", header=HEADER):
    """Without `key_claims`, the first of `rows` is on line 15."""
    return (
        "# Source Analysis: Ports\n\n"
        f"| Field | Value |\n|---|---|\n| **Rigor Level** | {level} |\n\n{key_claims}\n"
        "## Stage 2: Evaluative Analysis\n\n### Key Factual Claims Verified\n\n"
        f"{header}{SIDE_CLAIM if header == HEADER else ''}{rows}\n"
        "## Stage 3: Dialectical Analysis\n"
    )

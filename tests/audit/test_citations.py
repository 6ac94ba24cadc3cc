import pytest

from factsite.model.audit.citations import find_citations
from factsite.model.audit.names import Likeness, compare
from tests.audit.reading import references


def only(text):
    [cited] = find_citations(text)
    return cited.citation


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ("[2023] UKSC 42", "uksc/2023/42"),
        ("[2019] UKPC 8", "ukpc/2019/8"),
        ("[2025] EWCA Civ 673", "ewca/civ/2025/673"),
        ("[2011] EWCA Crim 9", "ewca/crim/2011/9"),
        ("[2023] EWHC 257 (Ch)", "ewhc/ch/2023/257"),
        ("[2010] EWHC 467 (Admin)", "ewhc/admin/2010/467"),
        ("[2023] EWHC 1 (KB)", "ewhc/kb/2023/1"),
        ("[2020] UKUT 242 (AAC)", "ukut/aac/2020/242"),
        ("[2021] UKUT 00012 (IAC)", "ukut/iac/2021/12"),
        ("[2022] UKFTT 31 (TC)", "ukftt/tc/2022/31"),
        ("[2022] UKFTT 31 (GRC)", "ukftt/grc/2022/31"),
        ("[2018] EWCOP 3", "ewcop/2018/3"),
        ("[2016] EWFC 40", "ewfc/2016/40"),
        ("[2024] EWFC 40 (B)", "ewfc/b/2024/40"),
        ("[2023] EAT 1", "eat/2023/1"),
        ("[2023]\xa0UKSC\xa042", "uksc/2023/42"),
        ("[2023]UKSC 42", "uksc/2023/42"),
        ("[2025] EWCA Civ. 673", "ewca/civ/2025/673"),
        ("[2025] EWCA CIV 673", "ewca/civ/2025/673"),
        ("[2023] EWHC 257 (Ch.)", "ewhc/ch/2023/257"),
        ("[2023] EWHC 257 (Chancery)", "ewhc/ch/2023/257"),
        ("[2023] EWHC Ch 257", "ewhc/ch/2023/257"),
        ("[2023] U.K.S.C. 42", "uksc/2023/42"),
    ],
)
def test_a_neutral_citation_leads_to_its_address(written, path):
    citation = only(f"See {written}, which is in point.")
    assert (citation.path, citation.fault) == (path, "")


@pytest.mark.parametrize(
    "written",
    ["[2025] EWCA 673", "[2023] EWHC 257", "[2020] UKUT 242", "[2022] UKFTT 31", "[2023] UKSC"],
)
def test_a_citation_without_its_division_or_number_is_faulty(written):
    citation = only(f"See {written} at [4].")
    assert citation.fault
    assert not citation.path


@pytest.mark.parametrize(
    "written",
    [
        "[1932] AC 562",
        "[2004] 1 WLR 233",
        "[1990] 2 All ER 100",
        "[1893] 1 Q.B. 256",
        "(1989) 11 EHRR 439",
        "[2007] UKHL 27",
        "[2019] CSIH 49",
        "[2001] EWHC 12",
    ],
)
def test_reports_and_other_courts_are_recognised_but_have_no_address(written):
    citation = only(f"See {written}.")
    assert (citation.path, citation.fault) == ("", "")


@pytest.mark.parametrize(
    "text",
    [
        "Jones, 'Soil' (2019) 12 Nature 44.",
        "In [2020] eat less was the advice.",
        "The EAT 2023 guidance applies.",
        "See [12] and [13].",
    ],
)
def test_other_bracketed_numbers_are_not_citations(text):
    assert find_citations(text) == []


def test_bailii_addresses_keep_their_case():
    assert [
        only(text).bailii_url.removeprefix("https://www.bailii.org/")
        for text in ("[2021] UKSC 12", "[2006] EWCA Civ 632", "[2010] EWHC 467 (Admin)")
    ] == [
        "uk/cases/UKSC/2021/12.html",
        "ew/cases/EWCA/Civ/2006/632.html",
        "ew/cases/EWHC/Admin/2010/467.html",
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("In Alder v Birch [2021] UKSC 7 it was so.", "Alder v Birch"),
        ("See also *Alder v. Birch & Co Ltd* [2021] UKSC 7.", "Alder v. Birch & Co Ltd"),
        ("As Lord Elm said in Alder v Birch [2021] UKSC 7.", "Alder v Birch"),
        ("The Supreme Court in Alder v Birch, [2021] UKSC 7.", "Alder v Birch"),
        ("It failed in London. Alder v Birch [2021] UKSC 7 explains why.", "Alder v Birch"),
        ("**Alder v Birch (No 2)** [2021] UKSC 7", "Alder v Birch (No 2)"),
        ("So held in Re B (A Child) [2021] UKSC 7.", "Re B (A Child)"),
        ("See [2021] UKSC 7 (Alder v Birch).", "Alder v Birch"),
        ("See [2021] UKSC 7, Alder v Birch.", "Alder v Birch"),
        ("See *Alder* [2021] UKSC 7.", "Alder"),
        ("The decision in [2021] UKSC 7 binds us.", ""),
        (
            "Following R (on the application of ZZ (Peru) and others) v Minister for Roads "
            "[2021] UKSC 7, it is so.",
            "R (on the application of ZZ (Peru) and others) v Minister for Roads",
        ),
    ],
)
def test_the_case_name_is_found(text, name):
    [reference] = references(text)
    assert reference.authorities[0].name == name


JOINED = (
    "R (on the application of QRS (Chad)) v Secretary of State for the Home Department\n"
    "R (on the application of ZZ (Peru) and others) v Secretary of State for the Home Department"
)
TRUST = "Northmere College Healthcare NHS Trust & Anor v Mr A Okafor"


@pytest.mark.parametrize(
    ("name", "parties", "likeness"),
    [
        ("R (ZZ) v SSHD", JOINED, Likeness.SAME),
        ("ZZ (Peru)", JOINED, Likeness.SAME),
        ("R (QRS) v Home Secretary", JOINED, Likeness.SAME),
        ("R (Brown) v Secretary of State for the Home Department", JOINED, Likeness.DIFFERENT),
        ("R (ZZ) v Secretary of State for the Home Department (Rev1)", JOINED, Likeness.SAME),
        ("R (ZZ) v SSHD (Liberty intervening)", JOINED, Likeness.SAME),
        ("R (ZZ) v Sec of State for the Home Dept", JOINED, Likeness.SAME),
        ("Okafor v DoH", TRUST, Likeness.DOUBTFUL),
        ("Price v DoH", TRUST, Likeness.DIFFERENT),
        ("R (MM (Chad)) v SSHD", JOINED, Likeness.DIFFERENT),
        ("Price (t/a Northmere College) v Okafor", TRUST, Likeness.SAME),
        ("Okafor v Northmere College", TRUST, Likeness.SAME),
        ("Northmere v Okaffor", TRUST, Likeness.SAME),
        ("Okafor", TRUST, Likeness.SAME),
        ("Southgate NHS Trust v Price", TRUST, Likeness.DIFFERENT),
        ("Northmere College Healthcare NHS Trust v Price", TRUST, Likeness.DIFFERENT),
        ("the Orchard case", TRUST, Likeness.DOUBTFUL),
        ("Price v Kent", "AB v CD", Likeness.DOUBTFUL),
    ],
)
def test_names_allow_for_short_forms_and_joined_appeals(name, parties, likeness):
    assert compare(name, parties, f"{parties}\nIt concerns an orchard.") is likeness

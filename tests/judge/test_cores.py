import pytest

from factsite.engines.local.cores import cores_of
from factsite.engines.local.emphasis import unlinked, unmatched

CLAIM = "Ada Marsh designed the Alder Bridge in 1930, and founded a school."


def test_the_phrases_that_the_source_lacks_go_first_and_then_all_but_the_head():
    cores = cores_of(CLAIM, "In 1930 Ada Marsh designed the Alder Bridge.")
    assert [(core.statement, core.left_out) for core in cores] == [
        ("Ada Marsh designed the Alder Bridge in 1930.", ("and founded a school",)),
        ("Ada Marsh designed the Alder Bridge.", ("in 1930, and founded a school",)),
    ]


def test_there_is_no_core_without_the_subject():
    assert cores_of(CLAIM, "Tom Reed designed the Alder Bridge in 1930.") == []


def test_a_claim_that_is_all_head_has_no_smaller_core():
    assert cores_of("Ada Marsh designed bridges.", "Ada Marsh designed bridges.") == []


@pytest.mark.parametrize(
    ("statement", "text", "word"),
    [
        ("It is the oldest bridge.", "It is the longest bridge.", "oldest"),
        ("It is the largest bridge.", "It is the biggest bridge.", ""),
        ("It lies in the forest.", "It lies among trees.", ""),
        ("The bridge doesn't sway.", "The bridge is tall.", "not"),
        ("The toll was not lawful.", "The toll is unlawful.", ""),
        ("The bridge was never finished.", "The bridge remains unfinished.", ""),
    ],
)
def test_a_superlative_or_denial_needs_its_like_in_the_source(statement, text, word):
    assert unmatched(statement, text) == word


def test_words_that_only_link_a_claim_to_its_essay_are_not_put_to_the_model():
    assert unlinked("However, the bridge also sways.") == "the bridge sways."
    assert (
        unlinked("In addition to tolls, it sells maps.") == "In addition to tolls, it sells maps."
    )

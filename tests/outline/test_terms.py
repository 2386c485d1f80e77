import pytest

from rules_index.parse.abbreviations import find_abbreviations
from rules_index.parse.terms import find_terms
from tests.outline.books import outline_of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Each barge has a Line of Towage (LOT).", [("LOT", "Line of Towage")]),
        ("Spend two toll points (TPs) here.", [("TP", "toll points")]),
        ("The Water Level (abbr. WL) rises.", [("WL", "Water Level")]),
        ("Check the LOT (Line of Towage) first.", [("LOT", "Line of Towage")]),
        ("WL = Water Level", [("WL", "Water Level")]),
        ("Each side has one headquarters (HQ).", [("HQ", "headquarters")]),
        ("The barge is sunk (DE).", []),
        ("TP: The player with most of them wins.", []),
        ("Roll for the weather (WL).", []),
    ],
)
def test_an_expansion_is_never_invented(text, expected):
    assert list(find_abbreviations(text)) == expected


def terms_of(book):
    return {(term.term, term.meaning, term.case) for term in find_terms(outline_of(book).sections)}


def test_a_glossary_of_run_in_terms():
    book = (
        "1.0 Glossary\nWeir: A dam that barges cannot pass.\n"
        "Lock Keeper (LK): The player who sets tolls.\nNote: Terms have capitals.\n2.0 Tolls\n"
        "Late Barge: It pays double."
    )
    assert terms_of(book) == {
        ("Weir", "A dam that barges cannot pass.", "1.0"),
        ("Lock Keeper", "The player who sets tolls.", "1.0"),
        ("LK", "Lock Keeper", "1.0"),
    }


def test_a_glossary_of_headings():
    book = "1.1 Barges float.\n\nGlossary\n\nWeir\nA dam that barges cannot pass.\n\nSluice\nSee rule 1.1."
    assert terms_of(book) == {
        ("Weir", "A dam that barges cannot pass.", "weir"),
        ("Sluice", "See rule 1.1.", "sluice"),
    }


def test_a_list_of_abbreviations_may_have_several_on_a_line():
    assert terms_of("1.1 Abbreviations\nNO: Northern SO: Southern") == {
        ("NO", "Northern", "1.1"),
        ("SO", "Southern", "1.1"),
    }

import pytest

from rules_index.model.number import Scheme, infer_scheme, loose_key, normalise
from rules_index.parse.citations import find_citations
from rules_index.parse.sentences import split_sentences


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("[4.25]", "4.25"),
        ("4.25.", "4.25"),
        ("case 4.25", "4.25"),
        ("3 (B) ii", "3(b)ii"),
        ("a2.14", "A2.14"),
        ("3rd", None),
        ("rivers", None),
    ],
)
def test_a_typed_number(typed, number):
    assert normalise(typed) == number


def test_the_ways_to_write_one_number_share_a_key():
    assert loose_key("3(a)") == loose_key("3a") == loose_key("3 (A)")
    assert loose_key("3.11") != loose_key("3.1.1")


@pytest.mark.parametrize(
    ("numbers", "number", "parent"),
    [
        (["4.1", "4.11", "4.25"], "4.25", "4.2"),
        (["4.9", "4.10", "4.11", "4.1.1"], "4.11", "4.0"),
        (["2.03.1", "2.03.12", "2.03.125"], "2.03.125", "2.03.12"),
        (["310.4", "310.4b"], "310.4b", "310.4"),
        (["3(b)", "3(b)iv"], "3(b)iv", "3(b)"),
    ],
)
def test_the_book_decides_what_a_number_stands_under(numbers, number, parent):
    assert infer_scheme(numbers).ancestors(number)[0] == parent


def test_numbers_sort_as_their_book_does():
    assert sorted(["4.3", "4.25"], key=Scheme("decimal").sort_key) == ["4.25", "4.3"]
    assert sorted(["4.25", "4.3"], key=Scheme("dotted").sort_key) == ["4.3", "4.25"]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("See 4.2 and 5.11b.", ["4.2", "5.11b"]),
        ("As in 3.21-.23, or rule 7.", ["3.21", "3.23", "7"]),
        ("A hex is 2.5 miles in version 1.2, at odds of 1.5:1.", []),
    ],
)
def test_citations(text, numbers):
    assert [each.number for each in find_citations(text)] == numbers


def test_sentences_do_not_end_at_abbreviations_or_numbers():
    text = "Pay a toll, e.g. One coin (4.2). The 2nd Div. Barge waits.\nRoll"
    assert [text[start:end] for start, end in split_sentences(text)] == [
        "Pay a toll, e.g. One coin (4.2).",
        "The 2nd Div. Barge waits.",
        "Roll",
    ]

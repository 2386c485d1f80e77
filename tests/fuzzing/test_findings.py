"""The kinds of fault that fuzzing found."""

import pytest

from rules_index.compile import relations
from rules_index.read.pdf.glyphs import are_words
from rules_index.read.sheets import SheetCell, sheet_blocks
from tests.fuzzing.seeds import PLAY
from tests.fuzzing.targets import attempt, watching
from tests.read.files import texts


@pytest.fixture(autouse=True)
def watched():
    with watching():
        yield


@pytest.mark.parametrize("word", ["ıtem", "İTEM"])
def test_a_place_with_an_odd_letter_is_found(word):
    book = attempt("sheet.txt", f"Errata\n\n4.3 Delete the third {word}.".encode())
    (case,) = (case for case in book.cases if case.number == "4.3")
    assert case.text.endswith("It is not disrupted.")


@pytest.mark.parametrize(
    ("plain", "odd"),
    [
        ("8 turns", "eıght turns"),
        ("8 turns", "٨ turns"),
        ("Phase", "Phaſe"),
        ("May", "Aprıl"),
        ("Turn 3", "Turn ſix"),
    ],
)
def test_a_word_that_matches_only_when_case_is_ignored_is_looked_up(plain, odd):
    book = attempt("a.md", PLAY.replace(plain, odd).encode())
    assert any(odd in case.text for case in book.cases)


def test_a_style_sheet_with_a_number_of_thousands_of_digits_is_applied():
    page = f"<html><style>p{{width:{'1' * 5_000}px}} .old{{display:none}}</style><p>Row<p class=old>Tow"
    assert texts(page) == ["Row"]


# The time for each of these inputs was quadratic.


def test_a_sheet_of_very_many_columns_is_read():
    grid = {(row, column): SheetCell("a") for row in range(2) for column in range(16_000)}
    assert sheet_blocks(grid)


def test_a_sentence_is_searched_for_doubt_once_however_many_cases_it_cites(monkeypatch):
    searched = []
    monkeypatch.setattr(relations, "is_unsure", searched.append)
    sentence = "Rule 1.1 overrides 1.2" + ", and it overrides 1.2 too" * 20
    attempt("a.txt", f"1.1 Row.\n\n1.2 Tow.\n\n1.3 {sentence}.".encode())
    assert sum(len(text) > len(sentence) for text in searched) == 1


def test_a_long_paragraph_that_opens_with_a_figure_is_compared():
    book = "# Rowing\n\n2 " + "barges and rafts " * 6_000
    assert attempt("game.md", f"{book}\f{book}".encode()).cases


def test_a_long_run_of_spaces_in_a_media_query_is_read():
    page = f"<html><style media='{' ' * 100_000}print'>p{{display:none}}</style><p>Row"
    assert texts(page) == ["Row"]


def test_a_long_run_of_vowels_is_no_word():
    assert not are_words(["a" * 100_000 + "1"] * 30)

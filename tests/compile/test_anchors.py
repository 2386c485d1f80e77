import pytest

from rules_index.compile.anchors import anchor_for
from rules_index.model.notes import Note
from tests.compile.books import book, errata, rules

FORDS = "A train may cross a river only at a ford, and spends its whole move in doing so."
WELLS = "Each well waters two trains a turn and then runs dry until the rains."
NOTE = Note(
    "n1", "house", "Fords are free.", (anchor_for(book(rules({"5.1": FORDS})).cases[0]),), "2020-01-01"
)


@pytest.mark.parametrize(
    ("edition", "place"),
    [
        ({"5.1": FORDS}, "5.1"),
        ({"5.1": FORDS.replace("whole move", "entire turn")}, "5.1"),
        ({"5.1": WELLS, "5.2": FORDS}, "5.2"),
        ({"Crossing": FORDS}, "crossing"),
        ({"5.1": WELLS}, None),
        ({}, None),
    ],
)
def test_a_note_follows_its_words_and_is_never_dropped(edition, place):
    (placed,) = book(rules(edition), notes=[NOTE]).notes
    assert (placed.note, placed.cases) == (NOTE, (place,))


def test_a_note_on_an_unprinted_case_stays_when_the_book_arrives():
    sheet = errata(("5.1", "clarification", "Bridges count as fords."))
    note = Note("n2", "note", "Ask about this.", (anchor_for(book(sheet).cases[0]),), "2020-01-01")
    assert book(sheet, rules({"5.1 Fords": FORDS}), notes=[note]).notes[0].cases == ("5.1",)


def test_house_rules_are_a_layer():
    document = rules({"5.1": FORDS})
    assert book(document, notes=[NOTE]).layers[0].id == "house"
    assert not book(document, notes=[NOTE], switches={"house": False}).notes[0].in_play

"""An endnote follows the paragraph that has its mark."""

import pytest

from rules_index.parse.document import parse_document
from rules_index.read import read_document

BOOK = """# 1.0 Barges

## 1.1 Tolls

A barge pays one coin at each lock.{0}

It may then move on at once.

## 1.2 Weirs

A barge must stop at a weir{1} for one turn.

{2}
"""
NOTES = "# Endnotes\n\n1. An empty barge pays nothing.\n2. A broken weir does not count."


def cases(text, name="rules.md"):
    document = parse_document(read_document(text.encode(), name), name)
    return {each.id: [(p.role, p.text) for p in each.paragraphs] for each in document.sections}


@pytest.mark.parametrize(
    "pieces",
    [
        ("¹", "²", NOTES),
        ("<sup>1</sup>", "<sup>2</sup>", NOTES.replace("Endnotes", "Notes")),
        ("[1]", "[2]", "# Notes\n\n[1] An empty barge pays nothing. ↩\n\n[2] A broken weir does not count."),
        ("¹", "²", "1. An empty barge pays nothing.↩\n2. A broken weir does not count.↩"),
        ("[^1]", "[^2]", "[^1]: An empty barge pays nothing.\n[^2]: A broken weir does not count."),
    ],
)
def test_each_note_follows_its_mark(pieces):
    found = cases(BOOK.format(*pieces))
    assert list(found) == ["1.0", "1.1", "1.2"]
    assert found["1.1"][1:] == [
        ("note", "¹ An empty barge pays nothing."),
        ("rule", "It may then move on at once."),
    ]
    assert found["1.2"][1:] == [("note", "² A broken weir does not count.")]


def test_a_note_with_no_mark_stays_in_its_list():
    found = cases(BOOK.format("¹", "²", NOTES + "\n3. Mules never pay."))
    assert found["endnotes"] == [("item", "3. Mules never pay.")]


def test_a_list_of_notes_that_is_mostly_unmarked_is_left_whole():
    assert len(cases(BOOK.format("", " of 4 m²", NOTES))["endnotes"]) == 2


def test_a_note_whose_mark_is_used_twice_stays():
    book = BOOK.format("¹ ²", "² or dam³", NOTES + "\n3. A dam is a weir.").replace("¹ ²", "¹ Or two.²")
    assert cases(book)["endnotes"] == [("item", "2. A broken weir does not count.")]


def test_each_chapter_may_count_its_notes_afresh():
    second = "\n\n# 2.0 Mules\n\n## 2.1 Rest\n\nA mule rests at night.¹\n\n# Notes\n\n1. Or in fog."
    found = cases(BOOK.format("¹", "²", NOTES + second))
    assert found["2.1"][1] == ("note", "¹ Or in fog.")
    assert found["1.1"][1] == ("note", "¹ An empty barge pays nothing.")


def test_notes_that_share_a_number_stay():
    book = BOOK.format("¹", "² or dam³ or sluice⁴", NOTES + "\n3. A dam.\n4. A sluice.\n\n[4] Or a gate.")
    assert [text for _, text in cases(book)["endnotes"]] == ["4. A sluice.", "[4] Or a gate."]

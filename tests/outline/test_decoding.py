import pytest

from rules_index.errors import UmpireError
from rules_index.read.decode import decode_text
from rules_index.read.unwrap import Joiner
from tests.outline.books import blocks_of


def test_terminal_escapes_and_ligatures_are_cleaned():
    assert (
        decode_text("\x1b[31mThe \ufb02eet\x1b[0m sails\u200b.".encode(), "a.txt").text == "The fleet sails."
    )


def test_a_binary_file_is_refused_by_name():
    with pytest.raises(UmpireError, match=r"map\.txt is not a text file"):
        decode_text(bytes(range(32)) * 9, "map.txt")


def test_a_broken_word_keeps_its_hyphen_only_if_the_book_spells_it_so():
    text = (
        "Every anti-raft gun may fire during move-\nment at a raft, and each and every anti-\n"
        "raft gun is then spent for the turn."
    )
    assert [block.text for block in blocks_of(text)] == [
        "Every anti-raft gun may fire during movement at a raft, and each and every anti-raft gun is "
        "then spent for the turn."
    ]


def test_markdown_keeps_markers_and_signs_and_drops_comments():
    blocks = blocks_of("# Tolls\n\n<!-- a > b\n\nhidden -->\n\n3. Pay **now**\n\n- + # of locks passed\n")
    assert [block.text for block in blocks] == ["Tolls", "3. Pay now", "+ # of locks passed"]


def test_a_line_broken_after_a_slash_gains_no_space():
    assert Joiner("").join(["rafts and/", "or barges, 1 /", "2 each"]) == "rafts and/or barges, 1 / 2 each"


def test_a_spelled_number_keeps_its_hyphen():
    lines = ["lose one-", "third of six-", "teen or twenty-", "five sacks"]
    assert Joiner("").join(lines) == "lose one-third of sixteen or twenty-five sacks"

import textwrap

import pytest

from rules_index.model.blocks import Block
from rules_index.model.text import plain_text
from tests.outline.books import blocks_of, drawn, fixtures, outline_of

FIXTURES = [pytest.param(book, expected, id=title) for title, book, expected in fixtures()]


@pytest.mark.parametrize(("book", "expected"), FIXTURES)
def test_outline(book, expected):
    assert drawn(outline_of(book).sections) == expected


BOOK = """\
1.0 The Café Road
Two caravans race along the old road to the coast, and the first to sell all of its coffee wins.
1.1 Camels: A camel carries two sacks and walks three leagues in a day, or two when it is over-laden.
1.2 Wells: A caravan that ends its day away from a well loses one camel, except as rule 2.1 allows.
(a) The leader chooses which camel is lost, and may move its sacks to the others if they have room.
(b) A “dry” well counts as no well.
2.0 Markets
2.1 Prices: Each sack sells for as many coins as the die shows, and water may be bought for one coin.
Example: A roll of four sells three sacks for twelve coins in all, of which one goes on water.
Designer's Notes
The road was longer in the first draft, and nobody ever reached the end of it before midnight.
"""


def wrapped(width, between="\n"):
    return between.join(textwrap.fill(line, width, break_on_hyphens=False) for line in BOOK.splitlines())


SAVED = {
    "bom": BOOK.encode("utf-8-sig"),
    "utf-16": BOOK.encode("utf-16"),
    "utf-16 without a mark": BOOK.encode("utf-16-be"),
    "windows-1252": BOOK.encode("cp1252"),
    "crlf": BOOK.replace("\n", "\r\n"),
    "cr": BOOK.replace("\n", "\r"),
    "non-breaking spaces": BOOK.replace(" ", "\xa0"),
    "tabs": BOOK.replace(".0 ", ".0\t").replace("1.1 ", "1.1\t").replace(") ", ")\t"),
    "indented": textwrap.indent(BOOK, "    "),
    "spaced": wrapped(72, "\n\n"),
    **{f"wrapped at {width}": wrapped(width) for width in range(40, 90, 3)},
}


@pytest.mark.parametrize("how", SAVED)
def test_the_way_a_file_was_saved_changes_nothing(how):
    assert drawn(outline_of(SAVED[how]).sections) == drawn(outline_of(BOOK).sections)


def test_a_title_block_and_headings_in_capitals_change_no_id():
    def ids(book):
        return [(section.id, section.parent) for section in outline_of(book).sections]

    capitals = "\n".join(line if len(line) > 25 else line.upper() for line in BOOK.splitlines())
    assert ids(capitals) == ids(BOOK)
    assert ids("COFFEE ROAD\nRules of Play\nCopyright 2001\n\n" + BOOK)[-len(ids(BOOK)) :] == ids(BOOK)


def test_a_sidebar_is_kept_apart_from_the_sentence_it_interrupts():
    blocks = [
        Block("4.1 Bridges", "heading", page=1, level=2),
        Block("A bridge may be burnt by any unit that", page=1),
        Block("The old bridge stood for six centuries.", place="sidebar", page=1),
        Block("Millrace 1", place="furniture", page=1),
        Block("stands on it.", page=2),
    ]
    (case,) = outline_of(blocks).sections
    assert plain_text(case.paragraphs) == "A bridge may be burnt by any unit that stands on it."
    assert [(each.role, each.page) for each in case.paragraphs] == [("rule", 1), ("sidebar", 1)]


def test_a_case_in_a_box_does_not_take_the_text_around_it():
    blocks = [
        Block("4.1 Bridges", "heading", level=2),
        Block("A bridge carries one cart."),
        Block("4.2 Pontoons", "heading", "sidebar", level=2),
        Block("A pontoon carries none.", place="sidebar"),
        Block("It may be burnt."),
        Block("4.3 Fords", "heading", level=2),
    ]
    assert [plain_text(each.paragraphs) for each in outline_of(blocks).sections] == [
        "A bridge carries one cart.\nIt may be burnt.",
        "A pontoon carries none.",
        "",
    ]


def test_bold_parts_a_title_from_its_text_but_not_a_subject_from_its_verb():
    blocks = [
        Block("2.1 Forced marches A column may march twice.", bold=18),
        Block("2.2 Wagons may not.", bold=10),
    ]
    assert [(each.title, plain_text(each.paragraphs)) for each in outline_of(blocks).sections] == [
        ("Forced marches", "A column may march twice."),
        ("", "Wagons may not."),
    ]


def test_a_list_of_cards_after_the_rules_makes_no_cases():
    rules = [f"{chapter}.{case} A barge pays the toll." for chapter in range(1, 5) for case in range(1, 6)]
    cards = [f"{card}.{2 + card % 3} FLOOD: Raise the water." for card in range(1, 30)]
    sections = outline_of("\n".join([*rules, "Card List", *cards])).sections
    assert [each.number for each in sections if each.number] == [rule.split()[0] for rule in rules]


def test_pages_of_a_text_file_lose_their_running_heads():
    pages = [
        f"Millrace Rules\n1.{n} Lock {n} holds one barge and\nno more.\nIt is slow.\n{n + 4}"
        for n in (1, 2, 3)
    ]
    blocks = blocks_of("\f".join(pages))
    assert {block.text for block in blocks if block.place == "furniture"} >= {"Millrace Rules", "5", "6", "7"}
    assert [(each.number, each.source.page) for each in outline_of(blocks).sections] == [
        ("1.1", 1),
        ("1.2", 2),
        ("1.3", 3),
    ]


def test_doubts_name_what_was_inferred_repeated_and_skipped():
    book = (
        "1.1 Aa is one.\n1.2 Bb is two.\n7.3 Cc is three.\n1.4 Dd is four.\n1.4 Ee is too.\n"
        "1.6 Ff is six.\n7.3 Gg is last."
    )
    assert outline_of(book).doubts == (
        "Numbers inferred from their neighbours: 1.3 (printed 7.3).",
        "Numbers used more than once: 1.4.",
        "The numbering skips 1.5; any such case is within the one before it.",
    )

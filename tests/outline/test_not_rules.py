"""Contents pages and labels are not rules, and prose is not a table."""

import pytest

from rules_index.model.blocks import Block
from tests.outline.books import outline_of

RULE = "A barge must pay one coin at each lock that it passes on the way to the sea."


def line(text, **looks):
    return Block(text, page=1, **looks)


def table(*rows):
    return line("\n".join(map(" | ".join, rows)), form="table", rows=rows)


def cases(*titles):
    return [block for title in titles for block in (line(title, form="heading", level=1), line(RULE))]


def paragraphs(blocks):
    return [(each.role, each.text) for section in outline_of(blocks).sections for each in section.paragraphs]


BOOK = cases("1.1 Barges", "1.2 Locks", "2.1 Tolls", "2.2 Weirs")
BROKEN_CONTENTS = [
    line("Contents", form="heading", level=1),
    line("1.1 BARGES . . . . . . 2"),
    line("LOCKS", place="caption"),
    line("1.2 . . . . . . 2"),
    table(("", "AND SLUICES . . .", ". . . .", "3"), ("2", "MONEY", "", "3")),
    line("2.1 TOLLS . . . . . . 3"),
    line("2.2 WEIRS . . . . . . 4"),
    line("3 CHARTS 5"),
]


def test_a_contents_page_in_pieces_is_left_out():
    assert paragraphs([*BROKEN_CONTENTS, *BOOK]) == [("rule", RULE)] * 4


def test_a_chart_straight_after_the_contents_is_kept():
    chart = table(("Lock", "Toll"), ("Upper", "2"), ("Lower", "3"))
    assert paragraphs([*BROKEN_CONTENTS, chart, *BOOK])[0] == ("table", chart.text)


def test_contents_with_cases_indented_by_a_column_are_left_out():
    entries = [("", title, "2") for title in ("1.1 BARGES", "1.2 LOCKS", "2.1 TOLLS", "2.2 WEIRS")]
    assert paragraphs([table(("I.", "THE RIVER", "2"), *entries), *BOOK]) == [("rule", RULE)] * 4


def pictured(title, *more):
    captions = [line(f"4 {name}", place="caption") for name in ("Oars", "Mules", "Ropes", "Sails", "Poles")]
    labels = [table(("6 Toll", "2 Dice"), ("Cards", "")), line("20 x 1c 10 x 5c")]
    found = paragraphs([*BOOK, line(f"2.3 {title}", form="heading", level=1), *captions, *labels, *more])
    return [each for each in found[4:] if each[0] != "caption"]


def test_the_labels_of_pictured_components_are_commentary():
    assert pictured("Components") == [
        ("commentary", "6 Toll Cards 2 Dice"),
        ("commentary", "20 x 1c 10 x 5c"),
    ]


def test_labels_may_outnumber_the_captions():
    labels = ["(Loaded) (Empty)", "8 Barges", "3 Locks", "2 Weirs"]
    assert pictured("Components", *map(line, labels))[2:] == [("commentary", each) for each in labels]


@pytest.mark.parametrize(("title", "more"), [("Setting Up", []), ("Components", [line(RULE)])])
def test_labels_under_another_title_or_beside_a_rule_are_left_alone(title, more):
    assert "commentary" not in dict(pictured(title, *more))


def test_a_sentence_cut_at_wide_spaces_is_prose():
    cut = table(("At locks 11, 12,", "13,"), ("and 14, a barge pays", "double."))
    assert paragraphs([*BOOK, cut])[-1] == ("rule", "At locks 11, 12, 13, and 14, a barge pays double.")


def test_a_table_with_a_wrapped_list_in_one_cell_stays_a_table():
    assert paragraphs([*BOOK, table(("Upper", "11, 12,"), ("Lower", "14"))])[-1][0] == "table"

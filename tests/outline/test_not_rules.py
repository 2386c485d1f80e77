"""Contents pages and labels are not rules, and prose is not a table."""

import pytest

from rules_index.model.blocks import Block
from rules_index.model.document import Part
from rules_index.parse.outline import parse_outline
from tests.outline.books import SOURCE, outline_of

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


@pytest.mark.parametrize("last", [["Credits . . . . . . 6"], ["IV. GLOSSARY", "6"]])
def test_the_last_entries_of_the_contents_need_no_case_number(last):
    listed = [line(f"{block.text} . . . . . . 4") for block in BOOK[::2]]
    assert paragraphs([*listed, *map(line, last), *BOOK]) == [("rule", RULE)] * 4


def test_a_price_with_leaders_after_the_contents_is_kept():
    listed = [line(f"{block.text} . . . . . . 4") for block in BOOK[::2]]
    assert ("rule", "Mule . . . . . . 2") in paragraphs([*listed, line("Mule . . . . . . 2"), *BOOK])


def test_an_address_is_no_heading():
    address = "Millrace Games, P.O. Box 12, Oxbow, OR 97001"
    last = outline_of([*BOOK, line(address, form="heading", level=1)]).sections[-1]
    assert (last.id, last.paragraphs[-1].role, last.paragraphs[-1].text) == ("2.2", "commentary", address)


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("For news of the game, see: www.example.com", "commentary"),
        ("Players must use the tolls listed at: www.example.com", "rule"),
        ("The tolls at www.example.com replace these.", "rule"),
    ],
)
def test_a_web_address_is_commentary_unless_a_rule_uses_it(text, role):
    assert paragraphs([*BOOK, line(text)])[-1] == (role, text)


LABELS = ["RIVER BARGE", "SEA BARGE (LADEN)", "LOCK KEEPER"]


def test_labels_under_a_title_that_shows_pieces_are_no_part_of_it():
    blocks = [*BOOK, *map(line, ["2.3 HOW TO READ THE COUNTERS", *LABELS, "Hull Numbers", RULE])]
    assert outline_of(blocks).sections[-1].title == "HOW TO READ THE COUNTERS"
    assert paragraphs(blocks)[4:7] == [("commentary", label) for label in LABELS]
    assert "commentary" not in dict(paragraphs(blocks)[7:])


def test_the_phases_under_a_sequence_of_play_are_not_labels():
    blocks = [*BOOK, *map(line, ["2.3 Sequence of Play", "TOLL PHASE", "TOW PHASE", "END PHASE", RULE])]
    assert "commentary" not in dict(paragraphs(blocks))


def test_components_in_bold_are_not_sections():
    names = ['22" x 34" Game Map', "12 Wooden Barges", "2 Dice"]
    labels = [*(line(name, form="heading", level=2) for name in names), line("(1 red, 1 blue)")]
    sections = outline_of([line("Components", form="heading", level=1), *labels, *cases("Tolls")]).sections
    assert [section.title for section in sections] == ["Components", "Tolls"]
    assert [each.text for each in sections[0].paragraphs] == [*names, "(1 red, 1 blue)"]


def test_the_names_between_front_and_back_label_a_counter():
    names = table(("Cargo", "Tow"), ("Limit", "Rate"))
    assert paragraphs([*BOOK, line("Front"), names, line("Back")])[4:] == [
        ("commentary", text) for text in ("Front", "Cargo Limit Tow Rate", "Back")
    ]


def test_figures_between_front_and_back_are_rules():
    values = table(("Cargo", "Tow"), ("3", "2"))
    assert ("table", values.text) in paragraphs([*BOOK, line("Front"), values, line("Back")])


def test_the_last_word_of_a_card_is_no_heading():
    book = (
        "# Cards\n\n- FLOOD: Remove the first\n\n# Barge.\n\n- DROUGHT: Close a lock.\n\n# Tolls\n\n" + RULE
    )
    assert [section.title for section in outline_of(book).sections] == ["Cards", "Tolls"]


def converted(head):
    rules = "\n\n".join([RULE] * 16)
    pages = (
        f"{head.format(page)}\nleaves the {name} lock.\n\n{rules}\n\nA mule rests when the {name} barge"
        for page, name in enumerate(["first", "second", "third", "fourth"], 1)
    )
    return "# Tolls\n\n" + "\n\n".join(pages)


@pytest.mark.parametrize("head", ["{}Canal Wars\n© 2020 Millrace", "Canal Wars {}", "**Canal Wars** {}"])
def test_running_heads_in_markdown_are_furniture(head):
    texts = [text for _, text in paragraphs(converted(head))]
    assert "A mule rests when the first barge leaves the second lock." in texts
    assert not any("Canal" in text or "Millrace" in text for text in texts)


def test_a_mended_copy_has_no_running_heads():
    texts = [text for _, text in paragraphs("<!-- kind: rules -->\n\n" + converted("Canal Wars {}"))]
    assert sum("Canal Wars" in text for text in texts) == 4


def test_headings_that_count_on_are_no_running_heads():
    assert "Turn 3" in [section.title for section in outline_of(converted("## Turn {}")).sections]


def test_a_line_of_the_cover_holds_no_chapters_though_optional_rules_follow():
    cover = [line("MILLRACE GAMES", form="heading", level=1), line("Canal Wars", form="heading", level=2)]
    first, second, third = (
        (line(title, form="heading", level=3), line(RULE)) for title in ("1.0 Tolls", "2.0 Weirs", "3.0 Fog")
    )
    parts = [Part("rules", (*cover, *first, *second)), Part("optional", third)]
    assert [each.parent for each in parse_outline(parts, SOURCE).sections if each.number] == [None] * 3

"""Pages with few lines or unusual type, where a whole book's habits are no guide."""

import textwrap
from itertools import zip_longest

import pytest
from reportlab.lib import colors

from rules_index.read import read_document, scan
from rules_index.read.layout import read_pages
from rules_index.read.layout.page import Page, Span
from tests.read.press import drawn, pour

TOWING = "A barge may tow one raft if both began the turn in the same reach of the river, and stops at locks."


def texts(content, place="body", name="millrace.pdf"):
    return [block.text for block in read_document(content, name).blocks if block.place == place]


def test_four_short_cases_in_two_columns_are_no_table():
    cases = [("1.1 Locks", "Pay one coin."), ("1.2 Weirs", "Never cross.")]
    cases += [("1.3 Mills", "Sell one sack."), ("1.4 Floods", "Lose a turn.")]

    def page(canvas):
        for row in range(4):
            for side in range(2):
                canvas.setFont("Times-Roman" if row % 2 else "Times-Bold", 10)
                y = 740 - 60 * (row // 2) - 13 * (row % 2)
                canvas.drawString(60 + 260 * side, y, cases[2 * side + row // 2][row % 2])

    assert texts(drawn(page)) == [text for case in cases for text in case]


def test_numbers_that_hang_in_the_margin_of_the_second_column():
    def page(canvas):
        canvas.drawCentredString(306, 760, "Millrace Rules")
        for side in range(2):
            for row in range(3):
                canvas.drawString(45 + 270 * side, 722 - 50 * row, f"{side + 1}.{row + 1}")
                pour(canvas, TOWING, 85 + 270 * side, 60 + 50 * row, 210)

    assert texts(drawn(page))[1:] == [f"{side}.{row} {TOWING}" for side in (1, 2) for row in (1, 2, 3)]


@pytest.mark.parametrize(
    ("boxed", "place"),
    [
        ("A barge may never enter a lock that holds a raft, even if its keeper has been paid.", "body"),
        (
            "The first lock was dug by hand, and may have taken the millers twenty years, or so we hear.",
            "sidebar",
        ),
        ("Play Note: You may find that a raft is worth more than the coin that it costs to tow.", "sidebar"),
    ],
)
def test_the_wording_of_a_box_tells_whether_it_is_a_rule(boxed, place):
    def page(canvas):
        top = pour(canvas, f"1.1 {TOWING} {TOWING}", 60, 60, 250)
        top = pour(canvas, boxed, 60, top + 8, 250, backColor=colors.wheat, borderPadding=3)
        pour(canvas, f"1.2 {TOWING} {TOWING}", 60, top + 8, 250)

    assert boxed in texts(drawn(page), place)


def test_a_book_set_wholly_in_bold_has_no_bold_titles():
    def page(canvas):
        for row in range(15):
            pour(canvas, f"1.{row + 1} {TOWING}", 60, 60 + 40 * row, 250, font="Times-Bold")

    blocks = read_document(drawn(page), "millrace.pdf").blocks
    assert [(block.form, block.bold) for block in blocks] == [("paragraph", 0)] * 15


def test_a_line_with_no_stop_does_not_swallow_the_chapter_below_it():
    def page(canvas):
        imprint = "Printed for the members of the river club and for all of their friends up and down it"
        top = pour(canvas, imprint, 60, 60, 270, 8)
        top = pour(canvas, "1. Towing", 60, top + 10, 270, size=13, font="Times-Bold")
        pour(canvas, f"{TOWING} {TOWING}", 60, top, 270)
        pour(canvas, "and set in small type by the lock keeper.", 60, top + 70, 270, 8)

    assert "1. Towing" in texts(drawn(page))


def test_a_short_sidebar_in_a_scan_is_known_by_its_small_type():
    def column(text, left, size, width):
        for row, line in enumerate(textwrap.wrap(text, width)):
            yield Span(line, left, left + 0.45 * size * len(line), 60 + 1.2 * size * row, size, spaced=True)

    aside = "The first lock was dug by hand and took the millers of the valley twenty years to finish."
    page = Page(1, 612, 800, [*column(f"1.1 {TOWING * 6}", 50, 10, 60), *column(aside, 400, 7.8, 30)])
    scan.even_out([page])
    assert [block.text for block in read_pages([page], "pdf").blocks if block.place == "sidebar"] == [aside]


def test_a_definition_list_with_no_page_round_it_is_html():
    assert texts(b"<dl><dt>Reach<dd>The water between locks.</dl>", name="terms.html") == [
        "Reach: The water between locks."
    ]


def pasted(head):
    lines = textwrap.wrap(f"{TOWING} " * 30, 40)
    return "\n".join(
        line + f"\n{head} {at // 18 + 1}\nMill Games" * (at % 18 == 17) for at, line in enumerate(lines)
    ).encode()


def test_running_heads_in_text_with_no_page_breaks():
    assert " ".join(texts(pasted("Millrace Rules"), name="a.txt")) == " ".join([TOWING] * 30)


def test_numbered_headings_are_not_running_heads():
    scenarios = "".join(f"Scenario {count}\n" + f"{TOWING}\n" * 20 for count in (1, 2, 3, 4))
    assert texts(scenarios.encode(), "furniture", "a.txt") == []


def test_a_running_head_on_both_of_two_pages():
    pages = f"Millrace Rules\n1.1 {TOWING}\n\fMillrace Rules\n1.2 {TOWING}\n"
    assert texts(pages.encode(), name="a.txt") == [f"1.1 {TOWING}", f"1.2 {TOWING}"]


def test_a_placed_line_that_seems_too_long_does_not_part_the_columns():
    short, long = (
        "and tows a raft down the river,",
        "and tows a raft down the river as far as the second lock,",
    )
    left = ["1.1 A barge leaves at dawn", *[short] * 3, long, *[short] * 3, "and then stops."]
    right = ["1.2 A punt leaves at dusk", *[short] * 6, "and then sinks."]
    placed = [(50, 100 + 16 * row, text) for row, text in enumerate(left)]
    placed += [(305, 108 + 16 * row, text) for row, text in enumerate(right)]
    page = "".join(
        f'<p style="position:absolute;left:{x}px;top:{y}px;font-size:12px">{text}</p>'
        for x, y, text in placed
    )
    assert texts(f"<html>{page}".encode(), name="a.html") == [" ".join(left), " ".join(right)]


def test_a_column_of_prose_beside_a_column_of_lists():
    left = textwrap.wrap(f"1.1 {TOWING} {TOWING} {TOWING}", 34)
    right = ["1.2 Cargo", "Flour", "Coal", "Salt", "Wool", "1.3 Boats", "Barge", "Punt", "Raft", "Skiff"]
    page = "\n".join(f"{one:38}{other}" for one, other in zip_longest(left, right, fillvalue=""))
    assert texts(page.encode(), name="a.txt") == [" ".join(left), *right]

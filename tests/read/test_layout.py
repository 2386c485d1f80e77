import random
from collections import Counter
from io import BytesIO

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib import colors
from reportlab.platypus import SimpleDocTemplate, Table

from rules_index.read import read_document
from rules_index.read.layout import read_pages
from rules_index.read.layout.page import Page, Rect, Span
from tests.read.press import Style, drawn, expected, manuscript, pour, sentences, typeset

DICE = random.Random(7)
CASES = [
    f"{n // 10}.{n % 10} Tolls: " + " ".join(sentences(DICE, 1) for _ in range(5)) for n in range(11, 20)
]


def blocks(pdf, place="body"):
    return [block for block in read_document(pdf, "millrace.pdf").blocks if block.place == place]


def texts(pdf, place="body"):
    return [block.text for block in blocks(pdf, place)]


def column(canvas, paragraphs, x, top=60, width=250, **look):
    for text in paragraphs:
        top = pour(canvas, text, x, top, width, **look)
    return top


def lines(canvas, x, top, *written):
    for at, text in enumerate(written):
        canvas.drawString(x, 792 - top - 12 * at, text)


@pytest.mark.parametrize("seed", range(16))
def test_a_book_reads_back_as_written_in_any_house_style(seed):
    book = manuscript(seed, chapters=7)
    pdf = typeset(book, Style.drawn(random.Random(seed)))
    body = [(form, text) for place, form, text in expected(book) if place == "body"]
    got = [block for block in blocks(pdf) if not block.text.startswith("History")]
    assert " ".join(block.text for block in got) == " ".join(text for _, text in body)
    assert [(b.form, b.text) for b in got if b.form != "paragraph"] == [
        e for e in body if e[0] != "paragraph"
    ]


def test_running_heads_and_page_numbers_are_furniture_and_boxes_stand_apart():
    book = manuscript(3, chapters=9)
    pdf = typeset(book, Style())
    pages = range(1, len(pypdfium2.PdfDocument(pdf)) + 1)
    assert [(block.page, block.text) for block in blocks(pdf, "furniture")] == [
        (page, text) for page in pages for text in ("Millrace Rules of Play", f"Page {page}")
    ]
    assert texts(pdf, "sidebar") == [text for place, _, text in expected(book) if place == "sidebar"]


def test_a_head_that_names_its_chapter_is_furniture():
    def page(number, chapter):
        def draw(canvas):
            lines(canvas, 50, 30, chapter)
            lines(canvas, 540, 30, str(number))
            column(canvas, [CASES[number]], 50)

        return draw

    pdf = drawn(*(page(n, chapter) for n, chapter in enumerate(["Locks", "Weirs", "Tolls", "Floods"], 1)))
    assert texts(pdf) == CASES[1:5]


def test_the_order_of_the_file_does_not_decide():
    def page(canvas):
        column(canvas, CASES[3:6], 320)
        column(canvas, CASES[:3], 50)

    assert texts(drawn(page)) == CASES[:6]


def test_columns_that_were_written_a_row_at_a_time():
    left = ["1.1 Towing: a barge may tow one raft if", "both began the turn in the same reach of"]
    left += ["the river and neither has run aground or", "lost its pole. The raft then moves with the"]
    right = ["barge at no cost until it is cast off or the", "pair come to a lock, where each of them"]
    right += ["must pay the keeper his toll before they", "are let through the gates one at a time."]

    def page(canvas):
        for at, pair in enumerate(zip(left, right, strict=True)):
            for x, text in zip((50, 240), pair, strict=True):
                lines(canvas, x, 200 + 12 * at, text)

    assert texts(drawn(page)) == [" ".join(left + right)]


@pytest.mark.parametrize(("columns", "x"), [(2, 50), (2, 270), (3, 50), (3, 270)])
def test_a_title_across_the_page_ends_the_columns_above_it(columns, x):
    width = 510 / columns

    def page(canvas):
        foot = max(column(canvas, [CASES[at]], 50 + width * at, 60, width - 14) for at in range(columns))
        canvas.setFont("Times-Bold", 14)
        lines(canvas, x, foot + 22, "FLOODS")
        for at in range(columns):
            column(canvas, [CASES[columns + at]], 50 + width * at, foot + 32, width - 14)

    assert texts(drawn(page)) == [*CASES[:columns], "FLOODS", *CASES[columns : 2 * columns]]


def test_columns_go_on_below_a_table_that_lies_across_them():
    rows = (("Roll", "Upper river", "Lower river"), ("1", "Fog", "Rain"), ("2", "Ice", "Flood"))

    def page(canvas):
        for x, above, below in ((50, 0, 1), (320, 2, 3)):
            column(canvas, [CASES[above]], x, 60)
            column(canvas, [CASES[below]], x, 260)
        table = Table(rows, [170] * 3, style=[("GRID", (0, 0), (-1, -1), 0.5, colors.black)])
        table.wrap(510, 100)
        table.drawOn(canvas, 50, 792 - 240)

    *cases, table = blocks(drawn(page))
    assert ([case.text for case in cases], table.rows) == (CASES[:4], rows)


def test_a_sentence_runs_over_the_page_and_past_a_sidebar():
    start = "1.9 Ferries: A ferry may carry any one unit across the river, so long as it has not been"
    aside = "The old ferry at the mill was worked by a rope. " * 8

    def first(canvas):
        foot = column(canvas, CASES[:4], 50, width=340)
        lines(canvas, 50, foot + 10, start)
        column(canvas, [aside], 430, width=140, size=8)

    pdf = drawn(first, lambda canvas: column(canvas, ["holed in this turn.", CASES[5]], 50))
    assert [(block.page, block.text) for block in blocks(pdf)][4:] == [
        (1, f"{start} holed in this turn."),
        (2, CASES[5]),
    ]
    assert texts(pdf, "sidebar") == [aside.strip()]


def test_a_box_that_holds_a_rule_stays_in_the_rules():
    def page(canvas):
        foot = column(canvas, CASES[:3], 50)
        canvas.rect(46, 792 - foot - 90, 258, 92)
        column(canvas, CASES[3:4], 50, foot)

    assert texts(drawn(page)) == CASES[:4]


def test_a_caption_is_kept_apart():
    from PIL import Image

    def page(canvas):
        foot = column(canvas, CASES[:1], 50)
        canvas.drawInlineImage(Image.new("L", (8, 8)), 100, 792 - foot - 80, 120, 80)
        foot = column(canvas, ["A barge leaving the lock"], 110, foot + 82, size=8)
        column(canvas, CASES[1:2], 50, foot)

    pdf = drawn(page)
    assert (texts(pdf), texts(pdf, "caption")) == (CASES[:2], ["A barge leaving the lock"])


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_page_that_is_turned(turn):
    def page(canvas):
        canvas.translate(400, 400)
        canvas.rotate(turn)
        canvas.translate(-400, -400)
        column(canvas, CASES[2:4], 320)
        column(canvas, CASES[:2], 50)

    document = pypdfium2.PdfDocument(drawn(page, pagesize=(800, 800)))
    for rotation in (0, turn):
        document[0].set_rotation(rotation)
        document.save(saved := BytesIO())
        assert texts(saved.getvalue()) == CASES[:4]


def test_pages_whose_boxes_differ():
    def page(number, shift):
        def draw(canvas):
            canvas.setPageSize((612 + 2 * shift, 792 + 2 * shift))
            canvas.setCropBox((shift, shift, 612 + shift, 792 + shift))
            canvas.translate(shift, shift)
            lines(canvas, 250, 30, "Millrace")
            column(canvas, [CASES[number]], 50)

        return draw

    pdf = drawn(page(0, 0), page(1, 200), page(2, 36))
    assert (texts(pdf), texts(pdf, "furniture")) == (CASES[:3], ["Millrace"] * 3)


def test_a_watermark_is_furniture():
    def page(canvas):
        column(canvas, [CASES[canvas.getPageNumber()]], 50)
        canvas.rotate(45)
        canvas.drawString(500, 400, "DRAFT")

    pdf = drawn(page, page)
    assert (texts(pdf), texts(pdf, "furniture")) == (CASES[1:3], ["DRAFT"] * 2)


def test_hyphens_are_mended_and_minus_signs_kept():
    written = ["A barge pays for its move-", "ment, and an anti-flood wall gives", "-1 to the roll. An anti-"]
    written += ["flood wall stops movement on 1-", "3."]
    assert texts(drawn(lambda canvas: lines(canvas, 50, 200, *written))) == [
        "A barge pays for its movement, and an anti-flood wall gives -1 to the roll. "
        "An anti-flood wall stops movement on 1-3."
    ]


@pytest.mark.parametrize("step", [1, 6, 20], ids=["by letter", "by word", "by line"])
def test_overprinted_bold_is_read_once(step):
    title = "3.11 Tolls Fall:"

    def page(canvas):
        for at in range(0, len(title), step):
            for shift in (0, 0.4):
                lines(canvas, 50 + shift + canvas.stringWidth(title[:at]), 200, title[at : at + step])
        lines(canvas, 53 + canvas.stringWidth(title), 200, "all 11 barges pay less.")

    assert texts(drawn(page)) == [f"{title} all 11 barges pay less."]


def test_size_weight_and_slant_are_reported():
    def page(canvas):
        foot = column(canvas, ["Locks"], 50, size=15, font="Times-Bold")
        column(canvas, [f"<b>2.1 Gates:</b> {CASES[0][11:]}", "<i>Gates were made of oak.</i>"], 50, foot)

    title, case, note = blocks(drawn(page))
    assert (title.form, title.size, case.text[: case.bold], note.italic) == (
        "heading",
        1.5,
        "2.1 Gates:",
        True,
    )


def test_numbers_in_the_margin_stay_with_their_cases():
    def page(canvas):
        top = 60
        for case in CASES[:4]:
            lines(canvas, 50, top + 10, case[:3])
            top = pour(canvas, case[4:], 85, top, 300)

    assert texts(drawn(page)) == CASES[:4]


@pytest.mark.parametrize("look", [[("GRID", (0, 0), (-1, -1), 0.5, colors.black)], []], ids=["ruled", "open"])
@pytest.mark.parametrize(
    ("printed", "rows"),
    [
        (
            [
                ["Water", "Cost", "Effect"],
                ["Rapids", "3", "Roll for damage when\nentering or leaving"],
                ["Mill\npond", "1", "None"],
            ],
            (
                ("Water", "Cost", "Effect"),
                ("Rapids", "3", "Roll for damage when entering or leaving"),
                ("Mill pond", "1", "None"),
            ),
        ),
        (
            [
                ["", "", "Odds", ""],
                ["Die", "1-2", "1-1", "2-1"],
                ["1", "AE", "", "DR"],
                ["2", "AR", "EX", "DE"],
            ],
            (("Die / Odds", "1-2", "1-1", "2-1"), ("1", "AE", "", "DR"), ("2", "AR", "EX", "DE")),
        ),
    ],
    ids=["wrapped cells", "two-row header"],
)
def test_tables(printed, rows, look):
    def page(canvas):
        foot = column(canvas, CASES[:1], 50)
        table = Table(printed, style=[*look, ("VALIGN", (0, 0), (-1, -1), "TOP")])
        height = table.wrap(250, 200)[1]
        table.drawOn(canvas, 50, 792 - foot - height)
        column(canvas, CASES[1:2], 50, foot + height + 8)

    assert [block.rows or block.text for block in blocks(drawn(page))] == [CASES[0], rows, CASES[1]]


@pytest.mark.parametrize("repeated", [0, 1])
def test_a_table_goes_on_over_the_page(repeated):
    rows = [("Roll", "Catch"), *((str(roll), f"{roll * 3} eels") for roll in range(2, 80))]
    look = [("FONT", (0, 0), (-1, 0), "Helvetica-Bold")]
    SimpleDocTemplate(saved := BytesIO()).build([Table(rows, style=look, repeatRows=repeated)])
    assert [block.rows for block in blocks(saved.getvalue())] == [tuple(rows)]


def test_struck_words_are_left_out_and_underlined_ones_kept():
    written = "A barge <u>may</u> tow <strike>two small rafts</strike> one raft "
    written += "at a cost of 2<super>1</super> points."
    pdf = drawn(lambda canvas: column(canvas, [written], 50, 200, 400))
    assert texts(pdf) == ["A barge may tow one raft at a cost of 2¹ points."]
    assert texts(pdf, "furniture") == ["two small rafts"]


def ink(pieces):
    return Counter(letter for text in pieces for letter in text if letter.isalnum())


WORDS = st.sampled_from(
    ["barge", "Tolls", "2.1", "the weir and the mill race", "end.", "move-", "•", "7", "(a)"]
)
SPOTS = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 25)), unique=True, max_size=120)


@given(st.lists(SPOTS, min_size=1, max_size=3), st.data())
def test_no_word_is_lost_or_doubled_however_the_page_is_strewn(sheets, data):
    pages = []
    for number, spots in enumerate(sheets, 1):
        page = Page(number, 612, 330, [])
        for x, y in spots:
            text, size = data.draw(WORDS), data.draw(st.sampled_from([7, 10, 10, 10, 14]))
            page.spans.append(
                Span(text, 55 * x, 55 * x + len(text) * size / 2, 12 * y + 9, size, bold=y % 5 == 0)
            )
        if data.draw(st.booleans()):
            page.rules += [Rect(50, y, 380, y) for y in (60, 96, 132, 168)]
            page.rules += [Rect(x, 60, x, 168) for x in (50, 160, 270, 380)]
            page.shades.append(Rect(0, 200, 400, 280))
        pages.append(page)
    written = ink(span.text for page in pages for span in page.spans)
    found = read_pages(pages, "pdf").blocks
    assert ink(block.text for block in found) == written
    assert all(block.page and block.text for block in found)


def card_list(*further):
    """Each card's number, value and text at a tab stop of its own."""
    spans = []
    for card, name in enumerate(["FLOOD", "DROUGHT", "FROST", "FAIR"]):
        base = 100 + card * (16 + 12 * len(further))
        spans += [Span(f"{card + 1}.", 50, 58, base, 10), Span("3", 75, 80, base, 10)]
        for at, text in enumerate([f"{name}: Close one lock", *further]):
            spans.append(Span(text, 110, 110 + 5 * len(text), base + 12 * at, 10))
    return read_pages([Page(1, 612, 792, spans)], "pdf").blocks


def test_a_numbered_list_of_cards_is_not_a_table():
    assert [block.text for block in card_list("until the next turn.")][:2] == [
        "1. 3 FLOOD: Close one lock until the next turn.",
        "2. 3 DROUGHT: Close one lock until the next turn.",
    ]


def test_numbered_rows_of_one_line_each_stay_a_table():
    assert [block.form for block in card_list()] == ["table"]

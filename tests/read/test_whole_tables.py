"""Tables that the gutter between two columns of prose must not cut."""

import random

from rules_index.read import read_document
from tests.read.press import drawn, pour, sentences

HEAD = ("Die", "1-2", "1-1", "2-1", "3-1", "4-1", "5-1")
ROWS = [(str(die), "Ae", "A1", "Eng", "D1/A1", "D2", "De") for die in range(1, 7)]


def tables(draw):
    def page(canvas):
        draw(canvas)
        dice = random.Random(1)
        for x in (50, 320):
            pour(canvas, " ".join(sentences(dice, 3) for _ in range(12)), x, 220, 245)

    return [block.rows for block in read_document(drawn(page), "fen.pdf").blocks if block.rows]


def write(canvas, rows, xs):
    canvas.setFont("Times-Roman", 10)
    for at, row in enumerate(rows):
        for x, cell in zip(xs, row, strict=True):
            canvas.drawString(x, 730 - 16 * at, cell)


def test_a_block_of_figures_over_two_columns_is_one_table():
    assert tables(lambda canvas: write(canvas, [HEAD, *ROWS], (60, 120, 180, 240, 330, 400, 470))) == [
        (HEAD, *ROWS)
    ]


def test_a_table_between_level_rules_keeps_its_first_column():
    rows = [("Action", "Cost", "Notes"), *((f"Mend weir {n}", "Two phases", "Punts only") for n in "ABCD")]

    def draw(canvas):
        write(canvas, rows, (60, 330, 440))
        for y in (743, 725, 658):
            canvas.line(50, y, 560, y)

    assert tables(draw) == [tuple(rows)]


def test_a_striped_list_of_die_results_is_one_table_and_no_sidebars():
    rows = [(key, f"The tide turns for the {nth} time.") for key, nth in enumerate(["first", "last"] * 3, 1)]
    rows = [(str(key), words) for key, words in rows]

    def draw(canvas):
        canvas.setFillGray(0.85)
        for at in (0, 2, 4):
            canvas.rect(50, 726 - 16 * at, 400, 15, stroke=0, fill=1)
        canvas.setFillGray(0)
        write(canvas, rows, (60, 130))

    assert tables(draw) == [tuple(rows)]

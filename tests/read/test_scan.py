import sys

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Table

from rules_index.errors import UmpireError
from rules_index.progress import silent
from rules_index.read import read_document, scan
from rules_index.read.layout import read_pages
from rules_index.read.layout.page import DOUBTED, Page, Rect, Span, around
from rules_index.read.scan import tesseract
from rules_index.read.scan.drawings import pictures_apart
from rules_index.read.scan.ink import cleaned
from rules_index.read.scan.proofing import Proofreader
from rules_index.read.scan.tesseract import TextLine, Word
from tests.read.press import drawn, pour

RULES = [
    "2.3 Towing. A barge may tow one raft if both began the turn in the same reach of the river.",
    "2.4 Locks. The keeper takes one sack of flour from each boat that passes through his gates.",
]
with_tesseract = pytest.mark.skipif(not tesseract.engine(), reason="Tesseract is not installed")


def printed(canvas):
    for at, rule in enumerate(RULES):
        pour(canvas, rule, 20 + 200 * at, 660, 170, size=11)


def photograph():
    page = pypdfium2.PdfDocument(drawn(printed, pagesize=(420, 160)))[0]
    return page.render(3, grayscale=True).to_pil().rotate(1, resample=3, fillcolor=255)


def scanned(canvas):
    canvas.drawImage(ImageReader(photograph()), 0, 0, 420, 160)


@pytest.fixture
def no_tesseract(monkeypatch):
    monkeypatch.setattr(tesseract, "engine", lambda: None)


@with_tesseract
def test_a_crooked_scan_is_read_with_a_warning():
    steps = []
    reading = read_document(drawn(scanned, pagesize=(420, 160)), "old.pdf", lambda *step: steps.append(step))
    assert [(block.page, block.text) for block in reading.blocks] == [(1, rule) for rule in RULES]
    assert reading.doubts[0].startswith("Page 1 had to be read by OCR")
    assert steps[-1] == ("Reading old.pdf by OCR", 1, 1)


def test_an_engine_that_fails_is_reported(monkeypatch):
    monkeypatch.setattr(tesseract, "engine", lambda: sys.executable)
    with pytest.raises(UmpireError, match=r"old\.pdf is a scan, and Tesseract could not read it"):
        read_document(drawn(scanned, pagesize=(420, 160)), "old.pdf")


def test_without_the_engine_the_install_command_is_given(no_tesseract):
    with pytest.raises(UmpireError, match=r"old\.pdf is a scan") as refusal:
        read_document(drawn(scanned, pagesize=(420, 160)), "old.pdf")
    assert tesseract.install_command() in refusal.value.message


def test_scanned_pages_among_printed_ones_are_reported(no_tesseract):
    reading = read_document(drawn(printed, scanned, scanned, pagesize=(420, 160)), "mixed.pdf")
    assert [block.text for block in reading.blocks] == [*RULES, "[unread page: 2]", "[unread page: 3]"]
    assert reading.doubts[0].startswith("Pages 2-3 held only pictures")


def test_the_cover_and_plates_of_a_printed_book_are_no_scans(no_tesseract):
    def plate(canvas):
        scanned(canvas)
        canvas.drawString(20, 145, "Counter sheet")

    assert not read_document(drawn(scanned, *[printed] * 6, plate, pagesize=(420, 160)), "new.pdf").doubts


def test_a_scan_that_was_read_before_needs_no_engine(no_tesseract):
    lines = [
        ("2.3 Towing. A barge may tow one raft if both began", 10),
        ("Monday in the same reach of the river, and", 11.4),
    ]
    lines += [("Tuesday brings no flood to part them.", 9)]

    def page(canvas):
        scanned(canvas)
        layer = canvas.beginText(20, 100)
        layer.setTextRenderMode(3)
        for text, size in lines:
            layer.setFont("Times-Roman", size, 12)
            layer.textLine(text)
        canvas.drawText(layer)

    (block,) = read_document(drawn(page, pagesize=(420, 160)), "old.pdf").blocks
    assert block.text == " ".join(text for text, _ in lines)


def line_of(*words, top=100):
    """A line as Tesseract gives it, from pairs of a word and its confidence."""
    boxed = [
        Word(text, Rect(60 * at, top, 60 * at + 50, top + 20), sure) for at, (text, sure) in enumerate(words)
    ]
    return TextLine(boxed, around(word.box for word in boxed), 20, 0, None)


def test_what_ocr_doubted_is_marked_and_its_usual_slips_are_mended():
    usual = line_of(("a", 96), ("barge", 96), ("a", 96), ("barge", 96))
    line = line_of(
        ("+", 50), ("lf", 40), ("abarge", 90), ("has", 0), ("6sacks", 95), ("pey", 60), ("12.", 55)
    )
    proofed = " ".join(text for _, text in Proofreader([usual, line]).proofed(line))
    assert proofed == f"• If a barge has 6 sacks pey{DOUBTED} 12{DOUBTED}."


@pytest.mark.parametrize(
    ("read", "confidence", "proofed"),
    [
        ("Cilmbing", 96, "Climbing"),
        ("Alr.", 91, "Air."),
        ("Ist", 85, "1st"),
        ("Cc", 95, "C"),
        ("acertain", 86, "a certain"),
        ("Ilmen", 95, "Ilmen"),
        ("keeper's", 9, "keeper's"),
        ("24,000", 95, "24,000"),
        ("ubtracts", 96, "ubtracts?"),
        ("tum", 85, "tum?"),
        ("tum", 96, "tum"),
        ("jar", 60, "jar?"),
        ("f", 91, "f?"),
        ("9,1", 96, "9,1?"),
        ("1O", 96, "1O?"),
        ("SO", 72, "SO?"),
        ("I", 96, "I"),
        ("£016", 87, "£016?"),
    ],
)
def test_a_word_is_judged_by_its_shape_and_by_the_rest_of_the_document(read, confidence, proofed):
    usual = line_of(*[(word, 96) for word in ["climbing", "air", "subtracts", *["turn"] * 8]])
    line = line_of(("the", 96), (read, confidence))
    *_, (_, text) = Proofreader([usual, line]).proofed(line)
    assert text == proofed.replace("?", DOUBTED)


def test_a_figure_that_two_readings_differ_on_is_marked_and_a_case_number_gets_its_point():
    line = line_of(("1,08", 90), ("Pay", 96), ("3", 85), ("or", 96), ("8", 85))
    line.words[2].disputed = True
    assert " ".join(text for _, text in Proofreader([line]).proofed(line)) == f"1.08 Pay 3{DOUBTED} or 8"


@pytest.mark.parametrize("results", ["5,6", "1,2,3", "2,12"])
def test_die_results_that_open_a_row_do_not_become_a_case_number(results):
    line = line_of((results, 96), ("Sunk", 96))
    assert [text for _, text in Proofreader([line]).proofed(line)] == [results + DOUBTED, "Sunk"]


def test_grey_paper_is_whitened_evenly():
    shades = np.tile(np.linspace(215, 245, 600), (600, 1)).astype(np.uint8)
    assert np.asarray(cleaned(Image.fromarray(shades)).image).min() > 250


def test_a_rule_is_rubbed_out_but_not_a_stroke_through_it_nor_joined_serifs():
    page = Image.new("L", (1800, 1800), "white")
    pen = ImageDraw.Draw(page)
    pen.rectangle((100, 100, 900, 102), "black")
    pen.rectangle((300, 85, 303, 115), "black")
    pen.rectangle((100, 300, 180, 302), "black")
    for left in range(100, 180, 8):
        pen.rectangle((left, 285, left + 3, 300), "black")
    clean = cleaned(page)
    assert [clean.ink[101, 200], clean.ink[101, 301], clean.ink[301, 105]] == [False, True, True]
    assert len(clean.rules) == 1


def test_a_drawing_keeps_its_labels_and_its_caption_is_parted_from_the_next_column():
    page = Image.new("1", (900, 600))
    for radius in (60, 100, 140):
        ImageDraw.Draw(page).circle((160, 280), radius, outline=1, width=4)
    over, label = line_of(("Two", 96), ("locks", 96), ("TOLLS", 96), top=110), line_of(("30", 90), top=270)
    over.words[2].box = Rect(600, 110, 680, 130)
    label.box = label.words[0].box = Rect(140, 270, 180, 290)
    parted = pictures_apart([over, label], np.asarray(page))
    assert [[word.text for word in line.words] for line in parted.text] == [["Two", "locks"], ["TOLLS"]]
    assert (parted.labels, len(parted.pictures)) == ([label], 1)


@with_tesseract
def test_a_diagram_on_a_scan_is_marked():
    def page(canvas):
        pour(canvas, RULES[0], 20, 330, 320, size=11)
        for radius in (20, 40, 60):
            canvas.circle(150, 350, radius)
        pour(canvas, RULES[1], 20, 530, 320, size=11)

    image = pypdfium2.PdfDocument(drawn(page, pagesize=(360, 500)))[0].render(3, grayscale=True).to_pil()
    blocks = scan.read_pictures([image], "old.png", silent).blocks
    assert [block.text for block in blocks] == [RULES[0], "[unread picture]", RULES[1]]


def test_a_plain_endpaper_is_not_given_to_the_engine(monkeypatch):
    monkeypatch.setattr(tesseract, "engine", lambda: sys.executable)

    def endpaper(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (42, 16), 90)), 0, 0, 420, 160)

    reading = read_document(drawn(*[printed] * 4, endpaper, pagesize=(420, 160)), "new.pdf")
    assert reading.doubts == ("Any words within the pictures on page 5 were not read.",)


def test_a_table_keeps_its_header_across_the_label_of_a_group():
    rows = [
        ("Type", "Load", "Crew", "Toll"),
        ("Barges and lighters",),
        ("A", "16", "2", "One coin"),
        ("B", "32", "3", "Two coins"),
        ("Rafts and ferry boats",),
        ("A", "10", "1", "None"),
    ]
    spans = [
        Span(cell, 50 + 60 * across, 50 + 60 * across + 5 * len(cell), 200 + 13 * down, 10)
        for down, row in enumerate(rows)
        for across, cell in enumerate(row)
    ]
    (table,) = read_pages([Page(1, 600, 800, spans, scanned=True)], "pdf").blocks
    assert [tuple(filter(None, row)) for row in table.rows] == rows


def test_the_strokes_of_a_picture_are_not_words():
    lines = [
        line_of(("oe", 44), ("\\", 60)),
        line_of(("Canal/Lock", 30)),
        line_of(("FL", 92)),
        line_of(("24", 60)),
    ]
    assert list(map(Proofreader(lines).is_text, lines)) == [False, True, True, True]


@with_tesseract
def test_a_ruled_and_tinted_table_and_a_line_that_touches_a_frame_are_read():
    rows = [
        ("Water", "Cost", "Toll"),
        ("Canal", "12", "6 sacks"),
        ("Rapids", "36", "10 sacks"),
        ("Pond", "48", "5 sacks"),
    ]

    def page(canvas):
        canvas.rect(15, 225, 330, 60)
        pour(canvas, RULES[0], 20, 792 - 228, 320, size=11)
        table = Table(
            rows,
            80,
            style=[("GRID", (0, 0), (-1, -1), 0.6, "black"), ("BACKGROUND", (0, 2), (-1, 2), "silver")],
        )
        table.wrapOn(canvas, 300, 100)
        table.drawOn(canvas, 20, 90)

    image = pypdfium2.PdfDocument(drawn(page, pagesize=(360, 500)))[0].render(4, grayscale=True).to_pil()
    blocks = scan.read_pictures([image], "old.png", silent).blocks
    assert [block.text for block in blocks if not block.rows] == RULES[:1]
    assert [block.rows for block in blocks if block.rows] == [tuple(rows)]


def test_the_running_head_of_a_scan_may_drift():
    def page(number, drift):
        head = [Span("MILLRACE RULES", 400, 500, 20 + drift, 10)]
        text = [
            Span(f"{number}.1 {rule}", 50, 500, 42 + drift + 30 * at, 10) for at, rule in enumerate(RULES)
        ]
        return Page(number, 600, 800, head + text, scanned=True)

    blocks = read_pages([page(1, 0), page(2, 18)], "pdf").blocks
    assert [block.text for block in blocks if block.place == "furniture"] == ["MILLRACE RULES"] * 2


@with_tesseract
def test_a_page_that_lies_upside_down_is_read():
    def page(canvas):
        pour(canvas, " ".join(RULES * 3), 20, 660, 380, size=11)

    image = pypdfium2.PdfDocument(drawn(page, pagesize=(420, 160)))[0].render(3, 180).to_pil()
    assert [block.text for block in scan.read_pictures([image], "old.png", silent).blocks] == [
        " ".join(RULES * 3)
    ]

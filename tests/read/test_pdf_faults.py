"""Ways in which a PDF's words can be changed or lost. Each is read right, or said."""

import re
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject, TextStringObject
from reportlab import rl_config
from reportlab.lib.utils import ImageReader

from rules_index.parse.document import parse_document
from rules_index.read import read_document
from rules_index.read.layout import read_pages
from rules_index.read.layout.page import Page, Span
from rules_index.read.pdf.fonts import font_of
from rules_index.read.pdf.glyphs import printed
from tests.read.press import drawn, pour

TOLL = "A barge pays one coin at each lock, and may not pass until the keeper has been paid in full."


def parsed(content):
    return parse_document(read_document(content, "rules.pdf"), "rules.pdf")


def cases(content):
    return {each.id: [paragraph.text for paragraph in each.paragraphs] for each in parsed(content).sections}


def texts(content):
    return [block.text for block in read_document(content, "rules.pdf").blocks]


def put(canvas, *pieces, x=50, y=700):
    """Sets pieces side by side. Each is a text, or a text with its size and how far it is raised."""
    for piece in pieces:
        text, size, rise = (piece, 10, 0) if isinstance(piece, str) else piece
        canvas.setFont("Times-Roman", size)
        canvas.drawString(x, y + rise, text)
        x += canvas.stringWidth(text, "Times-Roman", size)
    return x


def picture(canvas, x, top, width, height):
    canvas.drawImage(ImageReader(Image.new("L", (20, 20), 90)), x, 792 - top - height, width, height)


def annotated(content, *annotations, style=()):
    writer = PdfWriter(clone_from=BytesIO(content))
    for kind, box, words in annotations:
        entries = {
            "/Subtype": NameObject(kind),
            "/Rect": ArrayObject(map(FloatObject, box)),
            "/Contents": TextStringObject(words),
            **dict(style),
        }
        writer.add_annotation(0, DictionaryObject({NameObject(key): each for key, each in entries.items()}))
    out = BytesIO()
    writer.write(out)
    return out.getvalue()


@pytest.mark.parametrize(("whole", "size", "meant"), [("", 7, "½"), ("2", 7, "2½"), ("", 10, "½")])
def test_a_stacked_fraction_is_a_fraction(whole, size, meant):
    def page(canvas):
        x = put(canvas, f"A swamp costs {whole}")
        put(canvas, ("1", size, 0.55 * size), x=x + 1)
        end = put(canvas, ("2", size, -0.5 * size), x=x + 1)
        canvas.line(x + 1, 703, end, 703)
        put(canvas, " a point.", x=end + 1)

    assert texts(drawn(page)) == [f"A swamp costs {meant} a point."]


@pytest.mark.parametrize(
    ("pieces", "meant"),
    [
        (["Pay 1", ("1", 6, 3.5), "/", ("2", 6, 0), " coins."], "Pay 1½ coins."),
        (["Pay 12", ("3", 6, 3.5), ", and stop."], "Pay 12³, and stop."),
        (["Pay 1", ("1", 6, 3.5), ("2", 6, 3.5), " coins."], "Pay 1¹² coins."),
    ],
)
def test_raised_figures_do_not_run_into_the_number_before_them(pieces, meant):
    assert texts(drawn(lambda canvas: put(canvas, *pieces))) == [meant]


@pytest.mark.parametrize(
    ("codes", "font", "meant"),
    [
        ("\xad2", "Times", "-2"),
        ("\uf0b34", "ABCDEF+SymbolMT", "≥4"),
        ("à", "ABCDEF+Wingdings-Regular", "→"),
        ("4", "DiceBold", "[unread symbol]"),
        ("2\ue001\ue002", "Icons", "[unread symbol]"),
        ("2\ue001", "Garamond", "2[unread symbol]"),
        ("e\x0bect", "Garamond", "e[unread symbol]ect"),
    ],
)
def test_a_glyph_is_what_its_font_draws_or_is_marked(codes, font, meant):
    assert printed(codes, font_of(font, 0, 400)) == meant


def test_an_icon_within_a_sentence_is_marked():
    def page(canvas):
        x = put(canvas, "1.1 Tolls. A barge pays 2")
        picture(canvas, x + 2, 84, 9, 9)
        put(canvas, "at each lock.", x=x + 14)

    assert cases(drawn(page))["1.1"] == ["A barge pays 2 [unread symbol] at each lock."]


def test_small_capitals_stay_apart_from_the_same_word_in_ordinary_type():
    def line(base, *words):
        return [
            Span(
                word.strip("^"), 50 + 40 * at, 87 + 40 * at, base, 10, spaced=True, small_capitals="^" in word
            )
            for at, word in enumerate(words)
        ]

    spans = [
        *line(100, "^Taking", "^Tolls"),
        *line(112, "The", "^Reeve", "moves", "the", "Reeve", "^(r203)."),
    ]
    title, rule = read_pages([Page(1, 612, 792, spans)], "pdf").blocks
    assert (title.form, title.text, rule.text) == (
        "heading",
        "Taking Tolls",
        "The REEVE moves the Reeve (r203).",
    )


def test_what_is_cropped_away_is_not_read():
    def page(canvas):
        canvas.setCropBox((0, 0, 300, 792))
        pour(canvas, f"1.1 Locks. {TOLL}", 40, 100, 220)
        pour(canvas, f"9.9 Proofs. {TOLL}", 340, 100, 220)

    assert list(cases(drawn(page))) == ["1.1"]


def test_annotations_strike_out_put_in_and_comment():
    def page(canvas):
        put(canvas, "1.1 Tolls. A barge pays ")
        put(canvas, "four ", "coins at each lock.", x=146)

    marks = [("/StrikeOut", (146, 697, 163, 709), ""), ("/Caret", (161, 696, 167, 702), "three")]
    [section] = (
        document := parsed(annotated(drawn(page), *marks, ("/Text", (60, 670, 80, 690), "Ask!")))
    ).sections
    assert [(each.role, each.text) for each in section.paragraphs] == [
        ("rule", "A barge pays three coins at each lock."),
        ("sidebar", "[comment on the PDF] Ask!"),
    ]
    assert document.doubts == ("Words that are struck through were left out, on page 1.",)


@pytest.mark.parametrize("kind", ["/Line", "/Ink", "/Redact"])
def test_a_stroke_through_a_word_strikes_it_out(kind):
    def page(canvas):
        put(canvas, "A barge pays ")
        put(canvas, "four ", "three coins.", x=105)

    assert texts(annotated(drawn(page), (kind, (104, 698, 123, 708), "")))[0] == "A barge pays three coins."


@pytest.mark.parametrize(
    "style", [{"/CA": FloatObject(0.4)}, {"/Border": ArrayObject(map(FloatObject, (0, 0, 9)))}]
)
def test_a_highlighter_strikes_nothing_out(style):
    def page(canvas):
        put(canvas, "A barge pays ")
        put(canvas, "four ", "coins.", x=105)

    marked = annotated(drawn(page), ("/Ink", (104, 698, 123, 708), ""), style=style)
    assert texts(marked)[0] == "A barge pays four coins."


def test_text_outside_its_clipping_path_is_left_out_and_text_in_its_place_stays():
    def page(canvas):
        put(canvas, f"1.1 Locks. {TOLL}")
        frame = canvas.beginPath()
        frame.rect(0, 0, 612, 600)
        canvas.clipPath(frame, stroke=0)
        put(canvas, f"9.9 Proofs. {TOLL}")
        put(canvas, f"1.2 Weirs. {TOLL}", y=500)

    assert cases(drawn(page)) == {"1.1": [TOLL], "1.2": [TOLL]}


def test_a_plain_page_that_is_overwritten_with_zeros_is_named():
    content = drawn(
        lambda canvas: (put(canvas, TOLL), put(canvas, "Moor at dusk.", y=600)), pageCompression=0
    )
    start, end = content.index(b"(Moor"), content.index(b"endstream")
    damaged = content[: start - 30] + bytes(end - start + 30) + content[end:]
    assert "damaged on page 1" in read_document(damaged, "rules.pdf").doubts[0]


def test_a_layer_that_is_switched_off_is_named():
    writer, out = PdfWriter(clone_from=BytesIO(drawn(lambda canvas: put(canvas, TOLL)))), BytesIO()
    off = DictionaryObject({NameObject("/BaseState"): NameObject("/OFF")})
    writer.root_object[NameObject("/OCProperties")] = DictionaryObject({NameObject("/D"): off})
    writer.write(out)
    assert "layer that is switched off" in read_document(out.getvalue(), "rules.pdf").doubts[0]


def test_a_footnote_may_be_marked_by_a_letter():
    def page(canvas):
        put(canvas, "1.1 Tolls. The 4", ("th", 6, 4), " barge pays 2 coins", ("a", 6, 4), " at each lock.")
        put(canvas, f"1.2 Weirs. {TOLL}", y=670)
        put(canvas, ("a", 5, 3), (" Or one sack of flour.", 8, 0), y=80)

    assert cases(drawn(page))["1.1"] == [
        "The 4th barge pays 2 coinsᵃ at each lock.",
        "ᵃ Or one sack of flour.",
    ]


def test_an_attached_file_is_named():
    writer, out = PdfWriter(clone_from=BytesIO(drawn(lambda canvas: put(canvas, TOLL)))), BytesIO()
    writer.add_attachment("errata.txt", b"Pay two.")
    writer.write(out)
    assert "errata.txt" in parsed(out.getvalue()).doubts[0]


def test_footnotes_go_with_their_marks():
    def page(canvas):
        pour(canvas, f"1.1 Locks. {TOLL}<super>1</super> {TOLL}", 40, 100, 250)
        pour(canvas, f"1.2 Weirs. {TOLL}* {TOLL}", 40, 170, 250)
        pour(canvas, f"1.3 Fords. {TOLL} {TOLL}", 320, 100, 250)
        pour(canvas, f"<super>1</super> Double in winter. {TOLL}", 40, 680, 250, size=8)
        pour(canvas, "* Not at night.", 40, 701, 250, size=8)

    found = cases(drawn(page))
    assert [found[number][1:] for number in ("1.1", "1.2", "1.3")] == [
        [f"¹ Double in winter. {TOLL}"],
        ["* Not at night."],
        [],
    ]


@pytest.mark.parametrize("folios", [True, False])
@pytest.mark.parametrize("order", [[8, 1, 2, 7, 6, 3, 4, 5], [1, 2, 3, 4, 5, 6, 7, 8]])
def test_two_pages_to_a_sheet_are_read_in_the_order_of_the_book(order, folios):
    def sheet(pair):
        def draw(canvas):
            for x, page in zip((40, 440), pair, strict=True):
                pour(canvas, f"{page}.1 Locks. {TOLL}", x, 260, 300)
                pour(canvas, f"{page}.2 Weirs. {TOLL * (page % 3 + 1)}", x, 300 + 9 * page, 300)
                canvas.drawString(x + 150, 25, str(page) * folios)

        return draw

    sheets = map(sheet, zip(order[::2], order[1::2], strict=True))
    found = parsed(drawn(*sheets, pagesize=(792, 612))).sections
    assert [(each.id, each.source.page) for each in found if each.title == "Weirs"] == [
        (f"{page}.2", order.index(page) // 2 + 1) for page in range(1, 9)
    ]


@pytest.mark.parametrize("ascii85", [0, 1])
@pytest.mark.parametrize("where", [0, 0.6])
def test_a_damaged_page_is_named_and_marked(monkeypatch, ascii85, where):
    monkeypatch.setattr(rl_config, "useA85", ascii85)
    pages = [
        lambda canvas, n=n: pour(canvas, f"{n}.1 Locks. {TOLL * 3}", 40, 100 * n, 250) for n in (1, 2, 3)
    ]
    content = drawn(*pages, pageCompression=1)
    assert not parsed(content).doubts
    start, end = list(re.finditer(rb"(?s)(?<=\nstream\n).*?(?=endstream)", content))[1].span()
    at = start + int(where * (end - start))
    document = parsed(content[:at] + b"A" * 20 + content[at + 20 :])
    assert len(PdfReader(BytesIO(content)).pages) == 3
    assert [(each.kind, each.page) for each in document.unread if each.kind == "page"] == [("page", 2)]
    assert document.sections[-1].id == "3.1"


def test_a_blank_page_is_not_damaged():
    assert not parsed(drawn(lambda canvas: put(canvas, TOLL), lambda canvas: None)).doubts


@pytest.mark.parametrize(
    ("words", "height", "role"),
    [
        ("1.1 Floods. Roll a die on the table below.", 40, "rule"),
        ("1.1 Floods. The river rises thus:", 40, "rule"),
        ("<b>1.1 Floods</b>", 40, "rule"),
        (f"1.1 Floods. {TOLL}", 150, "caption"),
        (f"1.1 Floods. {TOLL}", 40, None),
    ],
)
def test_a_picture_is_marked_if_it_is_announced_or_large(words, height, role):
    def page(canvas):
        top = pour(canvas, words, 40, 100, 250)
        picture(canvas, 40, top, 240, height)
        pour(canvas, f"1.2 Locks. {TOLL}", 40, top + height + 10, 250)

    document = parsed(drawn(page))
    marks = [
        (case.id, each.role)
        for case in document.sections
        for each in case.paragraphs
        if "[unread" in each.text
    ]
    assert marks == ([("1.1", role)] if role else [])
    assert document.doubts == (("A picture was not read, on page 1.",) if role else ())


def test_plates_share_one_mark_in_the_case_before_them_and_the_art_of_a_title_has_none():
    def first(canvas):
        picture(canvas, 40, 60, 240, 150)
        pour(canvas, f"1.1 Floods. {TOLL * 3}", 40, 220, 250)
        pour(canvas, f"1.2 Locks. {TOLL * 3}", 40, 320, 250)

    def second(canvas):
        picture(canvas, 40, 80, 240, 200)
        picture(canvas, 320, 80, 240, 200)
        pour(canvas, f"1.3 Weirs. {TOLL * 3}", 40, 400, 520)

    document = parsed(drawn(first, second))
    assert [(each.case, each.page) for each in document.unread] == [("1.2", 2)]
    assert "Any words within the pictures on page 1 were not read." in document.doubts


def test_a_chart_at_the_head_of_a_column_is_marked_in_the_case_that_announces_it():
    def page(canvas):
        pour(canvas, f"1.1 Floods. {TOLL * 3} Then roll on the table below.", 40, 100, 250)
        picture(canvas, 320, 100, 240, 40)
        pour(canvas, f"1.2 Locks. {TOLL * 3}", 320, 146, 250)

    assert [(each.kind, each.case) for each in parsed(drawn(page)).unread] == [("picture", "1.1")]


def test_small_capitals_that_are_made_of_a_smaller_size_are_capitals():
    pieces = ["The R", ("eeve", 7, 0), " moves the Reeve."]
    assert texts(drawn(lambda canvas: put(canvas, *pieces))) == ["The REEVE moves the Reeve."]


def test_a_thumb_tab_is_no_part_of_its_heading():
    def page(canvas):
        pour(canvas, "<b>4.1 Locks</b>", 40, 200, 400)
        pour(canvas, TOLL, 40, 214, 400)
        pour(canvas, "4.1", 520, 200, 40)

    assert cases(drawn(page)) == {"4.1": [TOLL]}

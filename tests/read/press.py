"""Prints invented rulebooks as PDFs, in many house styles."""

import random
from dataclasses import dataclass
from io import BytesIO
from xml.sax.saxutils import escape

from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, KeepTogether, PageTemplate, Paragraph, Spacer, Table

SUBJECTS = ["A barge", "Each ferry", "The Miller player", "Any lock keeper", "A laden punt", "The Reeve"]
VERBS = ["may tow", "must unload", "never passes", "can repair", "pays a toll for", "scouts ahead of"]
OBJECTS = ["one raft", "the nearest weir", "2 sacks of flour", "a Towpath hex", "an unmoored skiff"]
TAILS = ["at dawn", "during the Flood Phase", "(see 2.4)", "unless it ran aground", "at -1 to the roll"]
TITLES = ["Towing", "Locks and Weirs", "Tolls", "Night Passage", "Running Aground", "Cargo", "Spring Floods"]
FONTS = {"Times-Roman": "Times-Bold", "Helvetica": "Helvetica-Bold"}


@dataclass
class Style:
    columns: int = 2
    font: str = "Times-Roman"
    size: float = 10
    leading: float = 1.2
    justified: bool = False
    indented: bool = False
    gutter: float = 14
    ruling: str = "grid"
    paper: tuple = (612, 792)

    @classmethod
    def drawn(cls, dice):
        return cls(
            dice.choice([1, 2, 2, 3]),
            dice.choice(list(FONTS)),
            dice.choice([8.5, 9, 10]),
            dice.choice([1.1, 1.2, 1.35]),
            dice.random() < 0.5,
            dice.random() < 0.4,
            dice.choice([9, 14, 24]),
            dice.choice(["grid", "levels", "none"]),
            dice.choice([(612, 792), (595, 842), (792, 612)]),
        )


def sentences(dice, most):
    parts = (SUBJECTS, VERBS, OBJECTS, TAILS)
    return " ".join(" ".join(map(dice.choice, parts)) + "." for _ in range(dice.randint(1, most)))


def table(dice):
    results = ["AE", "AR", "DR", "EX", "1/2", "-", "DE"]
    return dice.choice(
        [
            (
                ("Die", "1:2", "1:1", "2:1", "3:1"),
                *((str(n), *dice.choices(results, k=4)) for n in range(1, 7)),
            ),
            (("Roll", "Weather"), ("1-2", "Fog"), ("3-5", "Light rain"), ("6", "Flood")),
            (
                ("Water", "Cost", "Toll"),
                ("Canal", "1", "None"),
                ("Rapids", "3", "+1"),
                ("Mill pond", "2", "-2"),
            ),
        ]
    )


def manuscript(seed, chapters=5):
    """A book as (kind, content) pairs."""
    dice = random.Random(seed)
    book = []
    for chapter in range(1, chapters + 1):
        book.append(("heading", f"{chapter}.0 {dice.choice(TITLES).upper()}"))
        for case in range(1, dice.randint(4, 8)):
            book.append(("case", (f"{chapter}.{case} {dice.choice(TITLES)}:", sentences(dice, 9))))
            match dice.randrange(8):
                case 0:
                    book += [("item", sentences(dice, 2)) for _ in range(3)]
                case 1:
                    book.append(("table", table(dice)))
                case 2:
                    book.append(
                        ("box", f"History {chapter}{case}: {sentences(dice, 4)} {sentences(dice, 3)}")
                    )
                case 3 | 4:
                    book.append(("text", sentences(dice, 6)))
    return book


def typeset(book, style):
    width, height = style.paper
    column = (width - 80 - style.gutter * (style.columns - 1)) / style.columns
    frames = [
        Frame(40 + at * (column + style.gutter), 50, column, height - 105, 0, 0, 0, 0)
        for at in range(style.columns)
    ]

    def dress(canvas, document):
        canvas.setFont(style.font, 9)
        canvas.drawCentredString(width / 2, height - 35, "Millrace Rules of Play")
        canvas.drawString(40 if document.page % 2 else width - 80, 28, f"Page {document.page}")

    out = BytesIO()
    document = BaseDocTemplate(
        out, pagesize=style.paper, pageTemplates=[PageTemplate(frames=frames, onPage=dress)]
    )
    document.build([part for kind, content in book for part in _flowables(kind, content, style)])
    return out.getvalue()


def _flowables(kind, content, style):
    size = style.size
    plain = ParagraphStyle(
        "plain",
        fontName=style.font,
        fontSize=size,
        leading=size * style.leading,
        alignment=4 * style.justified,
    )
    text = plain.clone("text", firstLineIndent=12 * style.indented, spaceAfter=0 if style.indented else 5)
    match kind:
        case "heading":
            title = {"fontName": FONTS[style.font], "fontSize": 13, "leading": 16, "alignment": 0}
            return [Paragraph(content, plain.clone("title", spaceBefore=8, keepWithNext=True, **title))]
        case "case":
            return [Paragraph(f"<b>{content[0]}</b> {escape(content[1])}", text)]
        case "item":
            return [
                Paragraph(escape(content), plain.clone("item", leftIndent=12, spaceAfter=2), bulletText="•")
            ]
        case "box":
            tint = plain.clone("box", backColor=colors.wheat, borderPadding=3, leftIndent=4, rightIndent=4)
            return [KeepTogether([Spacer(1, 8), Paragraph(content, tint), Spacer(1, 8)])]
        case "table":
            look = [
                ("FONT", (0, 0), (-1, -1), style.font, size),
                ("FONT", (0, 0), (-1, 0), FONTS[style.font], size),
            ]
            look.append(("ALIGN", (1, 0), (-1, -1), "CENTER" if style.justified else "LEFT"))
            if style.ruling != "none":
                look.append(
                    ("GRID" if style.ruling == "grid" else "LINEBELOW", (0, 0), (-1, -1), 0.5, colors.black)
                )
            return [KeepTogether([Spacer(1, 6), Table(content, style=look), Spacer(1, 8)])]
    return [Paragraph(escape(content), text)]


def drawn(*pages, **options):
    """A PDF of pages that are each drawn by a function of the canvas."""
    out = BytesIO()
    canvas = Canvas(out, **{"pagesize": (612, 792)} | options)
    for page in pages:
        canvas.setFont("Times-Roman", 10)
        page(canvas)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def pour(canvas, text, x, top, width, size=10, font="Times-Roman", **look):
    """Set a paragraph, measured from the top of the page, and return where it ends."""
    paragraph = Paragraph(text, ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.2, **look))
    _, height = paragraph.wrap(width, 792)
    paragraph.drawOn(canvas, x, 792 - top - height)
    return top + height + 6


def expected(book):
    """What a reader should make of a manuscript: (place, form, text) for each block."""
    for kind, content in book:
        if kind == "table":
            yield "body", "table", "\n".join(map(" | ".join, content))
        else:
            form = kind if kind in ("heading", "item") else "paragraph"
            yield (
                "sidebar" if kind == "box" else "body",
                form,
                " ".join(content) if kind == "case" else content,
            )

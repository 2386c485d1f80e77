"""Files made from plain text that is easy to change. Changing a zip file's bytes only tests its checksums."""

import re
import zipfile
from html import escape
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw

from tests.read import files

_MEMBER = re.compile(rb"^@@ ([^\n]*)\n", re.MULTILINE)
_PLACED = re.compile(r"(\d{1,3}) (\d{1,3}) ([1-9]\d?) (\w+) (.+)")
_CELL = re.compile(r"\S+(?: \S+)*")
_LETTER = 0.5
"""The width of a letter, in ems."""
PAPER = (500, 400)


def flat(members):
    """A zip file, or its members, as one text: "@@ a.xml" on a line, and then what that member holds."""
    if isinstance(members, bytes):
        with zipfile.ZipFile(BytesIO(members)) as archive:
            members = {name: archive.read(name) for name in archive.namelist() if "theme" not in name}
    return b"".join(
        b"@@ %s\n%s\n" % (name.encode(), content.encode() if isinstance(content, str) else content)
        for name, content in members.items()
    )


def members_of(text):
    _, *pieces = _MEMBER.split(text)
    named = zip(pieces[::2], pieces[1::2], strict=True)
    return {name.decode(errors="replace") or "a": content[:-1] for name, content in named}


def zipped(text):
    return files.zipped(members_of(text))


def pdf(pages, entries=b"/MediaBox[0 0 612 792]"):
    """A PDF of these drawings, uncompressed. PDFium finds the objects and their lengths for itself."""
    fonts = b"".join(
        b"/F%d<</Type/Font/Subtype/Type1/BaseFont/%s/Encoding/WinAnsiEncoding>>" % each
        for each in enumerate((b"Times-Roman", b"Times-Bold", b"Symbol", b"Times-Italic"), 1)
    )
    numbers = range(4, 4 + 2 * len(pages), 2)
    kids = b" ".join(b"%d 0 R" % number for number in numbers)
    return b"\n".join(
        [
            b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj",
            b"2 0 obj<</Type/Pages/Kids[%s]/Count %d>>endobj" % (kids, len(pages)),
            b"3 0 obj<</Font<<%s>>>>endobj" % fonts,
            *(
                b"%d 0 obj<</Type/Page/Parent 2 0 R/Contents %d 0 R/Resources 3 0 R%s>>endobj\n"
                b"%d 0 obj<</Length %d>>stream\n%s\nendstream endobj"
                % (number, number + 1, entries, number + 1, len(drawing), drawing)
                for number, drawing in zip(numbers, pages, strict=True)
            ),
            b"trailer<</Root 1 0 R>>",
        ]
    )


class Line(NamedTuple):
    """A line on a page, written as "40 60 10 bold 1.0 TOWING". Two spaces part the cells of a row.

    The looks "rule", "upright", "box" and "picture" are artwork, as long as their words would be.
    """

    left: int
    base: int
    size: int
    look: str
    text: str

    def pieces(self, pattern=r"\S+"):
        """Each word, with its left and its right."""
        for found in re.finditer(pattern, self.text):
            yield found[0], *(round(self.left + at * _LETTER * self.size) for at in found.span())

    @property
    def artwork(self):
        length = round(len(self.text) * _LETTER * self.size)
        sizes = {"rule": (length, 1), "upright": (1, length)}
        return sizes.get(self.look, (length, 6 * self.size) if self.look in ("box", "picture") else None)


def pages_of(text):
    """A blank line ends a page."""
    pages = (_PLACED.findall(page) for page in text.decode(errors="replace").split("\n\n"))
    return [[Line(*map(int, each[:3]), *each[3:]) for each in page] for page in pages]


def typeset(text):
    drawings = ["\n".join(map(_drawing, page)).encode("cp1252", "replace") for page in pages_of(text)]
    return pdf(drawings, b"/MediaBox[0 0 %d %d]" % PAPER)


def _drawing(line):
    y = PAPER[1] - line.base
    if line.artwork:
        width, height = line.artwork
        if line.look == "picture":
            return f"q {width} 0 0 {height} {line.left} {y - height} cm BI/W 1/H 1/BPC 8/CS/G ID a EI Q"
        return f"q {0.8 * (line.look == 'box')} g {line.left} {y - height} {width} {height} re f Q"
    font = {"bold": 2, "symbol": 3, "italic": 4}.get(line.look, 1)
    turn = "0 1 -1 0" if line.look == "turned" else "1 0 0 1"
    return "".join(
        f"BT/F{font} {line.size} Tf {turn} {left} {y} Tm<{cell.encode('cp1252', 'replace').hex()}>Tj ET "
        for cell, left, _ in line.pieces(_CELL)
    )


def positioned(text):
    """HTML as a converter writes it from a PDF."""
    looks = {"bold": "font-weight:bold", "italic": "font-style:italic"}
    pages = (
        "".join(
            f'<p style="position:absolute;top:{line.base}pt;left:{left}pt;font-size:{line.size}pt;'
            f'{looks.get(line.look, "")}">{escape(cell)}</p>'
            for line in page
            if not line.artwork
            for cell, left, _ in line.pieces(_CELL)
        )
        for page in pages_of(text)
    )
    return f"<html>{''.join(f'<div style=width:500pt;height:400pt>{page}</div>' for page in pages)}".encode()


def photograph(lines):
    """A PNG with a stroke of ink for each letter."""
    image = Image.new("L", PAPER, "white")
    draw = ImageDraw.Draw(image)
    for line in lines:
        if line.artwork:
            box = (line.left, line.base, line.left + line.artwork[0] - 1, line.base + line.artwork[1] - 1)
            draw.rectangle(box, 200 if line.look == "box" else 0)
            continue
        for _, left, _ in line.pieces(r"\S"):
            draw.rectangle((left, line.base - 0.7 * line.size, left + 1, line.base), 0)
    image.save(saved := BytesIO(), "PNG", compress_level=0)
    return saved.getvalue()


def hocr(lines):
    """What Tesseract would print. It omits a "missed" line. A look such as "55" is a confidence."""
    return f"<html xmlns='x'>{''.join(map(_hocr_line, lines))}</html>".encode()


def _hocr_line(line):
    pieces = list(line.pieces())
    if line.artwork or line.look == "missed" or not pieces:
        return ""
    top, bottom = max(0, round(line.base - 0.8 * line.size)), round(line.base + 0.2 * line.size)
    confidence = int(line.look[:2]) if line.look.isdecimal() else 96
    words = "".join(
        f"<span title='bbox {left} {top} {right} {bottom}; x_wconf {confidence}'>"
        f"{escape(''.join(filter(str.isprintable, word)))}</span>"
        for word, left, right in pieces
    )
    lie = "textangle 90" if line.look == "turned" else f"baseline {0.02 * (line.look == 'italic')} -2"
    box = f"{pieces[0][1]} {top} {pieces[-1][2]} {bottom}"
    return f"<span class='ocr_line' title='bbox {box}; {lie}; x_size {line.size}'>{words}</span>"

"""What the quick test and benchmarks/fuzz.py fuzz: the seeds, how they change, and what must hold.

An input is one byte that picks a target, and then the part of a file that the target wraps. Changing a zip
file's bytes would only ever test its checksums.
"""

import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import msgspec
from PIL import Image

from rules_index.charts.finding import charts_in
from rules_index.compile.book import compile_rulebook
from rules_index.compile.check import check
from rules_index.errors import UmpireError
from rules_index.library import Upload
from rules_index.library.unpacking import unpacked
from rules_index.model.rulebook import Choices
from rules_index.parse.document import parse_document
from rules_index.printed.matching import find_passage
from rules_index.read import read_document
from rules_index.read.photographs import Photographs
from rules_index.read.scan import tesseract
from rules_index.sequence.finding import find_sequence
from tests.read import files
from tests.read import test_docx_markup as word
from tests.read import test_opendocument as odf
from tests.read import test_rtf as rtf

BOOK = (
    "1.0 SEQUENCE OF PLAY\n\n1. Tide Phase (2.1)\n2. Towing Phase\n\n2.0 TOWING\n\n"
    "2.1 Rafts. A barge may tow two rafts, except in fog (see 2.2). Example: it tows one.\n\n"
    "2.2 Fog. Roll one die:\nDie\t1:1\t2:1\n1-3\tMiss\tHoled\n4-6\tHoled\tSunk\n\n+"
    " 1 downstream\n- 2 in fog\n\n"
    'ERRATA\n\n2.1 Change "two rafts" to "one raft".\n\nQ: May it tow in fog (2.2)?\nA: No.\n'
)
LETTERED = "".join(
    f"r20{n} Locks\n\nPay the keeper (r20{n % 4 + 1}), or see e00{n}.\n\n" for n in (1, 2, 3, 4)
)
MARKDOWN = (
    "# 1.0 Tolls\n\n<!-- page 2 -->\n**1.1 Locks.** Pay 2*3*4 ~~or~~ 1<sup>1</sup>/"
    "<sub>2</sub> ![sacks](s.png)"
    " <boat name>.\n\n1. Row\n1. Tow\n\n| Die | A |\n|---|---|\n| 1 | Miss | x |\n\n"
    "<table><tr><td>1\n\n</table>"
)
SHEET = (
    "ol{counter-reset:n} li::before{counter-increment:n 2;content:counters(n,'.',lower-roman) attr(id)}"
    "@media screen{p > .a:not(b){display:none !important}} i{font:9pt Symbol;vertical-align:super}"
)
PAGE = (
    "<h2>1.0 Tolls</h2><ol start=2 reversed><li id=a>Row<ol type=a><li value=3><p>Tow <s>two</s></ol></ol>"
    "<p>1.1 Pay <span class=a>3</span><i>&#179;</i><img alt=sacks width=9><math><mfrac><mn>1</mn><mi>x</mi>"
    "</mfrac></math><dl><dt>Punt<dd>A boat</dl><pre>1.2 Row</pre><svg><title>Oar</title></svg>"
    "<table><tr><th rowspan=2>Die<th colspan=2>Odds<tr><th>1:1<th>2:1<tr><td>1<td>Miss<td>Sunk</table>"
)
PLACED = '<div style="width:612pt;height:792pt">' + "".join(
    f'<p style="position:absolute;top:{90 + 12 * n}pt;left:{50 + n % 2 * 220}pt">1.{n} A barge must wait.</p>'
    for n in range(8)
)
WORD = (
    word.case(0, word.run("Oars", "<w:b/>"))
    + word.case(1, word.run("Sink", "<w:strike/>"), "<w:del/>")
    + word.case(
        1, word.math("f", num=1, den=2) + word.math("d", e="a") + word.field(r'SYMBOL 163 \f "Symbol"')
    )
    + '<w:tbl><w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>'
    '<w:p><w:r><w:sym w:font="Symbol" w:char="F0B8"/></w:r></w:p></w:tc></w:tr>'
    "<w:tr><w:tc><w:p><w:r><w:t>1</w:t>"
    "<w:drawing><a:blip/></w:drawing></w:r></w:p></w:tc><w:tc><w:tcPr><w:vMerge/>"
    "</w:tcPr></w:tc></w:tr></w:tbl>"
)
RTF = (
    r"\s1 Oars\par\pard\ls1\ilvl1{\listtext 3.1}Row {\f1\'b3}\u8722?2{\super"
    r" 1}{\deleted a\par}{\footnote b}\par"
    r"{\field{\*\fldinst EQ \\f(1,2)}}{\mmath{\*\moMath{\mf{\mnum{\mr 1}}{\mden{\mr 2}}}}}{\pict\bin1 x}\par"
    r"\trowd\trleft9\cellx900\clvmgf\cellx1800\intbl Die\cell"
    r" A\cell\row\trowd\clmrg\cellx1800 1\nestcell\cell\row"
)
OPENDOCUMENT = (
    '<text:h text:outline-level="1">Oars</text:h>'
    + odf.listed(odf.p("Row" + odf.span("raised", 1)) + odf.listed(odf.p(odf.span("symbol", "³"))))
    + odf.p("<draw:frame><draw:image/></draw:frame><text:note><text:note-body/></text:note>")
    + odf.CHART
)
DRAWING = "0.8 g 40 560 200 90 re f 0 g 40 640 m 240 640 l S\n" + "".join(
    f"BT /F{font} {size} Tf 1 0 0 1 {x} {y} Tm ({text}) Tj ET\n"
    for font, size, x, y, text in [
        (2, 14, 50, 740, "1.0 TOWING"),
        (1, 10, 50, 720, "1.1 A barge may tow one raft if both be-"),
        (1, 10, 50, 708, "gan the turn together, for 1"),
        (1, 6, 163, 712, "1"),
        (1, 6, 163, 705, "2"),
        (3, 10, 170, 708, r"\263"),
        (1, 10, 320, 720, "1.2 Locks. The keeper takes a sack."),
        *((1, 9, 50 + 60 * at, 630 - 12 * row, f"{row}:{at}") for row in range(4) for at in range(3)),
        (1, 7, 50, 60, "1 Or two in fog."),
    ]
)


def pdf(drawing):
    """PDFium rebuilds its table of offsets. What stands before "|" goes in the page's dictionary."""
    entries, _, drawing = drawing.rpartition(b"|")
    fonts = b"".join(
        b"/F%d<</Type/Font/Subtype/Type1/BaseFont/%s>>" % each
        for each in enumerate((b"Times-Roman", b"Times-Bold", b"Symbol"), 1)
    )
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<"
        b"</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<<%s>>>>%s>>endobj\n"
        b"4 0 obj<</Length %d>>stream\n%s\nendstream endobj\ntrailer<</Root 1 0 R>>"
    ) % (fonts, entries, len(drawing), drawing)


class Target(NamedTuple):
    name: str
    seed: bytes
    run: Callable[[bytes], object]


def read(content, name):
    with patch.object(tesseract, "engine", lambda: None):
        reading = read_document(content, name)
    msgspec.msgpack.encode(reading)  # as the cache will
    for block in reading.blocks:
        assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", block.text), "a control character"
    document = parse_document(reading, name)
    book = compile_rulebook([document], Choices(), ())
    return check(book, [document]), charts_in(book), find_sequence(book)


def whole(name, seed, wrap=lambda content: content):
    seed = seed.encode() if isinstance(seed, str) else seed
    return Target(name, seed, lambda content: read(wrap(content), name))


def member(name, members, path):
    return whole(name, members[path], lambda content: files.zipped(members | {path: content}))


def members_of(content):
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "theme" not in name}


def picture(form):
    Image.new("RGBA" if form == "PNG" else "L", (8, 8)).save(saved := BytesIO(), form)
    return Target(f"a.{form}", saved.getvalue(), lambda content: list(Photographs(content, "a")))


def formatted(sheet):
    sheet["A2"].number_format = '+0.00;[Red]-# ?/?;"nil"'
    sheet.merge_cells("B2:C2")


DOCX = files.docx_members(WORD, word.numbering('<w:lvlRestart w:val="0"/><w:numFmt w:val="lowerLetter"/>'))
XLSX = members_of(files.workbook([["Die", "1:1", "2:1"], [1.5, "Miss"]], formatted))
EPUB = files.epub_members(PAGE, sheet=SHEET)
MODULE = {
    "buildFile": '<a><a.Chart fileName="c.png"/></a>',
    "images/c.png": "x",
    "a.zip": files.zipped({"a.txt": "a"}),
}
TARGETS = [
    whole("a.txt", BOOK),
    whole("lettered.txt", LETTERED),
    whole("a.md", MARKDOWN),
    whole("a.html", f"<html><meta charset=cp1250><style>{SHEET}</style>{PAGE}"),
    whole("placed.html", f"<html>{PLACED}"),
    whole("a.eml", files.mail("Q: Tow =3D?", ("é.csv", b"Rule,Change\n2.1,Delete it."), html="<s>a</s>b")),
    whole(
        "a.csv",
        'Ramming,,,Fog\nDie,1:1,,Die,Fog\n1,"a ""b""",,1,="3.10"\nRound down.\n\nRule,Change\n2.1,Row',
    ),
    whole("a.rtf", rtf.rtf(RTF)),
    member("a.docx", DOCX, "word/document.xml"),
    member("numbers.docx", DOCX, "word/numbering.xml"),
    member("a.odt", files.opendocument_members(OPENDOCUMENT, odf.STYLES), "content.xml"),
    member("a.ods", files.opendocument_members(odf.CHART, kind="spreadsheet"), "content.xml"),
    member("a.epub", EPUB, "book/book.opf"),
    member("a.xlsx", XLSX, "xl/worksheets/sheet1.xml"),
    member("formats.xlsx", XLSX, "xl/styles.xml"),
    whole("a.xls", (Path(__file__).parent / "tolls.xls").read_bytes()),
    whole("a.pdf", f"/MediaBox[0 0 612 792]|{DRAWING}", pdf),
    whole(
        "marked.pdf",
        "/MediaBox[0 0 612 792]/CropBox[20 20 600 780]/Rotate 0/Annots["
        "<</Subtype/StrikeOut/Rect[70 718 99 728]"
        "/QuadPoints[70 728 99 728 70 718 99 718]>>"
        f"<</Subtype/FreeText/Rect[0 0 9 9]/Contents(Tow)>>]|{DRAWING}",
        pdf,
    ),
    Target("a.vmod", files.zipped(MODULE), lambda content: unpacked([Upload("a.vmod", content)])),
    picture("PNG"),
    picture("TIFF"),
    Target("words on a page", BOOK.encode(), lambda text: find_passage(BOOK, text.decode("latin-1").split())),
    Target(
        "attached.eml", files.mail("a", ("é.txt", b"a")), lambda content: unpacked([Upload("a", content)])
    ),
]
SEEDS = [bytes([at]) + target.seed for at, target in enumerate(TARGETS)]
# A tag, a control word, a number, a word, or any one byte.
_PIECE = re.compile(rb"</?[\w:-]+/?>|\\[a-z]+|-?\d+|[A-Za-z]+|.", re.DOTALL)
_ELEMENT = re.compile(rb"<([\w:-]+)(?:\s[^<>]*)?(?:/>|>.*?</\1>)|\{[^{}]*\}|^.*?\n", re.DOTALL | re.MULTILINE)
_FIGURES = [
    b"0",
    b"1",
    b"2",
    b"-1",
    b"9",
    b"61",
    b"400",
    b"55357",
    b"99999",
    b"1e999",
    b"9" * 30,
    "²".encode(),
    b"",
]


def target_of(data):
    return TARGETS[data[0] % len(TARGETS)]


def attempt(data):
    """A file is read or refused. Anything else that is raised is a fault."""
    with suppress(UmpireError):
        target_of(data).run(data[1:])


def mutated(data, random: Random):
    """The input with one change that tends to keep its markup well formed."""
    head, body = data[:1], data[1:]
    pieces = list(_PIECE.finditer(body))
    if not pieces:
        return head + target_of(data).seed
    figures = [piece for piece in pieces if piece[0][-1:].isdigit()]
    elements = [found for _ in range(2) if (found := _ELEMENT.search(body, random.choice(pieces).start()))]
    match random.randrange(5):
        case 0 if figures:
            old, new = random.choice(figures), random.choice(_FIGURES)
        case 1 if elements:
            old, new = elements[0], elements[0][0] * random.choice((0, 2, 5))
        case 2 if elements:
            old, new = elements[0], elements[-1][0] + elements[0][0]
        case 3:
            old, new = random.choice(pieces), random.randbytes(1)
        case _:
            old, new = random.choice(pieces), random.choice(_PIECE.findall(target_of(data).seed))
    return head + body[: old.start()] + new + body[old.end() :]

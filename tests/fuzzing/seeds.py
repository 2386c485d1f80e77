"""Small inputs of every kind, by the name that `targets` knows them by."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.errata.examples import examples
from tests.fuzzing import targets
from tests.fuzzing.wrapping import flat, pdf
from tests.outline.books import fixtures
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
MARKED = (
    b"/MediaBox[0 0 612 792]/CropBox[20 20 600 780]/Rotate 0/Annots[<</Subtype/StrikeOut/Rect[70 718 99 728]"
    b"/QuadPoints[70 728 99 728 70 718 99 718]>><</Subtype/FreeText/Rect[0 0 9 9]/Contents(Tow)>>]"
)
COLUMNS = """\
200 20 8 italic Millrace Rules of Play
30 50 13 bold 1.0 TOWING
30 66 10 plain 1.1 A barge may tow one raft if both be-
30 78 10 plain gan the turn in the same reach of the
30 90 10 missed river, and it pays one sack of flour.
40 102 10 55 e lt pays 6soft coins in fog (see 1.2).
30 120 10 picture .........
270 66 10 plain 1.2 Locks. The keeper takes a sack from
270 78 10 plain each boat that passes through his gates.
265 95 10 box ......................................
270 110 8 italic Design Note: Keepers were never so honest.
30 360 7 plain 1 Or two in fog.
480 200 9 turned TOWING
240 385 8 plain Page 1
"""
RULED = """\
200 20 8 italic Millrace Rules of Play
30 50 13 bold 2.0 Ramming Table
28 58 10 rule ..........................
28 58 10 upright .........
60 58 10 upright .........
30 70 10 bold Die    1:1     2:1
28 74 10 rule ..........................
30 85 10 70 1-3    Al      D2
30 98 10 plain 4-6    A2      Sunk
28 103 10 rule ..........................
158 58 10 upright .........
30 120 10 plain 2.1 Roll one die, and add 1 downstream.
240 385 8 plain Page 2
"""
CUTTINGS = "12 22 10 90 1-3\n12 44 10 85 river, and it pays\n"
PLAY = """\
# 1.0 Sequence of Play

The game lasts 8 turns, from May 1805 to June 1806. Each turn has these phases:

1. Tide Phase (not on Turn 1): Roll on the Fog Table.
2. Miller Player Turn
    a. Towing Segment (2.1)
    b. Ramming Segment
3. Reeve Player Turn: Repeat step 2.

# 2.0 Ramming

2.1 Each battle follows these steps:

- Step 1: Total the strengths.
- Step 2: Roll two dice. Odds above 3:1 are treated as 3:1.

## 2.2 Combat Results Table

| Die | 1-2 | 1-1 | 2-1 | 3-1 |
|---|---|---|---|---|
| 2-6 | AE | AR | EX | DR |
| 7+ | AR | EX | DR | DE |

AE = Attacker eliminated.

- +1 downstream
- Shift one column left in fog

# 3.0 Scenarios

## 3.1 The Flood

This scenario begins on Turn 3 and ends on Turn 6. Rule 2.1 is not used.
"""


def picture(form):
    Image.new("RGBA" if form == "PNG" else "L", (8, 8)).save(saved := BytesIO(), form)
    return saved.getvalue()


def formatted(sheet):
    sheet["A2"].number_format = '+0.00;[Red]-# ?/?;"nil"'
    sheet.merge_cells("B2:C2")


def sheets(fixture, head=""):
    return [head + example.values[0] for example in examples(fixture)]


NUMBERING = word.numbering('<w:lvlRestart w:val="0"/><w:numFmt w:val="lowerLetter"/>')
MODULE = {
    "buildFile": '<a><a.Chart fileName="c.png"/></a>',
    "images/c.png": "x",
    "a.zip": files.zipped({"a.txt": "a"}),
}
_SEEDS = {
    "a.txt": [BOOK, LETTERED, *(book for _, book, _ in fixtures())],
    "a.md": [MARKDOWN, PLAY],
    "sheet.txt": [*sheets("merged.txt", "Errata\n\n"), *sheets("entries.txt"), *sheets("rulings.txt")],
    "game.md": [
        f"{targets.BOOK}\f{targets.BOOK.replace('4.3', '4.5').replace('two', 'six')}",
        f'{PLAY}\fErrata\n\n2.2 Change "EX" to "DR".\n\n1.0 Delete step 3.',
    ],
    "a.html": [f"<html><meta charset=cp1250><style>{SHEET}</style>{PAGE}"],
    "a.eml": [files.mail("Q: Tow =3D?", ("é.csv", b"Rule,Change\n2.1,Delete it."), html="<s>a</s>b")],
    "a.csv": ['Ramming,,,Fog\nDie,1:1,,Die,Fog\n1,"a ""b""",,1,="3.10"\nRound down.\n\nRule,Change\n2.1,Row'],
    "a.rtf": [rtf.rtf(RTF)],
    "members.zip": [
        flat(files.docx_members(WORD, NUMBERING)),
        flat(files.opendocument_members(OPENDOCUMENT, odf.STYLES)),
        flat(files.opendocument_members(odf.CHART, kind="spreadsheet")),
        flat(files.epub_members(PAGE, sheet=SHEET)),
        flat(files.workbook([["Die", "1:1", "2:1"], [1.5, "Miss"]], formatted)),
    ],
    "a.xls": [(Path(__file__).parents[1] / "read" / "tolls.xls").read_bytes()],
    "a.pdf": [pdf([DRAWING.encode()]), pdf([DRAWING.encode()], MARKED)],
    "lines.pdf": [COLUMNS, RULED, f"{COLUMNS}\n{RULED}"],
    "lines.html": [COLUMNS, f"{COLUMNS}\n{RULED}"],
    "lines.png": [f"{COLUMNS}\n{CUTTINGS}", f"{RULED}\n{CUTTINGS}"],
    "members.vmod": [flat(MODULE)],
    "archive": [files.zipped(MODULE), files.mail("a", ("é.txt", b"a"))],
    "picture": [picture("PNG"), picture("TIFF")],
    "words on a page": [targets.BOOK[:400]],
}
SEEDS = {
    name: [seed.encode() if isinstance(seed, str) else seed for seed in seeds]
    for name, seeds in _SEEDS.items()
}

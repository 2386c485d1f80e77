"""The parts of Word's format that python-docx does not write."""

import pytest

from rules_index.model.text import plain_text
from rules_index.parse.document import parse_document
from rules_index.read import read_document
from tests.read.files import WORD, docx_members, doubts, texts, zipped

LIST = '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'


def levels(second=""):
    return (
        '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="%1.0"/></w:lvl>'
        f'<w:lvl w:ilvl="1"><w:start w:val="1"/>{second}<w:lvlText w:val="%1.%2"/></w:lvl>'
    )


def numbering(second=""):
    return f'<w:abstractNum w:abstractNumId="0">{levels(second)}</w:abstractNum>{LIST}'


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def case(level, runs, end=""):
    listed = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'
    return f"<w:p><w:pPr>{listed}<w:rPr>{end}</w:rPr></w:pPr>{runs}</w:p>"


def read(*parts):
    return texts(zipped(docx_members(*parts)))


@pytest.mark.parametrize(
    "gone",
    [
        case(1, "<w:del><w:r><w:delText>Sink</w:delText></w:r></w:del>", "<w:del/>"),
        case(1, f"<w:moveFrom>{run('Sink')}</w:moveFrom>", "<w:moveFrom/>"),
        case(1, run("Sink", "<w:vanish/>"), "<w:vanish/>"),
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{case(1, '')}</w:tc></w:tr></w:tbl>",
    ],
    ids=["deleted", "moved", "hidden", "row"],
)
def test_a_paragraph_that_is_gone_takes_no_number(gone):
    assert read(case(1, run("Row")) + gone + case(1, run("Tow")), numbering()) == ["1.1 Row", "1.2 Tow"]


def test_paragraphs_whose_break_is_deleted_are_one():
    body = case(1, run("Row "), "<w:del/>") + case(1, run("hard")) + case(1, run("Tow"))
    assert read(body, numbering()) == ["1.1 Row hard", "1.2 Tow"]


def test_a_level_that_never_restarts():
    body = "".join(case(level, run("a")) for level in (0, 1, 0, 1))
    assert read(body, numbering('<w:lvlRestart w:val="0"/>'))[-1] == "2.2 a"


def test_a_list_style_holds_the_levels():
    linked = (
        '<w:abstractNum w:abstractNumId="0"><w:numStyleLink w:val="Cases"/></w:abstractNum>'
        f'<w:abstractNum w:abstractNumId="7"><w:styleLink w:val="Cases"/>{levels()}</w:abstractNum>{LIST}'
    )
    assert read(case(1, run("Row")), linked) == ["1.1 Row"]


def test_a_level_is_tied_to_a_paragraph_style():
    style = '<w:style w:styleId="Case"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    body = f'<w:p><w:pPr><w:pStyle w:val="Case"/></w:pPr>{run("Row")}</w:p>'
    assert read(body, numbering('<w:pStyle w:val="Case"/>'), style) == ["1.1 Row"]


def math(tag, **parts):
    inside = "".join(f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>" for name, text in parts.items())
    return f"<m:oMath><m:{tag}>{inside}</m:{tag}></m:oMath>"


def field(instruction):
    ends = [f'<w:r><w:fldChar w:fldCharType="{end}"/></w:r>' for end in ("begin", "end")]
    return f"<w:r><w:instrText>{instruction}</w:instrText></w:r>".join(ends)


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (math("f", num=3, den=4), "¾"),
        (math("f", num="a+b", den=2), "(a+b)/2"),
        (math("sSup", e=2, sup=3), "2³"),
        (math("nary", e="x"), "[unread object: formula]"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0B8"/><w:sym w:font="Symbol" w:char="003C"/></w:r>', "÷<"),
        ('<w:r><w:sym w:font="Oars" w:char="F041"/></w:r>', "[unread symbol]"),
        (run("\uf02d2 ³", '<w:rFonts w:ascii="Symbol"/>'), "−2 ≥"),
        ("<w:r><w:softHyphen/></w:r>" + run("2"), "-2"),
        (field(r'SYMBOL 163 \f "Symbol"'), "≤"),
        (field(r"EQ \f(1,2)"), "½"),
        (field("AUTONUMLGL"), "[unread object: automatic number]"),
        ('<w:r><w:drawing><a:docPr descr="sacks"/><a:blip/></w:drawing></w:r>', "sacks"),
        ("<w:r><w:drawing><a:blip/></w:drawing></w:r>", "[unread picture]"),
        ('<w:r><w:object><a:OLEObject ProgID="Excel"/></w:object></w:r>', "[unread object: Excel]"),
    ],
    ids=range(14),
)
def test_signs_and_things_that_are_not_text(markup, shown):
    assert read(f"<w:p>{run('Pay ')}{markup}</w:p>") == [f"Pay {shown}"]


def test_a_row_that_begins_further_in():
    def row(properties, *cells):
        inside = "".join(f"<w:tc><w:p>{run(text)}</w:p></w:tc>" for text in cells)
        return f"<w:tr><w:trPr>{properties}</w:trPr>{inside}</w:tr>"

    table = row('<w:gridBefore w:val="1"/>', "1:1", "2:1") + row("", "1", "Miss", "Sunk")
    assert read(f"<w:tbl>{table}</w:tbl>") == [" | 1:1 | 2:1\n1 | Miss | Sunk"]


def test_a_footnote_is_part_of_the_case_that_has_its_sign():
    rule = run("1.1 Tolls. A barge pays its toll in 2 sacks.")
    members = docx_members(f'<w:p>{rule}<w:r><w:footnoteReference w:id="5"/></w:r></w:p>')
    note = f'<w:footnote w:id="5"><w:p>{run("Or 3 in fog.")}</w:p></w:footnote>'
    members["word/footnotes.xml"] = f"<w:footnotes {WORD}>{note}</w:footnotes>"
    (case,) = parse_document(read_document(zipped(members), "a"), "a").sections
    assert plain_text(case.paragraphs).endswith("2 sacks.¹\n¹ Or 3 in fog.")


def test_an_inserted_file_is_read_and_comments_are_named():
    members = docx_members(
        f'<w:p>{run("Row.")}{run("Sink.", "<w:strike/>")}</w:p><w:altChunk r:id="r1"/>'
    ) | {
        "word/_rels/document.xml.rels": '<a><b Id="r1" Target="more.html"/></a>',
        "word/more.html": "<html><p>Tow.",
        "word/comments.xml": "<a><b/><b/></a>",
    }
    assert texts(zipped(members)) == ["Row.", "Tow."]
    assert "“Sink.”" in doubts(zipped(members))
    assert "2 comments" in doubts(zipped(members))


def test_a_simple_field_gives_its_result_or_else_what_word_draws():
    symbol = "<w:fldSimple w:instr='SYMBOL 179 \\f \"Symbol\"'/>"
    stored = f"<w:fldSimple w:instr='REF a'>{run('2.1')}</w:fldSimple>"
    assert read(f"<w:p>{run('Roll ')}{symbol}{run(' 4, see ')}{stored}</w:p>") == ["Roll ≥ 4, see 2.1"]


def test_a_style_takes_the_list_level_of_the_style_that_it_is_based_on():
    styles = (
        '<w:style w:styleId="Rule"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Optional"><w:basedOn w:val="Rule"/></w:style>'
    )
    body = case(0, run("Locks")) + f'<w:p><w:pPr><w:pStyle w:val="Optional"/></w:pPr>{run("Pay")}</w:p>'
    assert read(body, numbering('<w:pStyle w:val="Rule"/>'), styles) == ["1.0 Locks", "1.1 Pay"]


def test_ascii_and_other_letters_each_have_their_font():
    fonts = '<w:rFonts w:ascii="Arial" w:hAnsi="Symbol"/>'
    assert read(f"<w:p>{run('Roll ³ 4', fonts)}</w:p>") == ["Roll ≥ 4"]


def test_numbers_are_padded_as_a_custom_format_says():
    padded = numbering('<w:numFmt w:val="custom" w:format="001, 002, 003, ..."/>')
    assert read(case(0, run("Locks")) + case(1, run("Pay")), padded) == ["1.0 Locks", "1.001 Pay"]

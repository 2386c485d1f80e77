from io import BytesIO

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from rules_index.read import read_document


def read(document):
    document.save(saved := BytesIO())
    return read_document(saved.getvalue(), "millrace.docx").blocks


def xml(tag, inside, attributes=""):
    return parse_xml(f"<w:{tag} {nsdecls('w')} {attributes}>{inside}</w:{tag}>")


def test_styles_and_runs():
    document = docx.Document()
    document.add_heading("Locks", 2)
    case = document.add_paragraph()
    case.add_run("2.1\tGates:").bold = True
    case.add_run(" A barge waits for the keeper.")
    document.add_paragraph("Pay the toll.", "List Bullet")
    document.add_paragraph("A lock", "Caption")
    document.add_paragraph().add_run("Small print").font.size = Pt(5.5)
    title, case, item, caption, small = read(document)
    assert (title.form, title.level) == ("heading", 2)
    assert (case.text, case.text[: case.bold]) == ("2.1 Gates: A barge waits for the keeper.", "2.1 Gates:")
    assert (item.form, item.text, caption.place, small.size) == ("item", "Pay the toll.", "caption", 0.5)


def test_automatic_numbers_are_written_out():
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/>'
        f'<w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (form, text) in enumerate(
            [("decimal", "%1.0"), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")]
        )
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, xml("abstractNum", levels, 'w:abstractNumId="90"'))
    numbering.append(xml("num", '<w:abstractNumId w:val="90"/>', 'w:numId="90"'))
    for level in (0, 1, 2, 2, 1, 2, 0, 1):
        listed = xml("numPr", f'<w:ilvl w:val="{level}"/><w:numId w:val="90"/>')
        document.add_paragraph("Row")._p.get_or_add_pPr().append(listed)
    labels = [block.text.split()[0] for block in read(document)]
    assert labels == ["1.0", "1.1", "(a)", "(b)", "1.2", "(a)", "2.0", "2.1"]


def test_tracked_changes_text_boxes_and_pages():
    document = docx.Document()
    paragraph = document.add_paragraph("Tow ")._p
    paragraph.append(xml("del", "<w:r><w:delText>two rafts</w:delText></w:r>"))
    paragraph.append(xml("ins", "<w:r><w:t>one raft.</w:t></w:r>"))
    box = (
        "<w:pict><w:txbxContent><w:p><w:r><w:t>Rafts were of fir.</w:t></w:r></w:p></w:txbxContent></w:pict>"
    )
    paragraph.append(xml("r", box))
    document.add_paragraph()._p.append(xml("r", "<w:lastRenderedPageBreak/><w:t>Cast off.</w:t>"))
    assert [(block.page, block.place, block.text) for block in read(document)] == [
        (1, "body", "Tow one raft."),
        (1, "sidebar", "Rafts were of fir."),
        (2, "body", "Cast off."),
    ]


def test_a_table_with_merged_cells():
    document = docx.Document()
    table = document.add_table(3, 2)
    for at, text in enumerate(["Roll", "Weather", "1", "Fog", "2"]):
        table.cell(*divmod(at, 2)).text = text
    table.cell(1, 1).merge(table.cell(2, 1))
    assert [block.rows for block in read(document)] == [(("Roll", "Weather"), ("1", "Fog"), ("2", "Fog"))]

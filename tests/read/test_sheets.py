from datetime import date, time
from pathlib import Path

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from rules_index.errors import UmpireError
from rules_index.parse.document import parse_document
from rules_index.read import read_document
from rules_index.read.sheets.formats import shown
from tests.read.files import doubts, texts, workbook, zipped

CHART = "Die | 1:1 | 2:1\n1 | Miss | 1,5\n2 |  | Sunk"


@pytest.mark.parametrize(
    "content",
    [
        'Die,1:1,2:1\r\n1,Miss,"1,5"\r\n2,,Sunk\r\n',
        "Die;1:1;2:1\n1;Miss;1,5\n2;;Sunk",
        "\ufeffsep=;\nDie;1:1;2:1\n1;Miss;1,5\n\n;;\n2;;Sunk",
        "Die\t1:1\t2:1\n1\tMiss\t1,5\n2\t\tSunk",
        ',,,\n,Die, ="1:1",2:1,\n,1,Miss,"1,5",\n,2,,Sunk,',
    ],
    ids=range(5),
)
def test_csv_however_it_is_saved(content):
    assert texts(content, "a.csv") == [CHART]


def test_csv_is_told_from_prose_without_its_name():
    assert texts('Die,1:1,2:1\n1,Miss,"1,5"\n2,,Sunk') == [CHART]
    assert texts("Row, then rest.\nTow, then rest.\nPay, then go.")[0] == "Row, then rest."


def test_titles_notes_and_several_tables():
    content = "Ramming,,,Fog\nDie,Hit,,Die,Fog\n1,No,,1,Yes\nRound down.\n\nDie,Toll\n1,2\n\nDie,Wind\n1,Calm"
    assert texts(content, "a.csv") == [
        *("Ramming", "Die | Hit\n1 | No", "Round down.", "Die | Toll\n1 | 2", "Die | Wind\n1 | Calm"),
        *("Fog", "Die | Fog\n1 | Yes"),
    ]


def test_cells_that_may_have_slipped_are_said():
    assert "Row 2" in doubts("Rule,Change\n3.1,Row, then tow", "a.csv")
    assert "quotation marks" in doubts('Rule,Change\n3.1,"two" should read "one"', "a.csv")


@pytest.mark.parametrize("header", ["Rule,Change\n", "Case,Correction\n", ""])
def test_a_sheet_of_errata(header):
    content = (
        f'{header}3.1,"Change ""two rafts"" to ""one raft""."\n3.10,"""Six"" should read ""eight"" here."'
    )
    document = parse_document(read_document(content.encode(), "sheet.csv"), "sheet.csv")
    assert [each.case for each in document.amendments] == ["3.1", "3.10"]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (3.1, "0.00", "3.10"),
        (0.1 + 0.2, "General", "0.3"),
        (2.5, "0", "3"),
        (1, "+0;-0;0", "+1"),
        (-2, r"\+0;\-0;0", "-2"),
        (-2, "0_);[Red](0)", "(2)"),
        (-2, "General", "-2"),
        (0, '0;-0;"–"', "–"),
        (0.25, "0%", "25%"),
        (1.5, "# ?/?", "1½"),
        (0.5, r"#\ ?/?", "½"),
        (312, "0000", "0312"),
        (1500, '#,##0" men"', "1,500 men"),
        (time(2, 1), "h:mm", "2:01"),
        (date(2019, 3, 4), "m/d/yy", "2019-03-04"),
    ],
)
def test_a_value_is_given_as_its_format_shows_it(value, number_format, text):
    assert shown(value, number_format) == text


def test_a_workbook():
    def edit(sheet):
        sheet.title = "Tolls"
        sheet["A2"].number_format = "0.00"
        sheet["B2"] = CellRichText("Tow ", TextBlock(InlineFont(strike=True), "two"), "one")
        sheet.merge_cells("B3:C3")
        sheet.row_dimensions[4].hidden = True
        sheet["A5"].font = Font(strike=True)
        sheet["XFD999999"].font = Font(bold=True)

    content = workbook([["Rule", "Up", "Down"], [3.1, "", 2], [4, "Wait"], [5, "Old"], ["Gone"]], edit)
    assert texts(content) == ["Tolls", "Rule | Up | Down\n3.10 | Tow one | 2\n4 | Wait | Wait"]
    assert "“two”" in doubts(content)


def test_an_old_workbook():
    content = (Path(__file__).parent / "tolls.xls").read_bytes()
    assert texts(content) == ["Tolls", "Rule | Up | Down\n3.10 | Tow one | 2\n4 | Wait | Wait"]


def test_an_old_workbook_whose_sectors_lead_round_in_a_circle_is_refused():
    content = bytearray((Path(__file__).parent / "tolls.xls").read_bytes())
    small_sectors = 512 * (1 + int.from_bytes(content[60:64], "little"))
    content[small_sectors + 4 : small_sectors + 8] = bytes(4)
    with pytest.raises(UmpireError, match="damaged spreadsheet"):
        texts(bytes(content))


def test_a_range_that_became_a_date_and_a_formula_without_a_result_are_said():
    def edit(sheet):
        sheet["A2"].number_format = "d-mmm"

    said = doubts(workbook([["Die", "Toll"], [date(2020, 1, 2), "=1+1"]], edit))
    assert "2 Jan, where a range" in said
    assert "no stored result" in said


def test_a_vast_merged_range_is_refused_unopened():
    with pytest.raises(UmpireError, match="cells"):
        read_document(zipped({"xl/workbook.xml": '<a><mergeCell ref="A1:ZZ999999"/></a>'}), "a")

import pytest
from msgspec.structs import replace

from rules_index.parse.as_markdown import as_markdown
from rules_index.parse.document import parse_document
from rules_index.read import read_document
from tests.outline.books import document_of, drawn, fixtures, outline_of


@pytest.mark.parametrize("book", [pytest.param(book, id=title) for title, book, _ in fixtures()])
def test_every_fixture_reads_back(book):
    document = document_of(book)
    assert outline_of(as_markdown(document)).sections == document.sections


def test_in_a_mended_copy_only_headings_are_cases():
    markdown = as_markdown(document_of("1.1 Tolls: A barge pays one coin."))
    markdown += "\n1.2 Is only mentioned here.\n\n## 1.15 Rafts\n\n<!-- example -->\n\nA raft pays nothing.\n"
    assert drawn(outline_of(markdown).sections).splitlines() == [
        "1.1 Tolls",
        "  rule: A barge pays one coin.",
        "  rule: 1.2 Is only mentioned here.",
        "  1.15 Rafts",
        "    example: A raft pays nothing.",
    ]


SHEET = """\
Millrace Errata

[4.2] (correction) Change "two coins" to "three coins".

[4.3] (addition) A raft never pays a toll.

Counters: The mill is misprinted and should show a 4.

Questions and Answers

Q: I am puzzled by 4.2.

Does an empty barge pay?

A: Yes. Every barge pays.
"""


def parsed(text, name):
    return parse_document(read_document(text.encode(), name), "errata")


def test_amendments_and_rulings_read_back():
    document = parsed(SHEET, "errata.txt")
    again = parsed(as_markdown(document), "errata.md")
    assert [each.case for each in document.amendments] == ["4.2", "4.3", None]
    assert (again.amendments, again.rulings) == (document.amendments, document.rulings)


def test_an_amendment_is_moved_to_another_case_by_its_heading():
    markdown = as_markdown(parsed(SHEET, "errata.txt")).replace("[4.3]", "[4.4]")
    assert [each.case for each in parsed(markdown, "errata.md").amendments] == ["4.2", "4.4", None]


def test_a_mended_copy_keeps_its_title_date_and_scope():
    document = replace(
        parsed(SHEET, "errata.txt"), title="Tolls --> Fees", date="1984-03", scope="the boxed edition"
    )
    again = parsed(as_markdown(document), "errata.md")
    assert (again.title, again.date, again.scope) == ("Tolls --> Fees", "1984-03", "the boxed edition")

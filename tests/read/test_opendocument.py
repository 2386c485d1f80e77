import pytest

from rules_index.errors import UmpireError
from rules_index.read import read_document
from tests.read.files import doubts, epub_members, opendocument_members, texts, zipped

STYLES = "".join(
    f'<style:style style:family="text" style:name="{name}"><style:text-properties {look}/></style:style>'
    for name, look in {
        "struck": 'style:text-line-through-style="solid"',
        "raised": 'style:text-position="super 58%"',
        "symbol": 'fo:font-family="Symbol"',
    }.items()
) + "".join(
    f'<text:{kind}-style style:name="{kind}">'
    f'<text:{level} text:level="1" style:num-format="1" style:num-suffix=".0"/>'
    f'<text:{level} text:level="2" style:num-format="1" text:display-levels="2"/></text:{kind}-style>'
    for kind, level in (("list", "list-level-style-number"), ("outline", "outline-level-style"))
)


def odt(body, **more):
    return zipped(opendocument_members(body, STYLES, **more))


def p(text):
    return f"<text:p>{text}</text:p>"


def span(style, text):
    return f'<text:span text:style-name="{style}">{text}</text:span>'


def listed(*items, attributes=""):
    inside = "".join(f"<text:list-item>{item}</text:list-item>" for item in items)
    return f'<text:list text:style-name="list" {attributes}>{inside}</text:list>'


def cell(text, attributes=""):
    return f"<table:table-cell {attributes}>{p(text)}</table:table-cell>"


def table(*rows):
    return (
        f"<table:table>{''.join(f'<table:table-row>{row}</table:table-row>' for row in rows)}</table:table>"
    )


CHART = table(
    "<table:table-cell/>" + cell("1:1") + cell("2:1"),
    cell("1") + cell("Miss", 'table:number-columns-spanned="2"') + "<table:covered-table-cell/>",
    cell("2") + cell("Sunk", 'table:number-columns-repeated="2"'),
)


@pytest.mark.parametrize(
    ("body", "read"),
    [
        (p(f"Tow<text:s/>{span('struck', 'two')}2{span('raised', 1)} {span('symbol', '³')}4"), ["Tow 2¹ ≥4"]),
        (
            f"<text:tracked-changes><text:deletion>{p('Sink')}</text:deletion></text:tracked-changes>{p('Row')}",
            ["Row"],
        ),
        (
            listed(p("Oars") + listed(p("Row")))
            + p("Rest")
            + listed(listed(p("Tow")), p("Locks"), attributes='text:continue-numbering="true"')
            + listed(p("Again")),
            ["1.0 Oars", "1.1 Row", "Rest", "1.2 Tow", "2.0 Locks", "1.0 Again"],
        ),
        (
            "".join(f'<text:h text:outline-level="{n}">a</text:h>' for n in (1, 2, 1)),
            ["1.0 a", "1.1 a", "2.0 a"],
        ),
        (
            p(
                f"Pay 2<text:note><text:note-citation>1</text:note-citation><text:note-body>{p('Sacks')}"
                "</text:note-body></text:note>."
            ),
            ["Pay 2¹.", "¹ Sacks"],
        ),
        (p("Row") + p("<draw:frame><draw:image/></draw:frame>"), ["Row", "[unread picture]"]),
        (p(f"Row<draw:frame><draw:text-box>{p('Of ash')}</draw:text-box></draw:frame>"), ["Row", "Of ash"]),
        (CHART, [" | 1:1 | 2:1\n1 | Miss | Miss\n2 | Sunk | Sunk"]),
    ],
    ids=range(8),
)
def test_text(body, read):
    assert texts(odt(body)) == read


def test_a_formula():
    members = opendocument_members(p('Pay <draw:frame><draw:object xlink:href="./Object 1"/></draw:frame>'))
    members["Object 1/content.xml"] = (
        "<math><semantics><mfrac><mn>1</mn><mn>2</mn></mfrac><annotation/></semantics></math>"
    )
    assert texts(zipped(members)) == ["Pay ½"]


def test_pages_and_comments():
    body = p(f"Row<office:annotation>{p('Why?')}</office:annotation>") + p("<text:soft-page-break/>Tow")
    content = odt(body, attributes='text:use-soft-page-breaks="true"')
    assert [(block.page, block.text) for block in read_document(content, "a").blocks] == [
        (1, "Row"),
        (2, "Tow"),
    ]
    assert "A comment" in doubts(content)


def test_a_spreadsheet_with_a_million_empty_rows():
    empty = '<table:table-row table:number-rows-repeated="999999"><table:table-cell/></table:table-row>'
    content = odt(CHART.replace("</table:table>", f"{empty}</table:table>"), kind="spreadsheet")
    assert texts(content) == [" | 1:1 | 2:1\n1 | Miss | Miss\n2 | Sunk | Sunk"]


def test_an_e_book_is_read_in_the_order_of_its_spine_with_its_styles():
    members = epub_members(
        '<p><a id="x"/>Row <b>hard</b></p>', "<p>Tow</p>", "<p>Moor</p>", sheet="b{display:none}"
    )
    del members["book/text/part 8.xhtml"]
    assert texts(zipped(members)) == ["Row", "[unread page: part 8.xhtml]", "Moor"]


@pytest.mark.parametrize(
    "members",
    [
        opendocument_members("") | {"META-INF/manifest.xml": "<a><encryption-data/></a>"},
        epub_members("")
        | {"META-INF/encryption.xml": '<a><CipherReference URI="book/text/part%209.xhtml"/></a>'},
    ],
    ids=["odt", "epub"],
)
def test_a_locked_file_is_refused(members):
    with pytest.raises(UmpireError) as refusal:
        read_document(zipped(members), "a")
    assert refusal.value.code == "password-protected"

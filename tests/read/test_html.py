import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_index.read import read_document
from tests.read.press import drawn


def read(body):
    return read_document(f"<html><body>{body}</body></html>".encode(), "millrace.html").blocks


def texts(body, place="body"):
    return [block.text for block in read(body) if block.place == place]


def test_headings_titles_and_sizes():
    title, case, note = read(
        "<style>.note {font-style: italic; font-size: 9pt}</style><h2>2.0 Locks</h2>"
        "<p><b>2.1</b> <strong>Gates:</strong> A barge\n  waits &amp; pays &minus;1.<p class=note>Of oak."
    )
    assert (title.form, title.level) == ("heading", 2)
    assert (case.text, case.text[: case.bold]) == ("2.1 Gates: A barge waits & pays −1.", "2.1 Gates:")
    assert (note.italic, note.size) == (True, 0.75)


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("1.1 Row.<br>1.2 Tow a<br>raft.<br><br>Done.", ["1.1 Row.", "1.2 Tow a raft.", "Done."]),
        ("<ol start=3><li>Row<ol type=a><li><p>Hard</ol><li>Tow</ol>", ["3. Row", "a. Hard", "4. Tow"]),
        ("<ol style='list-style-type: upper-roman'><li value=9>Row</ol>", ["IX. Row"]),
        ("<dl><dt>Punt<dd>A flat boat.</dl>", ["Punt: A flat boat."]),
        ("<p>Tow <s>two rafts</s> <ins>one raft</ins>.", ["Tow one raft."]),
        ("<p>Row.<script>alert(1)</script><p hidden>Sink.<nav>Home</nav><footer>Ours</footer>", ["Row."]),
        ("<pre>1.1 Row hard.\n\n1.2 Tow.</pre>", ["1.1 Row hard.", "1.2 Tow."]),
        ("<p>Row &#27;[31mhard.", ["Row hard."]),
        ("<font size=2><p>Row." * 400, ["Row."] * 400),
        ("<table><tr><td><h2>Locks</h2><p>Wait.<td><p>Pay.</table>", ["Locks", "Wait.", "Pay."]),
        (
            "<table><tr><td>1.1<td>A barge may tow one raft in each turn.</table>",
            ["1.1 A barge may tow one raft in each turn."],
        ),
    ],
    ids=range(11),
)
def test_markup(body, wanted):
    assert texts(body) == wanted


def test_asides_and_captions_stand_apart():
    body = "<p>Row.<aside><p>Oars were ash.</aside><figure><figcaption>An oar</figcaption></figure>"
    assert [block.place for block in read(body)] == ["body", "sidebar", "caption"]


def test_merged_cells_are_spread_and_headers_folded():
    title, table = read(
        "<table><caption>Ramming</caption><tr><th rowspan=2>Die<th colspan=3>Odds"
        "<tr><th>1:1<th>2:1<th>3:1<tr><td>1<td colspan=2>Miss<td rowspan=2>Sunk"
        "<tr><td>2<td>Miss<td>Holed</table>"
    )
    assert title.text == "Ramming"
    assert table.rows == (
        ("Die / Odds", "1:1", "2:1", "3:1"),
        ("1", "Miss", "Miss", "Sunk"),
        ("2", "Miss", "Holed", "Sunk"),
    )


def test_nothing_is_fetched(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden hoard", encoding="utf-8")
    source = (
        f'<!DOCTYPE html [<!ENTITY x SYSTEM "{secret.as_uri()}">]><html><p>Row &x;</p>'
        f'<iframe src="{secret.as_uri()}"></iframe></html>'
    )
    found = " ".join(block.text for block in read_document(source.encode(), "a.html").blocks)
    assert "Row" in found
    assert "hoard" not in found


def placed_lines():
    """(page, left, top, bold, text) for three pages of two columns."""
    for page in (1, 2, 3):
        yield page, 250, 30, False, f"Millrace, page {page}"
        for side, left in enumerate((50, 260), 1):
            yield page, left, 100, True, f"{page}.{side} Tolls"
            yield page, left, 114, False, f"A barge that comes to lock {page}{side} must wait for"
            yield page, left, 126, False, "the keeper, and pays him one sack of flour be-"
            yield page, left, 138, False, "fore it goes on, or two before dawn."


@pytest.mark.parametrize("shuffled", [False, True])
def test_positioned_lines_read_as_the_pdf_does(shuffled):
    lines = list(placed_lines())
    if shuffled:
        random.Random(1).shuffle(lines)

    def draw(canvas):
        for page, left, top, bold, text in lines:
            if page == canvas.getPageNumber():
                canvas.setFont("Times-Bold" if bold else "Times-Roman", 10)
                canvas.drawString(left, 792 - top - 8, text)

    body = "<style>p{position:absolute;font-size:10pt}</style>" + "".join(
        '<div style="width:612pt;height:792pt">'
        + "".join(
            f'<p style="top:{top}pt;left:{left}pt">{f"<b>{text}</b>" if bold else text}</p>'
            for page, left, top, bold, text in lines
            if page == number
        )
        + "</div>"
        for number in (1, 2, 3)
    )
    assert read(body) == read_document(drawn(draw, draw, draw), "millrace.pdf").blocks
    assert texts(body)[2:4] == [
        "1.2 Tolls",
        "A barge that comes to lock 12 must wait for the keeper, and pays him one sack of flour before it "
        "goes on, or two before dawn.",
    ]


TAGS = [
    "p",
    "div",
    "b",
    "i",
    "s",
    "br",
    "ul",
    "li",
    "dl",
    "dt",
    "dd",
    "table",
    "tr",
    "td",
    "th",
    "caption",
    "h2",
    "aside",
    "nav",
    "pre",
    "blockquote",
    "span",
]
SOUP = st.lists(
    st.sampled_from([f"<{end}{tag}>" for tag in TAGS for end in ("", "/")] + ["row", " Tow. ", "7"] * 6)
)


@given(SOUP)
def test_no_text_is_lost_from_any_soup_of_tags(soup):
    def ink(text):
        return Counter(filter(str.isalnum, text))

    found = ink("".join(block.text for block in read("<p>Start</p>" + "".join(soup))))
    assert found == ink("Start" + "".join(piece for piece in soup if piece[0] != "<"))

"""A page is read as a browser shows it."""

import pytest

from tests.read.files import doubts, texts


def page(body, sheet=""):
    return f"<!doctype html><style>{sheet}</style><body>{body}"


@pytest.mark.parametrize(
    "sheet",
    [
        ".a{display:none}",
        "p > span.a:first-child{DISPLAY: none}",
        "[class=a]{visibility:hidden}",
        "/* } */ @media screen{.b, .a{display:none}}",
        ".a{text-decoration-line:line-through}",
        "p .a{text-decoration:underline line-through} .a{text-decoration:none}",
        ".a{display:none !important} p .a{display:inline}",
        ".a{opacity:0}",
        ".a{font-size:0px}",
        "@supports (display:grid){.a{display:none}}",
        ":root{--gone:line-through} .a{text-decoration:var(--gone)}",
        ".a{display:var(--unset, none)}",
        "p{color:red; & > .a{display:none}}",
        "p{.a{@media screen{display:none}}}",
    ],
)
def test_words_that_a_style_sheet_removes_are_left_out_and_named(sheet):
    source = page("<p>Tow <span class=a>two</span> one.", sheet)
    assert texts(source) == ["Tow one."]
    assert "“two”" in doubts(source)


@pytest.mark.parametrize(
    "sheet",
    [
        "@media print{.a{display:none}}",
        ".a{display:none} p .a{display:inline}",
        "div .a{display:none}",
        "body{display:none}",
        ".a{opacity:0.5}",
        "@supports not (display:grid){.a{display:none}}",
        ":root{--shown:none} p{--shown:inline} .a{display:var(--shown)}",
        "div{.a{display:none}}",
    ],
)
def test_words_that_it_does_not_remove_stay(sheet):
    assert texts(page("<p>Tow <span class=a>two</span>.", sheet)) == ["Tow two."]


@pytest.mark.parametrize(
    ("outer", "inner", "read"),
    [
        ("visibility:hidden", "visibility:visible", "Tow one raft."),
        ("font-size:0", "font-size:12pt", "Tow one raft."),
        ("display:none", "display:inline;visibility:visible", "Tow raft."),
    ],
)
def test_an_element_may_undo_what_it_inherits(outer, inner, read):
    assert texts(page(f'<p>Tow <span style="{outer}">two <b style="{inner}">one</b></span> raft.')) == [read]


@pytest.mark.parametrize(
    "sheet",
    [".coin{background:url(c.png)}", ".coin::before{content:'\\e901'}", ".coin::after{content:url(c.png)}"],
)
def test_an_icon_that_a_style_sheet_draws_is_marked(sheet):
    assert texts(page("<p>Pay 2 <span class=coin></span> now.", sheet)) == [
        "Pay 2 [unread picture: coin] now."
    ]


@pytest.mark.parametrize("opened", ["<!-- old -- >", "<!-- old >", "<script src=a.js>", "<select name=a>"])
def test_what_is_never_closed_does_not_take_the_rest_of_the_page(opened):
    assert texts(page(f"<p>Tow one.{opened}<p>Moor it.")) == ["Tow one.", "Moor it."]


def test_a_blank_that_is_named_like_an_element_stays():
    assert texts(page("<main>\n<p>Move <object> to <area>.")) == ["Move <object> to <area>."]


def test_a_charset_in_a_comment_is_passed_over():
    source = '<html><!-- <meta charset="koi8-r"> --><meta charset="iso-8859-2"><p>Moor at Győr.'
    assert texts(source.encode("iso-8859-2")) == ["Moor at Győr."]


def test_a_closed_dialog_is_hidden_and_a_picture_button_is_a_picture():
    assert texts(page("<p>Pay 2 <input type=image alt=sacks>.</p><dialog>Pay 3.</dialog>")) == [
        "Pay 2 sacks."
    ]


def test_a_style_of_numbering_that_is_not_followed_is_named():
    assert "Check their numbers" in doubts(page("<ol><li>Tow.</ol>", "@counter-style a{prefix:'2.'}"))


def test_text_that_a_click_unfolds_is_read():
    assert (
        texts(page("<p>Q: Tow?<div class=collapse>A: Yes.</div>", ".collapse{display:none}"))[1] == "A: Yes."
    )
    assert (
        len(texts(page("<p>Rules" + "<div class=c>A barge may tow one raft.</div>" * 30, ".c{display:none}")))
        == 31
    )


@pytest.mark.parametrize(
    ("body", "sheet", "read"),
    [
        (
            "<h2>Oars</h2><h3>Row</h3><h3 hidden>Old</h3><h3>Rest</h3><h2>Locks</h2><h3>Pay</h3>",
            "body{counter-reset:c} h2{counter-increment:c;counter-reset:s}"
            "h2::before{content:counter(c) '.0'}"
            "h3:before{counter-increment:s;content:counter(c) '.' counter(s) ' '}",
            ["1.0 Oars", "1.1 Row", "1.2 Rest", "2.0 Locks", "2.1 Pay"],
        ),
        (
            "<ol><li>Oars<ol><li>Row<li>Rest</ol><li>Locks<ol><li><p>Pay</ol></ol>",
            "ol{counter-reset:n;list-style:none} li::before{counter-increment:n;content:counters(n,'.')}",
            ["1 Oars", "1.1 Row", "1.2 Rest", "2 Locks", "2.1 Pay"],
        ),
        (
            "<ol class=a start=4><li>Oars</ol><ol class=b><li>Row<li>Rest</ol>",
            "ol{list-style-type:none} .a>li:before{content:counter(a) '. '}"
            ".b>li:before{content:counter(a) '.' counter(b,lower-alpha) ' '}",
            ["4. Oars", "4.a Row", "4.b Rest"],
        ),
        ("<ol><li>Row</ol>", "li::marker{content:'(' counter(list-item,lower-roman) ') '}", ["(i) Row"]),
        ("<ol reversed><li>Row<li hidden>Old</ol><ol start=0><li>Tow</ol>", "", ["2. Row", "0. Tow"]),
        ("<p data-n=3.1>Row", "p::before{content:attr(data-n) ' '} p::after{content:'\\f101'}", ["3.1 Row"]),
        (
            "<p>Hit on <font face=Symbol>&#179;</font> 4, <i>&#45;</i>1",
            "i{font:9pt 'Symbol'}",
            ["Hit on ≥ 4, −1"],
        ),
        ("<p>Go <font face=Wingdings>&#224;!</font>", "", ["Go →[unread symbol]"]),
        (
            "<p>Pay 1<sup>1</sup>/<sub>2</sub>, 2<sup><a>1</a></sup>, 3<i>2</i>",
            "i{vertical-align:super}",
            ["Pay 1½, 2¹, 3²"],
        ),
        ("<p>Pay 1<math><mfrac><mn>5</mn><mn>12</mn></mfrac></math>", "", ["Pay 1⁵⁄₁₂"]),
        (
            "<p>Pay 2<img alt=sacks src=s.png> or 1 <img src=g.png>.",
            "",
            ["Pay 2 sacks or 1 [unread picture: g.png]."],
        ),
        (
            "<p>Row<p><img alt='Toll chart'><img width=1 src=x.gif>",
            "",
            ["Row", "[unread picture: Toll chart]"],
        ),
        ("<p>Row<p><iframe src=chart.html></iframe>", "", ["Row", "[unread object: chart.html]"]),
        (
            "<p>If oars <b then rest.</p><p>Write <boat name>.",
            "",
            ["If oars <b then rest.", "Write <boat name>."],
        ),
        ("<table><tr><td>Die<td hidden>x<td>A<tr><td>1<td><img alt=Sunk></table>", "", ["Die | A\n1 | Sunk"]),
    ],
    ids=range(15),
)
def test_what_a_browser_would_show(body, sheet, read):
    assert texts(page(body, sheet)) == read


def test_icons_and_headings_that_are_pictures():
    body = '<h2><img alt="3.0 Tolls"></h2>'
    body += '<p>Pay 2 <i class="fa fa-coins"></i>, 1 <span role=img title=sack></span>'
    assert texts(page(body)) == ["3.0 Tolls", "Pay 2 [unread picture: fa-coins], 1 sack"]


def test_struck_words_in_positioned_lines():
    line = '<p style="position:absolute;top:{}pt;left:50pt">1.{} Tow <s>two</s><b hidden>six</b> one.</p>'
    source = page("".join(line.format(100 + 30 * n, n) for n in range(1, 8)))
    assert texts(source)[0] == "1.1 Tow one."
    assert "“two”, “six”" in doubts(source)


def test_a_label_holds_no_control_characters():
    assert texts(page("<ol><li>Row", r"li::marker{content:'\1b ' counter(list-item)}")) == ["1 Row"]


def test_tags_that_are_never_closed():
    assert texts("<html>" + "<p><font size=2>Row." * 2500) == ["Row."] * 2500


@pytest.mark.parametrize(
    ("label", "encoding", "word"),
    [
        ("windows-1250", "cp1250", "Łódź"),
        ("latin2", "iso8859-2", "Győr"),
        ("iso-8859-1", "cp1252", "“½”"),
        ("iso-8859-1", "utf-8", "“½”"),
    ],
)
def test_the_declared_encoding(label, encoding, word):
    source = f'<html><meta http-equiv=Content-Type content="text/html; charset={label}"><p>To {word}'.encode(
        encoding
    )
    assert (texts(source), doubts(source)) == ([f"To {word}"], "")

"""Signs and figures in text and Markdown come out as they were written."""

import quopri

import pytest
from reportlab.pdfbase import rl_codecs

from rules_index.model.unread import marks_in
from rules_index.read.symbols import in_font
from tests.read.files import doubts, texts

BOOK = (
    "1.1 Towing. A barge may tow one raft if both began the turn in the same reach of the river.\n\n"
    "1.2 Locks. The keeper takes one sack of flour from each boat that passes through his gates.\n\n"
)


@pytest.mark.parametrize(
    "rule",
    [
        "1.3 A lock=10 points, a weir=25, a mill=50.",
        "1.3 Oars=12, sacks=20\n\n1.4 Oars=45, sacks=20",
        "1.3 Crew=92, 1=AE",
        "1.3 The crew=92men.",
    ],
)
def test_equals_signs_are_not_taken_for_an_encoding(rule):
    ruler = "=" * 72
    assert texts(BOOK + rule)[2:] == texts(f"{ruler}\nMILLRACE\n{ruler}\n\n{rule}")[1:] == rule.split("\n\n")


def test_quoted_printable_without_its_headers_is_undone():
    rule = "1.3 Tolls. The keeper’s toll=25 is “halved” for any barge that comes down the river in ballast."
    content = quopri.encodestring((BOOK + rule).encode())
    assert texts(content)[-1] == rule
    assert "an e-mail's coded text" in doubts(content)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Add \xad2.", "Add -2."),
        ("Roll 1\xad3.", "Roll 1-3."),
        ("Pay 3 \xad x.", "Pay 3 - x."),
        ("Move\xadment", "Movement"),
    ],
)
def test_a_soft_hyphen_beside_a_figure_is_a_sign(written, read):
    assert texts(written) == texts(f"<html><p>{written}") == [read]


@pytest.mark.parametrize(
    ("encoding", "rule"),
    [
        ("mac-roman", "1.3 The keeper’s boy takes “one” – no more."),
        ("cp1252", "1.3 The keeper’s boy takes “one” – no more."),
        ("cp1252", "1.3 A towpath costs ½."),
        ("cp1252", "1.3 The keeper’s toll is ×½."),
        ("cp1252", "1.3 Pay × 2, or ÷ 3 at ±1."),
    ],
)
def test_a_legacy_encoding_is_read_and_named(encoding, rule):
    content = (BOOK + rule).encode(encoding)
    assert texts(content)[-1] == rule
    assert "does not name its encoding" in doubts(content)
    assert not doubts(BOOK + rule)


@pytest.mark.parametrize("head", [b"", b"\xef\xbb\xbf", b"<html><meta charset=iso-8859-1><p>"])
@pytest.mark.parametrize("signs", ["½", "× ½ – or 2"])
def test_a_stray_byte_in_utf8_costs_only_itself(head, signs):
    content = head + f"1.1 Pay {signs} to the keeper".encode() + b"\x92s boy."
    (text,) = texts(content)
    assert text == f"1.1 Pay {signs} to the keeper\ufffds boy."
    assert [each.kind for each in marks_in(text)] == ["symbol"]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_minus_in_a_list_of_modifiers_is_no_bullet(name):
    assert texts("# Rams\n\n+ 1 downstream\n- 2 in fog\n", name)[1:] == ["+1 downstream", "-2 in fog"]
    assert texts("# Fleet\n\n- 1 barge\n- 2 rafts\n", name)[1:] == ["1 barge", "2 rafts"]


def test_full_width_figures_and_joiners():
    assert texts("１．１ Ro\u200dw 👩\u200d🔧") == ["1.1 Row 👩\u200d🔧"]


def test_a_word_with_a_stroke_on_each_letter_is_left_out_and_named():
    rule = "Tow t\u0336w\u0336o\u0336 one."
    assert texts(rule) == ["Tow one."]
    assert "“two”" in doubts(rule)


def test_signs_that_were_garbled_before_are_named():
    assert "“Â½”" in doubts("Pay ½.".encode().decode("cp1252"))


def test_a_private_character_is_marked():
    assert texts("\uf0b7 Pay 2 \ue91c.") == ["Pay 2 [unread symbol]."]


def test_the_symbol_font_agrees_with_another_table_of_it():
    rl_codecs.RL_Codecs.register()
    codes = bytes(
        [*range(0x20, 0x44), *range(0x61, 0x6D), *range(0xA1, 0xBD), *range(0xBF, 0xD2), 0xD6, 0xE5, 0xF2]
    )
    assert in_font(codes.decode("latin-1"), "Symbol") == codes.decode("symbol").replace("∗", "*")
    assert in_font("³", "SymbolMT") == "≥"
    assert in_font("\uf0e0\uf021", "Wingdings") == "→[unread symbol]"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Pay 2*3*4, or MP*2*x.", ["Pay 2*3*4, or MP*2*x."]),
        ("Pay oars*sacks*days.", ["Pay oars*sacks*days."]),
        ("Move <object> to <area>.", ["Move <object> to <area>."]),
        ("Pay (a)**2 + 3*(x-1), or 2**3**4.", ["Pay (a)**2 + 3*(x-1), or 2**3**4."]),
        (
            "Name an <option>, a <table> or<br>a <font size>.",
            ["Name an <option>, a <table> or a <font size>."],
        ),
        ("Pay *2* now, see*Tolls* and *3*.", ["Pay 2 now, seeTolls and 3."]),
        ("Write <boat name> if oars <b and sacks >2.", ["Write <boat name> if oars <b and sacks >2."]),
        ("<boat name>\nis written first.", ["<boat name> is written first."]),
        ("Pay <span class=a>one</span> <u>now</u>.", ["Pay one now."]),
        ("Pay ~~two~~ <del>three</del> one, ~3 or ~4.", ["Pay one, ~3 or ~4."]),
        ("Pay 2<sup>1</sup> or 1<sup>1</sup>/<sub>2</sub>.", ["Pay 2¹ or 1½."]),
        ("Pay 2 ![sacks](s.png) or 1 ![](img/gold.png).", ["Pay 2 sacks or 1 [unread picture: gold.png]."]),
        ("<table><tr><td>Row\n\n## Fog", ["Row", "Fog"]),
        ("![Toll chart](c.png)", ["[unread picture: Toll chart]"]),
        ("1. Row\n1. Tow\n1. Moor", ["1. Row", "2. Tow", "3. Moor"]),
        ("1. Row\n3. Tow\n1. Moor", ["1. Row", "3. Tow", "1. Moor"]),
        ("| Die | A |\n|---|---|\n| 1 | Miss | **Sunk** |", ["Die | A |\n1 | Miss | Sunk"]),
        ("<table><tr><th>Die<th>A\n\n<tr><td>1<td>2\n\n</table>\n\nRow.", ["Die | A\n1 | 2", "Row."]),
    ],
)
def test_markdown(written, read):
    found = texts(f"# Tolls\n\n**Locks** first.\n\n{written}", "a.md")[2:]
    assert [text.replace(" \n", "\n") for text in found] == read


def test_struck_markdown_is_named():
    assert "“two”" in doubts("# Tolls\n\nPay ~~two~~ one.")

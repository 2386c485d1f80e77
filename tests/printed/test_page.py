from io import BytesIO

import pytest
from PIL import Image, ImageChops

from assistant.session.game import GameSession
from rules_index.library import Library
from rules_index.library.pages import page_of_case
from rules_index.printed.highlight import PALE, STRONG
from rules_index.printed.matching import find_passage
from tests.read.press import drawn, pour

STOP = "The barge must then stop for the rest of the turn."


def first(canvas):
    pour(canvas, f"<b>1.1 Locks.</b> A barge pays one coin at each lock. {STOP}", 50, 100, 220)
    pour(canvas, f"<b>1.2 Weirs.</b> A barge pays two coins at each weir. {STOP}", 50, 400, 220)
    pour(canvas, "<b>1.3 Floods.</b> In a flood every barge drifts one reach and its owner", 50, 700, 140)


def second(canvas):
    pour(canvas, "loses a sack of flour to the river. Nothing else is ever lost in a flood.", 50, 100, 220)
    pour(canvas, "<b>1.4 Tolls.</b> The Reeve keeps all of the tolls that are paid.", 50, 200, 220)


@pytest.fixture
def millrace(cli, tmp_path):
    path = tmp_path / "rules.pdf"
    path.write_bytes(drawn(first, second))
    cli.json("add", path, "--game", "Millrace")
    return Library().open("Millrace")


def tinted(png, tint):
    """Where the tint is, in points from the top left of the page."""
    image = Image.open(BytesIO(png))
    unlike = ImageChops.difference(image, Image.new("RGB", image.size, tint)).convert("L")
    box = unlike.point(lambda shade: 255 * (shade == 0)).getbbox()
    return box and [round(edge * 792 / max(image.size)) for edge in box]


def test_the_quote_is_highlighted_in_its_own_case_though_another_says_the_same(millrace):
    page = page_of_case(millrace, millrace.rulebook().by_id["1.2"], STOP)
    (_, case_top, *_), (_, top, _, bottom) = tinted(page.png, PALE), tinted(page.png, STRONG)
    assert 395 < case_top <= top < bottom < 440


def test_a_quote_is_followed_over_the_page(millrace):
    case = millrace.rulebook().by_id["1.3"]
    assert page_of_case(millrace, case).page == 1
    assert page_of_case(millrace, case, "Nothing else is ever lost in a flood.").page == 2


def test_a_sideways_page_is_set_upright(cli, tmp_path):
    def sideways(canvas):
        canvas.translate(792, 0)
        canvas.rotate(90)
        first(canvas)

    (tmp_path / "aid.pdf").write_bytes(drawn(sideways, pagesize=(792, 612)))
    cli.json("add", tmp_path / "aid.pdf", "--game", "Millrace")
    cli.json("page", "1.1", "--output", tmp_path / "page.png")
    left, top, _, bottom = tinted((tmp_path / "page.png").read_bytes(), STRONG)
    assert left == 50 and 95 < top < bottom < 140


def test_the_command_writes_a_page_or_a_region(millrace, cli, tmp_path):
    path = tmp_path / "out.png"
    written = cli.json("page", "1.4", "--output", path)
    assert (written["document"], written["page"], written["file"]) == ("rules.pdf", 2, str(path))
    whole = Image.open(path).size
    cli.json("page", "1.4", "--crop", "--output", path)
    assert Image.open(path).height < whole[1] / 4
    assert cli.json("page", "--page", 1, "--output", path)["page"] == 1
    assert tinted(path.read_bytes(), STRONG) is None


def test_a_whole_page_is_from_the_edition_in_play(millrace, cli, tmp_path):
    def revised(canvas):
        second(canvas)
        pour(canvas, "<b>1.5 Ice.</b> No barge moves in winter.", 50, 300, 220)

    (tmp_path / "rules-2.pdf").write_bytes(drawn(first, revised))
    cli.json("add", tmp_path / "rules-2.pdf")
    page = ("page", "--page", 1, "--output", tmp_path / "out.png")
    assert cli.json(*page)["document"] == "rules-2.pdf"
    cli.json("layers", "on", "rules.pdf")
    assert cli.json(*page)["document"] == "rules.pdf"


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["--page", 3], 1, "has no page 3. It has pages 1-2"),
        (["--page", 0], 1, "has no page 0"),
        (["9.9"], 1, "no case"),
        ([], 2, "Name a case"),
        (["1.1", "--output", "rules.pdf"], 2, "must end in .png"),
    ],
)
def test_a_page_that_cannot_be_drawn_is_refused(millrace, cli, arguments, code, said):
    result = cli("page", *arguments)
    assert result.code == code and said in result.err


def test_a_text_file_has_no_printed_page(ford, cli):
    result = cli("page", "2.1")
    assert result.code == 1 and "rules.txt has no printed pages" in result.err


def test_a_passage_is_found_across_hyphens_and_round_an_amended_word():
    page = [
        "Rafts",
        "sink.",
        "A",
        "laden",
        "barge",
        "always",
        "re-",
        "treats",
        "three",
        "hexes.",
        "Punts",
        "do",
    ]
    assert find_passage("A laden barge always retreats two hexes.", page) == [2, 3, 4, 5, 6, 7, 9]
    assert find_passage("A punt is never laden with hexes.", page) == []


def test_a_citation_leads_to_its_quote(millrace):
    originals = GameSession(Library(), millrace).originals
    picture = originals.cited(millrace.rulebook().by_id["1.2"].source, "1.2", STOP)
    assert 395 < tinted(picture.png, STRONG)[1] < 440 and not picture.remarks

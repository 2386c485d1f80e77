import re
from base64 import b64decode

from PIL import Image

from assistant.tui import pictures
from assistant.tui.commands import originals
from rules_index.library.uploads import Upload
from rules_index.printed.highlight import PALE, STRONG
from tests.read.press import drawn, pour


def page(canvas):
    pour(canvas, "<b>1.1 Locks.</b> Locks open at dawn. A barge pays one coin at each lock.", 50, 100, 220)
    pour(canvas, "<b>1.2 Weirs.</b> A punt may be carried round a weir.", 50, 200, 220)


async def test_one_key_opens_the_page_with_the_answer_highlighted(sit, library, monkeypatch):
    opened = []
    monkeypatch.setattr(originals, "show_original", lambda path, page: opened.append(path))
    game, _ = library.add([Upload("rules.pdf", drawn(page))], "Millrace")
    async with sit(game) as player:
        await player.say("how many coins does a barge pay?")
        await player.sees("pays one coin")
        await player.press("ctrl+o")
        await player.until(lambda: opened)
    assert {PALE, STRONG} <= {colour for _, colour in Image.open(opened[0]).getcolors(1 << 20)}


def test_kitty_is_sent_the_picture_itself_in_chunks():
    png = bytes(range(256)) * 30
    chunks = re.findall(r"\x1b_G(.*?);(.*?)\x1b\\", pictures.kitty_codes(png))
    assert [keys for keys, _ in chunks] == ["a=T,f=100,q=2,m=1", "q=2,m=1", "q=2,m=0"]
    assert b64decode("".join(data for _, data in chunks)) == png


def test_a_sixel_colour_is_chosen_as_soon_as_it_is_defined():
    assert pictures.with_colours_chosen("#0;2;99;99;99!40~-#0~") == "#0;2;99;99;99#0!40~-#0~"

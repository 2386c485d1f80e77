"""Printed pages in a terminal that draws pictures, by Sixel or by Kitty's protocol.

Such a terminal can be recognised only by asking it, and its reply can be read only while the full screen is
suspended. So the pages are shown on the plain screen.
"""

import os
import re
import sys
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

import typer
from rich.console import Console
from rich.segment import Segments
from rich.text import Text
from textual.app import App, SuspendNotSupported

from assistant.session.originals import Picture
from assistant.wording import plain
from rules_index.errors import UmpireError

_KEYS = "w: whole page or region · n, p: next or previous page · any other key: back"
_TURNS = {"n": 1, "p": -1}
_XTERM_PIXELS = 1000
"""Each way. xterm cuts off the rest of a picture."""
_COLOUR_DEFINED = re.compile(r"(?P<colour>#\d+);2;\d+;\d+;\d+")
_KITTY_CHUNK = 4096
_KITTY_CLEAR = "\x1b_Ga=d,d=A,q=2\x1b\\"
_can_draw = True
"""Until the terminal has been asked."""


def browse(app: App[Any], page: int, draw: Callable[[int, bool], Picture]) -> bool:
    """Show pages until the player has seen enough. `draw` takes a page, and whether to crop it.

    False, with nothing shown, if the terminal cannot draw pictures.
    """
    global _can_draw
    if not _can_draw:
        return False
    try:
        with app.suspend():
            from textual_image import renderable  # importing it asks the terminal

            _can_draw = renderable.Image in (renderable.SixelImage, renderable.TGPImage)
            if _can_draw:
                # An error must not get past `suspend`, which would then leave the full screen off.
                with suppress(UmpireError, KeyboardInterrupt, EOFError):
                    _turn_pages(page, draw, sixel=renderable.Image is renderable.SixelImage)
    except SuspendNotSupported:
        return False
    return _can_draw


def _turn_pages(page: int, draw: Callable[[int, bool], Picture], sixel: bool) -> None:
    console, crop = Console(file=sys.__stdout__, markup=False, highlight=False), True
    with console.screen():
        while True:
            picture = draw(page, crop)
            title = " ".join([f"{picture.document}, page {page} of {picture.pages}.", *picture.remarks])
            words = Text.assemble((plain(title), "bold"), "\n", (_KEYS, "dim"))
            rows = max(1, console.height - len(console.render_lines(words)) - 1)
            console.clear()
            console.print(words)
            (_draw_sixel if sixel else _draw_kitty)(console, picture.png, rows)
            key = typer.getchar()
            if not sixel:
                console.file.write(_KITTY_CLEAR)
            if key not in ("w", *_TURNS):
                return
            page, crop = min(max(page + _TURNS.get(key, 0), 1), picture.pages), crop != (key == "w")


def _draw_sixel(console: Console, png: bytes, rows: int) -> None:
    from textual_image._terminal import get_cell_size
    from textual_image.renderable import SixelImage

    columns, cell = console.width, get_cell_size()
    if "XTERM_VERSION" in os.environ:
        columns, rows = min(columns, _XTERM_PIXELS // cell.width), min(rows, _XTERM_PIXELS // cell.height)
    room = console.options.update(width=columns, height=rows)
    drawn = console.render(SixelImage(BytesIO(png), "auto", "auto"), room)
    console.print(Segments(each._replace(text=with_colours_chosen(each.text)) for each in drawn), crop=False)


def with_colours_chosen(sixels: str) -> str:
    """xterm does not take up a colour on its being defined, and would paint the top margin in another."""
    return _COLOUR_DEFINED.sub(r"\g<0>\g<colour>", sixels)


def _draw_kitty(console: Console, png: bytes, rows: int) -> None:
    from PIL import Image, ImageOps
    from textual_image._terminal import get_cell_size

    cell, fitted = get_cell_size(), BytesIO()
    room = console.width * cell.width, rows * cell.height
    ImageOps.contain(Image.open(BytesIO(png)), room, Image.Resampling.LANCZOS).save(fitted, "PNG")
    console.file.write(kitty_codes(fitted.getvalue()))
    console.file.flush()


def kitty_codes(png: bytes) -> str:
    """The codes that put a picture at the cursor.

    textual-image places pictures by stand-in characters, which Kitty before 0.28 shows as empty boxes.
    """
    data = b64encode(png).decode()
    return "".join(
        f"\x1b_G{'a=T,f=100,' * (at == 0)}q=2,m={int(at + _KITTY_CHUNK < len(data))};"
        f"{data[at : at + _KITTY_CHUNK]}\x1b\\"
        for at in range(0, len(data), _KITTY_CHUNK)
    )

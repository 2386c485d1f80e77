"""Printed pages in a terminal that draws pictures, by Sixel or by Kitty's protocol.

Such a terminal can be recognised only by asking it, and its reply can be read only while the full screen is
suspended. So the pages are shown on the plain screen.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

import typer
from rich.console import Console
from rich.segment import Segments
from textual.app import App, SuspendNotSupported

from assistant.session.originals import Picture
from assistant.wording import plain
from rules_index.errors import UmpireError

_KEYS = "w: whole page or region · n, p: next or previous page · any other key: back"
_TURNS = {"n": 1, "p": -1}
_ROWS_FOR_WORDS = 4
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
                    _turn_pages(page, draw, renderable.Image)
    except SuspendNotSupported:
        return False
    return _can_draw


def _turn_pages(page: int, draw: Callable[[int, bool], Picture], image_type: Callable[..., Any]) -> None:
    console, crop = Console(file=sys.__stdout__, markup=False, highlight=False), True
    with console.screen():
        while True:
            picture = draw(page, crop)
            title = " ".join([f"{picture.document}, page {page} of {picture.pages}.", *picture.remarks])
            console.clear()
            console.print(plain(title), style="bold")
            console.print(_KEYS, style="dim")
            image = image_type(BytesIO(picture.png), "auto", "auto")
            room = console.options.update(height=console.height - _ROWS_FOR_WORDS)
            console.print(Segments(console.render(image, room)), crop=False)
            key = typer.getchar()
            image.cleanup()
            if key not in ("w", *_TURNS):
                return
            page, crop = min(max(page + _TURNS.get(key, 0), 1), picture.pages), crop != (key == "w")

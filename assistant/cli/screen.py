"""Printing for a person. All text goes through `text`, so none of it is ever read as markup."""

import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from assistant.wording import plain

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.table import Table
    from rich.text import Text

_WIDEST_PROSE = 100
_ASCII = str.maketrans(
    dict(zip("‘’“”–−·•×›✓▶○✗⚑Δ✎★", "''\"\"--|*x>x>ox!*+*", strict=True))
    | {"—": "--", "…": "...", "½": "1/2", "≤": "<=", "≥": ">=", "→": "->", "«": "<<", "»": ">>"}
)

_MOST_PADDED_COLUMNS = 9


def console(wide: bool = False) -> "Console":
    from rich.console import Console

    columns = shutil.get_terminal_size((_WIDEST_PROSE, 24)).columns
    return Console(
        width=columns if wide else min(columns, _WIDEST_PROSE), highlight=False, markup=False, emoji=False
    )


def text(words: str, style: str = "") -> "Text":
    from rich.text import Text

    words = plain(words)
    try:
        words.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        words = words.translate(_ASCII)  # a minus sign must not become a question mark
    return Text().append(words, style)


def joined(*pieces: "str | Text") -> "Text":
    return text("").join(text(piece) if isinstance(piece, str) else piece for piece in pieces)


def say(what: "RenderableType" = "", style: str = "", indent: int = 0) -> None:
    """Print a paragraph, wrapped, or anything else that Rich draws."""
    from rich.padding import Padding
    from rich.text import Text

    drawn = text(what, style) if isinstance(what, str) else what
    if isinstance(drawn, Text):
        out = console()
        for line in drawn.wrap(out, max(out.width - indent, 10)):
            line.rstrip()
            out.print(Text(" " * indent) + line, soft_wrap=True)
    else:
        console(wide=True).print(Padding(drawn, (0, 0, 0, indent), expand=False))


def table(
    headers: "Sequence[str | Text]", rows: "Iterable[Sequence[str | Text]]", ruled: bool = False
) -> "Table":
    """A list in columns; `ruled` for a game's own table."""
    from rich import box
    from rich.table import Table

    titles, *cells = ([joined(cell) for cell in row] for row in (headers, *rows))
    drawn = Table(
        box=box.SQUARE if ruled else None, show_header=any(headers), pad_edge=ruled, border_style="dim"
    )
    if ruled and len(titles) > _MOST_PADDED_COLUMNS:
        drawn.padding = 0  # so that a code such as "De/A1" is not folded over two lines
    for place in range(max([len(headers), *map(len, cells)])):
        drawn.add_column(titles[place] if place < len(titles) else "", overflow="fold")
    for row in cells:
        drawn.add_row(*row)
    return drawn

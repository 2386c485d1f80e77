"""Blocks as lines of a scrolling terminal. A button becomes the command that does the same, if any."""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text as RichText

from assistant.cli import screen
from assistant.views import actions
from assistant.views import blocks as b
from assistant.views.text import Span, Style, Text

_LOOKS: dict[Style, str] = {
    "good": "green",
    "doubt": "yellow",
    "bad": "red",
    "house": "magenta",
    "accent": "cyan",
    "muted": "dim",
    "strong": "bold",
    "aside": "dim italic",
    "deciding": "bold",
    "quote": "bold not dim",
    "added": "green underline",
    "removed": "red strike",
    "superseded": "yellow italic not bold",
    "skipped": "dim",
    "link": "cyan",
}
_BRACKETS: dict[Style, str] = {"badge": "[{}]", "removed": "[-{}-]"}
_BRACKETS_WITHOUT_COLOUR: dict[Style, str] = {**_BRACKETS, "added": "[+{}+]", "quote": "»{}«"}
_COMMANDS = {
    "diff": "umpire diff",
    "new_game": "umpire walk start",
    "procedure": "umpire walk edit",
    "reminders": "umpire walk reminders",
}
_NARROWEST = 10


def print_blocks(blocks: Iterable[b.Block]) -> None:
    out = screen.console()
    if lines := _lines(out, blocks):
        out.print(RichText("\n").join(lines), soft_wrap=True)


@contextmanager
def showing(blocks: Iterable[b.Block]) -> Iterator[None]:
    """Shows the blocks for a while, and then wipes them. Only a terminal can, so elsewhere none are shown."""
    from rich.live import Live

    out = screen.console()
    with Live(RichText("\n").join(_lines(out, blocks)), console=out, transient=True, auto_refresh=False):
        yield


def _lines(out: Console, blocks: Iterable[b.Block]) -> list[RichText]:
    lines = list(_Renderer(out).lines(blocks, out.width))
    while lines and not lines[-1].plain.strip():  # a gap before buttons that were left out
        lines.pop()
    return lines


def command_for(action: actions.Action | None) -> str:
    match action:
        case actions.WriteNote("house", (first, second)):
            return shlex.join(["umpire", "house", "add", first, "--over", second]) + ' "why"'
        case actions.RemoveNote(id_):
            return shlex.join(["umpire", "note", "remove", id_])
        case actions.RollOn(what, attack, defence):
            strengths = [] if attack is None else ["--attack", f"{attack:g}", "--defence", f"{defence:g}"]
            return shlex.join(["umpire", "roll", what, *strengths])
        case actions.DecideMerge(amendment, choice):
            return shlex.join(["umpire", "errata", choice, amendment])
        case actions.Command(name):
            return _COMMANDS.get(name, "")
    return ""


class _Renderer:
    def __init__(self, out: Console) -> None:
        self._out = out
        self._brackets = _BRACKETS if out.is_terminal and not out.no_color else _BRACKETS_WITHOUT_COLOUR

    def lines(self, blocks: Iterable[b.Block], width: int) -> Iterator[RichText]:
        blank = False
        for block in blocks:
            for line in self._block(block, max(width, _NARROWEST)):
                line.rstrip()
                if line or not blank:
                    yield line
                blank = not line

    def _block(self, block: b.Block, width: int) -> Iterable[RichText]:
        match block:
            case b.Prose():
                marker = RichText("  " * block.depth) + self._text(block.marker)
                return _hanging(
                    marker, self._wrap(self._text(block.text + block.extra), width - marker.cell_len)
                )
            case b.Brief():
                line = self._text(block.text)
                line.truncate(width, overflow="ellipsis")
                return [line]
            case b.Ends():
                return self._block(b.Row([block.left, block.right]), width)
            case b.Row():
                items = RichText(screen.text(block.between).plain).join(
                    filter(None, map(self._text, block.items))
                )
                return self._wrap(items, width) if items else []
            case b.Heading():
                return self._wrap(self._text(block.text), width)
            case b.DigestNotice():
                return [RichText(), *self._wrap(self._text(block.text), width)]
            case b.Grid():
                return self._grid(block, width)
            case b.Group():
                marker = self._text(block.marker)
                return _hanging(marker, self.lines(block.blocks, width - marker.cell_len))
            case b.Panel():
                return _hanging(RichText("  "), self.lines(block.blocks, width - 2))
            case b.Card():
                return self.lines([b.Heading(block.title), b.Panel(block.blocks)], width)
            case b.Columns():
                each = (width - 1) // max(len(block.cards), 1) - 3
                cells = [RichText("\n").join(self.lines(card.blocks, each)) for card in block.cards]
                return self._table([self._text(card.title) for card in block.cards], [cells], width)

    def _grid(self, grid: b.Grid, width: int) -> list[RichText]:
        rows = [[self._text(cell) for cell in row] for row in grid.rows]
        for index in grid.marked_rows:
            for column, cell in enumerate(rows[index]):
                if grid.is_marked(index, column):
                    cell.stylize("bold reverse")
                if column == grid.marked_column:
                    rows[index][column] = screen.joined("«", cell, "»")
            rows[index][:1] = [screen.joined("▶ ", cell) for cell in rows[index][:1]]
        title = self._wrap(self._text(grid.title.styled("strong")), width) if grid.title else []
        beyond_prose = screen.console(wide=True).width - self._out.width
        return [*title, *self._table(list(map(self._text, grid.headers)), rows, width + beyond_prose)]

    def _table(self, headers: list[RichText], rows: list[list[RichText]], width: int) -> list[RichText]:
        options = self._out.options.update(width=width)
        lines = self._out.render_lines(screen.table(headers, rows, ruled=True), options, pad=False)
        return [RichText.assemble(*((part.text, part.style or "") for part in line)) for line in lines]

    def _wrap(self, words: RichText, width: int) -> list[RichText]:
        if words.cell_len <= width and "\n" not in words.plain:
            return [words]
        return list(words.wrap(self._out, max(width, _NARROWEST)))

    def _text(self, words: Text) -> RichText:
        return RichText().join(map(self._span, words.spans))

    def _span(self, span: Span) -> RichText:
        if "button" in span.styles:
            command = command_for(span.action)
            return screen.text(command and f"{span.words} ({command})", "dim")
        form = next((self._brackets[style] for style in span.styles if style in self._brackets), "{}")
        return screen.text(
            form.format(span.words), " ".join(_LOOKS[each] for each in span.styles if each in _LOOKS)
        )


def _hanging(marker: RichText, lines: Iterable[RichText]) -> Iterator[RichText]:
    for place, line in enumerate(lines):
        yield (RichText(" " * marker.cell_len) if place else marker) + line if marker else line

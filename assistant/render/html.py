"""Blocks as HTML. Styles and tones become class names, and every word is escaped."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import groupby, pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from assistant.views import blocks as b
from assistant.views.actions import Action
from assistant.views.text import Span, Text, text

STYLE_SHEET = Path(__file__).with_name("blocks.css")
"""How the blocks look, in light and dark."""

_SHORT_CELL = 7
"""In characters. A cell such as "1-3" or "A1/D2" is kept on one line."""
_TAGS = {"added": "ins", "removed": "del", "deciding": "mark"}


class Control(NamedTuple):
    """A button that the page's script works: it posts to the address `value`, or copies or types it."""

    does: Literal["post", "copy", "fill"]
    value: str


Target = str | Control | None
"""An address to link to, or a control. With None, a link is plain words and a button is left out."""


class HtmlRenderer:
    """`target` says where each action leads. `heading` is the element that a view's own headings become."""

    def __init__(self, target: Callable[[Action], Target], heading: Literal["p", "h2"] = "p") -> None:
        self._target = target
        self._heading = heading

    def blocks(self, blocks: Iterable[b.Block]) -> str:
        drawn = (
            self._block(block, "apart " * (before == b.GAP))
            for before, block in pairwise((None, *blocks))
            if block and block != b.GAP
        )
        return "\n".join(filter(None, drawn))

    def text(self, words: Text) -> str:
        """Neighbouring spans with one action become one link."""
        runs = groupby(words.spans, key=lambda span: span.action)
        return "".join(self._run(action, list(spans)) for action, spans in runs)

    def _block(self, block: b.Block, apart: str) -> str:
        match block:
            case b.Prose():
                return self._prose(block, apart)
            case b.Heading():
                return f'<{self._heading} class="{apart}heading">{self.text(block.text)}</{self._heading}>'
            case b.Brief():
                whole = "whole " * (len({span.action for span in block.text.spans}) == 1)
                return f'<p class="{apart}{whole}brief">{self.text(block.text)}</p>'
            case b.DigestNotice():
                return f'<p class="{apart}notice">{self.text(block.text)}</p>'
            case b.Ends():
                ends = " ".join(f"<span>{self.text(end)}</span>" for end in (block.left, block.right))
                return f'<p class="{apart}ends">{ends}</p>'
            case b.Row():
                return f'<p class="{apart}row">{items}</p>' if (items := self._row(block)) else ""
            case b.Grid():
                return self._table(block)
            case b.Group():
                inside = f"<span>{self.text(block.marker)}</span><div>{self.blocks(block.blocks)}</div>"
                return f'<div class="{apart}group">{inside}</div>'
            case b.Panel(blocks=[b.Row() as summary, *rest], foldable=True):
                # A link inside the line that unfolds the panel would take its taps, so links go below it.
                unlinked = HtmlRenderer(lambda _: None)._row(summary)
                links = b.Row([Text((s,)) for item in summary.items for s in item.spans if self._leads(s)])
                inside = f"<summary>{unlinked}</summary>{self.blocks([*rest, links])}"
                return f'<details class="panel is-{block.tone}">{inside}</details>'
            case b.Panel():
                classes = f"panel is-{block.tone} {block.firmness}"
                return f'<div class="{classes}">{self.blocks(block.blocks)}</div>'
            case b.Card():
                inside = self.blocks([b.Heading(block.title), *block.blocks])
                return f'<div class="card is-{block.tone}">{inside}</div>'
            case b.Columns():
                return f'<div class="columns">{self.blocks(block.cards)}</div>'

    def _prose(self, prose: b.Prose, apart: str) -> str:
        """The class "line" marks one that is a link and little else, as in a list of choices."""
        words, spans = self.text(prose.text + prose.extra), prose.text.spans
        is_line = spans and self._leads(spans[0])
        is_line = is_line and all(s.action == spans[0].action or _is_faint(s) for s in spans)
        classes = f"{apart}{'line ' * bool(is_line)}d{prose.depth}"
        if not prose.marker:
            return f'<p class="{classes}">{words}</p>'
        return f'<p class="item {classes}"><span>{self.text(prose.marker)}</span><span>{words}</span></p>'

    def _row(self, row: b.Row) -> str:
        items = (f"<span>{item}</span>" for item in map(self.text, row.items) if item.strip())
        return f" {self.text(text(row.between.strip(), 'muted'))} ".join(items)

    def _table(self, grid: b.Grid) -> str:
        def cell(words: Text, row: int, column: int) -> str:
            if grid.is_marked(row, column):
                return f'<td class="lit">{self.text(words.styled("deciding"))} </td>'
            tag = "th" if row < 0 and words else "td"
            unbroken = ' class="short"' * (len(words.plain) <= _SHORT_CELL and not words.plain.isalnum())
            return f"<{tag}{unbroken}>{self.text(words)} </{tag}>"

        def cells(row: Sequence[Text], index: int) -> str:
            return f"<tr>{''.join(cell(words, index, at) for at, words in enumerate(row))}</tr>"

        caption = f"<caption>{self.text(grid.title)}</caption>" if grid.title else ""
        head = f"<thead>{cells(grid.headers, -1)}</thead>" if grid.headers else ""
        body = "".join(cells(row, index) for index, row in enumerate(grid.rows))
        return f'<div class="scroll" tabindex="0"><table>{caption}{head}<tbody>{body}</tbody></table></div>'

    def _leads(self, span: Span) -> bool:
        return bool(span.action and self._target(span.action))

    def _run(self, action: Action | None, spans: list[Span]) -> str:
        target = self._target(action) if action else None
        if not target:
            return "".join(_styled(span) for span in spans if "button" not in span.styles)
        if "button" in spans[0].styles:
            classes, words = f' class="{" ".join(spans[0].styles)}"', escape("".join(s.words for s in spans))
        else:
            classes, words = ' class="term"' * ("term" in spans[0].styles), "".join(map(_styled, spans))
        if isinstance(target, Control):
            does = f'data-{target.does}="{escape(target.value)}"'
            return f'<button type="button"{classes} {does}>{words}</button>'
        return f'<a{classes} href="{escape(target)}">{words}</a>'


def _is_faint(span: Span) -> bool:
    return not span.action and not {"muted", "aside"}.isdisjoint(span.styles)


def _styled(span: Span) -> str:
    styles = [style for style in span.styles if style not in ("link", "term")]
    if not styles and not span.hint:
        return escape(span.words)
    tag = next((_TAGS[style] for style in styles if style in _TAGS), "span")
    hint = f' title="{escape(span.hint)}"' if span.hint else ""
    return f'<{tag} class="{" ".join(styles)}"{hint}>{escape(span.words)}</{tag}>'

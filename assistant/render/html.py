"""Blocks as HTML. Styles and tones become class names, and every word is escaped."""

from collections.abc import Callable, Iterable, Sequence
from html import escape

from assistant.views import blocks as b
from assistant.views.actions import Action
from assistant.views.text import Span, Text, text

_TAGS = {"added": "ins", "removed": "del", "deciding": "mark"}


class HtmlRenderer:
    """`address` gives where an action leads. With None, a link is plain words and a button is left out."""

    def __init__(self, address: Callable[[Action], str | None]) -> None:
        self._address = address

    def blocks(self, blocks: Iterable[b.Block]) -> str:
        return "\n".join(self._block(block) for block in blocks if block != b.GAP)

    def text(self, words: Text) -> str:
        return "".join(map(self._span, words.spans))

    def _block(self, block: b.Block) -> str:
        match block:
            case b.Prose():
                words = self.text(block.marker + block.text + block.extra)
                return f'<p class="{"item " * bool(block.marker)}d{block.depth}">{words}</p>'
            case b.Brief() | b.Heading() | b.DigestNotice():
                return f'<p class="{type(block).__name__.lower()}">{self.text(block.text)}</p>'
            case b.Ends():
                return f'<p class="ends"><span>{self.text(block.left)}</span> {self.text(block.right)}</p>'
            case b.Row():
                return f'<p class="row">{items}</p>' if (items := self._row(block)) else ""
            case b.Grid():
                return self._table(block)
            case b.Group():
                inside = self.blocks(block.blocks)
                return f'<div class="group">{self.text(block.marker)}<div>{inside}</div></div>'
            case b.Panel(blocks=[b.Row() as summary, *rest], foldable=True):
                inside = f"<summary>{self._row(summary)}</summary>{self.blocks(rest)}"
                return f'<details class="panel is-{block.tone}">{inside}</details>'
            case b.Panel():
                return (
                    f'<div class="panel is-{block.tone} {block.firmness}">{self.blocks(block.blocks)}</div>'
                )
            case b.Card():
                inside = self.blocks([b.Heading(block.title), *block.blocks])
                return f'<div class="card is-{block.tone}">{inside}</div>'
            case b.Columns():
                return f'<div class="columns">{self.blocks(block.cards)}</div>'

    def _row(self, row: b.Row) -> str:
        return self.text(text(row.between)).join(filter(None, map(self.text, row.items)))

    def _table(self, grid: b.Grid) -> str:
        def cells(tag: str, row: Sequence[Text], index: int) -> str:
            shown = (
                cell.styled("deciding") if grid.is_marked(index, at) else cell for at, cell in enumerate(row)
            )
            return f"<tr>{''.join(f'<{tag}>{self.text(cell)} </{tag}>' for cell in shown)}</tr>"

        caption = f"<caption>{self.text(grid.title)}</caption>" if grid.title else ""
        head = f"<thead>{cells('th', grid.headers, -1)}</thead>" if grid.headers else ""
        body = "".join(cells("td", row, index) for index, row in enumerate(grid.rows))
        return f'<div class="scroll" tabindex="0"><table>{caption}{head}<tbody>{body}</tbody></table></div>'

    def _span(self, span: Span) -> str:
        address = span.action and self._address(span.action)
        if "button" in span.styles and not address:
            return ""
        html = f'<a href="{escape(address)}">{escape(span.words)}</a>' if address else escape(span.words)
        if not span.styles:
            return html
        tag = next((_TAGS[style] for style in span.styles if style in _TAGS), "span")
        hint = f' title="{escape(span.hint)}"' if span.hint else ""
        return f'<{tag} class="{" ".join(span.styles)}"{hint}>{html}</{tag}>'

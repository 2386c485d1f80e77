"""Blocks as Markdown, in the form that Umpire reads back. Styles, links and buttons are left out."""

from collections.abc import Iterable, Iterator

from assistant.views import blocks as b
from assistant.views.text import Text
from rules_index.model.document import Document
from rules_index.model.text import Paragraph
from rules_index.parse import as_markdown as writer


def blocks_as_markdown(title: str, blocks: Iterable[b.Block]) -> str:
    return "\n\n".join([f"# {writer.escape(title)}", *map(writer.escape, _lines(blocks))]) + "\n"


def document_as_markdown(document: Document) -> str:
    return writer.as_markdown(document)


def as_sidebars(blocks: Iterable[b.Block], page: int | None = None) -> list[Paragraph]:
    """Each block as a paragraph that stands beside a case, and so is no part of its text when read back."""
    return [Paragraph(words, "sidebar", page) for block in blocks if (words := ": ".join(_lines([block])))]


def _lines(blocks: Iterable[b.Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case b.Prose():
                yield from filter(None, _plain(block.marker + block.text + block.extra).splitlines())
            case b.Brief() | b.Heading() | b.DigestNotice():
                yield _plain(block.text)
            case b.Ends():
                yield _plain(block.left + " " + block.right)
            case b.Row():
                yield block.between.join(filter(None, map(_plain, block.items)))
            case b.Grid():
                rows = ([block.title], block.headers, *block.rows)
                yield from (" | ".join(map(_plain, row)) for row in rows if any(row))
            case b.Panel(foldable=True):
                yield from _lines(block.blocks[:1])
            case b.Group() | b.Panel():
                yield from _lines(block.blocks)
            case b.Card():
                yield from _lines([b.Heading(block.title), *block.blocks])
            case b.Columns():
                yield from _lines(block.cards)


def _plain(words: Text) -> str:
    kept = (span for span in words.spans if "button" not in span.styles and "removed" not in span.styles)
    return "".join(f"[{span.words}]" if "badge" in span.styles else span.words for span in kept)

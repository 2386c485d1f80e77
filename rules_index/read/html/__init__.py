"""HTML files: ordinary pages, and those made of positioned lines."""

import re

from rules_index.model.blocks import Reading
from rules_index.read import limits
from rules_index.read.html.events import events_of
from rules_index.read.html.flowing import flowing_blocks
from rules_index.read.html.positioned import positioned_pages
from rules_index.read.layout import lay_out
from rules_index.read.markup import with_relative_sizes

_PLACED = re.compile(r"""position ?: ?absolute|["; ]top ?: ?\d""", re.IGNORECASE)
_MUCH_UNREAD = 0.25


def read_html(source: str, name: str) -> Reading:
    if _PLACED.search(source) and (pages := positioned_pages(events_of(source, name))):
        limits.check_pages(len(pages), name)
        for page in pages:
            limits.check_page(sum(len(span.text) for span in page.spans), name)
        return Reading(tuple(lay_out(pages)), "html")
    blocks = with_relative_sizes(flowing_blocks(events_of(source, name)))
    unread = sum(len(block.text) for block in blocks if block.place == "furniture")
    doubts: tuple[str, ...] = ()
    if unread > max(500, _MUCH_UNREAD * sum(len(block.text) for block in blocks)):
        doubts = ("Much of the page is hidden, struck out or navigation, and was left out.",)
    return Reading(blocks, "html", doubts)

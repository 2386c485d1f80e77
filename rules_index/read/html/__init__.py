"""HTML files: ordinary pages, and those made of positioned lines."""

import re

from rules_index.model.blocks import Reading
from rules_index.read import limits
from rules_index.read.html.css import Sheets
from rules_index.read.html.events import Page
from rules_index.read.html.flowing import Flow, flow_of
from rules_index.read.html.positioned import positioned_pages
from rules_index.read.layout import read_pages
from rules_index.read.markup import left_out, with_relative_sizes

_PLACED = re.compile(r"""position ?: ?absolute|["; ]top ?: ?\d""", re.IGNORECASE)
_MUCH_UNREAD = 0.25


def no_sheets(address: str) -> str:
    return ""


def read_html(source: str, name: str, sheets: Sheets = no_sheets) -> Reading:
    page = Page(source, name, sheets)
    doubts = ["Its style sheets are too large to apply in full."] * page.cascade.partial
    doubts += ["It numbers lists in a style of its own. Check their numbers."] * page.cascade.has_own_counting
    if _PLACED.search(source) and (placed := positioned_pages(page.events())):
        limits.check_pages(len(placed.pages), name)
        for each in placed.pages:
            limits.check_page(sum(len(span.text) for span in each.spans), name)
        return read_pages(placed.pages, "html", (*doubts, *placed.doubts))
    flow = _shown(page)
    blocks = with_relative_sizes(flow.blocks)
    unread = sum(len(block.text) for block in blocks if block.place == "furniture")
    if unread > max(500, _MUCH_UNREAD * sum(len(block.text) for block in blocks)):
        doubts.append("Much of the page is hidden, struck out or navigation, and was left out.")
    return Reading(blocks, "html", (*doubts, *left_out(flow.left_out)))


def read_fragment(source: str, name: str) -> Flow:
    """A piece of HTML within another format."""
    return flow_of(Page(source, name, no_sheets).events())


def _shown(page: Page) -> Flow:
    """A page that hides most of itself shows a chapter at a time, by script, and is read whole."""
    flow = flow_of(page.events())
    shown = sum(len(block.text) for block in flow.blocks if block.place != "furniture")
    return flow_of(page.events(all_shown=True)) if flow.hidden > max(500, shown) else flow

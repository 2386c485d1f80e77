"""The printed page, with the quote highlighted."""

from functools import lru_cache

from assistant.session import GameSession, originals
from assistant.views.actions import OpenCase
from assistant.views.blocks import Block, Row
from assistant.views.text import button
from assistant.web.addresses import Go
from assistant.web.visit import Page, Picture, Visit
from rules_index.errors import UmpireError
from rules_index.model.source import Source


def page(visit: Visit) -> Page:
    """On a phone a whole page is too small to read, so it opens on the words that were asked for."""
    printed, asked = (
        _printed(visit),
        {name: visit.value(name) for name in ("document", "page", "case", "quote")},
    )
    number, document, whole = printed.page, printed.document, bool(visit.value("whole"))
    turns = {f"‹ Page {number - 1}": number - 1, f"Page {number + 1} ›": number + 1}
    buttons = [
        button(label, Go(visit.at("page", document=asked["document"], page=other)))
        for label, other in turns.items()
        if 1 <= other <= printed.pages
    ]
    if asked["case"] or asked["quote"]:
        other_size = Go(visit.at("page", **asked, whole=int(not whole)))
        buttons.append(button("Only these words" if whole else "Whole page", other_size))
    if asked["case"] in visit.state.rulebook.by_id:
        buttons.append(button("The case", OpenCase(asked["case"])))
    remarks: list[Block] = [visit.presenter.notice(each) for each in printed.remarks]
    title = f"{document}, p. {number}"
    picture = Picture(visit.at("page.png", **asked, whole=int(whole)), f"The printed page: {title}")
    return Page(title, "rules", [remarks, picture, [Row(buttons)]])


def picture(visit: Visit) -> bytes:
    return _printed(visit).png


def _printed(visit: Visit) -> originals.Picture:
    """A document is named only as one of the game's layers, never as a file."""
    rulebook = visit.state.rulebook
    layer = next((each for each in rulebook.layers if each.id == visit.value("document")), None)
    if not layer:
        raise UmpireError("unknown-document", "This game has no such document.")
    source = Source(layer.id, layer.kind, visit.whole("page"))
    crop = not visit.value("whole")
    return _drawn(visit.session, rulebook.stamp, source, visit.value("case"), visit.value("quote"), crop)


@lru_cache(maxsize=8)
def _drawn(
    session: GameSession, _stamp: str, source: Source, case: str, quote: str, crop: bool
) -> originals.Picture:
    """Kept, since the page and its picture are asked for one after the other."""
    return session.originals.cited(source, case, quote, crop)

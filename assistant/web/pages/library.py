"""The menu, the layers and the library's games."""

from assistant.views.blocks import Block, Ends, Prose, Row, spaced
from assistant.views.documents import layer_about
from assistant.views.text import Text, button, text
from assistant.web.addresses import Addresses, Go, Send
from assistant.web.lists import labelled, listing
from assistant.web.visit import Outcome, Page, Visit
from assistant.wording import count

_MENU = {
    "table": ("At the table", "rolls and shown answers"),
    "conflicts": ("Known conflicts", ""),
    "notes": ("House rules and notes", ""),
    "terms": ("Defined terms", ""),
    "layers": ("Layers", "what is in play"),
    "saves": ("Saved games", ""),
    "games": ("Games", "turn to another"),
}


def more(visit: Visit) -> Page:
    return Page(
        "More", "more", [listing((labelled(*label), Go(visit.at(to))) for to, label in _MENU.items())]
    )


def layers(visit: Visit) -> Page:
    found, entries = visit.presenter.rulebook.layers, list[list[Block]]()
    for place, layer in enumerate(found):
        switch = Send(visit.at("layers", layer=layer.id, on=int(not layer.in_play)))
        state = button("✓ In play", switch, "main") if layer.in_play else button("Left out", switch)
        raised = Send(visit.at("layers", order=[layer.id, found[place - 1].id]))
        about = text(layer_about(layer), "remark", "muted")
        entries.append(
            [
                Ends(text(layer.title or layer.id, "strong"), state),
                Ends(about, button("Raise", raised) if place else Text()),
            ]
        )
    lead = Prose(text("These hold for the whole table. Where two disagree, the higher wins.", "remark"))
    usual = Row([button("Usual order", Send(visit.at("layers")))])
    return Page("Layers", "more", [spaced([[lead], *entries, [usual]])])


def switch(visit: Visit) -> Outcome:
    """Switch a layer, or put one over another, or with neither restore the usual order."""
    rules = visit.session.rules
    if layer := visit.value("layer"):
        return Outcome(say=" ".join(rules.switch([layer], bool(visit.value("on")))))
    rules.order(visit.values.getlist("order"))
    return Outcome()


def games(visit: Visit) -> Page:
    entries = listing(
        (labelled(info.title, count(len(info.documents), "document")), Go(Addresses(info.game)()))
        for info in visit.session.library.games()
    )
    return Page("Games", "more", [entries])

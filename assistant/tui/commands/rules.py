"""Commands on the rules: layers, findings, terms and the export."""

from functools import partial
from pathlib import Path

from assistant.tui.background import in_thread
from assistant.tui.commands.base import BaseScreen
from assistant.tui.dialogs.dialog import tick_box
from assistant.tui.messages import Change, Run
from assistant.views.blocks import Block, Ends, Prose, Row, spaced
from assistant.views.documents import findings_view, layer_about, term_view
from assistant.views.presenter import Presenter
from assistant.views.text import button, text
from rules_index.model.document import Term
from rules_index.model.rulebook import Layer

_MOST_FINDINGS = 300


async def layers(screen: BaseScreen) -> None:
    rules = screen.session.rules

    def switch(layer: Layer) -> None:
        for notice in rules.switch([layer.id], not layer.in_play):
            screen.tell(notice)

    def view(presenter: Presenter) -> list[Block]:
        found, entries = presenter.rulebook.layers, list[Block]()
        for place, layer in enumerate(found):
            up = (
                button("▲", Change(partial(rules.order, _swapped(found, place - 1))))
                if place
                else text("   ")
            )
            down = (
                button("▼", Change(partial(rules.order, _swapped(found, place))))
                if layer != found[-1]
                else text("   ")
            )
            box = tick_box(layer.title or layer.id, layer.in_play, partial(switch, layer))
            entries += [Ends(box, up + " " + down), Prose(text(layer_about(layer), "muted"), depth=2)]
        lead = text("What is ticked is in play. Where two disagree, the higher wins.", "aside")
        buttons = [
            button("Add a document", Run("app.add")),
            button("Usual order", Change(partial(rules.order, []))),
        ]
        return spaced([[Prose(lead)], entries, [Row(buttons)]])

    await screen.sheet("Layers", view)


def _swapped(found: tuple[Layer, ...], place: int) -> list[str]:
    """The layers' ids, with the one at this place and the next changed over."""
    ids = [layer.id for layer in found]
    return [*ids[:place], *reversed(ids[place : place + 2]), *ids[place + 2 :]]


async def check(screen: BaseScreen) -> None:
    def view(presenter: Presenter) -> list[Block]:
        found = screen.session.rules.check()
        rest = [Prose(text(f"`umpire check` lists all {len(found):,}.", "aside"))]
        return spaced(
            [findings_view(presenter, found[:_MOST_FINDINGS]), rest * (len(found) > _MOST_FINDINGS)]
        )

    await screen.sheet("What looks wrong in the documents", view)


async def define(screen: BaseScreen, term: Term) -> None:
    await screen.sheet(term.term, lambda presenter: term_view(presenter, term))


async def terms(screen: BaseScreen) -> None:
    known = sorted(screen.shown.rulebook.terms, key=lambda term: term.term.casefold())
    options = [
        (text(t.term, "strong") + text(f"  {' '.join(t.meaning.split())[:60]}", "muted"), t) for t in known
    ]
    if not options:
        screen.tell("This game's documents define no terms.")
    elif term := await screen.choose("Defined terms", options):
        await define(screen, term)


async def export(screen: BaseScreen) -> None:
    def write() -> str:
        from assistant.export.files import write_export

        written = write_export(screen.session, Path.cwd())
        return f"{written.file}{written.about_kept}"

    screen.tell(f"The living rules are in {await in_thread(write)}", 15)

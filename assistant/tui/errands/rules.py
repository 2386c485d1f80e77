"""Errands on the rules: layers, house rules and notes, findings, terms and the export."""

from functools import partial
from pathlib import Path

from assistant.answer.lookup import note_view
from assistant.play.walk import switch_layer
from assistant.tui.background import in_thread
from assistant.tui.dialogs.dialog import Words
from assistant.tui.draw.blocks import Block, Text, spaced
from assistant.tui.draw.ink import ink
from assistant.tui.draw.lists import draw_findings, draw_layers, draw_notes
from assistant.tui.errands.host import Host
from assistant.wording import plain
from rules_index.model.document import Term
from rules_index.model.notes import NoteKind
from rules_index.model.rulebook import Layer


async def layers(host: Host) -> None:
    game = host.sitting.game

    def switch(layer: Layer, on: bool) -> None:
        switch_layer(game, layer.id, on)
        if on and not any(each.in_play for each in game.rulebook().layers if each.id == layer.id):
            needs = " and ".join(filter(None, (*layer.requires, layer.document)))
            host.notify(plain(f"{layer.title} will be in play only with {needs}."), markup=False)

    await host.sheet("Layers", lambda: draw_layers(host.sitting.pen.rulebook.layers, switch, game.reorder))


async def notes(host: Host) -> None:
    await _notes(host, "House rules and notes", ("house", "note"))


async def bookmarks(host: Host) -> None:
    await _notes(host, "Bookmarks", ("bookmark",))


async def _notes(host: Host, title: str, kinds: tuple[NoteKind, ...]) -> None:
    doomed: set[str] = set()

    def draw() -> list[Block]:
        pen = host.sitting.pen
        found = [note_view(placed) for placed in pen.rulebook.notes if placed.note.kind in kinds]
        return draw_notes(pen, found, doomed, host.sitting.game.remove_note)

    await host.sheet(title, draw)


async def write_note(host: Host, kind: NoteKind, ids: tuple[str, ...]) -> None:
    known = host.sitting.pen.rulebook.by_id
    cases = [known[id_] for id_ in ids if id_ in known]
    if not cases:
        return
    winner = None
    if len(cases) > 1:
        sides = [(f"{case.label} prevails", place) for place, case in enumerate(cases)]
        winner = await host.choose("How do you play it?", [*sides, ("Neither: both apply", -1)])
        if winner is None:
            return
    on = " and ".join(case.label for case in cases)
    title, question = {
        "house": ("House rule", f"How do you play {on}? Your rule goes over every document."),
        "note": ("Note", f"Your note on {on}. It is shown with the case, and changes no rule."),
    }[kind]
    if text := await host.app.push_screen_wait(Words(title, question)):
        await host.change(
            partial(host.sitting.game.add_note, kind, text, cases, None if winner == -1 else winner)
        )
        host.notify(plain(f"Recorded on {on}."), markup=False)


async def check(host: Host) -> None:
    def draw() -> list[Block]:
        from rules_index.compile.check import check as find_mistakes

        pen = host.sitting.pen
        return draw_findings(pen, find_mistakes(pen.rulebook, host.sitting.game.documents()))

    await host.sheet("What looks wrong in the documents", draw)


async def define(host: Host, term: Term) -> None:
    pen = host.sitting.pen
    meaning: list[Block] = [Text(pen.prose(term.meaning)), pen.citation(pen.case(term.case), term.source)]
    await host.sheet(term.term, lambda: spaced([meaning, pen.digest_notice([term.source])]))


async def terms(host: Host) -> None:
    known = sorted(host.sitting.pen.rulebook.terms, key=lambda term: term.term.casefold())
    options = [
        (ink(t.term, "bold") + ink(f"  {' '.join(t.meaning.split())[:60]}", "$muted"), t) for t in known
    ]
    if not options:
        host.notify("This game's documents define no terms.")
    elif term := await host.choose("Defined terms", options):
        await define(host, term)


async def export(host: Host) -> None:
    def write() -> str:
        from assistant.export.files import write_export

        return write_export(host.sitting.game, Path.cwd()).file

    host.notify(plain(f"The living rules are in {await in_thread(write)}"), timeout=15, markup=False)

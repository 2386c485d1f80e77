"""Commands on house rules, notes and bookmarks."""

from functools import partial

from assistant.tui.background import in_thread
from assistant.tui.commands.base import BaseScreen
from assistant.views.notes import notes_view
from rules_index.model.notes import NoteKind


async def notes(screen: BaseScreen) -> None:
    await _list(screen, "House rules and notes", ("house", "note"))


async def bookmarks(screen: BaseScreen) -> None:
    await _list(screen, "Bookmarks", ("bookmark",))


async def _list(screen: BaseScreen, title: str, kinds: tuple[NoteKind, ...]) -> None:
    listed = screen.session.rules.notes
    await screen.sheet(
        title, lambda presenter: notes_view(presenter, [n for n in listed() if n.kind in kinds])
    )


async def write_note(screen: BaseScreen, kind: NoteKind, ids: tuple[str, ...]) -> None:
    known = screen.shown.rulebook.by_id
    cases = [known[id_] for id_ in ids if id_ in known]
    if not cases:
        return
    winner = None
    if len(cases) > 1:
        sides = [(f"{case.label} prevails", place) for place, case in enumerate(cases)]
        winner = await screen.choose("How do you play it?", [*sides, ("Neither: both apply", -1)])
        if winner is None:
            return
    on = " and ".join(case.label for case in cases)
    title, question = {
        "house": ("House rule", f"How do you play {on}? Your rule goes over every document."),
        "note": ("Note", f"Your note on {on}. It is shown with the case, and changes no rule."),
    }[kind]
    if words := await screen.words(title, question):
        await screen.change(
            partial(screen.session.rules.add_note, kind, words, cases, None if winner == -1 else winner)
        )
        screen.tell(f"Recorded on {on}.")


async def remove_note(screen: BaseScreen, id_: str) -> None:
    """A bookmark goes at once; anything with words in it, only when confirmed."""
    note = await in_thread(partial(screen.session.rules.note, id_))
    if not note.text or await screen.choose("Delete it for good?", [("No", False), ("Yes", True)]):
        await screen.change(partial(screen.session.rules.remove_note, id_))

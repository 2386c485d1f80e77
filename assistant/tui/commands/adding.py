"""Adding documents: which files, to which game, and then the import itself."""

from pathlib import Path

from textual.app import App

from assistant.session.report import Report, import_report
from assistant.tui.background import in_thread, with_progress
from assistant.tui.commands.base import BaseScreen
from assistant.tui.dialogs.dialog import Choice, Words
from assistant.tui.dialogs.files import FilePicker
from assistant.tui.messages import Progressed, Run
from assistant.views.blocks import GAP, Row
from assistant.views.documents import reports_view
from assistant.views.text import button
from assistant.wording import count
from rules_index.library import Game, Library
from rules_index.library.folders import gather
from rules_index.progress import Progress


async def add_documents(
    app: App[None], library: Library, current: Game | None, paths: list[Path]
) -> tuple[Game, list[Report]] | None:
    """None if the player thinks better of it."""
    picked = None if paths else await app.push_screen_wait(FilePicker())
    paths = picked or paths
    if not paths or not (title := await _which_game(app, library, current, paths)):
        return None
    digest = await _digest_to_replace(app, library.exactly(title), paths)
    if digest is None:
        return None

    def add(progress: Progress) -> tuple[Game, list[Report]]:
        game, added = library.add(gather(paths), title, None, digest or None, progress)
        progress("Merging the rules", 0, 0)
        return game, import_report(game, added)

    def post(progressed: Progressed) -> None:
        for screen in app.screen_stack:
            screen.post_message(Progressed(progressed.task, progressed.done, progressed.total))

    return await with_progress(post, add)


async def show_report(screen: BaseScreen, reports: list[Report]) -> None:
    buttons = Row(
        [
            button("Ask about it", Run("view('ask')")),
            button("Browse the rules", Run("view('rules')")),
            button("Add another", Run("app.add")),
            button("Check", Run("check")),
        ]
    )
    await screen.shown.opened.wait()
    await screen.refresh_game()
    title = f"Added to {screen.session.game.title}"
    await screen.sheet(title, lambda presenter: [*reports_view(presenter, reports), GAP, buttons])


async def _which_game(
    app: App[None], library: Library, current: Game | None, paths: list[Path]
) -> str | None:
    """A new game comes first beside a bundled one, to which the player is less likely to be adding."""
    games = sorted(await in_thread(library.games), key=lambda info: not current or info.game != current.slug)
    options: list[tuple[str, str | None]] = [(info.title, info.game) for info in games]
    options.insert(1 if current and not current.bundle else 0, ("A new game…", None))
    what = paths[0].name if len(paths) == 1 else count(len(paths), "file")
    place = await app.push_screen_wait(Choice(f"Add {what} to", [label for label, _ in options]))
    if place is None or options[place][1]:
        return None if place is None else options[place][1]
    guess = " ".join(paths[0].stem.replace("_", " ").replace("-", " ").split()).title()
    return await app.push_screen_wait(Words("A new game", "What is the game called?", guess, "Add"))


async def _digest_to_replace(app: App[None], game: Game | None, paths: list[Path]) -> str | None:
    """The name of the digest whose place the file takes, or "" for none."""
    if not game or not game.bundle or len(paths) != 1 or paths[0].is_dir():
        return ""
    layers = (await in_thread(game.rulebook)).layers
    digests = [layer for layer in layers if layer.digest_of and not layer.document]
    if not digests:
        return ""
    options = ["Another document: keep the digest too"]
    options += [f"My copy of {layer.digest_of}: use it in the digest's place" for layer in digests]
    place = await app.push_screen_wait(Choice(f"What is {paths[0].name}?", options))
    return None if place is None else ["", *(layer.id for layer in digests)][place]

"""Adding documents: which files, to which game, and then the import itself."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from textual.app import App

from assistant.session.report import Report, import_report
from assistant.tui.background import in_thread, with_progress
from assistant.tui.commands.base import BaseScreen
from assistant.tui.dialogs.dialog import Choice, Words
from assistant.tui.dialogs.files import ArchivePicker, FilePicker
from assistant.tui.messages import Progressed, Run
from assistant.views.blocks import GAP, Row
from assistant.views.documents import reports_view
from assistant.views.text import button
from assistant.wording import count
from rules_index.library import Game, Library, Upload
from rules_index.library.folders import gather
from rules_index.library.unpacking import as_chosen, on_offer, unpacked
from rules_index.notices import Notice
from rules_index.progress import Progress


async def add_documents(
    app: App[None], library: Library, current: Game | None, paths: list[Path]
) -> tuple[Game, list[Report]] | None:
    """None if the player thinks better of it."""
    picked = None if paths else await app.push_screen_wait(FilePicker())
    paths = picked or paths
    uploads = await _chosen(app, await in_thread(lambda: unpacked(gather(paths)))) if paths else None
    if not uploads or not (title := await _which_game(app, library, current, paths)):
        return None

    def add(digest: str | None, progress: Progress) -> tuple[Game, list[Report]]:
        game, added = library.add(uploads, title, None, digest, progress)
        progress("Merging the rules", 0, 0)
        return game, import_report(game, added)

    def post(progressed: Progressed) -> None:
        for screen in app.screen_stack:
            screen.post_message(Progressed(progressed.task, progressed.done, progressed.total))

    game, reports = await with_progress(post, partial(add, None))
    digest = next((report.may_replace for report in reports if report.may_replace), None)
    if digest and await _is_own_copy(app, game, digest, paths[0]):
        return await with_progress(post, partial(add, digest))
    return game, reports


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
    reports = [await _ask_about_variant(screen, report) for report in reports]
    title = f"Added to {screen.session.game.title}"
    await screen.sheet(title, lambda presenter: [*reports_view(presenter, reports), GAP, buttons])


async def _chosen(app: App[None], uploads: list[Upload]) -> list[Upload] | None:
    if not (offered := on_offer(uploads)):
        return uploads
    names = await app.push_screen_wait(ArchivePicker(offered))
    return as_chosen(uploads, names) if names else None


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


async def _is_own_copy(app: App[None], game: Game, digest: str, path: Path) -> bool:
    """Whether the file is to take the digest's place."""
    layer = next(each for each in (await in_thread(game.rulebook)).layers if each.id == digest)
    options = [
        "Another document: keep the digest too",
        f"My copy of {layer.digest_of}: use it in the digest's place",
    ]
    return await app.push_screen_wait(Choice(f"What is {path.name}?", options)) == 1


async def _ask_about_variant(screen: BaseScreen, report: Report) -> Report:
    """The report without its question, once the player has answered it."""
    answers = [("No: the rulebook as printed", False), ("Yes: with the variant's changes", True)]
    playing = await screen.choose("Are you playing the variant?", answers) if report.variant else None
    if not report.variant or playing is None:
        return report
    await screen.change(partial(screen.session.rules.switch, [report.variant], playing))
    notices = (
        each for each in report.notices if not isinstance(each, Notice) or each.code != "variant-in-play"
    )
    return replace(report, notices=tuple(notices))

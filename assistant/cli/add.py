"""`add` and `mend`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import (
    GameOption,
    JsonOption,
    at_terminal,
    emit,
    emit_view,
    open_session,
    progress_bar,
    warn,
)
from assistant.cli.screen import say, text
from rules_index.model.source import Kind

if TYPE_CHECKING:
    from rules_index.library import Library, Upload


def add(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Files, folders or archives; - is text on stdin.")
    ],
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="The game's exact name; a new name makes a new game."),
    ] = None,
    kind: Annotated[Kind | None, typer.Option("--kind", help="Overrule the detected kind.")] = None,
    name: Annotated[str | None, typer.Option("--as", metavar="NAME", help="The document's name.")] = None,
    replaces: Annotated[
        str | None, typer.Option("--replaces", metavar="DOCUMENT", help="Put it in this document's place.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Add a rulebook, errata, Q&A, variant or player aid to a game."""
    from assistant.session import GameSession
    from assistant.session.report import import_report
    from assistant.views.documents import reports_view
    from rules_index.library import Library

    library = Library()
    uploads = _uploads(files, name, ask=at_terminal() and not as_json)
    title = library.open().slug if game is None else _confirmed(library, game)
    with progress_bar() as progress:
        opened, added = library.add(uploads, title, kind, replaces, progress)
    library.remember(opened)
    reports = import_report(opened, added)
    session = GameSession(library, opened)
    emit_view(session, reports, as_json, reports_view)
    digest = next((report.may_replace for report in reports if report.may_replace), None)
    if digest and at_terminal() and typer.confirm(f"Put your copy in the place of {digest}?", err=True):
        library.add(uploads, opened.slug, kind, digest)
    variant = next((report.variant for report in reports if report.variant), None)
    if variant and at_terminal():
        session.rules.switch([variant], typer.confirm("Are you playing the variant?", err=True))
    with progress_bar() as progress:
        session.prepare(progress)


def mend(
    document: Annotated[str, typer.Argument(metavar="DOCUMENT", help="As `umpire layers` lists it.")],
    discard: Annotated[
        bool, typer.Option("--discard", help="Set your copy aside, and use the original.")
    ] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Correct a bad import, by editing the document as Markdown."""
    from assistant.cli.editor import edit
    from assistant.session.report import import_report
    from assistant.views.documents import reports_view
    from rules_index.library import Added, mending

    session = open_session(game)
    opened = session.game
    name = opened.entry(document).name
    if discard:
        path = mending.discard(opened, name)
        message = f"The original {name} is used again. Your copy is kept at:"
    else:
        path = mending.begin(opened, name)
        message = f"Umpire now reads {name} from this file, whenever you save it. The original is kept."
    emit({"document": name, "path": str(path)}, as_json, lambda _: _draw_path(message, path))
    if not discard and not as_json and at_terminal() and edit(path):
        mended = [Added(name, each) for each in opened.documents() if each.name == name]
        emit_view(session, import_report(opened, mended), False, reports_view)


def _uploads(files: list[str], name: str | None, ask: bool) -> "list[Upload]":
    from msgspec.structs import replace

    from rules_index.library.folders import gather
    from rules_index.library.unpacking import as_chosen, on_offer, unpacked
    from rules_index.library.uploads import pasted, read_stream

    uploads = gather(Path(file) for file in files if file != "-")
    if "-" in files:
        if sys.stdin.isatty():
            warn("Paste the text, then press Ctrl+D (on Windows, Ctrl+Z and Enter).")
        uploads.append(pasted(read_stream(sys.stdin.buffer, "The pasted text")))
    uploads = unpacked(uploads)
    if ask and (offered := on_offer(uploads)):
        uploads = as_chosen(uploads, _chosen(offered))
    if name is None:
        return uploads
    if sum(upload.is_principal for upload in uploads) != 1:
        raise typer.BadParameter("--as names one file; add the others apart.")
    return [
        replace(upload, name=name, in_folder=False) if upload.is_principal else upload for upload in uploads
    ]


def _chosen(offered: "list[Upload]") -> set[str]:
    """The names of the archive's files that the player wants. Enter takes the documents."""
    from assistant.views.documents import offer_label
    from assistant.wording import plain

    by_number = {str(number): upload for number, upload in enumerate(offered, 1)}
    for number, upload in by_number.items():
        typer.echo(f"{number:>3}  {plain(offer_label(upload))}", err=True)
    documents = " ".join(number for number, upload in by_number.items() if not upload.passed_over)
    while True:
        typed = typer.prompt("Add which", documents or None, err=True).replace(",", " ").split()
        if typed and all(number in by_number for number in typed):
            return {by_number[number].name for number in typed}
        warn(f"Type numbers from 1 to {len(offered)}, with spaces between them.")


def _confirmed(library: "Library", name: str) -> str:
    """The name to add to, once a near miss of an existing game has been put to the player."""
    from assistant.wording import plain

    for near in [] if library.exactly(name) else library.similar(name)[:1]:
        if not at_terminal():
            warn(f"“{name}” is taken as a new game. To add to {near.title}, say --game {near.slug}.")
        elif typer.confirm(plain(f"“{name}” is a new game. Did you mean {near.title}?"), err=True):
            return near.slug
    return name


def _draw_path(message: str, path: Path) -> None:
    say(message)
    print(text(str(path)).plain)

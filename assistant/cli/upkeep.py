"""`backup`, `restore`, `doctor` and `models`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import JsonOption, emit, progress_bar
from assistant.cli.screen import say, table, text

if TYPE_CHECKING:
    from rules_index.library.archive import Carried
    from rules_index.library.repair import Diagnosis

_STYLES = {"ok": "green", "repaired": "yellow", "problem": "bold red"}


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The zip file to write.")],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Only this game, to hand to an opponent.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write all of your data, or one game, to one file."""
    from rules_index.library import Library, archive

    library = Library()
    carried = archive.backup(library, file, None if game is None else library.open(game))
    emit(carried, as_json, _draw_backed_up)


def restore(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A file that `umpire backup` wrote, or its unpacked folder."),
    ],
    as_json: JsonOption = False,
) -> None:
    """Bring a backup, or an opponent's game, into the library."""
    from rules_index.library import Library, archive

    emit(archive.restore(Library(), file), as_json, _draw_restored)


def doctor(as_json: JsonOption = False) -> None:
    """Check the library, the cache and the models, and repair what it can."""
    from assistant.session.doctor import examine_all
    from assistant.tui.settings import read_settings

    with progress_bar() as progress:
        found = examine_all(progress, [read_settings])
    emit(found, as_json, _draw_diagnoses)
    if any(each.state == "problem" for each in found):
        raise typer.Exit(1)


def models(as_json: JsonOption = False) -> None:
    """Download the search models now, to be ready for play offline."""
    from assistant.session.doctor import download_models

    with progress_bar() as progress:
        found = download_models(progress)
    emit(found, as_json, _draw_diagnoses)


def _draw_backed_up(carried: "Carried") -> None:
    from assistant.wording import count

    say(f"Wrote {count(len(carried.games), 'game')} to {carried.file}")
    for path in carried.kept:
        say(f"The earlier backup holds things that this one lacks, so it is kept as {path}")


def _draw_restored(carried: "Carried") -> None:
    say(f"Restored: {', '.join(carried.games) or 'no games'}.")
    for slug in carried.replaced:
        say(f"Your earlier {slug} is kept; `umpire remove --undo --game {slug}` brings it back too.")
    for path in carried.kept:
        say(f"What was there before is kept as {path}")


def _draw_diagnoses(found: "list[Diagnosis]") -> None:
    say(table([], [[text(each.state, _STYLES[each.state]), each.area, each.message] for each in found]))

"""`page`."""

from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, emit, open_session
from assistant.cli.screen import say


def page(
    case: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CASE]", help="A case's number, id or title, or a chart's title."),
    ] = None,
    number: Annotated[
        int | None,
        typer.Option("--page", metavar="N", help="A whole page, counted from the first in the file."),
    ] = None,
    document: Annotated[
        str | None,
        typer.Option("--document", metavar="DOCUMENT", help="Whose page N. Default: the rulebook's."),
    ] = None,
    quote: Annotated[
        str, typer.Option("--quote", metavar="WORDS", help="Words of the case to highlight.")
    ] = "",
    crop: Annotated[bool, typer.Option("--crop", help="Only the region of the case or chart.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", metavar="FILE.png", help="Default: GAME-page-N.png, in this folder."),
    ] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the printed page of a case as a picture, with the case highlighted."""
    from assistant.answer.printed import page_named, remarks
    from rules_index.files import write_atomically
    from rules_index.library.pages import whole_page

    if not case and number is None:
        raise typer.BadParameter("Name a case, or a page with --page.")
    if case and document:
        raise typer.BadParameter("--document goes with --page alone; a case knows its document.")
    if not case and (quote or crop):
        raise typer.BadParameter("--quote and --crop need a case.")
    if output and output.suffix.lower() != ".png":
        raise typer.BadParameter("The picture is a PNG, so --output must end in .png.")
    opened = open_session(game).game
    found = None
    if case:
        printed, found = page_named(opened, " ".join(case), quote, crop, number)
    else:
        printed = whole_page(opened, number or 0, document)
    path = (output or Path(f"{opened.slug}-page-{printed.page}.png")).absolute()
    write_atomically(path, printed.png)
    said = remarks(printed, found)
    written = {"document": printed.document, "page": printed.page, "file": str(path), "remarks": said}
    emit(
        written,
        as_json,
        lambda _: say(" ".join([f"Wrote page {printed.page} of {printed.document} to {path}.", *said])),
    )

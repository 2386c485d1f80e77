"""`export` and `mcp`: the ways out of the terminal."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from assistant.cli.common import GameOption, JsonOption, emit, open_session
from assistant.cli.screen import say
from rules_index.errors import UmpireError


def export(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Default: GAME-living-rules.html, in this folder.")
    ] = None,
    format_: Annotated[
        Literal["html", "markdown"] | None, typer.Option("--format", help="Default: by the file's suffix.")
    ] = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the rules, with errata merged, to one file for a phone or a printer."""
    from assistant.export.files import write_export

    written = write_export(open_session(game), file, format_)
    emit(written, as_json, lambda written: say(f"Wrote {written.file}{written.about_kept}"))


def mcp() -> None:
    """Let an AI assistant look up your rules: a read-only MCP server on stdio."""
    from assistant.api import Umpire

    try:
        from assistant.mcp_server import build_server
    except ImportError:
        raise UmpireError(
            "missing-extra", 'This needs the MCP SDK. In Umpire\'s folder, run: pip install ".[mcp]"'
        ) from None
    build_server(Umpire()).run("stdio")

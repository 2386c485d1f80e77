"""Writes docs/commands.md from the commands' own `--help`. A test fails when it is stale."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from assistant.cli.app import build_app

PAGE = Path(__file__).with_suffix(".md")
OPENING = """\
# Commands

Generated from `--help` by `make docs`. [scripting.md](scripting.md) describes the JSON and the exit codes.
"""


def reference() -> str:
    return "\n".join([OPENING, *_sections(typer.main.get_command(build_app()), "umpire", None)])


def _sections(command: Any, name: str, parent: typer.Context | None) -> Iterator[str]:
    context = typer.Context(command, parent, info_name=name, terminal_width=100, max_content_width=100)
    yield f"## {context.command_path}\n\n```\n{command.get_help(context)}\n```\n"
    for sub_name, sub_command in getattr(command, "commands", {}).items():
        yield from _sections(sub_command, sub_name, context)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")

"""What only a real process shows."""

import os
import subprocess
import sys

import pytest

UMPIRE = [sys.executable, "-m", "assistant"]
HEAVY = {
    "torch",
    "chromadb",
    "textual",
    "sentence_transformers",
    "onnxruntime",
    "numpy",
    "httpx2",
    "pypdfium2",
    "pydantic",
}


def run(*arguments, **settings):
    return subprocess.run([*UMPIRE, *arguments], capture_output=True, env=os.environ | settings, check=False)


def test_quick_commands_import_nothing_heavy(cli, ford, monkeypatch):
    cli.json("walk", "start")
    monkeypatch.delenv("UMPIRE_MODELS")
    for arguments in (["show", "2.1"], ["conflict", "2.1", "2.3"], ["walk", "next"], ["--help"]):
        result = run(*arguments, PYTHONPROFILEIMPORTTIME="1")
        imported = {
            line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.decode().splitlines()
        }
        assert result.returncode == 0
        assert "typer" in imported
        assert not imported & HEAVY


def test_version():
    assert run("--version").stdout.startswith(b"umpire 1.")


def test_the_shell_completes_commands_and_games():
    def completions(line):
        words = str(len(line.split()) - 1)
        return run(_UMPIRE_COMPLETE="complete_bash", COMP_WORDS=line, COMP_CWORD=words).stdout.split()

    assert completions("umpire conf") == [b"conflict", b"conflicts"]
    assert completions("umpire show --game kes") == [b"kesselschlacht"]


def test_no_color_is_honoured(ford):
    assert b"\x1b[36m" in run("show", "3.1", FORCE_COLOR="1", NO_COLOR="", TERM="xterm").stdout
    plain = run("show", "3.1", FORCE_COLOR="1", NO_COLOR="1", TERM="xterm").stdout
    assert b"\x1b[36m" not in plain
    assert b"[+two" in plain


@pytest.mark.parametrize("arguments", [["cases"], ["cases", "--json"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*UMPIRE, *arguments, "--game", "edelweiss"]
    assert subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False).stderr == b""
    os.close(writer)


def test_a_console_that_is_not_utf8_keeps_signs_and_json(cli, tmp_path):
    (path := tmp_path / "rules.txt").write_text(
        "1.1 Orël gives −1 to the roll.\n\n1.2 Pass.", encoding="utf-8"
    )
    cli.json("add", path, "--game", "Signs")
    assert b"gives -1 to" in run("show", "1.1", PYTHONIOENCODING="ascii").stdout
    assert b"Or\\u00ebl" in run("show", "1.1", "--json", PYTHONIOENCODING="ascii").stdout


def test_the_full_screen_asks_for_a_terminal():
    result = run()
    assert result.returncode == 1
    assert b"needs a terminal" in result.stderr

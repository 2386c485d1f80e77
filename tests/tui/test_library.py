import json

import pytest
from textual import events

from assistant.tui import background
from assistant.tui.desktop import dropped, paths_in
from rules_index.library import Library, Upload
from tests.read.files import zipped

BOOK = "# Marsh\n\n## 1.0 Boats [b]\n\n### 1.1 Punts\n\nA punt [red]carries[/] two \x1b[2Jmen.\n"


@pytest.fixture(autouse=True)
def watchful(monkeypatch):
    monkeypatch.setattr(background, "WATCH_SECONDS", 0.1)


async def test_the_first_run_opens_on_the_picker_and_a_digest_says_what_it_is(sit, library):
    async with sit() as player:
        await player.sees("Which game is on the table?")
        await player.say("kessel")
        await player.sees("Type a question below", "A digest of")
        for key in ("f3", "f4", "f5"):
            await player.press(key)
            assert "A digest of" in player.screen


async def test_a_game_is_added_by_file_picker_and_its_errata_by_dropping(sit, tmp_path, monkeypatch):
    folder = tmp_path / "my games"
    folder.mkdir()
    (folder / "marsh [bold].md").write_text(BOOK, encoding="utf-8")
    errata = tmp_path / "marsh errata.txt"
    errata.write_text('Errata\n\n[1.1] (correction) Change "two" to "four".\n', encoding="utf-8")
    monkeypatch.chdir(folder)
    async with sit() as player:
        await player.say("add")
        await player.sees("marsh [bold].md")
        await player.press("down", "enter")
        await player.sees("Add marsh [bold].md to", "A new game…")
        await player.press("enter")
        await player.sees("What is the game called?")
        await player.say("Marsh [i]War")
        await player.sees("Added to Marsh [i]War", "marsh [bold].md", "cases")
        await player.press("escape")
        player.app.post_message(events.Paste(f"'{errata}' "))
        await player.sees("Add marsh errata.txt to")
        await player.press("enter")
        await player.sees("1 amendment (1 merged)")
        await player.press("escape")
        await player.say("1.1")
        await player.sees("1.0 Boats [b]", "A punt [red]carries[/]", "four")
        assert "\x1b" not in player.screen


async def test_a_file_that_is_refused_changes_nothing(sit, game, tmp_path):
    (tmp_path / "blank.txt").touch()
    async with sit(game) as player:
        await player.say(str(tmp_path / "blank.txt"))
        await player.sees("Add blank.txt to")
        await player.press("enter")
        await player.sees_no("Add blank.txt to")
        await player.sees("blank.txt")
        assert len(game.documents()) == 2


async def test_the_documents_of_a_dropped_archive_are_offered(sit, game, tmp_path):
    (archive := tmp_path / "box.zip").write_bytes(zipped({"a [red].txt": "Notes.", "marsh.md": BOOK}))
    async with sit(game) as player:
        await player.sees("Ashby Ford")
        player.app.post_message(events.Paste(f"'{archive}' "))
        await player.sees("Add from box.zip", "a [red].txt", "marsh.md")
        await player.press("down", "enter")
        await player.sees("Add 1 ticked file", "[ ] a [red].txt", "[✓] marsh.md")
        await player.press("up", "enter")
        await player.sees("Add box.zip to")
        await player.press("enter")
        await player.sees("Added to Ashby Ford", "marsh.md")
        assert "a [red].txt" not in player.screen


async def test_what_another_terminal_adds_is_seen(sit, game, home):
    async with sit(game) as player:
        await player.say("2.2")
        await player.sees("Only horse")
        sheet = b'Errata\n\n[2.2] (correction) Change "orchard" to "hop garden".\n'
        Library(home).add([Upload("more.txt", sheet)], "Ashby Ford")
        await player.sees("hop garden")
        await player.press("ctrl+g")
        await player.sees("Which game is on the table?")
        Library(home).add([Upload("marsh.md", BOOK.encode())], "Marsh War")
        await player.click("Marsh War")
        await player.sees("Marsh War ▾")


async def test_keys_are_remapped_and_the_theme_is_kept(sit, game, home):
    (home / "tui.json").write_text(json.dumps({"keys": {"view.rules": "f6"}}), encoding="utf-8")
    async with sit(game) as player:
        await player.sees("F6 Rules")
        await player.press("f6")
        await player.sees("Outline")
        await player.menu("Light or dark")
        await player.until(lambda: "light" in (home / "tui.json").read_text(encoding="utf-8"))
    async with sit(game) as player:
        assert not player.app.current_theme.dark
        await player.sees("F6 Rules")


async def test_damaged_settings_are_reported_and_left_alone(sit, game, home):
    (home / "tui.json").write_text("{oops", encoding="utf-8")
    async with sit(game) as player:
        await player.sees("is not used")
    assert (home / "tui.json").read_text(encoding="utf-8") == "{oops"


@pytest.mark.parametrize("form", ["{}", "'{}' ", '"{}"', "{}\n"])
def test_a_dropped_path_is_found_however_it_is_quoted(tmp_path, form):
    file = tmp_path / "my rules.pdf"
    file.touch()
    assert dropped(form.format(file)) == paths_in(file.as_uri()) == [file]


@pytest.mark.parametrize("words", ["supply", ".", "/", "can't", "\0", "~nobody-at-all/x", "x" * 5000])
def test_words_are_not_taken_for_files(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "supply").mkdir()
    assert dropped(words) == []

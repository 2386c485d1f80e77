import json

import pytest

from tests.conftest import RULEBOOK

SECOND = RULEBOOK.replace("six hexes", "seven hexes").replace("three hexes", "two hexes")


@pytest.fixture
def two_editions(cli, ford, tmp_path):
    """Gives the report on adding the second."""
    (tmp_path / "rules-v2.txt").write_text(SECOND)
    return cli.json("add", tmp_path / "rules-v2.txt")[0]


def in_play(cli):
    return [layer["id"] for layer in cli.json("layers") if layer["in_play"]]


def test_a_second_edition_is_said_to_be_one_and_its_errata_stay_with_the_first(cli, two_editions):
    assert "another edition of rules.txt" in two_editions["notices"][0]
    assert "errata.txt fits rules.txt" in two_editions["notices"][1]
    assert in_play(cli) == ["rules-v2.txt"]
    assert "seven hexes" in cli.json("show", "3.2")["text"]


def test_switching_one_edition_on_switches_the_other_off(cli, two_editions):
    cli.json("layers", "on", "rules.txt")
    assert in_play(cli) == ["errata.txt", "rules.txt"]
    cli.json("layers", "on", "rules-v2.txt")
    assert in_play(cli) == ["rules-v2.txt"]


def test_diff(cli, two_editions):
    assert [(each["case"], each["change"]) for each in cli.json("diff")] == [
        ("3.1", "reworded"),
        ("3.2", "reworded"),
    ]
    assert "[-six-] [+seven+] hexes" in cli("diff").out
    assert "[-seven-] [+six+] hexes" in cli("diff", "rules-v2", "rules.txt").out
    assert cli("diff", "rules.txt").code == 2


def test_diff_needs_two_editions(cli, ford):
    assert json.loads(cli("diff", "--json").out)["error"]["code"] == "one-edition"


def test_a_format_1_library_with_two_editions_keeps_its_notes_and_is_told(cli, ford, two_editions):
    record = json.loads((ford.folder / "game.json").read_text())
    anchor = {"id": "3.2@rules", "title": "Cavalry", "words": "Cavalry moves six hexes in fair weather."}
    note = {"id": "a1", "kind": "note", "text": "Ask.", "anchors": [anchor], "created": "2020-01-01"}
    stored = {"format": 1, "title": record["title"], "documents": record["documents"], "notes": [note]}
    (ford.folder / "game.json").write_text(json.dumps(stored))
    opened = cli("notes", "--json")
    assert [(each["cases"], each["lost"]) for each in json.loads(opened.out)] == [(["3.2"], False)]
    assert "rules-v2.txt is in play" in opened.err
    cli.json("layers", "on", "rules-v2.txt")
    assert not cli("notes").err


BASE_GAME = """\
6.0 MOVEMENT

6.36 Trains move on rail-lines.

6.37 A German unit cuts a rail-line by passing through its hex. Put a marker in that hex. The map holds six \
such markers. The German Player may pick up markers to make new cuts.

6.38 Boats never move by rail.
"""


def test_a_bundled_variant_over_its_base_game(cli, tmp_path):
    (tmp_path / "base.txt").write_text(BASE_GAME)
    (report,) = cli.json("add", tmp_path / "base.txt", "--game", "Panzergruppe Guderian")
    assert (report["may_replace"], report["variant"]) == (None, "variant-digest")
    assert report["notices"][0].startswith("Are you playing the variant?")
    text = cli.json("show", "6.37")["text"]
    assert ("staying in its hex" in text, "passing through" in text) == (True, False)
    assert [verdict["kind"] for verdict in cli.json("conflicts", "6.37")] == ["amendments"]
    cli.json("layers", "off", "variant-digest")
    assert "passing through" in cli.json("show", "6.37")["text"]

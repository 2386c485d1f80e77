import json

import pytest


@pytest.mark.parametrize("typed", ["3.1", "[3.1]", "3.1.", "case 3.1", "Retreats", "retreat"])
def test_a_case_is_found_however_it_is_typed(cli, ford, typed):
    assert cli.json("show", typed)["id"] == "3.1"


def test_a_case_is_shown_as_it_stands_with_its_changes_traced(cli, ford):
    case = cli.json("show", "3.1")
    assert (case["parent"], case["cites"]) == ("3.0", ["2.1"])
    assert "two hexes" in case["text"]
    assert "three hexes" in case["printed"]
    shown = " ".join(cli("show", "3.1").out.split())
    assert "[-three" in shown
    assert "[+two" in shown
    assert "Correction, merged · errata.txt (1984-03)" in shown
    assert "two hexes" not in cli("show", "3.1", "--printed").out


def test_an_unknown_case_offers_the_near_ones(cli, ford):
    result = cli("show", "1.3", "--json")
    assert result.code == 1
    assert json.loads(result.out)["error"]["code"] == "unknown-case"
    assert "Did you mean 3.1" in result.err
    assert len(result.err.splitlines()) == 1


@pytest.mark.parametrize(
    "arguments", [["show"], ["nonsense"], ["ask"], ["ask", "--jsn", "x"], ["add", "x", "--kind", "y"]]
)
def test_wrong_usage_exits_with_2(cli, ford, arguments):
    result = cli(*arguments, "--json")
    assert result.code == 2
    assert json.loads(result.out)["error"]["code"] == "usage"


def test_with_no_game_named_or_used_it_says_what_to_do(cli):
    assert "--game" in cli("show", "1.1").err


def test_game_and_json_may_stand_anywhere(cli, ford):
    result = cli("--json", "--game", "alder", "layers", "off", "errata.txt")
    assert {layer["id"]: layer["in_play"] for layer in json.loads(result.out)} == {
        "errata.txt": False,
        "rules.txt": True,
    }


def test_layers_are_reordered_and_restored(cli, ford):
    assert [layer["id"] for layer in cli.json("layers", "order", "rules", "errata")] == [
        "rules.txt",
        "errata.txt",
    ]
    assert [layer["id"] for layer in cli.json("layers", "order")] == ["errata.txt", "rules.txt"]


def test_a_house_ruling_settles_a_conflict_and_survives_a_reimport(cli, ford, ford_files):
    assert cli.json("conflict", "2.2", "3.2")["verdict"] == "unresolved"
    assert "umpire house add 2.2 --over 3.2" in cli("conflict", "2.2", "vs", "3.2").out
    note = cli.json("house", "add", "3.2", "--over", "2.2", "Horse guns count as cavalry.")
    ford_files.rules.write_text(ford_files.rules.read_text() + "\n3.3 Sieges\n\nA fort holds out.\n")
    cli.json("add", ford_files.rules)
    verdict = cli.json("conflict", "2.2", "3.2")
    assert (verdict["verdict"], verdict["winner"]) == ("prevails", 1)
    assert "Horse guns count as cavalry." in cli("notes", "--markdown").out
    cli.json("house", "remove", note["id"])
    assert cli.json("notes") == []


def test_a_batch_is_answered_a_line_each_and_independently(cli, ford, tmp_path):
    questions = ["how far does cavalry move?", "and in mud?", "", "3.1", "9.9"]
    (batch := tmp_path / "batch.jsonl").write_text(
        "".join(json.dumps({"question": q}) + "\n" for q in questions)
    )
    answers = [json.loads(line) for line in cli("ask", "--batch", batch).out.splitlines()]
    assert [answer["question"] for answer in answers] == questions
    assert answers[1]["read_as"] is None


def test_a_bad_batch_line_is_named(cli, ford, tmp_path):
    (batch := tmp_path / "batch.jsonl").write_text('{"question": "a"}\n[1]\n')
    assert "batch.jsonl, line 2" in cli("ask", "--batch", batch).err


@pytest.mark.parametrize(
    "question", ["", "?!", "-1 for rivers?", 'NOT "a" OR (b*', "¿qué pasa?", "x " * 1500, "\udcff"]
)
def test_any_text_is_a_legal_question(cli, ford, question):
    assert cli.json("ask", question)["status"] in ("unsure", "not_found", "answered")
    assert cli("ask", question).code == 0


def test_markup_and_escape_codes_stay_text(cli, tmp_path):
    (path := tmp_path / "[bold]rules.txt").write_text(
        "1.1 Take [red]two[/red] \x1b[2Jcards. :fire:\n\n1.2 Pass."
    )
    printed = cli("add", path, "--game", "[/x]\x1b[31m Cards").out + cli("show", "1.1").out + cli("games").out
    printed += cli("ask", "take [/b] \x1b]0;title\x07cards").out + cli("show", "\x1b[2J").err
    assert "\x1b" not in printed
    assert all(text in printed for text in ("[red]two[/red]", ":fire:", "[bold]rules.txt", "[/x]"))


def test_a_digest_says_so_and_of_what(cli):
    for command in (["show", "7a"], ["cases"], ["ask", "how far do german tanks move in mud"]):
        assert "A digest of a rules summary" in cli(*command, "--game", "barbarossa").out

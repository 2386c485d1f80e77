"""Every way out shows the rules as they stand: nothing overruled, and nothing in force left out."""

import re
from pathlib import Path

import pytest

from assistant.reason.supplied import SuppliedCases
from assistant.reason.verify import verify
from assistant.session import GameSession
from rules_index.library import Library

RETREAT = "how far does a beaten unit retreat?"


@pytest.fixture
def add(cli, ford, tmp_path):
    def add_document(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        cli.json("add", tmp_path / name)

    return add_document


@pytest.fixture
def exported(cli, tmp_path):
    return lambda name: Path(cli.json("export", tmp_path / name)["file"]).read_text(encoding="utf-8")


def dossier_on(game, question):
    supplied = SuppliedCases(game.rulebook())
    return supplied, supplied.add_answer(GameSession(Library(), game).ask(question))


def test_an_entry_merged_in_part_says_so_and_its_rest_is_shown(cli, ford, add, exported):
    add("more.txt", 'Errata\n\n[3.2] (correction) Change "six" to "seven". Change "hexes" to "leagues".')
    assert "Correction, partly merged" in cli("show", "3.2").out
    assert "leagues" in cli("ask", "3.2").out
    assert "leagues" in SuppliedCases(rulebook := ford.rulebook()).add_case(rulebook.by_id["3.2"])
    page = exported("out.html")
    assert "Correction, partly merged" in page
    assert "partly merged" not in "".join(re.findall("<summary>.*?</summary>", page)), "It is never folded."
    assert "occurs twice" in page


def test_an_overruled_erratum_is_not_shown_as_if_it_held(cli, ford, add, exported):
    add("variant.txt", 'Variant\n\n[3.1] (change) Change "three hexes" to "nine hexes".')
    assert "nine hexes" in cli.json("show", "3.1")["text"]
    assert not any("two hexes" in each["text"] for each in cli.json("ask", RETREAT)["related"])
    assert "two hexes" not in dossier_on(ford, RETREAT)[1]
    # The export's list of verdicts names both rivals; the case itself has only the one that holds.
    case = exported("out.html").partition('id="c-3.1"')[2].partition('id="c-3.2"')[0]
    assert "nine hexes" in case and "two hexes" not in case


def test_a_model_cannot_quote_the_words_that_an_erratum_removed(ford, add):
    add("errata.txt", 'Errata\n\n[3.1] (correction) Change "retreats three hexes" to "retreats two hexes".')
    supplied, _ = dossier_on(ford, RETREAT)
    assert verify('It "retreats two hexes" [3.1].', supplied).proven
    assert not verify('It "retreats three hexes" [3.1].', supplied).proven


@pytest.mark.parametrize("on", ["2.2", "2.0"])
@pytest.mark.parametrize("line", ["Swamps", "may artillery enter a swamp?"])
def test_a_house_rule_comes_with_its_case_and_those_under_it(cli, ford, on, line):
    cli.json("house", "add", on, "Oxen drag anything anywhere.")
    assert [(r["why"], r["case"]) for r in cli.json("ask", line)["related"]] == [("house rule", on)]


def test_an_unmerged_amendment_on_the_parent_comes_too(cli, add):
    add("more.txt", "Errata\n\n[2.0] (clarification) Frost turns every kind of ground clear.")
    related = cli.json("ask", "may artillery enter a swamp?")["related"]
    assert [(each["why"], each["case"]) for each in related] == [("amendment", "2.0")]


def test_a_long_case_is_not_cut_short_in_silence(cli, add):
    add("long.txt", "7.1 Ledgers\n\n" + "A clerk counts the oats. " * 50 + "\n\n7.2 Ink\n\nInk runs.")
    assert "only its opening" in cli.json("ask", "7.1")["notices"][0]
    assert cli.json("ask", "7.2")["notices"] == []


def test_errata_that_are_switched_off_are_not_said_to_be_absent(cli, ford):
    cli.json("layers", "off", "errata")
    assert "in play" in cli.json("ask", "what changed in 3.1?")["notices"][0]


def test_ordering_two_layers_settles_nothing_between_two_others(cli, ford, add):
    add("naval.txt", "8.1 Barges\n\nA barge carries one gun.\n\n8.2 Locks\n\nA lock takes a turn.")
    add("variant.txt", "Variant\n\n[2.3] (addition) Pontoons may burn.")
    cli.json("layers", "order", "errata", "variant")
    assert cli.json("conflict", "2.2", "8.1")["verdict"] == "unresolved"
    layers = cli.json("layers", "order", "rules", "naval")
    assert [layer["id"] for layer in layers] == ["errata.txt", "variant.txt", "rules.txt", "naval.txt"]
    assert cli.json("conflict", "2.2", "8.1")["winner"] == 0


def test_the_page_leaves_out_errata_on_an_optional_rule_that_is_off(cli, add, exported):
    add("more.txt", "9.1 Fog (Optional)\n\nFog lasts one turn.\n\n9.2 Dusk\n\nDusk ends the day.")
    add("errata.txt", 'Errata\n\n[9.1] (correction) Change "one turn" to "five turns".')
    assert "five turns" not in exported("out.html")
    cli.json("layers", "on", "9.1")
    assert "five turns" in exported("out.html")


def test_markdown_keeps_a_house_rule_on_a_case_that_has_no_text(cli, ford, exported):
    cli.json("house", "add", "3.1", "Guards stand fast.")
    cli.json("remove", "rules")
    assert "Guards stand fast." in exported("out.md")

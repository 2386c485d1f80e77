"""The Sarne Bridges, the one game that is bundled whole, through the ordinary readers."""

import re

import pytest

from assistant.answer.conflict import settle
from rules_index.compile.check import check
from rules_index.library import Library
from rules_index.library.bundled import CORPUS


@pytest.fixture
def game():
    return Library().open("The Sarne Bridges")


def test_it_is_labelled_as_invented_and_is_no_digest(game):
    assert "invented" in game.title
    assert not any(case.source.digest for case in game.rulebook().cases)


def test_every_printed_case_is_found_and_nothing_looks_wrong(game):
    book = (CORPUS / "sarne-bridges/rules-second-edition.md").read_text(encoding="utf-8")
    printed = set(re.findall(r"^(?:#+ )?\[([\d.]+)\]", book, re.MULTILINE))
    assert len(printed) > 300
    assert printed <= game.rulebook().by_id.keys()
    assert not check(game.rulebook(), game.documents())


def test_each_erratum_reaches_its_own_case(game):
    rulebook = game.rulebook()
    assert {case.id for case in rulebook.cases if case.number and case.amendments} == {
        *("4.21", "5.42", "5.73", "6.13", "8.56", "9.24", "10.25", "10.43"),
        *("11.33", "12.31", "13.23", "13.33", "15.42", "16.41", "17.41", "20.31"),
    }
    assert "may not exceed ten hexes" in rulebook.by_id["10.25"].text
    assert rulebook.by_id["16.41"].text.endswith("twelve hexes in a Movement Phase.")


@pytest.mark.parametrize(
    ("one", "other", "basis"),
    [("8.24", "15.13", "ruling"), ("12.23", "15.44", "exception"), ("8.35", "13.31", "none")],
)
def test_its_conflicts(game, one, other, basis):
    rulebook = game.rulebook()
    assert settle(rulebook, rulebook.by_id[one], rulebook.by_id[other]).basis == basis

"""Accepting an erratum that supersedes more than one sentence."""

import pytest

from assistant.play.charts import charts_of
from rules_index.library import Library

FIRST = "A fair lasts three market days at most."
SECOND = "A pedlar must leave at the end of the third day."
OTHERS = "Tolls are paid in silver. Monks trade freely."
NEW = "A fair lasts four market days at most, and a pedlar must leave at the end of the fourth day."


@pytest.fixture
def amended(cli, tmp_path):
    def add(rule, erratum):
        (tmp_path / "rules.md").write_text(f"# 1.0 Towns\n\n## 1.1 Fairs\n\n{rule}\n\n## 1.2 Inns\n\nRest.\n")
        (tmp_path / "errata.txt").write_text(f"Errata, May 2004\n\n1.1 {erratum}\n")
        cli.json("add", tmp_path / "rules.md", tmp_path / "errata.txt", "--game", "Fairs")
        return cli.json("show", "1.1")

    return add


def marked(case):
    return [each["sentence"] for each in case["superseded"]]


@pytest.mark.parametrize(
    ("options", "rest"),
    [((), ""), (("--words", "He then leaves."), "He then leaves. "), (("--words", SECOND), f"{SECOND} ")],
)
def test_the_other_sentence_stays_marked_until_it_is_settled(cli, amended, options, rest):
    assert marked(amended(f"{FIRST} {SECOND} {OTHERS}", f"(correction) {NEW}")) == [FIRST, SECOND]
    case = cli.json("errata", "accept", "1.1", "--sentence", 1)
    assert (case["text"], marked(case)) == (f"{NEW} {SECOND} {OTHERS}", [SECOND])
    case = cli.json("errata", "accept", "1.1", *options)
    assert (case["text"], marked(case)) == (f"{NEW} {rest}{OTHERS}", [])
    assert marked(cli.json("errata", "reset", "1.1")) == [FIRST, SECOND]


def test_choosing_between_two_places_for_one_edit_settles_it(cli, amended):
    assert len(marked(amended("Wool costs two marks. Salt costs two marks.", 'Change "two" to "six".'))) == 2
    assert marked(cli.json("errata", "accept", "1.1", "--sentence", 2)) == []


LISTED = "Roll one die for each pedlar.\n\n1-4: He stays\n\n5-6: He goes home"
GRID = "Roll one die.\n\n| Die | Result |\n|---|---|\n| 1-4 | He stays |\n| 5-6 | He goes home |"
RESULTS = "The die roll should read: 1-2 He stays, 3 he sulks, 4-6 he goes home."


def charts(home):
    return charts_of(Library(home).open("fairs"))


@pytest.mark.parametrize("rule", [LISTED, GRID])
@pytest.mark.parametrize("options", [(), ("--sentence", 3)])
def test_new_die_results_supersede_and_replace_all_their_rows(cli, amended, home, rule, options):
    assert [row[:3] for row in marked(amended(rule, RESULTS))] == ["1-4", "5-6"]
    assert marked(cli.json("errata", "accept", "1.1", *options)) == []
    (chart,) = charts(home)
    assert chart.rows == (("1-2", "He stays"), ("3", "He sulks"), ("4-6", "He goes home"))
    assert chart.rolls


def test_a_row_that_the_erratum_repeats_is_not_marked(amended):
    case = amended(LISTED, "The die roll should read: 1-4 he stays, 5-6 he is robbed.")
    assert marked(case) == ["5-6: He goes home"]


def test_a_chart_that_a_merge_breaks_is_still_listed_with_the_reason(cli, amended, home):
    amended(LISTED, RESULTS)
    case = cli.json("errata", "accept", "1.1", "--sentence", 3, "--words", "Or he goes home.")
    assert marked(case) == ["1-4: He stays"]
    (chart,) = charts(home)
    assert not chart.rolls
    assert "an erratum was merged" in chart.problem

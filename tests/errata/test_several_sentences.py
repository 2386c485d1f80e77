"""Accepting an erratum that supersedes more than one sentence."""

import pytest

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

"""Books whose numbers have an unusual shape."""

import pytest

from rules_index.model.number import infer_scheme
from rules_index.parse.citations import find_citations
from tests.outline.books import outline_of

TITLES = ["Towing", "Locks", "Weirs", "Tolls", "Floods"]
RULE = "A barge pays one coin here, and must then stop for the rest of the day"


def book(numbers, cited=True, between="\n\n"):
    """Each case cites the next."""
    pointers = [f" (see {number})" * cited for number in [*numbers[1:], numbers[0]]]
    cases = zip(numbers, TITLES, pointers, strict=False)
    return "Millrace\n\n" + "\n\n".join(
        f"{number} {title}{between}{RULE}{see}." for number, title, see in cases
    )


def numbers_of(text):
    return [section.number for section in outline_of(text).sections if section.number]


SHAPES = [
    ["r201", "r202", "r205", "e001", "e002"],
    ["MOV-1", "MOV-2", "MOV-2.1", "CBT-1", "CBT-2"],
    ["R-10", "R-20", "R-30", "R-40", "R-50"],
    ["Art. 1", "Art. 2", "Art. 3", "Art. 4", "Art. 5"],
    ["SR 1", "SR 2", "SR 3", "SR 4", "SR 5"],
    ["§1", "§2", "§3", "§4", "§5"],
    ["1/1", "1/2", "2/1", "2/2", "2/3"],
    ["1:1", "1:2", "1:3", "2:1", "2:2"],
    ["1A", "1B", "1C", "2A", "2B"],
    ["1-1", "1-2", "1-3", "2-1", "2-2"],
    ["R-1.1", "R-1.11", "R-1.12", "R-1.2", "R-1.21"],
    ["110", "120", "130", "210", "220"],
]


@pytest.mark.parametrize("between", ["\n\n", "\n", ". "])
@pytest.mark.parametrize("numbers", SHAPES, ids=lambda numbers: numbers[0])
def test_the_shape_is_learnt_from_the_book(numbers, between):
    sections = outline_of(book(numbers, between=between)).sections
    assert [(each.number, each.title) for each in sections if each.number] == list(
        zip(numbers, TITLES, strict=True)
    )


@pytest.mark.parametrize("numbers", SHAPES, ids=lambda numbers: numbers[0])
def test_such_numbers_are_looked_up_and_linked(cli, tmp_path, numbers):
    (tmp_path / "rules.txt").write_text(book(numbers), encoding="utf-8")
    cli.json("add", tmp_path / "rules.txt", "--game", "Millrace")
    case = cli.json("show", numbers[1].swapcase())
    assert (case["case"], case["cites"], case["cited_by"]) == (numbers[1], [numbers[2]], [numbers[0]])


@pytest.mark.parametrize("numbers", [SHAPES[0], SHAPES[1], SHAPES[9]], ids=lambda numbers: numbers[0])
def test_errata_reach_such_numbers(cli, tmp_path, numbers):
    (tmp_path / "rules.txt").write_text(book(numbers))
    (tmp_path / "errata.txt").write_text(f'Errata\n\n{numbers[1]}: Change "one coin" to "two coins".\n')
    cli.json("add", tmp_path / "rules.txt", tmp_path / "errata.txt", "--game", "Millrace")
    assert "two coins" in cli.json("show", numbers[1])["text"]


def test_a_number_stands_under_its_stem():
    assert {each.id: each.parent for each in outline_of(book(SHAPES[1])).sections}["MOV-2.1"] == "MOV-2"


@pytest.mark.parametrize(
    "numbers",
    [
        ["Turn 1", "Turn 2", "Turn 3", "Turn 4"],
        ["1914", "1915", "1916", "1917"],
        ["1:2", "2:1", "3:1", "4:1"],
    ],
)
def test_turns_years_and_odds_are_no_cases(numbers):
    assert numbers_of(book(numbers, cited=False)) == []


def test_a_list_of_cards_does_not_displace_the_rules():
    rules = [f"{chapter}.{case}" for chapter in (1, 2, 3) for case in (1, 2, 3)]
    text = "\n\n".join(f"{number} Tolls. {RULE}." for number in [*rules, "c01", "c02", "c03", "c04"])
    assert numbers_of(text) == rules


def test_die_rolls_are_not_taken_for_hyphenated_cases():
    text = "On a roll (1-2) it sinks at odds of 2-1, or on 1-3. Towing (1-1) is barred; see 2-2 and 1-3."
    assert [each.number for each in find_citations(text, infer_scheme(SHAPES[9]))] == ["1-1", "2-2", "1-3"]


def test_the_player_corrects_the_numbering_with_one_example(cli, tmp_path):
    numbers = ["Law 1", "Law 2", "Law 3"]
    (tmp_path / "rules.txt").write_text(book(numbers, cited=False))
    cli.json("add", tmp_path / "rules.txt", "--game", "Millrace")
    assert cli.json("numbering")["cases"] == []
    for wrong in ("r203", "none"):
        assert cli("numbering", wrong).code == 1
    assert cli.json("numbering", "Law", "2") == {
        "document": "rules.txt",
        "example": "Law 2",
        "cases": numbers,
    }
    assert cli.json("show", "Law 3")["title"] == "Weirs"
    assert cli.json("numbering", "--infer")["cases"] == []


def test_a_mended_copy_keeps_such_numbers(cli, tmp_path):
    (tmp_path / "rules.txt").write_text(book(SHAPES[3]))
    cli.json("add", tmp_path / "rules.txt", "--game", "Millrace")
    cli.json("mend", "rules.txt")
    assert cli.json("numbering")["cases"] == SHAPES[3]

"""Errata and rulings that name a case in a book's own scheme."""

import pytest

from rules_index.compile.book import compile_rulebook
from rules_index.model.text import plain_text

SCHEMES = [
    ["Art. 4", "Art. 5", "Art. 6", "Art. 7"],
    ["4/1", "4/2", "4/3", "5/1"],
    ["7A", "7B", "7C", "8A"],
    ["r202", "r203", "r204", "r205"],
    ["MOV-2", "MOV-3", "MOV-4", "MOV-5"],
    ["5-1", "5-2", "5-3", "6-1"],
    ["§11", "§12", "§13", "§14"],
    ["110", "120", "130", "210"],
    ["SR 1", "SR 2", "SR 3", "SR 4"],
    ["Law 11", "Law 12", "Law 13", "Law 14"],
]
TOLL = "A barge pays one coin at each lock. It may then move on."
DEARER = TOLL.replace("one coin", "two coins")
STOPS = "A barge pays one coin at each lock."
DOTTED = ["4.1", "4.2", "4.3", "5.1"]
each_scheme = pytest.mark.parametrize("numbers", SCHEMES, ids=lambda numbers: numbers[1])


@pytest.fixture(scope="module")
def compiled(parse):
    def rulebook(numbers, sheet, title="Errata"):
        cases = [f"{number} Tolls\n\n{TOLL}" for number in numbers]
        cases[-1] += f" Mules are exempt (see {numbers[0]}), and so are rafts (see {numbers[1]})."
        book = parse("Millrace\n\n" + "\n\n".join(cases), "rules.txt")
        assert [each.number for each in book.sections if each.number] == numbers
        return compile_rulebook([book, parse(f"{title}\n\n{sheet.format(*numbers)}")])

    return rulebook


def texts(rulebook):
    return [plain_text(case.paragraphs or ()) for case in rulebook.cases if case.number]


@each_scheme
@pytest.mark.parametrize(
    ("entry", "amended"),
    [
        ('{1}: Change "one coin" to "two coins".', DEARER),
        ('[{1}] (correction) Change "one coin" to "two coins".', DEARER),
        ('Page 3, {1} Tolls: replace "one coin" with "two coins".', DEARER),
        ('In {1}, change "one coin" to "two coins".', DEARER),
        ('Change "one coin" to "two coins" in {1}.', DEARER),
        ("Rule\tWas\tNow\n{1}\tone coin\ttwo coins\n{3}\tMules\tOxen", DEARER),
        ('Tolls ({1}): replace "one coin" with "two coins".', DEARER),
        ("{1} Delete the last sentence.", STOPS),
        ("Delete the last sentence of {1}.", STOPS),
        ("{1} (addition) A raft pays nothing.", f"{TOLL} A raft pays nothing."),
    ],
)
def test_an_erratum_is_merged_into_the_case_that_it_names(compiled, numbers, entry, amended):
    assert [" ".join(text.split()) for text in texts(compiled(numbers, entry))[:3]] == [TOLL, amended, TOLL]


@pytest.mark.parametrize("numbers", [DOTTED, *SCHEMES[:4]], ids=lambda numbers: numbers[1])
@pytest.mark.parametrize(
    "lead",
    [
        "See {1}.",
        "See {1} Tolls:",
        "See rule {1}, and",
        "(See {1})",
        "Page 3: see {1}.",
        "Refer to {1}.",
        "Re: {1}.",
        "Concerning {1} -",
        "For {1},",
        "Likewise {1}:",
        "Also, looking at {1},",
    ],
)
def test_an_entry_that_points_to_its_case_does_not_change_the_one_before(compiled, numbers, lead):
    sheet = f'{{0}}: Change "move on" to "stop".\n\n{lead} replace "one coin" with "two coins".'
    assert texts(compiled(numbers, sheet))[:3] == [TOLL.replace("move on", "stop"), DEARER, TOLL]


@pytest.mark.parametrize(
    "more", ["See 4.2.", 'See 4.2 for rafts. Change "lock" to "weir".', 'At 3:1, change "lock" to "weir".']
)
def test_a_reference_or_odds_stay_with_the_entry_before(compiled, more):
    rulebook = compiled(DOTTED, f'4.1: Change "move on" to "stop".\n\n{more}')
    assert {each.case for each in rulebook.amendments} == {"4.1"}


@each_scheme
def test_a_plain_entry_is_no_part_of_the_one_before(compiled, numbers):
    sheet = "{1} (addition) A raft pays nothing.\n\n{2}: A mule never pays at a lock."
    assert [each.text for each in compiled(numbers, sheet).amendments] == [
        "A raft pays nothing.",
        "A mule never pays at a lock.",
    ]


@pytest.mark.parametrize("numbers", SCHEMES[:4], ids=lambda numbers: numbers[1])
def test_one_entry_may_name_several(compiled, numbers):
    assert texts(compiled(numbers, '{0} and {2}: Change "one coin" to "two coins".'))[:3] == [
        DEARER,
        TOLL,
        DEARER,
    ]


@each_scheme
def test_a_ruling_is_filed_under_its_case(compiled, numbers):
    rulebook = compiled(numbers, "{1} Q: Does a raft pay?\n\nA: No.", "Questions and Answers")
    assert [case.number for case in rulebook.cases if case.rulings] == [numbers[1]]


@pytest.mark.parametrize(("scheme", "name"), [(0, "Article 5"), (0, "Art.5"), (0, "2) ART 5"), (3, "R203")])
def test_the_lead_may_be_spelt_otherwise(compiled, scheme, name):
    assert texts(compiled(SCHEMES[scheme], f'{name}: Change "one coin" to "two coins".'))[1] == DEARER


def test_any_leading_word_that_the_book_uses_names_a_case(compiled):
    numbers = ["Canon 1", "Canon 2", "Canon 3", "Canon 4"]
    assert texts(compiled(numbers, '{1}: Change "one coin" to "two coins".'))[:3] == [TOLL, DEARER, TOLL]


@pytest.mark.parametrize("name", ["4/2", "4:2", "7B"])
def test_odds_and_hexes_are_no_cases_of_a_dotted_book(compiled, name):
    rulebook = compiled(DOTTED, f'{name}: Change "one coin" to "two coins".')
    assert (len(texts(rulebook)), texts(rulebook)[1]) == (4, TOLL)
    assert [(each.case, each.subject) for each in rulebook.amendments] == [(None, name)]


def test_figures_in_an_instruction_are_not_its_case(compiled):
    sheet = "{1}: Change the toll.\n\nChange 4/1 to 4/3.\n\nAdd 4/3 to the roll."
    assert {each.case for each in compiled(SCHEMES[1], sheet).amendments} <= {"4/2", None}


def test_rows_of_new_wording_open_no_entries(compiled):
    sheet = "{1} (addition) Add the following odds:\n\n4/1: The barge sinks.\n\n4/3: The barge floats."
    assert [each.case for each in compiled(SCHEMES[1], sheet).amendments] == ["4/2"]

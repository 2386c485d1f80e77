import pytest

from rules_index.compile.book import compile_rulebook
from tests.errata.examples import examples


def changed(*documents):
    cases = compile_rulebook(documents).cases
    return [f"{case.number} {case.text}".strip() for case in cases if case.paragraphs != case.printed]


@pytest.mark.parametrize(("entry", "expected"), examples("merged.txt"))
def test_an_entry_changes_exactly_what_it_should(parse, book, entry, expected):
    errata = parse(f"Errata\n\n{entry}\n")
    assert errata.amendments or errata.rulings
    assert changed(book, errata) == expected


@pytest.mark.parametrize(
    "entry",
    [
        'Change "Rider" to "Rider/Barge".',
        'Add "or Barge" after "Rider".',
        'Change "Barge" to "Rider or Barge".',
    ],
)
@pytest.mark.parametrize("printed", ["Rider or Barge", "Rider and/or Barge", "Barge, Cart or Rider"])
def test_a_fix_that_the_book_has_in_another_form_is_not_made_again(parse, entry, printed):
    rules = parse(f"1.1 A wagon is escorted by a {printed}.\n\n1.2 Roll once.\n", "rules.txt")
    assert changed(rules, parse(f"1.1 {entry}", "errata.txt")) == []


def test_a_figure_that_counts_nothing_may_be_one(parse):
    rules = parse("1.1 Damaged ships add 1 to the roll.\n\n1.2 Roll once.\n", "rules.txt")
    errata = parse("1.1 Damaged ships add 2, not 1.", "errata.txt")
    assert changed(rules, errata) == ["1.1 Damaged ships add 2 to the roll."]


def test_a_bullet_that_is_no_sentence_is_replaced_whole(parse):
    rules = parse("1.1 Modify the roll:\n\n- +1 on a road\n- -2 in Fog\n\n1.2 Roll once.\n", "rules.md")
    errata = parse('1.1, second bullet: should be "-1 in Fog".', "errata.txt")
    assert changed(rules, errata) == ["1.1 Modify the roll:\n+1 on a road\n-1 in Fog"]

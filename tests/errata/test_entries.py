import pytest

from rules_index.parse.amendments.phrases import phrases_for
from tests.errata.examples import examples


@pytest.mark.parametrize(("sheet", "expected"), examples("entries.txt"))
def test_a_sheet_gives_its_amendments(parse, sheet, expected):
    amendments = parse(f"River of Salt Errata\n\n{sheet}\n").amendments
    assert [f"{a.case or a.subject} | {a.kind} | {a.text}".strip() for a in amendments] == expected


def test_an_id_does_not_move_when_other_entries_are_added(parse):
    last = "[5.3] (addition) Guns never pursue.\n"
    first, second = parse(last), parse(f"[3.1] (addition) Wagons count double.\n{last}")
    assert first.amendments[0].id == second.amendments[1].id != second.amendments[0].id


def test_a_rule_that_only_shares_a_verb_with_errata_is_tried_on_few_phrases():
    assert {sense for sense, _ in phrases_for("Remove the barge if it sinks.")} == {"vague"}

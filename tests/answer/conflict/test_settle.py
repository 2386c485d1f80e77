import pytest

from assistant.answer.conflict import known_conflicts, settle, settle_question
from rules_index.compile.anchors import anchor_for
from rules_index.errors import UmpireError
from rules_index.model.notes import Note
from tests.compile.books import book, errata, faq, rules

CASES = {
    "5.1 Tolls": "Every train pays a toll at a gate.",
    "5.1.1 Pilgrims": "Pilgrims pay half.",
    "7.2 Night Marches": "A train that marches at night passes gates freely.",
    "7.3 Wells": "A well waters two trains.",
}
RULES = rules(CASES)
EXCEPTED = rules({**CASES, "5.1 Tolls": "Every train pays a toll (Exception: 7.2)."})


def weigh(rulebook, first="5.1", second="7.2"):
    """The verdict, its basis and the winner's id, which must not depend on which side is named first."""
    outcomes = set()
    for pair in [(first, second), (second, first)]:
        found = settle(rulebook, *(rulebook.by_id[name] for name in pair))
        outcomes.add(
            (found.verdict, found.basis, None if found.winner is None else found.sides[found.winner].id)
        )
    (outcome,) = outcomes
    return outcome


def quotes(rulebook, first="5.1", second="7.2"):
    return [each.quote for each in settle(rulebook, rulebook.by_id[first], rulebook.by_id[second]).evidence]


UNRESOLVED = ("unresolved", "none", None)


def test_with_no_basis_there_is_no_winner():
    assert weigh(book(RULES)) == UNRESOLVED


def test_a_plain_reference_is_shown_and_decides_nothing():
    rulebook = book(rules({**CASES, "5.1 Tolls": "Pay at a gate (see 7.2)."}))
    assert (weigh(rulebook), quotes(rulebook)) == (UNRESOLVED, ["Pay at a gate (see 7.2)."])


def test_a_stated_exception():
    rulebook = book(EXCEPTED)
    assert weigh(rulebook) == ("prevails", "exception", "7.2")
    assert quotes(rulebook) == ["Every train pays a toll (Exception: 7.2)."]


def test_exceptions_both_ways_name_no_winner():
    assert weigh(book(rules({"5.1": "Pay (but see 7.2).", "7.2": "Pass (but see 5.1)."}))) == UNRESOLVED


def test_a_third_case_may_rank_the_two():
    rulebook = book(rules({**CASES, "9.1": "In winter, 5.1 takes precedence over 7.2."}))
    assert weigh(rulebook) == ("prevails", "exception", "5.1")
    assert weigh(rulebook, "9.1", "7.2") == UNRESOLVED
    assert len(known_conflicts(rulebook)) == 1


def test_an_exception_that_cites_a_bare_heading_means_the_case_on_that_matter():
    rulebook = book(
        rules({**CASES, "5.1 Tolls": "Every train pays at gates (but see 7.0).", "7.0 Travel": ""})
    )
    assert weigh(rulebook) == ("prevails", "exception", "7.2")
    assert weigh(rulebook, "5.1", "7.3") == UNRESOLVED


@pytest.mark.parametrize(
    ("cases", "winner"),
    [
        ({"5.1": "All pay.", "5.2": "Exception: Pilgrims pass."}, "5.2"),
        ({"5.1": "All pay.", "5.2": "As an exception to the above, pilgrims pass."}, "5.2"),
        ({"5.1": "All pay, with two exceptions:", "5.1.1": "Pilgrims pass."}, "5.1.1"),
    ],
)
def test_an_exception_that_cites_no_number(cases, winner):
    assert weigh(book(rules(cases)), "5.1", winner) == ("prevails", "exception", winner)


def test_a_sub_case_prevails_by_convention_unless_the_text_says_otherwise():
    assert weigh(book(RULES), "5.1", "5.1.1") == ("prevails", "specific", "5.1.1")
    stated = rules({**CASES, "5.1.1 Pilgrims": "Pilgrims pay half. This does not override 5.1."})
    assert weigh(book(stated), "5.1", "5.1.1") == ("prevails", "exception", "5.1")


@pytest.mark.parametrize(
    ("question", "answer", "outcome"),
    [
        ("How do 5.1 and 7.2 fit?", "Cases 5.1 and 7.2 do not seem to conflict.", ("no_conflict", None)),
        (
            "5.1 says pay, but 7.2 says pass.",
            "There is no contradiction. Gates shut at dusk.",
            ("no_conflict", None),
        ),
        ("Do 5.1 and 7.2 conflict?", "No. Gates shut at dusk.", ("no_conflict", None)),
        ("Do 5.1 and 7.2 conflict?", "Yes. 5.1 overrides 7.2.", ("prevails", "5.1")),
        ("Who pays?", "7.2 is superseded by 5.1.", ("prevails", "5.1")),
        ("Who pays?", "7.2 does not override 5.1.", ("prevails", "5.1")),
        ("Which is right, 5.1 or 7.2?", "5.1 is correct.", ("prevails", "5.1")),
        ("Which is right, 5.1 or 7.2?", "Use 5.1.", ("prevails", "5.1")),
        ("Which is right, 5.1 or 7.2?", "7.2 is wrong.", ("prevails", "5.1")),
        ("Does 5.1 override 7.2?", "Yes.", ("prevails", "5.1")),
        ("Does 5.1 override 7.2?", "Yes, it does.", ("prevails", "5.1")),
        ("Is 5.1 an exception to 7.2?", "Yes.", ("prevails", "5.1")),
        ("5.1 overrides 7.2, right?", "Correct.", ("prevails", "5.1")),
        ("Which wins, 5.1 or 7.2?", "5.1.", ("prevails", "5.1")),
        ("Which takes precedence, 7.2 or 5.1?", "The latter.", ("prevails", "5.1")),
        ("Do 5.1 and 7.2 conflict?", "No, 5.1 overrides 7.2.", ("prevails", "5.1")),
        ("Do 5.1 and 7.2 conflict?", "Not at all.", ("no_conflict", None)),
        ("How do 5.1 and 7.2 fit?", "I don't think they conflict.", ("no_conflict", None)),
        ("How do 5.1 and 7.2 fit?", "I think there is no conflict.", ("no_conflict", None)),
    ],
)
def test_a_ruling_goes_before_the_text(question, answer, outcome):
    rulebook = book(EXCEPTED, faq((question, answer, "5.1", "7.2")))
    assert weigh(rulebook) == (outcome[0], "ruling", outcome[1])
    assert quotes(rulebook) == [answer]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("I think 5.1 overrides 7.2, so there is no conflict. Who pays?", "The merchant."),
        ("Does 5.1 override 7.2?", "No."),
        ("Which wins, 5.1 or 7.2?", "I think 5.1 takes precedence, but I'm not sure."),
        ("Which wins, 5.1 or 7.2?", "Probably 5.1 overrides 7.2. Ask the designer."),
        ("Which wins, 5.1 or 7.2?", "Some say 5.1 overrides 7.2. They are wrong."),
        ("Which wins, 5.1 or 7.2?", "I don't think 5.1 overrides 7.2."),
        ("Which wins, 5.1 or 7.2?", "By day 5.1 takes precedence. At night it is the other way round."),
        ("Do 5.1 and 7.2 conflict?", "I can't say there is no conflict."),
        ("Do 5.1 and 7.2 conflict?", "Yes, sorry."),
        ("Do 5.1 and 7.3 conflict? And what of 7.2?", "5.1 and 7.3 do not conflict."),
        ("May I use 5.1 with 7.2?", "No."),
        ("How do 5.1 and 7.2 fit?", "If there is no conflict, move on."),
    ],
)
def test_a_ruling_that_does_not_decide_is_only_shown(question, answer):
    rulebook = book(RULES, faq((question, answer, "5.1", "7.2", "7.3")))
    assert (weigh(rulebook), quotes(rulebook)) == (UNRESOLVED, [answer])


def test_a_ruling_brings_its_follow_ups_and_follows_its_switch():
    thread = faq(("Do 5.1 and 7.2 conflict?", "No.", "5.1", "7.2"), ("And at dusk?", "Half toll."))
    assert quotes(book(thread)) == ["No.", "Half toll."]
    assert weigh(book(RULES, thread, switches={"faq.txt": False})) == UNRESOLVED


def test_a_house_ruling_goes_before_all():
    anchors = tuple(anchor_for(book(EXCEPTED).by_id[name]) for name in ("5.1", "7.2"))
    notes = [Note("n", "house", "Everyone pays.", anchors, "2020-01-01", winner=0)]
    answers = faq(("Do 5.1 and 7.2 conflict?", "No.", "5.1", "7.2"))
    assert weigh(book(EXCEPTED, answers, notes=notes)) == ("prevails", "ruling", "5.1")
    assert weigh(book(EXCEPTED, notes=notes, switches={"house": False})) == ("prevails", "exception", "7.2")
    assert [found.basis for found in known_conflicts(book(EXCEPTED, notes=notes))] == ["ruling"]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [("5.1 overrides 7.2.", ("prevails", "ruling", "5.1")), ("Tolls are double. No conflict.", UNRESOLVED)],
)
def test_a_house_rule_on_one_case_decides_only_if_it_weighs_both(text, outcome):
    note = Note("n", "house", text, (anchor_for(book(RULES).by_id["5.1"]),), "2020-01-01")
    assert weigh(book(RULES, notes=[note])) == outcome


def test_precedence_of_layers_and_the_players_order():
    exclusive = rules({"21.1 Gates": "No tolls here."}, "exclusive.txt")
    assert weigh(book(RULES, exclusive), "5.1", "21.1") == ("prevails", "precedence", "21.1")
    reordered = book(RULES, exclusive, order=["rules.txt", "exclusive.txt"])
    assert weigh(reordered, "5.1", "21.1") == ("prevails", "precedence", "5.1")


def test_a_books_own_statement_beats_the_default_precedence():
    exclusive = rules(
        {"21.1": "No tolls.", "21.2": "The Standard Rules override the Exclusive Rules."}, "exclusive.txt"
    )
    assert weigh(book(RULES, exclusive), "5.1", "21.1") == ("prevails", "precedence", "5.1")


def test_the_order_of_adding_two_rulebooks_is_no_precedence():
    assert weigh(book(RULES, rules({"31.1": "Ships pay."}, "sea.txt")), "5.1", "31.1") == UNRESOLVED


def test_a_case_of_a_missing_book_does_not_take_the_rank_of_the_sheet_that_names_it():
    assert weigh(book(RULES, errata(("31.1", "clarification", "Ships pay."))), "5.1", "31.1") == UNRESOLVED


def test_an_optional_rule_prevails_only_in_play():
    document = rules({**CASES, "9.1 Free Trade (Optional)": "No tolls."})
    assert weigh(book(document), "5.1", "9.1") == ("prevails", "precedence", "5.1")
    assert weigh(book(document, switches={"9.1": True}), "5.1", "9.1") == ("prevails", "precedence", "9.1")


def test_a_chart_said_to_be_right_beats_the_rules():
    aid = rules({"Toll Table": "Two coins.", "Well Table": "One."}, "aid.txt", "aid")
    sheet = errata(("5.1", "clarification", "The Toll Table is correct; the rule is wrong."))
    assert weigh(book(RULES, aid), "5.1", "toll-table") == ("prevails", "precedence", "5.1")
    assert weigh(book(RULES, aid, sheet), "5.1", "toll-table") == ("prevails", "precedence", "toll-table")
    assert weigh(book(RULES, aid, sheet), "5.1", "well-table") == ("prevails", "precedence", "5.1")


def test_one_case_twice_is_refused():
    rulebook = book(RULES)
    with pytest.raises(UmpireError, match="Name two cases"):
        settle(rulebook, rulebook.cases[0], rulebook.cases[0])


@pytest.mark.parametrize(
    ("question", "sides"),
    [
        ("doesn't 7.2 contradict 5.1?", ["7.2", "5.1"]),
        ("5.1 says pay but 7.2 says pass", ["5.1", "7.2"]),
        ("does anything conflict with 7.2?", ["5.1", "7.2"]),
        ("do night marches override tolls?", ["7.2", "5.1"]),
        ("which is right about camel speed, the chart or the rules?", ["7.3", "pace-chart"]),
        ("tolls vs wells", None),
        ("do wells override tolls?", None),
        ("who wins at a well, under 5.1 and 7.3?", None),
        ("what is the toll in 5.1 and 7.2?", None),
        ("who moves first in a conflict?", None),
    ],
)
def test_a_question_in_words(question, sides):
    sheet = errata(("7.3", "clarification", "The rules are correct on camel speed. Ignore the Pace Chart."))
    found = settle_question(book(EXCEPTED, sheet), question)
    assert (found and [side.id for side in found.sides]) == sides


@pytest.mark.parametrize(
    ("cases", "winner"),
    [
        ({"7.2 Night Marches": "Night marches follow the rules of 5.1 except as follows."}, "7.2"),
        ({"7.2 Night Marches": "These follow the rules for Tolls, except that gates are shut."}, "7.2"),
        ({"7.2 Night Marches": "It is handled just like Tolls. The only exception is that none pay."}, "7.2"),
        ({"7.2 Night Marches": "This is an exception to the rule that every train pays a toll."}, "7.2"),
        ({"7.2 Night Marches": "This case wins over 5.1."}, "7.2"),
        ({"7.2 Night Marches": "Bribe the guard instead of paying the usual toll (5.1)."}, "7.2"),
        ({"5.1 Tolls": "Every train pays, except for Pilgrims and Night Marches."}, "7.2"),
        ({"5.1 Tolls": "Every train pays. Exceptions: Night Marches; royal trains."}, "7.2"),
        ({"5.1 Tolls": "Unless otherwise stated, a train pays when it passes gates."}, "7.2"),
        ({"5.1 Tolls": "Every train pays, as on Night Marches."}, None),
        ({"5.1 Tolls": "Every train pays, except that Night Marches are never taxed twice."}, None),
        ({"7.2 Night Marches": "Trains may not ignore Tolls."}, None),
    ],
)
def test_an_exception_in_words(cases, winner):
    assert weigh(book(rules({**CASES, **cases})))[2] == winner


def test_except_as_noted_below_means_the_cases_that_follow_on_its_matter():
    cases = {
        "5.1": "Except as noted below, trains pay tolls.",
        "5.2": "Royal trains pay no tolls.",
        "5.3": "Wells dry.",
    }
    assert weigh(book(rules(cases)), "5.1", "5.2") == ("prevails", "exception", "5.2")
    assert weigh(book(rules(cases)), "5.1", "5.3") == UNRESOLVED


def test_what_follows_a_borrowed_rule_goes_before_what_is_under_it():
    cases = {
        **CASES,
        "9.0 Ferries": "Follow the rules of 5.1, except as follows.",
        "9.1": "Monks pay double.",
    }
    assert weigh(book(rules(cases)), "9.1", "5.1.1") == ("prevails", "exception", "9.1")


def test_an_instead_of_goes_before_the_sub_case_convention():
    cases = {**CASES, "5.1 Tolls": "In Lent all pay in full instead of using the Pilgrims rule."}
    assert weigh(book(rules(cases)), "5.1", "5.1.1") == ("prevails", "exception", "5.1")

import pytest
from msgspec.structs import replace

from rules_index.model.amendment import Edit
from rules_index.model.text import Paragraph
from tests.compile.books import book, errata, rules

OTHERS = {
    "7.2 Night Marches": "Camel trains may march at night, and pay no toll when they do.",
    "7.3 Wells": "A well waters two trains.",
}


def relation(sentence):
    rulebook = book(rules({"5.1 Tolls": sentence, **OTHERS}))
    return {r.relation for r in rulebook.cites(rulebook.by_id["5.1"]) if r.target == "7.2"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Every train pays (Exception: 7.2).",
        "Where this conflicts with 7.2, the latter prevails.",
        "Pilgrims march twice but must still obey 7.2.",
        "This does not allow a train to violate 7.2.",
        "Every train pays. Exception: see Case 7.2.",
        "Every train pays [EXC: 7.2].",
        "Every train pays (exceptions: see Cases 7.3 and 7.2).",
        "Every train pays [EXCEPTION: Night Marches (7.2)].",
        "Exception: Camel trains pay no toll at night (7.2).",
        "Exception: Camel trains pay no toll at night. See 7.2.",
        "Exception: Under rule 7.2, some pay nothing.",
        "Except as noted in Case 7.2, every train pays.",
        "Except for 7.2, every train pays.",
        "Except as given in the last sentence of 7.2 every train pays.",
        "Every train pays, except on a night march (see 7.2).",
        "Every train pays (except camels, 7.2).",
        "Every train pays, with the exceptions of wells (7.3) and Night Marches (7.2).",
        "Every train pays unless it marches at night (7.2).",
        "Every train pays unless otherwise stated in 7.2.",
        "Every train pays (but see 7.2).",
        "However, see Case 7.2.",
        "See 7.2 for an exception.",
        "For exceptions to this rule, see 7.2.",
        "Case 7.2 is a small exception to this rule.",
        "The only exception is a night march (7.2).",
        "Ignore this rule for camel trains (see rule 7.2).",
        "Camels are an exception to this rule (see 7.2).",
        "Every train pays, with one exception (7.2).",
        "Subject to 7.2, every train pays.",
        "This rule does not override 7.2.",
        "This case is superseded by 7.2.",
        "7.2 takes precedence over this rule.",
        "Always, 7.2 takes precedence over 5.1.",
        "The one exception to 5.1 is 7.2.",
        "Every train pays (Exception: see Night Marches).",
    ],
)
def test_the_cited_case_is_the_exception(sentence):
    assert relation(sentence) == {"yields"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Pilgrims always pay (exception to 7.2).",
        "Pilgrims are not affected by 7.2.",
        "Pilgrims need not obey 7.2.",
        "Pilgrims are immune to 7.2.",
        "Rule 7.2 is not applicable to pilgrims.",
        "If this rule conflicts with 7.2, this rule prevails.",
        "Pilgrims may not move at all, even the one march allowed by Case 7.2.",
        "This is an exception to rule 7.2.",
        "As an exception to 7.2, pilgrims pay.",
        "This is an exception to the procedure described in rule 7.2.",
        "This is an exception to the usual night march rules (see 7.2).",
        "Notwithstanding anything said in 7.3 or 7.2, pilgrims pay.",
        "Regardless of 7.2, pilgrims pay.",
        "Despite the provisions of Case 7.2, pilgrims pay.",
        "Case 7.2 notwithstanding, pilgrims pay.",
        "This rule overrides 7.2.",
        "This supersedes rule 7.2.",
        "5.1 takes precedence over 7.2.",
        "Case 7.2 does not apply to pilgrims.",
        "Exception: 7.2 does not apply to pilgrims.",
        "Pilgrims ignore rule 7.2.",
        "Exception: Pilgrims ignore night marches (7.2).",
        "Pilgrims may march in violation of the night limits (7.2).",
        "Pilgrims pay, even if 7.2 would let them pass.",
        "Instead of using 7.2, pilgrims pay.",
        "Pilgrims pay (this modifies rule 7.2).",
        "Pilgrims are exempt from the restrictions of 7.2.",
        "The rules for night marches (7.2) apply, except that pilgrims pay.",
        "Pilgrims march as in 7.2, except that they pay.",
        "There are special marches (see 7.2), but these do not override the toll.",
    ],
)
def test_the_citing_case_is_the_exception(sentence):
    assert relation(sentence) == {"overrides"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Every train pays (see 7.2).",
        "Every train pays, regardless of the hour (see 7.2).",
        "Trains are subject to raids (see Case 7.2).",
        "Every train (except a pilgrim's) may march by night (7.2).",
        "Except in winter, trains may march by night (7.2).",
        "Exception: Trains on a night march (7.2) may not trade.",
        "Exception: Pilgrims never carry salt or silver (7.2).",
        "Pilgrims are like others except that they rest after a night march (7.2).",
        "There are no exceptions to 7.2.",
        "It is a common mistake to think that this overrides 7.2.",
        "Only smugglers (7.3) may ignore 7.2.",
        "A guide refuses to go unless the number of camels in the train that he is asked to lead is greater "
        "than the number of gates it passes on night marches (7.2).",
        "This is not an exception to 7.2.",
        "Pilgrims are not exempt from the restrictions of 7.2.",
        "If 7.2 does not apply, pay the toll.",
        "7.3 takes precedence over 7.2.",
        "See 7.3 for an exception to 7.2.",
        "Pilgrims pay, even on a night march (7.2).",
        "Players may not ignore 7.2.",
        "Exception: Camel trains pay even on night marches (7.2).",
        "This is an exception (see 7.2).",
        "It also holds for the camel exception (7.2).",
        "Every train pays, with no exceptions (see 7.2).",
        "While the exceptions listed in 7.2 save time, they cost water.",
        "Unless a train marching by night (7.2) is raided, it pays.",
    ],
)
def test_wording_that_names_no_winner_only_points(sentence):
    assert relation(sentence) == {"see"}


def test_one_booklet_may_hold_the_exclusive_rules_too():
    rulebook = book(rules({"2.1": "See Exclusive Rule 12.1.", "12.1": "Oases."}))
    assert [reference.target for reference in rulebook.references] == ["12.1"]


def test_a_case_that_grants_the_licence_is_not_overridden():
    rulebook = book(
        rules({"5.1": "Pilgrims may ignore a toll (7.2).", "7.2": "To ignore a toll, lose a load."})
    )
    assert [reference.relation for reference in rulebook.references] == ["see"]


def test_the_series_errata_are_for_the_series_rules():
    series = rules({"2.1": "Stop."}, "series.txt", title="Caravan Series")
    exclusive = rules({"2.1": "Go."}, "exclusive.txt", title="Salt Road")
    rulebook = book(
        series, exclusive, errata(("2.1", "clarification", "At once."), name="caravan-errata.txt")
    )
    assert [case.text for case in rulebook.cases if case.amendments] == ["Stop."]


def test_a_list_of_exceptions():
    document = rules({"5.1": "", **OTHERS})
    lines = (Paragraph("All pay, with these exceptions:"), Paragraph("Camels at night (7.2).", "item"))
    rulebook = book(
        replace(document, sections=(replace(document.sections[0], paragraphs=lines), *document.sections[1:]))
    )
    assert [(r.relation, r.sentence) for r in rulebook.references] == [
        ("yields", "All pay, with these exceptions: … Camels at night (7.2).")
    ]


def test_an_example_makes_no_exception():
    document = rules({"5.1": "", **OTHERS})
    example = replace(document.sections[0], paragraphs=(Paragraph("Ali pays (but see 7.2).", "example"),))
    rulebook = book(replace(document, sections=(example, *document.sections[1:])))
    assert [reference.relation for reference in rulebook.references] == ["see"]


def test_references_run_both_ways_and_through_ranges():
    rulebook = book(rules({"5.1": "See 7.1-7.3.", "7.1": "One.", **OTHERS}))
    assert [r.target for r in rulebook.cites(rulebook.by_id["5.1"])] == ["7.1", "7.2", "7.3"]
    assert [r.origin for r in rulebook.cited_by(rulebook.by_id["7.2"])] == ["5.1"]


def test_a_lettered_item_leads_to_the_case_that_holds_it():
    rulebook = book(rules({"5.1": "See 7.2b.", **OTHERS}))
    assert [(r.number, r.target) for r in rulebook.references] == [("7.2b", "7.2")]


def test_a_case_of_a_missing_book_is_known_by_being_cited():
    rulebook = book(rules({"5.1": "See 31.4 and 5.9. A load weighs 12.5 at most."}))
    assert [(r.number, r.target) for r in rulebook.references] == [("31.4", "31.4"), ("5.9", None)]
    assert rulebook.by_id["31.4"].text is None


def test_exclusive_rules_can_cite_the_standard_case_of_a_number_they_use_too():
    standard = rules({"2.1 Stacking": "Two trains."}, "standard.txt")
    exclusive = rules(
        {"2.1 Oases": "Green.", "2.2": "See Standard Rule 2.1.", "2.3": "See 2.1."}, "exclusive.txt"
    )
    rulebook = book(standard, exclusive)
    assert [rulebook.by_id[r.target].title for r in rulebook.references] == ["Stacking", "Oases"]


@pytest.mark.parametrize(
    "printed", [{"5.1": "Tolls are paid as in 7.3.", **OTHERS}, {"1.1": "Another book."}]
)
def test_a_corrected_reference_is_withdrawn(printed):
    entry = ("5.1", "correction", "The reference to 7.3 should read 7.2.", Edit("replace", "7.3", "7.2"))
    rulebook = book(rules(printed), errata(entry))
    assert [(r.origin, r.number, r.source.document) for r in rulebook.references] == [
        ("5.1", "7.2", "errata.txt")
    ]
    assert [(r.origin, r.number) for r in rulebook.withdrawn] == [("5.1", "7.3")]

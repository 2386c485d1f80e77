import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules_index.compile.layers import find_layer
from rules_index.errors import UmpireError
from rules_index.model.amendment import Edit
from tests.compile.books import book, errata, faq, rules

BASE = rules(
    {
        "1.0 Trains": "",
        "1.1 Speed": "A train moves three leagues. See 1.2.",
        "1.2 Loads": "A train carries two loads.",
        "1.3 Guides": "(Optional) A guide adds a league.",
        "9.0 Optional Rules": "",
        "9.1 Sandstorms": "Roll for a storm. This is an exception to 1.1.",
        "9.1.1 Shelter": "A town shelters.",
        "9.2 Lost Trains": "This rule may only be used with Sandstorms (9.1). A train may stray.",
    },
    date="1990",
)
FOUR = errata(
    ("1.1", "correction", "Change three to four.", Edit("replace", "three", "four")),
    name="a.txt",
    date="1991",
)
FIVE = errata(
    ("1.1", "correction", "Change three to five.", Edit("replace", "three", "five")),
    ("14.2", "clarification", "Ships are not trains (see 15.1)."),
    name="b.txt",
    date="1992",
)
ANSWERS = faq(("May a train carry three loads?", "No.", "1.2", "16.1"), date="1993")
ALL = [BASE, FOUR, FIVE, ANSWERS]


def test_optional_rules_are_layers_that_start_out_of_play():
    rulebook = book(BASE)
    assert {layer.id: layer.in_play for layer in rulebook.layers} == {
        "1.3": False, "9.1": False, "9.2": False, "rules.txt": True,
    }  # fmt: skip
    assert [case.id for case in rulebook.cases if not case.in_play] == ["1.3", "9.1", "9.1.1", "9.2"]


def test_an_optional_retreat_is_no_optional_rule():
    assert len(book(rules({"4.1 Optional Retreats": "A train may fall back."})).layers) == 1


def test_an_optional_rule_needs_the_one_it_requires_and_its_document():
    assert not book(BASE, switches={"9.2": True}).by_id["9.2"].in_play
    assert book(BASE, switches={"9.2": True, "9.1": True}).by_id["9.2"].in_play
    assert not book(BASE, switches={"9.1": True, "rules.txt": False}).by_id["9.1"].in_play


def test_default_precedence():
    kinds = ["aid", "rules", "errata", "variant", "house"]
    documents = [rules({}, f"{kind}.txt", kind) for kind in kinds] + [rules({}, "exclusive.txt")]
    order = [layer.id.removesuffix(".txt") for layer in book(*documents).layers]
    assert order == ["house", "variant", "errata", "exclusive", "rules", "aid"]


@pytest.mark.parametrize(
    ("choices", "leagues"),
    [({}, "five"), ({"order": ["a.txt", "b.txt"]}, "four"), ({"switches": {"b.txt": False}}, "four")],
)
def test_of_rival_amendments_only_the_stronger_is_merged(choices, leagues):
    assert f"moves {leagues} leagues" in book(*ALL, **choices).by_id["1.1"].text


def test_an_undated_edition_added_last_counts_as_the_newer():
    assert book(BASE, rules({"1.1": "Ten leagues."}, "new.txt")).by_id["1.1"].text == "Ten leagues."


def test_a_later_erratum_may_build_on_an_earlier():
    again = errata(("1.1", "change", "Now six.", Edit("replace", "four", "six")), name="c.txt", date="1995")
    rulebook = book(BASE, FOUR, again)
    assert "six leagues" in rulebook.by_id["1.1"].text
    assert not rulebook.rivals


def test_cases_known_only_from_other_documents_take_their_place_in_the_book():
    rulebook = book(*ALL)
    assert [case.id for case in rulebook.cases if case.printed is None] == ["14.2", "15.1", "16.1"]
    assert [case.id for case in rulebook.cases][-3:] == ["14.2", "15.1", "16.1"]


def test_an_erratum_on_a_lettered_item_goes_to_the_case_that_holds_it():
    rulebook = book(BASE, errata(("1.2b", "clarification", "Salt counts double.")))
    assert [case.id for case in rulebook.cases if case.amendments] == ["1.2"]


def test_a_document_that_is_off_has_no_say():
    rulebook = book(*ALL, switches={"a.txt": False, "b.txt": False, "faq.txt": False})
    assert all(case.paragraphs == case.printed and not case.rulings for case in rulebook.cases)
    assert not any(each.in_play for each in (*rulebook.amendments, *rulebook.rulings))


@pytest.mark.parametrize(
    ("heading", "text", "scope"),
    [
        ("6.0 Campaign Game Rules", "", "Campaign Game"),
        ("6.0 Bandits (Scenario 3 only)", "", "Scenario 3"),
        ("6.0 Bandits", "This rule applies only in the Long Game. Bandits raid.", "Long Game"),
        ("6.0 Basic Game Rules", "", ""),
        ("6.0 Bandits", "This rule applies only to camels.", ""),
    ],
)
def test_a_scope_is_handed_down(heading, text, scope):
    assert book(rules({heading: text, "6.1": "Words."})).by_id["6.1"].scope == scope


def test_finding_a_layer():
    rulebook = book(*ALL)
    assert [find_layer(rulebook, typed).id for typed in ("A.TXT", "9.1.1", "sandstorms", "faq")] == [
        "a.txt", "9.1", "9.1", "faq.txt",
    ]  # fmt: skip
    for typed, code in [("txt", "ambiguous-layer"), ("ships", "unknown-layer"), ("", "unknown-layer")]:
        with pytest.raises(UmpireError) as raised:
            find_layer(rulebook, typed)
        assert raised.value.code == code


LAYERS = [layer.id for layer in book(*ALL).layers]


@given(st.dictionaries(st.sampled_from(LAYERS), st.booleans()), st.sampled_from([each.name for each in ALL]))
def test_switching_a_layer_off_and_on_restores_the_rulebook(switches, name):
    switches.pop(name, None)
    before = book(*ALL, switches=switches)
    assert book(*ALL, switches={**switches, name: False}) != before
    assert book(*ALL, switches={**switches, name: True}) == before


@given(st.permutations(ALL))
def test_the_order_of_adding_dated_files_does_not_matter(documents):
    assert book(*documents) == book(*ALL)


@given(
    st.sampled_from([section.id for section in BASE.sections]),
    st.builds(
        Edit,
        st.sampled_from(["replace", "insert", "append", "rewrite"]),
        st.sampled_from(["train", "A", "two loads", "1.1"]),
        st.sampled_from(["caravan", "See 1.2.", "1.2 Loads", ""]),
    ),
)
def test_merging_never_alters_another_case(number, edit):
    amended = book(BASE, errata((number, "change", edit.new or "Delete it.", edit)))
    for case in book(BASE).cases:
        after = amended.by_id[case.id]
        assert after == case if case.id != number else replace(after, title="").printed == case.printed

from rules_index.compile.check import check
from rules_index.model.amendment import Edit
from tests.compile.books import book, errata, rules

SOUND = {
    "1.0 Trains": "Each player runs the trains of one merchant house.",
    "1.1 Speed": "A train may move three leagues a turn (see 2.1).",
    "1.2 Loads": "A train may carry two loads of salt.",
    "2.0 Hazards": "The desert has three hazards for a train.",
    "2.1 Sandstorms": "A storm halts every train that is in the open.",
    "2.2 Bandits": "Bandits may rob one train in each turn.",
    "2.3 Dry Wells": "A dry well does not water any train.",
}


def findings(*documents, **choices):
    return [(each.kind, each.case, each.message) for each in check(book(*documents, **choices), documents)]


def test_a_sound_book_has_no_findings():
    assert findings(rules(SOUND)) == []


def test_a_reference_to_no_case_gets_the_likely_number():
    assert findings(rules({**SOUND, "1.2 Loads": "Loads are lost to Bandits (2.7)."})) == [
        ("unknown-reference", "1.2", "1.2 cites 2.7, which does not exist. It may mean 2.2 Bandits.")
    ]


def test_no_number_is_guessed_without_a_reason():
    ((_, _, message),) = findings(rules({**SOUND, "1.2 Loads": "See 2.7."}))
    assert "may mean" not in message


def test_references_into_a_missing_book_are_one_finding():
    ((kind, _, message),) = findings(rules({**SOUND, "1.2 Loads": "See 31.1, 31.4 and 40.2."}))
    assert kind == "missing-book"
    assert "31.1, 31.4 and 40.2" in message


def test_one_stray_number_is_a_misprint_and_not_a_missing_book():
    ((kind, _, message),) = findings(rules({**SOUND, "1.2 Loads": "Loads are lost to Bandits (22.2)."}))
    assert kind == "unknown-reference"
    assert "2.2 Bandits" in message


def test_one_name_under_two_numbers():
    cases = {"1.1 Speed": "Beware of Dry Wells (2.3).", "1.2 Loads": "Loads spoil at Dry Wells (see 2.2)."}
    assert findings(rules({**SOUND, **cases})) == [
        ("two-numbers", "1.2", "Dry Wells is cited as 2.2 in 1.2, but as 2.3 in 1.1.")
    ]


def test_one_name_under_two_numbers_of_a_missing_book():
    cases = {
        "Spies": "They try Palace Intrigue. Refer to Rule 6.25.",
        "Envoys": "So may Palace Intrigue (see 6.21).",
    }
    assert findings(rules(cases))[0][0] == "two-numbers"


def test_a_subject_treated_in_two_places_is_no_mistake():
    cases = {
        "1.1 Speed": "See Dry Wells (2.3).",
        "1.2 Loads": "Dry Wells (2.2).",
        "2.2 Bandits": "They lurk at dry wells.",
    }
    assert findings(rules({**SOUND, **cases})) == []


def test_duplicates_and_gaps():
    assert findings(rules({**SOUND, "2.3 Mirages": "None.", "2.5 Heat": "Some."})) == [
        ("duplicate", "2.3", "2 cases are numbered 2.3: “Dry Wells” and “Mirages”."),
        ("gap", "2.3", "The numbering goes from 2.3 to 2.5, with no 2.4."),
    ]


def test_skipping_the_letter_l_is_no_gap():
    assert findings(rules({**SOUND, "2.3k": "One.", "2.3m": "Two."})) == []


def test_errata_for_another_edition():
    sheet = errata(
        ("1.2", "correction", "Change silver to gold.", Edit("replace", "silver", "gold")),
        ("2.8", "correction", "Change ten to nine.", Edit("replace", "ten", "nine")),
        ("31.1", "clarification", "This is for a book that is not here."),
    )
    assert [found[:2] for found in findings(rules(SOUND), sheet)] == [
        ("errata-words", "1.2"),
        ("errata-target", "2.8"),
    ]
    assert findings(rules(SOUND), sheet, switches={"errata.txt": False}) == []


def test_a_forgotten_full_stop_is_no_finding():
    assert findings(rules({**SOUND, "2.2 Bandits": "Bandits may rob one train in each turn"})) == []


def test_a_sentence_cut_off():
    assert findings(
        rules(
            {
                **SOUND,
                "2.2 Bandits": "Bandits may rob one train before the next Cara",
                "2.3 Dry Wells": "Wait for the next Caravan Phase.",
            }
        )
    ) == [("cut-off", "2.2", "A sentence in 2.2 stops short at “…one train before the next Cara”.")]

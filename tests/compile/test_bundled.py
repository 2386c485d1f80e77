"""What the bundled games are known to settle, through the real readers and parsers."""

from assistant.answer.conflict import known_conflicts, settle, settle_question
from rules_index.compile.check import check
from rules_index.library import Library


def test_kesselschlacht_rulings():
    rulebook = Library().open("kesselschlacht").rulebook()
    found = settle(rulebook, rulebook.by_id["9.1.1.2"], rulebook.by_id["10.2.2"])
    ruling, follow_up = (evidence.quote for evidence in found.evidence)
    assert (found.verdict, found.basis) == ("no_conflict", "ruling")
    assert "distance alone" in ruling
    assert all(words in follow_up for words in ("Attack Supply", "9.1.1.1", "10.2.1"))
    assert settle_question(rulebook, "doesn't 10.2.2 contradict 9.1.1.2?").evidence == found.evidence
    assert (
        "special case" in settle(rulebook, rulebook.by_id["9.1"], rulebook.by_id["11.3.4"]).evidence[0].quote
    )
    assert settle(rulebook, rulebook.by_id["9.1"], rulebook.by_id["10.2.2"]).verdict == "unresolved"


def test_kesselschlacht_charts():
    found = known_conflicts(Library().open("kesselschlacht").rulebook())
    assert [[side.case or side.title for side in each.sides] for each in found if each.winner == 0] == [
        ["10.5", "Sequence of Play summary sheet"],
        ["Turn Record on the map", "Weather table and the note"],
    ]


def test_panzergruppe_guderian():
    rulebook = Library().open("panzergruppe-guderian").rulebook()
    (found,) = known_conflicts(rulebook)
    assert (found.sides[found.winner].case, found.sides[1].title) == ("16.1", "Table on the map")
    assert [reference.origin for reference in rulebook.cited_by(rulebook.by_id["14.23"])] == ["15.11"]
    assert ("6.7", "11.14") in [(reference.origin, reference.target) for reference in rulebook.withdrawn]


def test_edelweiss_check():
    game = Library().open("edelweiss")
    found = check(game.rulebook(), game.documents())
    assert [finding.kind for finding in found] == ["two-numbers", "cut-off", "missing-book"]
    assert all(number in found[0].message for number in ("4.41", "4.47"))

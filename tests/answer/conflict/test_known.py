import pytest

from assistant.answer.conflict import known_conflicts, settle
from rules_index.compile.anchors import anchor_for
from rules_index.model.notes import Note
from rules_index.parse.document import parse_document
from rules_index.read import read_document
from tests.compile.books import book, errata, faq, rules

BURN = "A raider may burn a bridge by staying in its hex for a turn. Place a Burnt marker in the hex."
PASS = "Raiders may burn a bridge as they pass through its hex. Show this with a Burnt marker."


def versions(first, second, kind="addition", scopes=("", ""), **choices):
    variant = errata(("4.4", kind, first), name="variant.txt", kind="variant", scope=scopes[0])
    return book(variant, errata(("4.4", kind, second), scope=scopes[1]), **choices)


def test_two_versions_for_two_editions():
    rulebook = versions(BURN, PASS, scopes=("first edition", "boxed edition"))
    (found,) = known_conflicts(rulebook)
    assert [(side.case, side.scope) for side in found.sides] == [
        ("4.4", "first edition"),
        ("4.4", "boxed edition"),
    ]
    assert (found.verdict, found.winner, found.basis) == ("prevails", 0, "precedence")
    assert settle(rulebook, rulebook.cases[0], rulebook.cases[0]) == found
    assert not known_conflicts(versions(BURN, PASS, scopes=("a", "b"), switches={"variant.txt": False}))


@pytest.mark.parametrize(
    ("first", "second", "clash"),
    [
        ("A bridge takes two turns to mend.", "A bridge takes 3 turns to mend.", True),
        ("Raiders may burn a stone bridge.", "Raiders may not burn a stone bridge.", True),
        (BURN, PASS, True),
        ("A bridge takes two turns to mend.", "Mending a bridge takes 2 turns.", False),
        ("A bridge takes two turns to mend.", "Raiders never use fords.", False),
        ("Northern trains pay two coins at a bridge.", "Southern trains pay three coins at a bridge.", False),
    ],
)
def test_only_entries_that_cannot_both_hold_are_a_conflict(first, second, clash):
    assert bool(known_conflicts(versions(first, second))) == clash


def test_two_undated_sheets_are_not_ranked_by_the_order_of_adding():
    sheets = [
        errata(("4.4", "addition", f"A bridge takes {n} turns to mend."), name=f"{n}.txt") for n in (2, 3)
    ]
    assert [found.verdict for found in known_conflicts(book(*sheets))] == ["unresolved"]
    assert [found.verdict for found in known_conflicts(book(*sheets, order=["2.txt", "3.txt"]))] == [
        "prevails"
    ]


def test_a_house_rule_goes_before_both_versions():
    anchor = anchor_for(versions(BURN, PASS).cases[0])
    note = Note("n", "house", "Nobody may burn a bridge.", (anchor,), "2020-01-01")
    (found,) = known_conflicts(versions(BURN, PASS, notes=[note]))
    assert (found.basis, found.sides[found.winner].text) == ("ruling", note.text)


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("The costs in the rules are correct, not the table on the map.", ["4.4", "Table on the map"]),
        ("The aid card is misleading here. The rules in Case 4.4 are correct.", ["4.4", "Aid card"]),
        ("The Pace Chart is right and the rule is wrong.", ["Pace Chart", "4.4"]),
        ("The Pace Chart is wrong; use the rules.", ["4.4", "Pace Chart"]),
        (
            "The Day Track is correct. Disregard the season table where they differ.",
            ["Day Track", "Season table"],
        ),
        ("If a card contradicts the rules, the card takes precedence.", ["Card", "4.4"]),
        ("In a conflict between the rules and the charts, the rules prevail.", ["4.4", "Charts"]),
        ("Card text always overrides the rules.", ["Card text", "4.4"]),
        ("The Pace Chart is correct.", None),
        ("Is the chart correct, not the rules?", None),
        ("The rules do not override the chart.", None),
        ("Use the Storm Table; ignore the Pace Chart.", None),
        ("The first card played takes precedence over the second card.", None),
    ],
)
def test_statements_on_rules_and_charts(text, sides):
    found = known_conflicts(book(errata(("4.4", "clarification", text))))
    assert [[side.case or side.title for side in each.sides] for each in found] == ([sides] if sides else [])
    assert all(each.winner == 0 and each.evidence[0].quote == text for each in found)


@pytest.mark.parametrize(
    ("answer", "sides"),
    [("The chart is correct.", ["Chart", "4.4"]), ("The rules are right.", ["4.4", "Pace Chart"])],
)
def test_the_question_may_name_the_loser(answer, sides):
    (found,) = known_conflicts(book(faq(("The Pace Chart gives 3, but 4.4 gives 2. Which?", answer, "4.4"))))
    assert [side.case or side.title for side in found.sides] == sides


def test_conflicts_on_one_case():
    rulebook = book(
        rules({"1.1": "Go (but see 1.2).", "1.2": "Stop.", "1.3": "Regardless of 1.4, wait.", "1.4": "Run."})
    )
    assert len(known_conflicts(rulebook)) == 2
    (found,) = known_conflicts(rulebook, rulebook.by_id["1.4"])
    assert found.sides[found.winner].id == "1.3"


def test_a_variants_own_version_of_a_case():
    variant = rules({"1.1 Speed": "Four leagues."}, "variant.txt", "variant")
    (found,) = known_conflicts(book(rules({"1.1 Speed": "Three leagues."}), variant))
    assert found.sides[found.winner].text == "Four leagues."


PUNTS = """\
# Heron Marsh

## 3.1 Allowance

Each punt has four movement points.

## 3.2 Reeds

A reed hex costs two movement points to enter. Exception: see 3.1.

## 4.2 Retreats

A beaten punt retreats two hexes.

{example}
"""


def punts(example="", aid=""):
    texts = {"rules.md": PUNTS.format(example=example), "player-aid.md": aid and f"# Player Aid\n\n{aid}\n"}
    return book(*(parse_document(read_document(t.encode(), name), name) for name, t in texts.items() if t))


@pytest.mark.parametrize(
    ("example", "aid", "case"),
    [
        ("Example: A beaten punt at the jetty retreats three hexes.", "", "4.2"),
        ("Example: A beaten punt at the jetty retreats 2 hexes.", "", None),
        ("Example: A punt that began five hexes from the jetty is beaten.", "", None),
        ("", "Reeds cost 3 MP.", "3.2"),
        ("", "| Terrain | MP |\n|---|---|\n| Reeds | 3 |\n| Open water | 1 |", "3.2"),
        ("", "A beaten punt retreats 1 hex.", "4.2"),
        ("", "Reeds cost 2 MP. A beaten punt retreats 2 hexes.", None),
        ("", "A beaten barge retreats 3 hexes.", None),
    ],
)
def test_an_aid_or_example_with_another_figure_leads_the_stated_exceptions(example, aid, case):
    found = [(verdict.kind, verdict.sides[0].case) for verdict in known_conflicts(punts(example, aid))]
    assert found == [("figures", case)] * bool(case) + [("exception", "3.2")]

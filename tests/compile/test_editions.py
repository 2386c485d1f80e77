import pytest
from msgspec.structs import replace

from rules_index.compile.anchors import anchor_for
from rules_index.compile.diff import diff_editions
from rules_index.model.amendment import Edit
from rules_index.model.notes import Note
from tests.compile.books import book, errata, rules

FIRST = {
    "1.1 Tolls": "Every train pays a toll of two coins at each gate that it passes (see 1.3).",
    "1.2 Wells": "A well waters two camels in a day, and runs dry on a roll of six.",
    "1.3 Guides": "A guide leads one train across the dunes, and asks a coin for each league.",
    "1.4 Storms": "In a storm no train may leave the town in which it stands.",
    "1.5 Salt": "Salt is bought at the pans and sold in any town that has a market.",
}
SECOND = {
    "1.1 Tolls": "Every train pays a toll of three coins at each gate that it passes (see 1.2).",
    "1.2 Guides": FIRST["1.3 Guides"],
    "1.4 Storms": FIRST["1.4 Storms"],
    "1.5 Salt": FIRST["1.5 Salt"],
    "1.6 Raids": "Raiders strike by night.",
}
TOLLS, WELLS = FIRST["1.1 Tolls"], FIRST["1.2 Wells"]
OLD, NEW = rules(FIRST, "old.txt", date="2001"), rules(SECOND, "new.txt", date="2004")


def in_play(rulebook):
    return [layer.id for layer in rulebook.layers if layer.in_play]


@pytest.mark.parametrize("documents", [(OLD, NEW), (NEW, OLD)])
def test_the_newer_edition_is_in_play_alone_whichever_was_added_last(documents):
    rulebook = book(*documents)
    assert in_play(rulebook) == ["new.txt"]
    assert {layer.editions for layer in rulebook.layers} == {("new.txt", "old.txt")}
    assert {case.source.document for case in rulebook.cases} == {"new.txt"}


def test_the_older_comes_into_play_with_the_bare_ids():
    rulebook = book(OLD, NEW, switches={"new.txt": False})
    assert in_play(rulebook) == ["old.txt"]
    assert [reference.target for reference in rulebook.references] == ["1.3"]


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        (("a.txt", "v1.06A"), ("b.txt", "v1.07")),
        (("a.txt", "First Edition, v3"), ("b.txt", "2nd Edition, v1")),
        (("rules-2024-11-07.txt", ""), ("rules-2025-03-27.txt", "")),
        (("rules-9.txt", ""), ("rules-10.txt", "")),
        (("rules_v1.txt", ""), ("rules_v2.txt", "")),
    ],
)
def test_undated_editions_are_ordered_by_what_they_call_themselves(older, newer):
    first, second = (replace(rules(FIRST, name), edition=edition) for name, edition in (older, newer))
    assert in_play(book(second, first)) == [newer[0]]


def test_another_book_with_the_same_numbers_is_no_edition():
    other = rules(
        {heading: f"The {heading[4:]} rules are changed for this scenario." for heading in FIRST}, "x"
    )
    assert sorted(in_play(book(OLD, other))) == ["old.txt", "x"]


@pytest.mark.parametrize(
    ("entry", "fits"),
    [
        (("1.1", "change", "Make it three.", Edit("replace", "two coins", "three coins")), ("old.txt",)),
        (("1.2", "clarification", "A dry well waters no camels."), ("old.txt",)),
        (("1.2", "clarification", "A guide leads a train across rivers too."), ("new.txt",)),
        (("1.4", "clarification", "A train in a storm still eats."), ()),
    ],
)
def test_errata_go_with_the_edition_that_they_fit(entry, fits):
    for switches, edition in (({}, "new.txt"), ({"new.txt": False}, "old.txt")):
        sheet = book(OLD, NEW, errata(entry), switches=switches).layers[0]
        assert (sheet.fits, sheet.in_play) == (fits, edition in fits or not fits)
    assert book(OLD, NEW, errata(entry), switches={"errata.txt": True}).layers[0].in_play


def test_a_note_follows_its_case_into_the_edition_in_play():
    alone = book(OLD).by_id
    anchors = [anchor_for(alone["1.3"]), replace(anchor_for(alone["1.1"]), id="1.1@old", words="")]
    notes = [Note(str(at), "note", "Ask.", (anchor,), "2020-01-01") for at, anchor in enumerate(anchors)]
    assert [placed.cases for placed in book(OLD, NEW, notes=notes).notes] == [("1.2",), ("1.1",)]


def test_the_diff_names_each_kind_of_change():
    found = diff_editions(OLD, NEW)
    assert [(each.case, each.was, each.change) for each in found] == [
        ("1.1", "1.1", "reworded"),
        ("1.2", "1.2", "removed"),
        ("1.2", "1.3", "renumbered"),
        ("1.6", None, "added"),
    ]
    changed = [(each.change, each.text.strip()) for each in found[0].redline if each.change != "kept"]
    assert changed == [("removed", "two"), ("added", "three"), ("removed", "1.3)."), ("added", "1.2).")]


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("Roll one die:\nadd the leader’s “rat- ing” and subtract 1. The FAR bank costs –2.", False),
        ('Roll one die: add the leader\'s "rating" and subtract 1. The far bank costs 2.', True),
        ('Roll one die: add the leader\'s "rating" and subtract 2. The far bank costs -2.', True),
    ],
)
def test_layout_alone_is_no_change(text, changed):
    before = 'Roll one die: add the leader\'s "rating" and subtract 1. The far bank costs -2.'
    assert bool(diff_editions(rules({"1.1": before}), rules({"1.1": text}))) == changed


def test_a_paragraph_that_only_slid_into_the_next_case_is_no_change():
    box = "Designers like their camels thirsty and slow."
    before = rules({"1.1": f"{TOLLS}\n{box}", "1.2": WELLS})
    assert not diff_editions(before, rules({"1.1": TOLLS, "1.2": f"{WELLS}\n{box}"}))

import pytest

from rules_index.model.amendment import Edit
from tests.compile.books import book, errata, rules

TOLL, WELL = "Every train pays a toll at a gate.", "A well waters two camels."
RULES = rules({"5.1": f"{TOLL} {WELL}"})


@pytest.mark.parametrize(
    ("kind", "superseded"), [("change", [TOLL]), ("correction", [TOLL]), ("clarification", [])]
)
def test_an_unmerged_change_supersedes_the_sentence_on_its_matter(kind, superseded):
    rulebook = book(RULES, errata(("5.1", kind, "Only a laden train pays a toll.")))
    assert [words for words in (TOLL, WELL) if rulebook.superseded_by("5.1", words)] == superseded


def test_a_merged_change_leaves_nothing_superseded():
    rulebook = book(RULES, errata(("5.1", "change", "A well waters six.", Edit("replace", "two", "six"))))
    assert rulebook.superseded_by("5.1", "A well waters six camels.") is None


def test_the_weaker_of_two_rivals_is_out_of_play_until_the_stronger_is_switched_off():
    sheet = errata(("5.1", "change", "Make it six.", Edit("replace", "two", "six")))
    variant = errata(
        ("5.1", "change", "Make it ten.", Edit("replace", "two", "ten")), name="v", kind="variant"
    )
    (weaker,), (stronger,) = sheet.amendments, variant.amendments
    rulebook = book(RULES, sheet, variant)
    assert [entry.id for entry in rulebook.amendments if entry.in_play] == [stronger.id]
    assert rulebook.superseded_by(weaker.id, weaker.text).id == stronger.id
    alone = book(RULES, sheet, variant, switches={"v": False})
    assert [entry.id for entry in alone.amendments if entry.in_play] == [weaker.id]
    assert alone.superseded_by(weaker.id, weaker.text) is None

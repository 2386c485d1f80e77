import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_index.errors import UmpireError
from rules_index.library import Library, Upload, names

RULES = [Upload("rules.txt", b"1.1 Units move one at a time.\n\n1.2 Units never stack.")]


@pytest.mark.parametrize(
    ("typed", "slug"),
    [
        ("kessel", "kesselschlacht"),
        ("pgg", "panzergruppe-guderian"),
        ("guderian", "panzergruppe-guderian"),
        ("leningrad 41", "leningrad-41"),
        ("Leningrad ’41", "leningrad-41"),
        ("LENINGRAD41", "leningrad-41"),
    ],
)
def test_a_game_is_found_loosely(typed, slug):
    assert Library().open(typed).slug == slug


def test_an_exact_name_wins_and_an_ambiguous_one_lists_the_candidates():
    library = Library()
    library.add(RULES, "Barbarossa Solitaire")
    assert library.open("barbarossa").slug == "barbarossa"
    with pytest.raises(UmpireError, match="barbarossa, barbarossa-solitaire"):
        library.open("barb")


def test_a_near_name_is_offered_and_never_taken():
    with pytest.raises(UmpireError, match="Did you mean leningrad-41"):
        Library().open("Leningrad 42")


def test_add_takes_the_name_exactly_apart_from_case_and_punctuation():
    library = Library()
    assert library.add(RULES, "LENINGRAD 41!")[0].slug == "leningrad-41"
    assert library.add(RULES, "Leningrad")[0].slug == "leningrad"


@pytest.mark.parametrize(
    "title", ["../../up", "CON", "Сталинград", "関ヶ原", "a/b\\c:d", "x" * 500, "Été 1914"]
)
def test_any_title_makes_a_game_inside_the_library(title, home):
    game, _ = Library().add(RULES, title)
    assert game.folder.parent == home / "games"
    assert Library().open(game.title).slug == Library().open(game.slug).slug == game.slug


@given(st.text() | st.text("ab -", min_size=55))
def test_a_slug_is_safe_and_names_itself(title):
    slug = names.slug(title)
    assert re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", slug)
    assert names.slug(slug) == slug

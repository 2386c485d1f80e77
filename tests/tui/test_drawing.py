import re
from itertools import permutations
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from assistant.answer.results import Answer, Passage, Related
from assistant.tui.keys import APP_KEYS, MAIN_KEYS
from assistant.tui.render import lay_out
from assistant.views.answer import answer_view
from assistant.views.presenter import Presenter
from rules_index.model.rulebook import Rulebook
from rules_index.model.source import Source
from rules_index.model.text import Table
from rules_index.notices import Notice

PRESENTER = Presenter("Ashby Ford", Rulebook())
SOURCE = Source("rules.md", "rules")
ARRIVALS = Table(("Regiment", "Turn"), (("Blue Coats", "2"), ("Dragoons", "5")))
ANY_TEXT = st.text(st.sampled_from("ab [/]|\n\t\x1b\x9b\r界1."), max_size=60)


def drawn(answer, width=60):
    return [line.plain for line in lay_out(answer_view(PRESENTER, answer), width)]


def passage(text, **more):
    return Passage("x", None, "Rivers", text, text, True, SOURCE, **more)


@given(ANY_TEXT, ANY_TEXT, st.sampled_from(["answered", "unsure", "not_found"]), st.integers(20, 120))
def test_any_text_fits_its_width_and_holds_nothing_that_a_terminal_obeys(text, question, status, width):
    found = Passage("x", None, question, text, text[:9], True, Source(question, "qa"), question=question)
    for line in lay_out(
        answer_view(PRESENTER, Answer(question, status, "full", (found,), notices=(Notice("any", text),))),
        width,
    ):
        assert line.cell_length <= width
        assert not re.search(r"[\x00-\x1f\x7f-\x9f]", line.plain)


@given(st.lists(st.lists(ANY_TEXT, max_size=9).map(tuple), max_size=5), st.integers(12, 120))
def test_a_ragged_table_fits_any_width(rows, width):
    lines = lay_out([PRESENTER.grid(Table(("Die", "Result"), tuple(rows)))], width)
    assert all(line.cell_length <= width for line in lines)


def test_sure_and_unsure_differ_without_colour():
    sure, unsure = (
        drawn(Answer("", status, "full", (passage("Ford it."),))) for status in ("answered", "unsure")
    )
    assert "✓ Answer" in sure[0] and sure[1] == "┃ Ford it."
    assert "Not sure" in unsure[0] and not any("✓" in line or "┃" in line for line in unsure)


def test_a_bare_no_comes_after_its_question():
    lines = drawn(Answer("", "answered", "full", (passage("No.", question="May guns ford?"),)))
    assert lines[1:3] == ["┃ Q: May guns ford?", "┃ A: No."]


def test_the_row_that_the_question_names_is_marked():
    found = passage(ARRIVALS.text, table=ARRIVALS)
    lines = drawn(Answer("When do the dragoons come?", "answered", "full", (found,)))
    assert ["Dragoons" in line for line in lines if "▶" in line] == [True]


ROOM = 16
"""The lines that an 80x24 screen has for an answer while a game is walked through."""
LONG = " ".join(f"Regiment {number} marches afterwards." for number in range(12))
WIDE = Table(tuple(f"Odds {n}" for n in range(9)), tuple((f"Roll {n}", *["Shaken"] * 8) for n in range(6)))


def test_three_candidates_of_any_kind_fit_one_screen_with_what_qualifies_the_first():
    kinds = [
        passage(LONG),
        passage(WIDE.text, table=WIDE),
        passage(f"No. {LONG}", question=f"{LONG} May it?"),
    ]
    qualifiers = [Related("x", "1.3", "exception", f"But. {LONG[9:]}", SOURCE)]
    qualifiers += [Related("x", "1.2", "ruling", f"Yes. {LONG[9:]}", SOURCE, f"{LONG} Is it so?")] * 3
    for passages in permutations(kinds):
        for related in ((), tuple(qualifiers)):
            lines = drawn(Answer("", "unsure", "full", passages, related), 78)
            assert sum("This was it" in line for line in lines) == 3
            assert len(lines) <= ROOM
    assert all(words in " ".join(lines) for words in ("Exception 1.3: But.", "Is it so?", "(+2 more)"))


def test_a_table_candidate_gives_its_best_row_under_its_headers():
    found = passage(WIDE.text, table=WIDE, sentence=" | ".join(WIDE.rows[4]))
    assert "Odds 0: Roll 4 · Odds 1: Shaken" in drawn(Answer("", "unsure", "full", (found,)), 78)[2]


def test_an_exception_that_is_a_candidate_is_not_given_twice():
    exception = Related("x", "1.3", "exception", "Dragoons swim.", SOURCE)
    answer = Answer("", "unsure", "full", (passage("Ford it."), passage("Dragoons swim.")), (exception,))
    assert " ".join(drawn(answer)).count("Dragoons swim.") == 1


def test_every_key_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "tui.md").read_text(encoding="utf-8")
    assert [key.id for key in (*MAIN_KEYS, *APP_KEYS) if f"`{key.id}`" not in manual] == []

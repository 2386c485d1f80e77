import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from assistant.answer.results import Answer, Passage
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


def test_every_key_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "tui.md").read_text(encoding="utf-8")
    assert [key.id for key in (*MAIN_KEYS, *APP_KEYS) if f"`{key.id}`" not in manual] == []

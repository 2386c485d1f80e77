import pytest

from assistant.play.outline import outline_of
from assistant.play.procedure.load import load_procedure
from assistant.play.procedure.own import write_own
from rules_index.errors import UmpireError
from rules_index.model.condition import parse_condition


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        ("sides: [A, B]", 1, "needs a list of `steps`"),
        ("format: 2\nlater: 1\nsteps: [A]", 1, "newer Umpire"),
        ("steps:\n  - A\n  - title: B\n    wen: turn is 2", 4, "did you mean “when”"),
        ("steps:\n  - A\n  - text: B", 3, "needs a `title`"),
        ("steps:\n  - title: A\n    text: Note: this", 3, "quotes"),
        ("steps:\n  - title: A\n    when: turn is 2-6", 3, "2 to 6"),
        ("steps:\n  - title: A\n    when: wether is mud", 3, "did you mean “weather”"),
        ("steps:\n  - title: A\n    when: date > October", 3, "not a date"),
        ("steps:\n  - title: A\n    when: (turn is 2", 3, "bracket"),
        ("sides: [Blue]\nsteps:\n  - title: A\n    when: side is Blew", 4, "blew"),
        ("steps:\n  - title: A\n    each side: yes", 3, "`sides`"),
        ("steps:\n  - title: A\n    repeat: yes\n    steps: [B]", 3, "never ends"),
        ("steps:\n  - title: A\n    until: turn is 3\n    steps: [B]", 3, "never ends"),
        ("steps:\n  - title: A\n    exit: yes", 3, "inside one that repeats"),
        ("steps:\n  - title: A\n    call: B", 3, "no procedure is called"),
        ("steps: [A]\nprocedures:\n  - title: B\n    call: B", 4, "call itself"),
        ("steps:\n  - title: A\n    title: B", 3, "twice"),
        ("steps: [A]\nreminders:\n  - {text: x, at: [B]}", 3, "no step is called"),
        ("steps: [A]\ncalendar: {start: 1805-02-30, days: 2}", 2, "should be a date"),
        ("steps: &all\n  - title: A\n    steps: *all", 2, "nested"),
        ("steps: " + "[" * 2000, 1, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_given_with_its_line(text, line, cause):
    with pytest.raises(UmpireError) as raised:
        load_procedure(text.encode(), "p.yaml")
    assert raised.value.message.startswith(f"p.yaml, line {line}: ")
    assert cause in raised.value.message


def test_case_numbers_and_answers_stay_as_typed():
    step = load_procedure(b"steps:\n  - {title: A, cases: [7.10, 7.0], choose: [Yes, No]}", "p").steps[0]
    assert step.cases == ("7.10", "7.0")
    assert [option.title for option in step.steps] == ["Yes", "No"]


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("turn is 2 to 6", True),
        ("turn is 1, 3, 7 to 9", False),
        ("turn is not 4", False),
        ("turn is even and turn<5", True),
        ("date is 1805", True),
        ("date >= 1805-10 and date < 1805-11", True),
        ("date > 1805-10", False),
        ("weather is Heavy Snow", True),
        ("side is leader", True),
        ("unknown < 3 or unknown", False),
        ("rule Night Marches and not (rule 7.1 or turn = 1)", True),
    ],
)
def test_conditions(text, holds):
    values = {"turn": "4", "date": "1805-10-04", "weather": "heavy snow", "side": "Red", "leader": "Red"}
    assert parse_condition(text).holds(values, {"Night Marches": True}) is holds


def test_a_game_with_no_sequence_says_so_and_gets_a_template(imported):
    game = imported("# Rivers\n\nA river costs two points to cross.\n")
    assert outline_of(game).steps == ()
    assert "No sequence of play" in outline_of(game).notice
    write_own(game)
    assert outline_of(game).origin == "own"


def test_an_editable_copy_of_a_found_sequence_runs_the_same_and_is_never_overwritten(ford):
    found = outline_of(ford)
    path = write_own(ford)
    assert outline_of(ford).steps == found.steps
    path.write_text("steps: [Mine]", encoding="utf-8")
    assert write_own(ford).read_text(encoding="utf-8") == "steps: [Mine]"

import pytest

from rules_index.library import Library, Upload

PROCEDURE = """\
sides: [Blue, Red]
values: {passes: 0}
steps:
  - title: Who leads?
    ask: leader
    choose: [Blue, Red]
  - {title: Supply Phase, when: turn is 2 to 3}
  - title: Impulses
    set: {passes: 0}
    each side: yes
    first: leader
    until: passes >= 2
    choose:
      - title: March
        set: {passes: 0}
        steps:
          - {title: Move, cases: [2.1]}
          - {title: Gallop, when: weather is good}
          - {title: Retreats, cases: [3.1]}
      - {title: Pass, set: {passes: +1}}
  - title: Upkeep
    any order: [Feed, Mend, {title: Pay, when: date >= 1805-10}]
procedures:
  - title: Battle
    steps: [Fire, Charge]
reminders:
  - {text: Roads are mud., when: weather is rain}
"""


@pytest.fixture
def write_procedure(ford):
    def write(text=PROCEDURE):
        (ford.folder / "procedure.yaml").write_text(text, encoding="utf-8")

    write.text = PROCEDURE
    return write


@pytest.fixture
def walk(ford, write_procedure):
    """A saved game of Alder Ford under a procedure that uses most of the format."""
    from assistant.play.walk import Walk

    write_procedure()
    return Walk.start(ford)


@pytest.fixture
def imported():
    """Makes a game of one document."""

    def add(text, name="rules.md"):
        return Library().add([Upload(name, text.encode())], "Heron Marsh")[0]

    return add


@pytest.fixture
def play():
    """Walks to the end of the turn, giving the answers in order and then the first choice."""

    def through(walk, *answers):
        answers = list(answers)
        seen = [walk.position()]
        while seen[-1].turn == seen[0].turn:
            assert len(seen) < 200
            if choices := seen[-1].choices:
                seen.append(walk.choose(answers.pop(0) if answers else choices[0]))
            else:
                seen.append(walk.next())
        return seen[:-1]

    return through

"""What must hold of every procedure, checked on the bundled ones and on random ones."""

import random
from contextlib import suppress

import msgspec
import pytest
import yaml

from assistant.play import history
from assistant.play.engine import Engine
from assistant.play.procedure.load import load_procedure
from assistant.play.relocate import relocate
from assistant.play.saves import Save
from assistant.play.settings import applied
from assistant.play.state import State
from assistant.play.walk import Walk
from rules_index.errors import UmpireError
from rules_index.library.bundled import CORPUS
from rules_index.model.condition import parse_condition
from rules_index.model.dice import parse_dice

BUNDLED = sorted(CORPUS.glob("*/procedure.yaml"))
CONDITIONS = [
    "turn is odd",
    "turn >= 2",
    "weather is rain",
    "side is Blue",
    "rule 9",
    "n < 2",
    "not n and turn < 3",
]


def random_step(chance, depth, in_loop=False):
    step = {"title": chance.choice("ABCDEFG")}
    for field, value, odds in (
        ("when", chance.choice(CONDITIONS), 0.3),
        ("text", "Do it.", 0.3),
        ("set", {"n": chance.choice(["+1", "0"])}, 0.2),
        ("each side", True, 0.2),
    ):
        if chance.random() < odds:
            step[field] = value
    if in_loop and chance.random() < 0.15:
        return step | {"exit": True}
    if depth and chance.random() < 0.6:
        loop = chance.choice([{}, {}, {"repeat": 2}, {"repeat": True}, {"until": "n >= 2"}])
        steps = [random_step(chance, depth - 1, in_loop or bool(loop)) for _ in range(chance.randint(1, 3))]
        step |= loop | {chance.choice(["steps", "any order", "choose"]): steps}
    return step


def random_procedure(chance):
    while True:
        top = {"sides": ["Blue", "Red"], "values": {"n": 0}}
        top["steps"] = [random_step(chance, 3) for _ in range(3)]
        top["procedures"] = [random_step(chance, 2) | {"title": "Aside"}]
        with suppress(UmpireError):
            return load_procedure(yaml.safe_dump(top).encode(), "random")


def engines():
    chance = random.Random(6)
    procedures = [load_procedure(path.read_bytes(), path.name) for path in BUNDLED]
    for procedure in procedures + [random_procedure(chance) for _ in range(60)]:
        tests = (test for condition in procedure.conditions for test in condition.tests)
        yield Engine(procedure, {test.value: chance.random() < 0.7 for test in tests if test.kind == "rule"})


def forward(engine, state, chance):
    options = engine.options(state)
    return engine.choose(state, chance.choice(options)) if options else engine.next(state)


def wander(engine, chance, moves=60):
    procedure = engine.procedure
    state = engine.begin_turn(State(), 1)
    for _ in range(moves):
        yield state
        dice = chance.random()
        if dice < 0.1:
            values = chance.choice([{"weather": "rain"}, {"weather": "good"}, {"turn": "2"}, {"side": "Red"}])
            state = engine.settle(applied(procedure, state, values), values)
        elif dice < 0.2:
            landed = engine.jump(state, chance.choice(list(procedure.by_id.values())))
            state = landed if isinstance(landed, State) else state
        elif dice < 0.25 and procedure.procedures:
            state = engine.enter(state, chance.choice(procedure.procedures))
        else:
            state = forward(engine, state, chance)


@pytest.fixture(scope="module")
def visited():
    chance = random.Random(8)
    return [(engine, state) for engine in engines() for state in wander(engine, chance)]


def test_back_undoes_next(visited):
    chance = random.Random(1)
    for engine, state in visited:
        after = forward(engine, state, chance)
        save = history.advanced(Save(1, "x", "", state), after)
        assert history.stepped_back(engine, save).state == state


def test_a_state_reloads_to_itself(visited):
    for engine, state in visited:
        assert relocate(engine, msgspec.json.decode(msgspec.json.encode(state), type=State)) == state


def test_a_step_ruled_out_by_the_turn_or_the_weather_is_never_a_position(visited):
    for engine, state in visited:
        assert engine.barred(state, ("turn", "weather", "(rules)")) is None


def test_leaving_loops_always_reaches_the_next_turn(visited):
    chance = random.Random(2)
    for engine, start in visited[::5]:
        state = start
        for _ in range(500):
            left = engine.leave(state)
            state = forward(engine, state, chance) if left is state else left
            if state.turn > start.turn:
                break
        assert state.turn > start.turn


def test_a_bundled_game_reaches_its_next_turn_by_choices_alone(visited):
    chance = random.Random(3)
    for engine, start in visited[: 60 * len(BUNDLED)]:
        state = start
        for _ in range(3000):
            if (state := forward(engine, state, chance)).turn > start.turn:
                break
        assert state.turn > start.turn


def test_a_state_of_one_procedure_finds_a_place_in_any_other(visited):
    chance = random.Random(4)
    for engine, _ in visited[::5]:
        state = relocate(engine, chance.choice(visited)[1])
        assert all(frame.step in engine.procedure.by_id for frame in state.trail)
        assert relocate(engine, forward(engine, state, chance)).turn >= state.turn


def test_a_saved_game_reopens_at_the_same_position(walk, ford):
    chance = random.Random(5)
    position = walk.position()
    for _ in range(25):
        position = walk.choose(chance.choice(position.choices)) if position.choices else walk.next()
        assert Walk.open(ford).position() == position


def test_a_mangled_procedure_loads_or_is_refused_with_a_line(write_procedure):
    chance = random.Random(7)
    pieces = [
        b":",
        b"- ",
        b"[",
        b"{",
        b"&a ",
        b"*a",
        b"\n",
        b"  ",
        b"\x00",
        b"\xff",
        b'"',
        b"!!x ",
        b"? ",
        b"9" * 30,
    ]
    outcomes = set()
    for _ in range(250):
        content = write_procedure.text.encode()
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(content))
            content = content[:at] + chance.choice([b"", *pieces]) + content[at + chance.randint(0, 12) :]
        try:
            Engine(load_procedure(content, "p.yaml"), {}).begin_turn(State(), 1)
            outcomes.add("loaded")
        except UmpireError as error:
            assert error.message.startswith("p.yaml, line ")
            outcomes.add("refused")
    assert outcomes == {"loaded", "refused"}


def test_any_condition_is_understood_or_refused():
    chance = random.Random(9)
    words = [
        "turn",
        "date",
        "is",
        "not",
        "and",
        "or",
        "to",
        "(",
        ")",
        ",",
        "<",
        ">=",
        "!=",
        '"',
        "2",
        "rule",
        "²",
    ]
    for _ in range(3000):
        with suppress(ValueError):
            condition = parse_condition(" ".join(chance.choices(words, k=chance.randint(0, 7))))
            assert condition.holds({"turn": "2", "date": "1805"}, {}) in (True, False)


def test_any_dice_roll_within_their_range_or_are_refused():
    chance = random.Random(10)
    for _ in range(3000):
        with suppress(UmpireError):
            dice = parse_dice("".join(chance.choices("0123dD+- %²٣x", k=chance.randint(0, 9))))
            assert dice.can_give(dice.value(dice.throw(chance)))

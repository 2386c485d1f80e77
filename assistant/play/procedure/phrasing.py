"""Conditions in a player's words: "turn is 2 to 6" reads "only on turns 2 to 6"."""

from rules_index.model.condition import Condition, Test, is_number
from rules_index.model.procedure import Step

_DATES = {"is": "in", ">=": "from", ">": "after", "<": "before", "<=": "up to"}
_AMOUNTS = {">=": "at least", ">": "more than", "<": "fewer than", "<=": "at most"}
_ADJECTIVES = ("good", "bad", "poor", "cold", "hot", "wet", "cloudy")


def only(step: Step) -> str:
    """When the step is played; nothing if it always is."""
    if not step.when:
        return ""
    phrase = _phrase(step.when.test, step.ask)
    return phrase if step.when.test.kind == "not" and phrase.startswith("not ") else f"only {phrase}"


def until(condition: Condition) -> str:
    phrase = _phrase(condition.test, "")
    return f"until {phrase.removeprefix('when ')}" if phrase.startswith("when ") else f"ending {phrase}"


def who(name: str) -> str:
    """A side, or the value that holds one. Values are named in small letters."""
    if not name.islower():
        return f"the {name}" if name.endswith((" player", " side")) else f"the {name} side"
    return f"the {name}" if name.endswith(("player", "side", "er")) else f"the side with the {name}"


def _phrase(test: Test, asking: str) -> str:
    if turns := _turns(test):
        return (
            f"on turn {turns[0]}" if len(turns) == 1 and is_number(turns[0]) else f"on turns {_listed(turns)}"
        )
    if test.kind == "not":
        return _denied(test.parts[0], asking)
    if not test.parts:
        return _simple(test)
    phrases = [_phrase(part, asking) for part in test.parts]
    if test.kind == "or":
        return " or ".join(phrases)
    phrases = [
        f"either {phrase}" if part.kind == "or" and not _turns(part) else phrase
        for part, phrase in zip(test.parts, phrases, strict=True)
    ]
    return (", and " if any(part.parts for part in test.parts) else " ").join(phrases)


def _denied(test: Test, asking: str) -> str:
    if test.kind == "set":
        return "while this is still open" if test.name == asking else f"when the {test.name} does not apply"
    if test.kind == "rule":
        return f"without {_rule(test.value)}"
    return f"not {_phrase(test, asking)}"


def _simple(test: Test) -> str:
    name, value = test.name, test.value
    if test.kind == "rule":
        return f"with {_rule(value)} in play"
    if test.kind == "set":
        return f"when the {name} applies"
    if name == "date":
        return f"{_DATES[test.kind]} {value}"
    if name == "turn":
        if test.kind != "is":
            return f"{_DATES[test.kind]} {'turn' if is_number(value) else 'the'} {value}"
        named = value.removesuffix(" turn")
        return f"on {value} turns" if value in ("odd", "even") else f"on the {named} turn"
    if name.startswith("turn of ") and test.kind == "is":
        return f"on turn {value} of each {name.removeprefix('turn of ')}"
    if value == f"last {name}" and test.kind == "is":
        return f"in the {value}"
    if test.kind != "is":
        return f"when there are {_AMOUNTS[test.kind]} {value} {name}"
    if name == "weather":
        return f"in {value} weather" if value in _ADJECTIVES else f"in {value}"
    return f"for {who(value)}" if name == "side" else f"when the {name} is {value}"


def _rule(name: str) -> str:
    return f"rule {name}" if name[:1].isdigit() else name


def _turns(test: Test) -> list[str]:
    """The turns and ranges of turns, if that is all that it tests."""
    if test.kind == "is":
        return [test.value] if test.name == "turn" and is_number(test.value) else []
    if [(part.name, part.kind) for part in test.parts] == [("turn", ">="), ("turn", "<=")]:
        return [" to ".join(part.value for part in test.parts)] if test.kind == "and" else []
    pieces = [_turns(part) for part in test.parts] if test.kind == "or" else []
    return [turn for piece in pieces for turn in piece] if all(pieces) else []


def _listed(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]

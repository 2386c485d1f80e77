"""Conditions such as "turn is 2 to 6" and "weather is good or (weather is snow and side is Soviet)"."""

import operator
import re
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

BUILT_IN = ("turn", "date", "weather", "side")
RULES = "(rules)"
"""Stands among a condition's names when it depends on which rules are in play."""
DATE = re.compile(r"\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?", re.ASCII)

_LONGEST = 400
_DEEPEST = 12
_TOKEN = re.compile(r""""[^"]*"|[<>!]=|[<>=(),"]|[^\s<>=(),"]+?(?=!=|[\s<>=(),"]|$)""")
_NUMBER = re.compile(r"-?\d{1,9}", re.ASCII)
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_STOPS = {"and", "or", "to", "not", "is", "=", "!=", "(", ")", ",", '"', "", *_ORDERS}
_FALSE = ("", "no", "false", "0")


class Test(Struct, frozen=True, array_like=True):
    kind: Literal["or", "and", "not", "rule", "set", "is", "<", "<=", ">", ">="]
    name: str = ""
    value: str = ""
    parts: tuple["Test", ...] = ()


class Condition(Struct, frozen=True):
    text: str
    test: Test

    @property
    def tests(self) -> Iterator[Test]:
        waiting = [self.test]
        while waiting:
            test = waiting.pop()
            waiting.extend(test.parts)
            yield test

    @property
    def names(self) -> set[str]:
        return {RULES if test.kind == "rule" else test.name for test in self.tests if not test.parts}

    def holds(self, values: Mapping[str, str], rules: Mapping[str, bool]) -> bool:
        return _holds(self.test, values, rules)


def parse_condition(text: str) -> Condition:
    """Raises ValueError, in words for the player."""
    text = " ".join(text.split())
    if len(text) > _LONGEST:
        raise ValueError(f"a condition may have {_LONGEST} characters at most")
    parser = _Parser(_TOKEN.findall(text))
    test = parser.any_of(0)
    if parser.ahead:
        raise ValueError(f"“{parser.ahead}” is out of place in “{text}”")
    return Condition(text, test)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._left = tokens[::-1]

    @property
    def ahead(self) -> str:
        return self._left[-1].lower() if self._left else ""

    def _take(self, *words: str) -> str:
        return self._left.pop().lower() if self.ahead in words else ""

    def any_of(self, depth: int) -> Test:
        parts = [self._all_of(depth)]
        while self._take("or"):
            parts.append(self._all_of(depth))
        return parts[0] if len(parts) == 1 else Test("or", parts=tuple(parts))

    def _all_of(self, depth: int) -> Test:
        parts = [self._one(depth)]
        while self._take("and"):
            parts.append(self._one(depth))
        return parts[0] if len(parts) == 1 else Test("and", parts=tuple(parts))

    def _one(self, depth: int) -> Test:
        if depth > _DEEPEST:
            raise ValueError("the condition is nested too deeply")
        if self._take("not"):
            return Test("not", parts=(self._one(depth + 1),))
        if self._take("("):
            inner = self.any_of(depth + 1)
            if not self._take(")"):
                raise ValueError("a bracket is not closed")
            return inner
        if self._take("rule"):
            return Test("rule", value=self._words("a rule's number or title").removesuffix(" in play"))
        name = self._words("a name such as turn or weather").lower()
        sign = self._take("is", "=", "!=", *_ORDERS)
        if not sign:
            return Test("set", name)
        if sign in _ORDERS:
            return self._compared(sign, name)
        negated = sign == "!=" or self._take("not")
        parts = [self._value_or_range(name)]
        while self._take(","):
            parts.append(self._value_or_range(name))
        test = parts[0] if len(parts) == 1 else Test("or", parts=tuple(parts))
        return Test("not", parts=(test,)) if negated else test

    def _compared(self, sign: str, name: str) -> Test:
        kinds: dict[str, Literal["<", "<=", ">", ">="]] = {"<": "<", "<=": "<=", ">": ">", ">=": ">="}
        return Test(kinds[sign], name, self._value(name))

    def _value_or_range(self, name: str) -> Test:
        value = self._value(name)
        if self._take("to"):
            return Test("and", parts=(Test(">=", name, value), self._compared("<=", name)))
        return Test("is", name, value)

    def _value(self, name: str) -> str:
        value = self._words(f"a value for {name}")
        if name == "turn" and not is_number(value) and not value[:1].isalpha():
            raise ValueError(f"“{value}” is not a turn; write a range as “2 to 6”")
        if name == "date" and not DATE.fullmatch(value):
            raise ValueError(f"“{value}” is not a date; write it as 1942, 1942-10 or 1942-10-04")
        return value

    def _words(self, wanted: str) -> str:
        words = []
        while self.ahead not in _STOPS:
            words.append(self._left.pop().strip('"'))
        if not words:
            raise ValueError(
                f"{wanted} is missing " + (f"before “{self.ahead}”" if self.ahead else "at the end")
            )
        return " ".join(words)


def _holds(test: Test, values: Mapping[str, str], rules: Mapping[str, bool]) -> bool:
    if test.parts:
        results = (_holds(part, values, rules) for part in test.parts)
        return all(results) if test.kind == "and" else any(results) != (test.kind == "not")
    if test.kind == "rule":
        return rules.get(test.value, False)
    held = values.get(test.name, "").casefold()
    if test.kind == "set":
        return held not in _FALSE
    wanted = values.get(test.value.casefold(), test.value).casefold()
    if not held:
        return False
    if test.name == "date":
        # A year covers its months, and a month its days; a vaguer date than the one asked about decides less.
        if len(held) < len(wanted) and wanted.startswith(held):
            return False
        return (
            held.startswith(wanted) if test.kind == "is" else _ORDERS[test.kind](held[: len(wanted)], wanted)
        )
    if test.kind != "is":
        return is_number(held) and is_number(wanted) and _ORDERS[test.kind](int(held), int(wanted))
    if wanted in ("odd", "even") and is_number(held):
        return int(held) % 2 == (wanted == "odd")
    return held == wanted

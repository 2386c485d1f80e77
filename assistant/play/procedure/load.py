"""Reading a procedure file. Whatever could go wrong in play is caught here, with its line."""

from datetime import date

from yaml.nodes import Node, ScalarNode

from assistant.play.procedure import nodes
from assistant.play.procedure.nodes import Mistake, fields, items, mistake, suggestion, text_of, texts
from rules_index.errors import UmpireError
from rules_index.model.condition import BUILT_IN, DATE, RULES, Condition, is_number, parse_condition
from rules_index.model.procedure import (
    Calendar,
    Cue,
    Cycle,
    Order,
    Procedure,
    RollModifier,
    Scenario,
    Step,
    every_step,
    names_set_in,
    with_ids,
)

FORMAT = 1

_TOP = (
    *("format", "partial", "sides", "values", "calendar", "cycle", "scenarios", "tracks"),
    *("steps", "procedures", "reminders", "modifiers"),
)
_ORDERS: tuple[Order, ...] = ("steps", "any order", "choose")
_STEP = (
    *("title", "text", "cases", "when", *_ORDERS, "call", "each side", "first", "last", "side"),
    *("repeat", "until", "exit", "ask", "set", "roll", "reminders"),
)
_MOST_ITEMS = 5000
_DEEPEST = 16


def load_procedure(content: bytes, name: str) -> Procedure:
    try:
        return _Loader(nodes.compose(content)).procedure()
    except Mistake as error:
        cause = error.cause if error.cause.endswith("?") else f"{error.cause}."
        raise UmpireError("bad-procedure", f"{name}, line {error.line}: {cause}") from None


class _Loader:
    def __init__(self, root: Node) -> None:
        self._root = root
        # A newer format may have fields that this one lacks, so its number is looked at first.
        if (version := fields(root, None, "a procedure").get("format")) and nodes.count(
            version, 999
        ) > FORMAT:
            raise mistake(version, "this format is from a newer Umpire; upgrade to use it")
        self._top = fields(root, _TOP, "a procedure")
        self._sides = texts(self._top.get("sides"))
        self._callable = {_title(node).casefold(): node for node in items(self._top.get("procedures"))}
        self._calling: list[Node] = []
        self._names_used: list[tuple[Node, str]] = []
        self._titles_used: list[tuple[Node, str]] = []
        self._items = 0

    def procedure(self) -> Procedure:
        top = self._top
        if not items(top.get("steps")):
            raise mistake(top.get("steps", self._root), "a procedure needs a list of `steps`")
        if len({side.casefold() for side in self._sides}) < len(self._sides):
            raise mistake(top["sides"], "a side is named twice")
        procedure = Procedure(
            steps=self._steps(top["steps"], 0, False),
            procedures=self._steps(top.get("procedures"), 0, False),
            reminders=self._cues(top.get("reminders"), ("text", "cases", "when", "at")),
            sides=self._sides,
            values=_values(top.get("values")),
            calendar=_calendar(top["calendar"]) if "calendar" in top else None,
            partial=text_of(top.get("partial")),
            cycle=_cycle(top["cycle"]) if "cycle" in top else None,
            scenarios=tuple(map(_scenario, items(top.get("scenarios")))),
            tracks=texts(top.get("tracks")),
            modifiers=tuple(map(self._modifier, items(top.get("modifiers")))),
        )
        procedure = with_ids(procedure)
        known = {*BUILT_IN, *procedure.own_names, *procedure.derived_names}
        for node, name in self._names_used:
            if name not in known:
                raise mistake(node, f"nothing sets, asks or declares “{name}”; {suggestion(name, known)}")
        titles = {step.title.casefold() for step in procedure.by_id.values()}
        for node, title in self._titles_used:
            if title.casefold() not in titles:
                raise mistake(node, f"no step is called “{title}”; {suggestion(title.casefold(), titles)}")
        return procedure

    def _steps(self, node: Node | None, depth: int, in_loop: bool) -> tuple[Step, ...]:
        return tuple(self._step(item, depth, in_loop) for item in items(node))

    def _step(self, node: Node, depth: int, in_loop: bool) -> Step:
        self._tally(node)
        if depth > _DEEPEST:
            raise mistake(node, f"steps may be nested {_DEEPEST} deep at most")
        if isinstance(node, ScalarNode):
            return Step(_title(node))
        given = fields(node, _STEP, "a step")
        bodies = [key for key in (*_ORDERS, "call") if key in given]
        if len(bodies) > 1:
            raise mistake(given[bodies[1]], f"a step cannot have both `{bodies[0]}` and `{bodies[1]}`")
        order: Order = next((order for order in _ORDERS if order in given), "steps")
        repeat = _repeat(given)
        in_loop = in_loop or repeat != 1
        if order in given and not items(given[order]):
            raise mistake(given[order], f"`{order}` needs a list beneath it")
        step = Step(
            title=_title(node),
            text=text_of(given.get("text")),
            cases=texts(given.get("cases")),
            when=self._condition(given.get("when")),
            steps=self._called(given["call"], depth)
            if "call" in given
            else self._steps(given.get(order), depth + 1, in_loop),
            order=order,
            each_side=nodes.flag(given.get("each side")),
            first=self._side_or_name(given.get("first")),
            last=self._side_or_name(given.get("last")),
            side=self._side_or_name(given.get("side")),
            repeat=repeat,
            until=self._condition(given.get("until")),
            exit=nodes.flag(given.get("exit")),
            ask=_settable(given["ask"], text_of(given["ask"])) if "ask" in given else "",
            sets=_values(given.get("set")),
            rolls=texts(given.get("roll")),
            reminders=self._cues(given.get("reminders"), ("text", "cases", "when")),
        )
        self._check(step, given, in_loop)
        return step

    def _check(self, step: Step, given: dict[str, Node], in_loop: bool) -> None:
        if step.each_side and not self._sides:
            raise mistake(given["each side"], "`each side` needs a list of `sides` at the top of the file")
        for key in ("first", "last"):
            if key in given and not step.each_side:
                raise mistake(given[key], f"`{key}` needs `each side: yes`")
        if step.ask and step.order != "choose":
            raise mistake(given["ask"], "`ask` needs the answers listed under `choose`")
        if step.exit and (step.loops or not in_loop):
            raise mistake(given["exit"], "`exit` belongs on a step inside one that repeats")
        if step.exit and step.steps:
            raise mistake(given["exit"], "a step that exits cannot hold other steps")
        if step.repeat is None and not _has_exit(step.steps):
            changing = names_set_in(every_step(step.steps)) | {step.ask}
            if not (step.until and step.until.names & changing):
                raise mistake(
                    given.get("until") or given["repeat"],
                    "this loop never ends: give a step in it `exit: yes`, or `set` what `until` tests",
                )

    def _called(self, node: Node, depth: int) -> tuple[Step, ...]:
        title = text_of(node).casefold()
        if (called := self._callable.get(title)) is None:
            raise mistake(
                node, f"no procedure is called “{text_of(node)}”; {suggestion(title, self._callable)}"
            )
        if called in self._calling:
            raise mistake(node, "a procedure cannot call itself; use `repeat`")
        self._calling.append(called)
        step = self._step(called, depth + 1, False)
        self._calling.pop()
        return (step,)

    def _cues(self, node: Node | None, known: tuple[str, ...]) -> tuple[Cue, ...]:
        cues = []
        for item in items(node):
            self._tally(item)
            given = {"text": item} if isinstance(item, ScalarNode) else fields(item, known, "a reminder")
            if not (text := text_of(given.get("text"))):
                raise mistake(item, "a reminder needs a `text`")
            self._titles_used += [(title, text_of(title)) for title in items(given.get("at"))]
            when = self._condition(given.get("when"))
            cues.append(Cue(text, texts(given.get("cases")), when, texts(given.get("at"))))
        return tuple(cues)

    def _modifier(self, node: Node) -> RollModifier:
        given = fields(node, ("roll", "add", "when"), "a modifier")
        value, when = text_of(given.get("add")).removeprefix("+"), self._condition(given.get("when"))
        if not (when and is_number(value) and text_of(given.get("roll"))):
            raise mistake(
                node, "a modifier needs a table to `roll` on, a whole number to `add`, and a `when`"
            )
        return RollModifier(text_of(given["roll"]), int(value), when)

    def _condition(self, node: Node | None) -> Condition | None:
        if node is None:
            return None
        try:
            condition = parse_condition(text_of(node))
        except ValueError as error:
            raise mistake(node, str(error)) from None
        self._names_used += [(node, name) for name in sorted(condition.names - {RULES})]
        for test in condition.tests:
            if test.name == "side" and test.value:
                self._side_or_name(node, test.value)
            elif (
                test.name == "turn" and test.value[:1].isalpha() and test.value.lower() not in ("odd", "even")
            ):
                self._names_used.append((node, test.value.lower()))
        return condition

    def _side_or_name(self, node: Node | None, word: str = "") -> str:
        word = word or text_of(node)
        side = next((side for side in self._sides if side.casefold() == word.casefold()), "")
        if node is not None and not side:
            self._names_used.append((node, word.lower()))
        return side or word.lower()

    def _tally(self, node: Node) -> None:
        """Calls and YAML's aliases can multiply a short file many times over."""
        self._items += 1
        if self._items > _MOST_ITEMS:
            raise mistake(node, f"a procedure may have {_MOST_ITEMS:,} steps and reminders at most")


def _title(node: Node) -> str:
    given = node if isinstance(node, ScalarNode) else fields(node, _STEP, "a step").get("title")
    if not (title := " ".join(text_of(given).split())):
        raise mistake(node, "a step needs a `title`")
    return title


def _repeat(given: dict[str, Node]) -> int | None:
    if "repeat" in given and text_of(given["repeat"])[:1].isdigit():
        return nodes.count(given["repeat"], 99)
    return None if nodes.flag(given.get("repeat")) or "until" in given else 1


def _has_exit(steps: tuple[Step, ...]) -> bool:
    return any(step.exit or (not step.loops and _has_exit(step.steps)) for step in steps)


def _values(node: Node | None) -> tuple[tuple[str, str], ...]:
    given = {} if node is None else fields(node, None, "this")
    return tuple((_settable(value, name), text_of(value)) for name, value in given.items())


def _settable(node: Node, name: str) -> str:
    if (name := name.lower()) in ("", "turn", "date", "side"):
        raise mistake(node, f"a procedure cannot set “{name}”; choose another name")
    return name


def _cycle(node: Node) -> Cycle:
    given = fields(node, ("name", "turns"), "a cycle")
    if "name" not in given or "turns" not in given:
        raise mistake(node, "a cycle needs a `name`, such as year, and its number of `turns`")
    return Cycle(_settable(given["name"], text_of(given["name"])), nodes.count(given["turns"], 999))


def _scenario(node: Node) -> Scenario:
    given = fields(node, ("title", "turn", "date", "values", "cases"), "a scenario")
    if not (title := text_of(given.get("title"))):
        raise mistake(node, "a scenario needs a `title`")
    day = text_of(given.get("date"))
    try:
        date.fromisoformat(f"{day or 2000}-01-01"[:10])
    except ValueError:
        raise mistake(given["date"], "`date` should be a date such as 1942-07-26") from None
    values = (*_values(given.get("values")), *([("date", day)] if day else ()))
    turn = nodes.count(given["turn"], 99_999) if "turn" in given else 1
    return Scenario(title, turn, values, texts(given.get("cases")))


def _calendar(node: Node) -> Calendar:
    given = fields(node, ("start", "days", "months"), "a calendar")
    if ("days" in given) == ("months" in given):
        raise mistake(node, "a calendar needs either `days` or `months` for each turn")
    start = text_of(given["start"]) if "start" in given else ""
    wanted = "1942-07-26" if "days" in given else "1942-07"
    try:
        if "start" in given:
            if len(start) != len(wanted) or not DATE.fullmatch(start):
                raise ValueError(start)
            date.fromisoformat(f"{start}-01"[:10])
    except ValueError:
        raise mistake(given["start"], f"`start` should be a date such as {wanted}") from None
    if "days" in given:
        return Calendar(start, days=nodes.count(given["days"], 366))
    return Calendar(start, months=nodes.count(given["months"], 1200))

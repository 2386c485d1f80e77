"""The walkthrough: where the game stands, what to do now, and the turn's steps ticked off."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.content import Content

from assistant import wording
from assistant.play.results import Outline, OutlineStep, Position, Reminder
from assistant.tui.draw.blocks import Barred, Block, Glossed, Line, Row, Split, Text, section, spaced
from assistant.tui.draw.ink import (
    ACCENT,
    ASIDE,
    DOUBT,
    GOOD,
    HOUSE,
    MAIN_BUTTON,
    MUTED,
    STRONG,
    badge,
    button,
    ink,
    link,
    without_commands,
)
from assistant.tui.draw.pen import Pen, badges
from assistant.tui.messages import Act, Move, RollOn

_SIGNS = {"done": ("✓", GOOD), "current": ("▶", ACCENT), "todo": ("○", MUTED), "skipped": ("–", MUTED)}
_LOOKS = {"done": MUTED, "current": ACCENT, "todo": "$foreground", "skipped": f"strike {MUTED}"}
_WORDS_OF_A_RULE = 90
_MOST_SUB_CASES = 8


def draw_state(position: Position) -> list[Content]:
    """The turn, side, weather and date. Each is a link to change it."""
    state = position.state
    weather = state.get("weather", "")
    said = (state.get("side"), "good weather" if weather == "good" else weather, state.get("date"))
    change = partial(Act, "set_state")
    rest = [link(words[0].upper() + words[1:], change, STRONG) for words in said if words]
    return [link(f"Turn {position.turn}", change, ACCENT), *rest]


def draw_strip(pen: Pen, position: Position) -> list[Block]:
    """The walkthrough in two lines, for a screen with no room beside the conversation."""
    more = partial(Act, "view('turn')")
    step = link(position.path[-1] if position.path else "", more, ACCENT)
    due = len(position.reminders) + position.more_reminders
    extras = [button("Roll", partial(Act, "dice"))] if position.rolls else []
    extras += [link(f"⚑ {wording.count(due, 'reminder')}", more, DOUBT)] if due else []
    words = " ".join(position.notices) or " / ".join(position.choices) or _rule_of(pen, position)
    return [
        Split(ink(" · ", MUTED).join([*draw_state(position), step]), Content(" ").join(_moves(position))),
        Split(ink(" ".join(words.split()), DOUBT if position.notices else MUTED), Content(" ").join(extras)),
    ]


def draw_controls(position: Position) -> list[Block]:
    """What stays in one place from step to step, so that the mouse can rest on Next."""
    state = ink(" · ", MUTED).join(draw_state(position))
    more = Content(" ").join(
        [button("Dice", partial(Act, "dice")), button("More…", partial(Act, "walk_menu"))]
    )
    return [
        Split(state, ink("partial" if position.partial else "", ASIDE)),
        Split(Content(" ").join(_moves(position)), more),
    ]


def _moves(position: Position) -> list[Content]:
    forward = "Choose" if position.choices else "Next ▶"
    return [button("◀ Back", partial(Act, "go_back")), button(forward, partial(Act, "go_on"), MAIN_BUTTON)]


def draw_step(pen: Pen, position: Position, outline: Outline) -> list[Block]:
    *above, title = position.path or ("",)
    cases = [pen.case(each.id) for each in position.links]
    source = position.source or next((each.source for each in position.links if not position.text), None)
    rule = pen.running(_rule_of(pen, position)) or _sub_cases(pen, position)
    rolls = [button(f"Roll: {what}", partial(RollOn, what)) for what in position.rolls]
    reminders = [draw_reminder(pen, each) for each in position.reminders]
    if position.more_reminders:
        reminders.append([Row([link(f"{position.more_reminders} more", partial(Act, "reminders"))])])
    entries = [button(each.title, partial(_entering, each.id)) for each in outline.procedures]
    notices: list[Block] = [Text(ink(notice, DOUBT)) for notice in position.notices]
    name: list[Block] = [Row([ink(part, MUTED) for part in above], " › "), Text(ink(title, ACCENT))]
    return spaced(
        [
            notices,
            name + rule,
            _choices(position),
            [_step(each, 0) for each in position.checklist],
            [Row(rolls)] if rolls else [],
            [Row([ink("Rule:", MUTED), *cases, *(badges(source) if source else ())])] if cases else [],
            section(ink("⚑ Reminders", f"bold {DOUBT}"), spaced(reminders)),
            [Row([ink("At any time:", MUTED), *entries])] if entries else [],
        ]
    )


def _rule_of(pen: Pen, position: Position) -> str:
    """The step's own words, or else the opening of the case that governs it."""
    cases = (pen.rulebook.by_id.get(each.id) for each in position.links)
    words = next((case.text for case in cases if case and case.text), "").split(" ")
    return position.text or " ".join(words[:_WORDS_OF_A_RULE]) + "…" * (len(words) > _WORDS_OF_A_RULE)


def _sub_cases(pen: Pen, position: Position) -> list[Block]:
    """For a step whose case is only a heading."""
    governing = (pen.rulebook.by_id.get(each.id) for each in position.links)
    below = [child for case in governing if case for child in pen.rulebook.children(case)]
    return [Line(pen.case(child.id)) for child in below[:_MOST_SUB_CASES]]


def _choices(position: Position) -> list[Block]:
    def choosing(choice: str) -> Move:
        return Move(lambda walk: walk.choose(choice))

    opened = [Text(link(each, partial(choosing, each)), ink("◆ ", ACCENT)) for each in position.choices]
    closed = [Text(ink(f"{each.title}: {each.reason}", MUTED), ink("◇ ", MUTED)) for each in position.closed]
    return [*opened, *closed]


def _entering(id_: str) -> Move:
    return Move(lambda walk: walk.enter(id_))


def draw_reminder(pen: Pen, reminder: Reminder) -> list[Block]:
    dismiss = link("dismiss", lambda: Move(lambda walk: walk.dismiss(reminder.id)), f"underline {MUTED}")
    number = reminder.case or ""
    case = pen.case(reminder.link or reminder.case, number if pen.rulebook.numbered(number) else "")
    where = ink(wording.place(reminder.source) if reminder.source else "", MUTED)
    head = Row([ink(reminder.kind.capitalize(), f"bold {HOUSE}"), case, where, dismiss], "  ")
    return [Barred([*pen.exchange(reminder.question, reminder.text), head], DOUBT)]


def draw_steps(outline: Outline, playing: bool) -> tuple[list[Block], int]:
    """The turn's steps, and the place among them of the one the game stands at."""
    within = [each for each in outline.procedures if each.status == "current"]
    steps = list(_unfolded([*outline.steps, *within], 0, playing))
    here = max((place for place, (step, _) in enumerate(steps) if step.status == "current"), default=0)
    blocks = [_step(step, depth, jumps=playing) for step, depth in steps]
    notice = [Text(ink(without_commands(outline.notice), ASIDE))] if outline.notice and playing else []
    return spaced([blocks, notice]), here


def _unfolded(steps: Sequence[OutlineStep], depth: int, playing: bool) -> Iterator[tuple[OutlineStep, int]]:
    for step in steps:
        yield step, depth
        if step.status == "current" or (step.status == "todo" and (depth == 0 or not playing)):
            yield from _unfolded(step.steps, depth + 1, playing)


def _step(step: OutlineStep, depth: int, jumps: bool = True) -> Block:
    look = _LOOKS[step.status]
    title = (
        link(step.title, lambda: Move(lambda walk: walk.jump(step.id)), look) if jumps else ink(step.title)
    )
    sign, colour = _SIGNS[step.status]
    reason = ink(f" {step.reason}" if step.reason else "", ASIDE)
    note = ink(f" {step.note}" if step.note and step.status in ("todo", "current") else "", ASIDE)
    return Glossed(Text(title + reason, ink(f"{'  ' * depth}{sign} ", colour)), note)


def draw_whats_next(position: Position | None, ahead: Position | None) -> list[Block]:
    if not position or not ahead:
        return [Row([ink("No game is under way."), button("Start a game", partial(Act, "new_game"))])]
    turn = f"Turn {ahead.turn}: " if ahead.turn != position.turn else ""
    then = " or ".join(position.choices) or turn + " › ".join(ahead.path)
    return [
        Text(ink(" › ".join(position.path)), ink("Now:  ", MUTED)),
        Text(ink(then, STRONG), ink("Next: ", MUTED)),
        Row([button("Go on", partial(Act, "go_on")), button("See the turn", partial(Act, "view('turn')"))]),
    ]


def draw_invitation(outline: Outline) -> list[Block]:
    """For when no game is under way."""
    about = "Umpire can keep your place in the turn, and bring up the rules that apply at each step."
    start = button("Start a game", partial(Act, "new_game"), MAIN_BUTTON)
    write = button("Write the sequence of play", partial(Act, "procedure"))
    return spaced(
        [
            [Text(ink(about))] if outline.steps else [],
            [Row([start if outline.steps else write, button("Saved games", partial(Act, "saves"))])],
            [
                Text(
                    ink(without_commands(outline.notice), ASIDE),
                    badge("partial", DOUBT) + " " if outline.partial else Content(),
                )
            ],
        ]
    )

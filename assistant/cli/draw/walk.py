"""The walkthrough: a position, a turn's outline, the saved games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from assistant import wording
from assistant.cli.draw.pieces import cited, digest_notice
from assistant.cli.screen import console, joined, say, table, text
from assistant.play.results import Outline, OutlineStep, Position, Reminder, SaveInfo
from rules_index.model.rulebook import Layer, Rulebook

if TYPE_CHECKING:
    from rich.text import Text

_MARKS = {"done": "✓", "current": "▶", "todo": " ", "skipped": "-"}
_STYLES = {"done": "", "current": "bold", "todo": "", "skipped": "dim"}
_CASES_SHOWN = 6


def position(found: Position, rulebook: Rulebook | None = None) -> None:
    for notice in found.notices:
        say(notice, "yellow")
    plainly = ("side", "date")
    facts = [found.state[name] for name in plainly if name in found.state]
    shown = {name: value for name, value in found.state.items() if name not in plainly and value != "0"}
    facts += [f"{name}: {value}" for name, value in shown.items()]
    facts += ["partial sequence"] * found.partial
    say(joined(text(f"Turn {found.turn}", "bold"), text("".join(f" · {fact}" for fact in facts), "dim")))
    say(joined("".join(f"{title} › " for title in found.path[:-1]), text(found.path[-1], "bold cyan")))
    if found.text:
        say()
        say(found.text, indent=2)
    if not found.text and len(found.links) > 2:
        for link in found.links:
            say(joined(text(link.case or "", "cyan"), f" {link.title}"), indent=2)
    elif found.cases:
        titles = {link.id: link.title for link in found.links if not link.case}
        where = f" · {wording.place(found.source)}" if found.source else ""
        say(f"See {', '.join(titles.get(case, case) for case in found.cases)}{where}", "cyan", 2)
    if found.checklist:
        say()
        say("In any order", "bold")
        for number, duty in enumerate(found.checklist, 1):
            reason = f" ({duty.reason})" if duty.reason else ""
            say(f"{_MARKS[duty.status]} {number}. {duty.title}{reason}", _STYLES[duty.status], 2)
    if found.reminders:
        say()
        say("Remember", "bold")
        _reminders(found.reminders, rulebook)
        if found.more_reminders:
            say(f"{found.more_reminders} more: `umpire walk reminders`", "dim", 2)
    if found.choices:
        say()
        for number, choice in enumerate(found.choices, 1):
            say(joined(text(f"{number}. ", "bold"), choice), indent=2)
        for option in found.closed:
            say(f"-  {option.title} ({option.reason})", "dim", 2)
    say()
    for name in found.rolls:
        say(f'Roll: umpire roll "{name}"', "green")
    say(
        "Then: umpire walk choose NUMBER, or a word of the choice"
        if found.choices
        else "Then: umpire walk next",
        "dim",
    )
    if rulebook:
        sources = [each.source for each in found.links] + [
            each.source for each in found.reminders if each.source
        ]
        digest_notice(rulebook, sources)


def all_reminders(found: Sequence[Reminder], rulebook: Rulebook) -> None:
    if not found:
        say("There is nothing to remember at this step.")
    _reminders(found, rulebook)
    digest_notice(rulebook, [each.source for each in found if each.source])


def _reminders(found: Sequence[Reminder], rulebook: Rulebook | None) -> None:
    for number, reminder in enumerate(found, 1):
        case = rulebook.by_id.get(reminder.link or "") if rulebook else None
        name = case.title if case and reminder.case == case.id and not case.number else reminder.case
        kind = "" if reminder.kind == "due" else f"{reminder.kind.capitalize()}: "
        lead = text(kind, "yellow")
        _hanging(
            f"({number})",
            joined(lead, text(reminder.question, "dim") if reminder.question else reminder.text),
            2,
        )
        if reminder.question:
            say(f"A: {reminder.text}", indent=6)
        if reminder.source:
            say(cited(name, "", reminder.source), indent=6)
        elif name:
            say(name, "cyan", 6)


def outline(found: Outline) -> None:
    if found.notice:
        say(f"Partial. {found.notice}" if found.partial else found.notice, "yellow" if found.partial else "")
    if found.notice and found.steps:
        say()
    _steps(found.steps, 0)
    if found.procedures:
        say()
        say("At any time, with `umpire walk enter`", "bold")
        _steps(found.procedures, 0)


def _steps(steps: Sequence[OutlineStep], depth: int) -> None:
    for step in steps:
        numbers = [case for case in step.cases if any(map(str.isdigit, case[:2])) and "-" not in case]
        cases = f" [{', '.join(numbers[:_CASES_SHOWN])}]" if numbers else ""
        note = f"skipped: {step.reason}" if step.reason else step.note
        skipped = step.status == "skipped"
        line = joined(
            text(step.title, _STYLES[step.status]),
            text(cases, "dim" if skipped else "cyan"),
            text(f" ({note})" if note else "", "dim"),
        )
        _hanging(_MARKS[step.status], line, 2 * depth)
        _steps(step.steps, depth + 1)


def rules(layers: Sequence[Layer], offer: bool = False) -> None:
    if not layers:
        if not offer:
            say("This game's documents have no optional rules.")
        return
    rows: list[list[str | Text]] = [
        [text("on", "green") if each.in_play else text("off", "dim"), each.id, each.title] for each in layers
    ]
    say(table(["", "Id", "Optional rule"], rows))
    if offer:
        say("Change them for this saved game with `umpire walk rules --with ID` or `--without ID`.", "dim")
        say()


def saves(found: Sequence[SaveInfo]) -> None:
    if not found:
        say("There is no saved game yet. Begin one with `umpire walk start`.")
        return
    rows = [
        [
            "▶" if each.current else "",
            each.name,
            str(each.turn or ""),
            each.problem or " › ".join(each.path),
            each.saved[:10],
        ]
        for each in found
    ]
    say(table(["", "Saved game", "Turn", "At", "Saved"], rows))


def _hanging(mark: str, words: "Text", indent: int) -> None:
    """An item whose later lines stand under its words, and not under its mark."""
    out = console()
    lead = text(f"{' ' * indent}{mark} ")
    for line in words.wrap(out, max(out.width - len(lead), 10)):
        line.rstrip()
        out.print(lead + line, soft_wrap=True)
        lead = text(" " * len(lead))

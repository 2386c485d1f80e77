"""What the documents and the player's notes have to say about a step, or about a turn or date."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from assistant.play.guide import Prompt
from assistant.play.results import Reminder, ReminderKind
from rules_index.cache import stamp_of
from rules_index.compile.words import title_key, topic
from rules_index.model.amendment import Amendment
from rules_index.model.condition import parse_condition
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.sentences import sentences, split_sentences
from rules_index.sequence.excerpts import NO_RULE, excerpt
from rules_index.sequence.links import UNITS, bare_title, name_key
from rules_index.sequence.timing import due_in, turns_in, weather_named

_MOST_FOR_A_STEP = 40
_WEIGHTS: tuple[ReminderKind, ...] = ("house rule", "note", "optional rule", "amendment", "ruling")
_PHASE = re.compile(r"\b(?:phas|seg|step|stag|impuls|round|check|overphas|interphas)\w{0,5}$")
"""The stem of a last word that makes a title a name; "Combat" alone is named on every page."""
_FEW = 3
_NO_RULES = re.compile(r"example|sample|replay|tutorial|notes|strategy|histor", re.IGNORECASE)
_OPTIONAL = ("optional", "variant", "house")


class _Item(Struct, frozen=True):
    reminder: Reminder
    """With its whole text."""
    cases: frozenset[str]
    words: str
    scope: str
    """The edition or scenario that it is meant for, as it is added to the text."""


def reminder_id(text: str) -> str:
    return stamp_of(text)[:6]


class Gatherer:
    def __init__(self, rulebook: Rulebook, handled: Sequence[Case]) -> None:
        """`handled` are the cases that a written procedure brings up itself, at moments of its choosing."""
        self._book = rulebook
        self._handled = {each.id for case in handled for each in (case, *self._book.descendants(case))}

    def about(self, title: str, cases: Sequence[Case]) -> list[Prompt]:
        """Whatever is in play and names this step or its cases; the closest and weightiest first."""
        naming, subject = _naming(title), topic(title) - UNITS
        below = {each.id for case in cases for each in self._book.descendants(case)}
        own = {case.id for case in cases if not (case.id in below and len(cases) > _FEW)}
        ranked = []
        for item in self._items:
            kind, named = item.reminder.kind, bool(naming and naming in item.words)
            if kind == "optional rule" and (item.reminder.link in own or item.reminder.link in self._handled):
                continue
            if (near := not own.isdisjoint(item.cases)) or named or not below.isdisjoint(item.cases):
                loose = not (near or named or kind in _WEIGHTS[:2])
                shared = len(subject & topic(f"{item.reminder.question or ''} {item.reminder.text}"))
                rank = (kind not in _WEIGHTS[:2], -near - named, -shared * loose, _WEIGHTS.index(kind))
                reminder = replace(item.reminder, text=excerpt(item.reminder.text, naming) + item.scope)
                if kind == "ruling" and (home := next((c for c in cases if c.id in item.cases), None)):
                    reminder = replace(reminder, case=home.number or home.id, link=home.id)
                ranked.append((rank, Prompt(reminder, lesser=loose), shared))
        ranked.sort(key=lambda each: each[0])
        # Of a long chapter's many entries, only those on the step's own subject are shown.
        crowded = sum(prompt.lesser for _, prompt, _ in ranked) > _FEW
        return [
            replace(prompt, lesser=prompt.lesser and crowded and not shared)
            for _, prompt, shared in ranked[:_MOST_FOR_A_STEP]
        ]

    def due_at(self, title: str, cases: Sequence[Case], prompts: Sequence[Prompt]) -> list[Prompt]:
        """Those that name this step, or come from its cases."""
        naming = _naming(title)
        homes = {each.id for case in cases for each in (case, *self._book.descendants(case))}
        return [
            prompt
            for prompt in prompts
            if prompt.reminder.link in homes or (naming and naming in f" {title_key(prompt.reminder.text)} ")
        ]

    def weather_boxes(self) -> Iterator[Prompt]:
        """The sections that are named after a kind of weather, with the items under them."""
        for case in self._book.cases:
            heading = case.title or (case.text or "").partition("\n")[0]
            if case.in_play and (kind := weather_named(bare_title(heading[:80]))):
                lines = [
                    line
                    for each in (case, *self._book.descendants(case))
                    for paragraph in each.paragraphs or ()
                    if paragraph.role in ("rule", "item") and (line := paragraph.text) != heading
                ]
                if lines:
                    text = " ".join(line if line[-1:] in ".:;" else f"{line}." for line in lines)
                    reminder = _reminder("due", f"{kind.capitalize()}: {excerpt(text)}", case)
                    yield Prompt(reminder, parse_condition(f"weather is {kind}"))

    def falling_due(self, rules_too: bool) -> Iterator[Prompt]:
        """The sentences that name a turn, date or weather. A bundled procedure has its own."""
        sources = [item.reminder for item in self._items if item.reminder.kind in ("house rule", "note")]
        for case in self._book.cases:
            if case.in_play and (rules_too or case.source.kind == "house"):
                rules = (each.text for each in case.paragraphs or () if each.role in ("rule", "item", "note"))
                sources.append(_reminder("due", "\n".join(rules), case))
        for item in self._items:
            whole = item.reminder
            if whole.kind == "amendment" and whole.source and (rules_too or not whole.source.digest):
                sources.append(whole)
        for whole in sources:
            for sentence in sentences(whole.text):
                if not NO_RULE.search(sentence) and (when := due_in(sentence)):
                    due = replace(whole, id=reminder_id(sentence), kind="due", text=excerpt(sentence))
                    yield Prompt(self._scoped(due), parse_condition(when))
        if rules_too:
            yield from self._headed_by_turn()

    def _headed_by_turn(self) -> Iterator[Prompt]:
        """Sections such as "Turn 3 Reinforcements", unless they are steps or tell of a sample game."""
        for case in self._book.cases:
            ranges = next((ranges for ranges, *_ in turns_in(case.title[:120])), None)
            if not ranges or not case.in_play or _naming(case.title):
                continue
            if not any(_NO_RULES.search(each.title) for each in (case, *self._book.parents(case))):
                texts = (each.text for each in (case, *self._book.descendants(case)) if each.text)
                if text := next(texts, ""):
                    turns = ", ".join(f"{first} to {last}" for first, last in ranges)
                    reminder = _reminder("due", f"{case.title}: {excerpt(text)}", case)
                    yield Prompt(self._scoped(reminder), parse_condition(f"turn is {turns}"))

    def _scoped(self, reminder: Reminder) -> Reminder:
        """A saved game need not name its scenario, so a scenario's rule says whose it is."""
        case = self._book.by_id.get(reminder.link or "")
        titles = (each.title for each in (*self._book.parents(case), case)) if case else ()
        scenario = next((title for title in titles if re.search(r"\bscenario\b", title, re.IGNORECASE)), "")
        return replace(reminder, text=f"{reminder.text} ({scenario[:80]})") if scenario else reminder

    @cached_property
    def _items(self) -> list[_Item]:
        plain = ((*found, "") for found in (*self._notes(), *self._rulings(), *self._optional()))
        items = []
        for reminder, cases, scope in (*self._amendments(), *plain):
            words = title_key(f"{reminder.question or ''} {reminder.text}")
            items.append(_Item(reminder, frozenset(cases), f" {words} ", scope and f" ({scope})"))
        return items

    def _notes(self) -> Iterator[tuple[Reminder, list[str]]]:
        for placed in self._book.notes:
            if placed.in_play and placed.note.kind != "bookmark":
                cases = [id_ for id_ in placed.cases if id_]
                kind: ReminderKind = "house rule" if placed.note.kind == "house" else "note"
                reminder = _reminder(kind, placed.note.text, self._book.by_id[cases[0]] if cases else None)
                yield replace(reminder, source=None), cases

    def _amendments(self) -> Iterator[tuple[Reminder, list[str], str]]:
        homes = {amendment.id: case for case in self._book.cases for amendment in case.amendments}
        for amendment in self._book.amendments:
            case = homes.get(amendment.id)
            if amendment.in_play and (text := _to_remember(amendment, case)):
                reminder = _reminder("amendment", text, case)
                yield replace(reminder, source=amendment.source), [case.id] if case else [], amendment.scope

    def _rulings(self) -> Iterator[tuple[Reminder, list[str]]]:
        homes: dict[str, list[Case]] = {}
        for case in self._book.cases:
            for ruling in case.rulings:
                homes.setdefault(ruling.id, []).append(case)
        for ruling in self._book.rulings:
            if ruling.stands:
                cases = homes.get(ruling.id, [])
                reminder = _reminder("ruling", ruling.answer, cases[0] if cases else None)
                asked = excerpt(ruling.question, most=40)
                yield (
                    replace(reminder, id=reminder_id(ruling.id), source=ruling.source, question=asked),
                    [case.id for case in cases],
                )

    def _optional(self) -> Iterator[tuple[Reminder, list[str]]]:
        switched = {layer.id for layer in self._book.layers if layer.document}
        for case in self._book.cases:
            if case.in_play and case.printed and (case.source.kind in _OPTIONAL or case.layer in switched):
                kind: ReminderKind = "house rule" if case.source.kind == "house" else "optional rule"
                text = "\n".join(each.text for each in case.paragraphs or () if each.role in ("rule", "item"))
                if text:
                    cited = [reference.target for reference in self._book.cites(case) if reference.target]
                    yield _reminder(kind, text, case), [case.id, *cited]


def _to_remember(amendment: Amendment, case: Case | None) -> str:
    """Its own words, unless they are an instruction that is done with: then what it made of the rule."""
    own = amendment.text.split()
    if all(edit.action == "supply" or edit.new.split() == own for edit in amendment.edits):
        return amendment.text
    if case and amendment.applied and not amendment.partly:
        return _as_amended(case, amendment)
    settled = amendment.reason_code in ("rejected", "already", "duplicate") and not amendment.applied
    return "" if settled else amendment.text


def _as_amended(case: Case, amendment: Amendment) -> str:
    """The sentences that it changed, as they now read. One that it struck out leaves nothing."""
    text = ""
    changes: list[tuple[int, int]] = []
    for run in case.redline:
        start = len(text)
        text += "" if run.change == "removed" else run.text
        if run.amendment == amendment.id:
            changes.append((start, len(text)))
    return "\n".join(
        text[start:end]
        for start, end in split_sentences(text)
        if any(first < end and start < last for first, last in changes)
    )


def _naming(title: str) -> str:
    key = name_key(title)
    return f" {key} " if " " in key and _PHASE.search(key) else ""


def _reminder(kind: ReminderKind, text: str, case: Case | None) -> Reminder:
    if case is None:
        return Reminder(reminder_id(text), kind, text)
    return Reminder(reminder_id(case.id + text), kind, text, case.number or case.id, case.id, case.source)

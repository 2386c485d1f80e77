"""A saved game in play. Every change is made to the file as it stands, and is on disk before it is shown."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec.structs import replace

from assistant.play import history, picking, scenarios, settings, tracks
from assistant.play.engine import Engine
from assistant.play.guide import Guide
from assistant.play.guides import guide_for
from assistant.play.log import checked_text, log_text, logged, whereabouts
from assistant.play.outline import Outliner
from assistant.play.position import path_of, position_of, ranked_reminders
from assistant.play.procedure import phrasing
from assistant.play.relocate import relocate
from assistant.play.results import Known, LogEntry, Outline, Position, Reminder, Roll, Throw
from assistant.play.saves import FORMAT, Pin, Save, Saves, now
from assistant.play.state import State, values_of
from rules_index.cache import stamp_of
from rules_index.errors import UmpireError
from rules_index.library import Game, names
from rules_index.model.procedure import FIRST_TURN, Step
from rules_index.model.rulebook import SCENARIO_SWITCH, Layer, Rulebook


def optional_rules(game: Game, switches: Mapping[str, bool] | None = None) -> list[Layer]:
    """The layers that players agree on before a game, and that each saved game remembers."""
    return [layer for layer in game.rulebook(switches).layers if _is_optional(layer)]


def switch_layer(game: Game, layer: str, on: bool) -> None:
    """Switch a layer for the game and for its current saved game, so that the two never disagree."""
    try:
        walk = Walk.open(game)
    except UmpireError:
        walk = None  # a damaged save or procedure must not lock the switches
    if walk:
        walk.switch(layer, on)
    else:
        game.switch(layer, on)


class Walk:
    rulebook: Rulebook
    """Under this saved game's rules, as of the last call."""
    _guide: Guide
    _engine: Engine
    _save: Save

    def __init__(self, game: Game, file: Path) -> None:
        self.game = game
        self._saves = Saves(game)
        self._file = file
        self._notices: list[str] = []
        self._shown: State | None = None
        self._unsaid: list[str] = []
        """Notices from the start of the game, for the first position that is shown."""

    @classmethod
    def open(cls, game: Game, name: str | None = None) -> "Walk | None":
        """The current saved game, if there is one; or the one named, which becomes current."""
        saves = Saves(game)
        file = saves.current() if name is None else saves.find(name)
        if file is None:
            return None
        walk = cls(game, file)
        walk._load()
        if name is not None:
            with saves.changing():
                saves.make_current(file)
            walk._mirror()
        return walk

    @classmethod
    def start(
        cls,
        game: Game,
        name: str | None = None,
        rules: Mapping[str, bool] | None = None,
        scenario: str | None = None,
        set_up: bool = False,
    ) -> "Walk":
        """A new saved game. Optional rules that `rules` does not name are as the game has them now.

        With `set_up`, it opens with the checklist for setting up, if the documents give one.
        """
        layers = optional_rules(game, rules)
        switches = {layer.id: layer.in_play for layer in layers} | dict(rules or {})
        playing = ", ".join(id_ for id_, on in switches.items() if on) or "none"
        rulebook = game.rulebook(switches)
        offered = _playable(guide_for(game, rulebook)).procedure
        chosen = None if scenario is None else scenarios.find_scenario(offered, scenario)
        switches |= scenarios.scenario_switches(offered, rulebook, chosen)
        guide = _playable(guide_for(game, game.rulebook(switches)))
        engine, state = Engine(guide.procedure, guide.rules), scenarios.opening_state(offered, chosen)
        state = engine.begin_turn(state, state.turn)
        if set_up and guide.procedure.set_up:
            state = engine.enter(state, guide.procedure.set_up)
        saves = Saves(game)
        with saves.changing():
            name = _free_name(saves, name)
            save = Save(FORMAT, name, now(), state, path_of(guide.procedure, state), switches, guide.stamp)
            said = (f"{chosen.title}. " if chosen else "") + f"Optional rules: {playing}"
            save = logged(replace(save, documents=_documents(game)), "start", said)
            saves.write(saves.file_for(name), logged(save, "step", whereabouts(guide.procedure, state)))
            saves.make_current(saves.file_for(name))
        walk = cls(game, saves.file_for(name))
        walk._load()
        walk._mirror()
        walk._unsaid = [_needs(layer) for layer in layers if switches[layer.id] and not layer.in_play]
        return walk

    @property
    def name(self) -> str:
        return self._save.name

    @property
    def switches(self) -> dict[str, bool]:
        return dict(self._save.rules)

    def position(self) -> Position:
        self._load()
        return self._show()

    def peek(self) -> Position:
        """Where `next` would lead. Nothing is saved."""
        self._load()
        ahead = replace(self._save, state=self._engine.next(self._save.state))
        return self._position(ahead, self._notices)

    def outline(self) -> Outline:
        self._load()
        return Outliner(self._guide, self._save.state).outline()

    def reminders(self) -> list[Reminder]:
        self._load()
        first, rest = ranked_reminders(self._guide, self._save)
        return first + rest

    def log(self) -> list[LogEntry]:
        return list(self._saves.read(self._file).log)

    def log_text(self, since: int = 1) -> str:
        return log_text(self.game.title, self._saves.read(self._file), since)

    def next(self) -> Position:
        def move(save: Save) -> Save:
            if self._engine.options(save.state):
                return self._stay("Choose one to go on.")
            return self._moved(save, self._engine.next(save.state))

        return self._move(move)

    def choose(self, typed: str) -> Position:
        """Take an option or, on a checklist, do another duty first."""

        def move(save: Save) -> Save:
            step, state = self._engine.step(save.state), save.state
            if step and (options := self._engine.options(state)):
                closed = [option for option in step.steps if option not in options]
                return self._chosen(save, step, picking.pick_option(str(typed), options, closed))
            duties = [
                self._guide.procedure.by_id[row.id] for row in position_of(self._guide, save, ()).checklist
            ]
            if not duties:
                raise UmpireError("no-choice", "There is nothing to choose at this step.", "next-step")
            return self._jumped(save, picking.pick_option(str(typed), duties, ()))

        return self._move(move)

    def back(self) -> Position:
        return self._retrace(
            history.stepped_back, "undo", "Back to", "There is no earlier step to go back to."
        )

    def undo(self) -> Position:
        return self._retrace(history.undone, "undo", "Undone; now at", "There is nothing to undo.")

    def redo(self) -> Position:
        return self._retrace(history.redone, "redo", "Redone; now at", "There is nothing to redo.")

    def jump(self, step: str | None = None, turn: int | None = None) -> Position:
        """Go to a step, to the start of a turn, or to a step of that turn."""

        def move(save: Save) -> Save:
            state = save.state
            if turn is not None or step is None:
                number = state.turn if turn is None else settings.turn_number(str(turn))
                state = self._engine.begin_turn(state, number)
            if step is None:
                return self._moved(save, state)
            return self._jumped(save, picking.pick_step(step, self._guide.procedure, state), state)

        return self._move(move)

    def enter(self, typed: str) -> Position:
        def move(save: Save) -> Save:
            if not (procedures := self._guide.procedure.procedures):
                raise UmpireError("unknown-step", "This game has no sub-procedures.", "edit-sequence")
            procedure = picking.pick_option(typed, procedures, ())
            state = self._engine.enter(save.state, procedure)
            if state is save.state:
                return self._stay(f"Nothing in {procedure.title} applies now.")
            return self._moved(save, state)

        return self._move(move)

    def leave(self) -> Position:
        def move(save: Save) -> Save:
            state = self._engine.leave(save.state)
            return (
                self._stay("There is no loop or sub-procedure to leave.")
                if state is save.state
                else self._moved(save, state)
            )

        return self._move(move)

    def set(self, typed: Mapping[str, str]) -> Position:
        def change(save: Save) -> Save:
            procedure, step = self._guide.procedure, self._engine.step(save.state)
            values = settings.checked(procedure, typed)
            unmoved = all(each.state.trail == save.state.trail for each in save.past)
            if "turn" in values and unmoved and FIRST_TURN in procedure.own_names:
                values = {FIRST_TURN: values["turn"], **values}  # the game begins there
            state = settings.applied(procedure, save.state, values)
            self._notices += settings.remarks(procedure, state, values)
            state = self._engine.settle(self._engine.reopen(state), values)
            save = logged(
                save, "set", ", ".join(f"{name} = {value or 'not set'}" for name, value in values.items())
            )
            options = self._engine.options(state) if step and self._engine.step(state) is step else []
            answer = next((each for each in options if step and each.title == values.get(step.ask)), None)
            if answer:
                return self._moved(save, self._engine.choose(state, answer))
            lasting = {} if "turn" in values or "side" in values else values
            return self._moved(save, state, lasting)

        return self._change(change)

    def switch(self, layer: str, on: bool) -> Position:
        """Put a rule in or out of play. Other saved games keep their own optional rules."""

        def change(save: Save) -> Save:
            from rules_index.compile.layers import find_layer

            found = find_layer(self.rulebook, layer)
            self.game.switch(found.id, on)
            remembered = found.id in save.rules or _is_optional(found)
            self._bind(replace(save, rules={**save.rules, found.id: on}) if remembered else save)
            if on and not any(each.in_play for each in self.rulebook.layers if each.id == found.id):
                self._notices.append(_needs(found))
            return logged(self._save, "rule", f"{found.title}: {'in' if on else 'out of'} play")

        return self._change(change)

    def track(self, name: str, by: float = 0, to: float | None = None) -> Position:
        """Raise, lower or set a count. A new name starts a new one, from 0."""

        def change(save: Save) -> Save:
            held = tracks.tracks_of(self._guide.procedure, save.state)
            found = tracks.track_named(held, name, new=True)
            value = tracks.stored((held.get(found, 0) if to is None else to) + by)
            return self._tracked(save, found, value, f"{f'{by:+g} = ' if by else ''}{value}")

        return self._change(change)

    def track_line(self, line: str) -> Position:
        """As `track`, from a line such as "German VP +2" or "Supply = 7"."""
        if not (said := tracks.read_line(line)):
            raise UmpireError("bad-value", "Give a track's name and a change, as in “VP +2” or “Supply = 7”.")
        return self.track(*said)

    def remove_track(self, name: str) -> Position:
        def change(save: Save) -> Save:
            found = tracks.track_named(tracks.tracks_of(self._guide.procedure, save.state), name, new=False)
            return self._tracked(save, found, "", "removed")

        return self._change(change)

    def note(self, text: str) -> Position:
        return self._change(lambda save: logged(save, "note", checked_text(text)))

    def pin(self, text: str, everywhere: bool = False) -> Position:
        def change(save: Save) -> Save:
            step = "" if everywhere or not save.state.trail else save.state.trail[-1].step
            return replace(save, pins=(*save.pins, Pin(os.urandom(3).hex(), checked_text(text), step)))

        return self._change(change)

    def dismiss(self, reminder: str) -> Position:
        """For the rest of this saved game. `reminder` is its id, or its place among those shown."""

        def change(save: Save) -> Save:
            first, rest = ranked_reminders(self._guide, save)
            ids = [each.id for each in first + rest]
            id_ = reminder if reminder in ids else {str(n): id_ for n, id_ in enumerate(ids, 1)}.get(reminder)
            if id_ is None:
                raise UmpireError("unknown-reminder", f"There is no reminder “{reminder[:80]}” at this step.")
            pins = tuple(pin for pin in save.pins if pin.id != id_)
            return (
                replace(save, pins=pins)
                if pins != save.pins
                else replace(save, dismissed=(*save.dismissed, id_))
            )

        return self._change(change)

    def restore_reminders(self) -> Position:
        return self._change(lambda save: replace(save, dismissed=()))

    def roll(self, what: str, throw: Throw | None = None) -> Roll:
        from assistant.play.throws import roll_in

        self._load()
        result = roll_in(self.game, self.rulebook, what, throw or Throw(), self.known())
        if result.dice:
            self._commit(lambda save: logged(save, "roll", result.summary))
        return result

    def known(self) -> Known:
        """What this saved game supplies to a roll, as of the last call."""
        state = self._save.state
        modifiers = {
            chart: [each.value for each in listed if self._engine.allows(each.when, state)]
            for chart, listed in self._guide.modifiers.items()
        }
        return Known(state.turn, modifiers)

    def _tracked(self, save: Save, name: str, value: str, said: str) -> Save:
        change = {tracks.PREFIX + name: value}
        state = replace(save.state, values=save.state.values | change)
        return logged(history.advanced(save, state, change), "track", f"{name} {said}")

    def _mirror(self) -> None:
        """Questions and lookups follow the game's switches, which therefore follow its current save."""
        held = {layer.id: layer.in_play for layer in self.game.rulebook().layers}
        held |= self.game.record().choices.switches
        wanted = {name: True for name in held if name.startswith(SCENARIO_SWITCH)} | self._save.rules
        for layer, on in wanted.items():
            if held.get(layer, on or layer.startswith(SCENARIO_SWITCH)) != on:
                self.game.switch(layer, on)

    def _load(self) -> None:
        save = self._saves.read(self._file)
        self._notices = []
        self._bind(save)
        documents = _documents(self.game)
        changed = [
            what
            for what, was, is_ in (
                ("rules", save.documents, documents),
                ("procedure", save.procedure, self._guide.stamp),
            )
            if was != is_
        ]
        if changed or self._save.state != save.state:
            stayed = path_of(self._guide.procedure, self._save.state) == save.path
            where = "at the same step" if stayed else f"at the step nearest to {' > '.join(save.path)}"
            what = " and the ".join(changed) or "rules in play"
            what += " has" if changed == ["procedure"] else " have"
            self._notices.append(f"The {what} changed since this game was saved. It resumes {where}.")
        self._save = replace(self._save, documents=documents, procedure=self._guide.stamp)

    def _bind(self, save: Save) -> None:
        self.rulebook = self.game.rulebook(save.rules)
        self._guide = _playable(guide_for(self.game, self.rulebook))
        self._engine = Engine(self._guide.procedure, self._guide.rules)
        self._save = replace(save, state=relocate(self._engine, save.state))

    def _show(self) -> Position:
        self._shown = self._save.state
        notices, self._unsaid = [*self._unsaid, *self._notices], []
        return self._position(self._save, notices)

    def _position(self, save: Save, notices: list[str]) -> Position:
        position = position_of(self._guide, save, notices)
        texts = (position.text, *(reminder.text for reminder in position.reminders))
        superseded = (each for text in texts for each in self.rulebook.superseded_sentences(None, text))
        return replace(position, superseded=tuple(superseded))

    def _commit(self, change: Callable[[Save], Save]) -> None:
        with self._saves.changing():
            self._load()
            save = change(self._save)
            self._save = replace(save, saved=now(), path=path_of(self._guide.procedure, save.state))
            self._saves.write(self._file, self._save)

    def _change(self, change: Callable[[Save], Save]) -> Position:
        self._commit(change)
        return self._show()

    def _move(self, move: Callable[[Save], Save]) -> Position:
        """A move is meant from the step on the screen, so it is not made if someone else has moved on."""

        def guarded(save: Save) -> Save:
            shown, state = self._shown, save.state
            if shown and (shown.turn, shown.trail) != (state.turn, state.trail):
                return self._stay(
                    "This game was moved on elsewhere, so nothing was done. It now stands here."
                )
            return move(save)

        return self._change(guarded)

    def _retrace(
        self, go: Callable[[Engine, Save], Save | None], kind: str, lead: str, none: str
    ) -> Position:
        def move(save: Save) -> Save:
            if (moved := go(self._engine, save)) is None:
                return self._stay(none)
            return logged(moved, kind, f"{lead} {whereabouts(self._guide.procedure, moved.state)}")

        return self._move(move)

    def _stay(self, notice: str) -> Save:
        self._notices.append(notice)
        return self._save

    def _moved(self, save: Save, state: State, changes: dict[str, str] | None = None) -> Save:
        moved = history.advanced(save, state, changes)
        if state.trail == save.state.trail and (changes or state.turn == save.state.turn):
            return moved
        return logged(moved, "step", whereabouts(self._guide.procedure, state))

    def _chosen(self, save: Save, question: Step, option: Step) -> Save:
        side = values_of(self._guide.procedure, save.state).get("side")
        said = f"{question.title.rstrip(':')}{'' if question.title.endswith('?') else ':'} {option.title}"
        save = logged(save, "choice", f"{said} ({side})" if side else said)
        return self._moved(save, self._engine.choose(save.state, option))

    def _jumped(self, save: Save, target: Step, origin: State | None = None) -> Save:
        landed = self._engine.jump(origin or save.state, target)
        if isinstance(landed, Step):
            raise UmpireError("skipped-step", f"{landed.title} is skipped now: {phrasing.only(landed)}.")
        return self._moved(
            save, replace(landed, fresh=origin.fresh) if origin and origin.turn != save.state.turn else landed
        )


def _needs(layer: Layer) -> str:
    return f"{layer.id} comes into play only with {', '.join(layer.requires) or layer.document}."


def _is_optional(layer: Layer) -> bool:
    return bool(layer.document) or layer.kind in ("optional", "variant", "house")


def _playable(guide: Guide) -> Guide:
    if not guide.procedure.steps:
        raise UmpireError("no-sequence", guide.notice, "edit-sequence")
    return guide


def _documents(game: Game) -> str:
    """Changes with the documents' content, and not with the parser."""
    return stamp_of([(entry.name, game.origin(entry).version) for entry in game.record().documents])


def _free_name(saves: Saves, name: str | None) -> str:
    taken = saves.files()
    if name is None:
        numbered = (f"Game {number}" for number in range(len(taken) + 1, 2 * len(taken) + 2))
        return next(name for name in numbered if saves.file_for(name) not in taken)
    name = names.printable(name)[:80]
    if not name or saves.file_for(name) in taken:
        cause = f"There is already a saved game called “{name}”" if name else "The name is empty"
        raise UmpireError("name-taken", f"{cause}. Give another name, or none.")
    return name

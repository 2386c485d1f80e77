"""Umpire's public Python interface. docs/scripting.md describes it; every other module is private."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from assistant.judge.stored import current_setup, usable_setup
from assistant.play.corrections import Change
from assistant.play.results import Throw
from assistant.scripting import ADVICE, to_json
from assistant.session import GameSession
from assistant.session.report import import_report
from assistant.session.results import MoveKind
from assistant.session.suggest import completions
from assistant.views.case import citation_of
from assistant.views.presenter import Presenter
from assistant.wording import with_advice
from rules_index.errors import UmpireError
from rules_index.library import Library
from rules_index.library.folders import gather
from rules_index.model.notes import NoteKind
from rules_index.model.source import Kind

__all__ = ["Conversation", "Judge", "Umpire", "UmpireError", "Walkthrough"]

Json = dict[str, Any]
File = str | os.PathLike[str]

_SESSIONS_KEPT = 3


class Umpire:
    """A library of games. Each method returns what the command of its name prints with `--json`."""

    def __init__(self, home: File | None = None) -> None:
        self._library = Library(None if home is None else Path(home))
        self._sessions: dict[str, GameSession] = {}
        self._opening = threading.Lock()

    def games(self) -> list[Json]:
        return _each(self._library.games())

    def add(
        self, *files: File, game: str, kind: Kind | None = None, replaces: str | None = None
    ) -> list[Json]:
        with _advising():
            return _each(import_report(*self._library.add(gather(map(Path, files)), game, kind, replaces)))

    def layers(self, *, game: str) -> list[Json]:
        with self._open(game) as session:
            return _each(session.rules.book().layers)

    def switch_layers(self, *ids: str, on: bool, game: str) -> list[Json]:
        with self._open(game) as session:
            session.rules.switch(ids, on)
        return self.layers(game=game)

    def order_layers(self, *ids: str, game: str) -> list[Json]:
        """Strongest first; with none, the default order is restored."""
        with self._open(game) as session:
            session.rules.order(ids)
        return self.layers(game=game)

    def show(self, case: str, *, game: str) -> Json:
        with self._open(game) as session:
            return _json(session.rules.case(case))

    def cases(self, *, game: str) -> list[Json]:
        with self._open(game) as session:
            return _each(session.rules.cases())

    def terms(self, *, game: str) -> list[Json]:
        with self._open(game) as session:
            return _each(session.rules.book().terms)

    def complete(self, typed: str, *, game: str) -> list[str]:
        """The lines that the start of a case's number or title, or of a term, can become."""
        with self._open(game) as session:
            return [each.line for each in completions(session.rules.book(), typed)]

    def cite(self, case: str, *, game: str) -> str:
        """The case's text with its citation, to paste into a post."""
        with self._open(game) as session:
            return citation_of(Presenter(session.game.title, session.rules.book()), session.rules.find(case))

    def original(self, case: str, *, game: str) -> Json:
        """The file that the case was read from, and its page there."""
        with self._open(game) as session:
            source = session.rules.find(case).source
            return {"file": str(session.rules.original(source)), "page": source.page}

    def page(self, case: str | int, output: File, *, quote: str = "", crop: bool = False, game: str) -> Json:
        """Write the printed page of a case as a PNG file. An integer is a whole page of the rulebook."""
        with self._open(game) as session:
            originals = session.originals
            picture = originals.whole(case) if isinstance(case, int) else originals.named(case, quote, crop)
            return _json(originals.write(picture, Path(output)))

    def numbering(self, example: str | None = None, *, document: str | None = None, game: str) -> Json:
        """With an example, such as "r203", the document is read again by it. "" forgets the example."""
        with self._open(game) as session:
            return _json(session.originals.numbering(example, document))

    def ask(self, question: str, *, game: str, judge: bool = False) -> Json:
        """Each question stands alone. The first waits for the models. With `judge`, the player's is asked."""
        with self._open(game) as session:
            if judge:
                session.require_judge()
            session.prepare()
            return _json(session.ask(question, judged=judge))

    def search(self, question: str, *, game: str, limit: int | None = None) -> Json:
        """The best passages, the outline and the charts, for a caller that will choose for itself."""
        with self._open(game) as session:
            session.prepare()
            return _json(session.search(question, limit))

    def judge(self) -> "Judge":
        return Judge(self._library.home)

    def rate(self, question: str, *, right: bool, passage: int = 1, game: str) -> Json:
        """Say that the question's first passage, or a later one, answered it; or that it is wrong."""
        with self._open(game) as session:
            session.prepare()
            return _json(session.feedback.rate_numbered(question, passage, right))

    def feedback(self, *, game: str) -> list[Json]:
        with self._open(game) as session:
            return _each(session.feedback.all())

    def remove_feedback(self, id: str, *, game: str) -> Json:
        with self._open(game) as session:
            return _json(session.feedback.remove(id))

    def conversation(self, *, game: str) -> "Conversation":
        with self._open(game) as session:
            return Conversation(session)

    def conflict(self, first: str, second: str, *, game: str) -> Json:
        with self._open(game) as session:
            return _json(session.rules.conflict([first, second]))

    def conflicts(self, case: str | None = None, *, game: str) -> list[Json]:
        with self._open(game) as session:
            return _each(session.rules.conflicts(case))

    def check(self, *, game: str) -> list[Json]:
        with self._open(game) as session:
            return _each(session.rules.check())

    def errata(self, case: str | None = None, *, game: str) -> list[Json]:
        with self._open(game) as session:
            return _each(session.errata.all(case))

    def accept_erratum(
        self,
        amendment: str,
        *,
        sentence: int | None = None,
        words: str | None = None,
        preview: bool = False,
        game: str,
    ) -> Json:
        with self._open(game) as session:
            accept = session.errata.preview if preview else session.errata.accept
            return _json(accept(amendment, sentence, words))

    def reject_erratum(self, amendment: str, *, game: str) -> Json:
        with self._open(game) as session:
            return _json(session.errata.reject(amendment))

    def reset_erratum(self, amendment: str, *, game: str) -> Json:
        with self._open(game) as session:
            return _json(session.errata.reset(amendment))

    def diff(self, old: str | None = None, new: str | None = None, *, game: str) -> list[Json]:
        with self._open(game) as session:
            return _each(session.editions.diff(old, new))

    def notes(self, *, game: str) -> list[Json]:
        with self._open(game) as session:
            return _each(session.rules.notes())

    def add_house_rule(
        self, case: str, text: str, *, over: str | None = None, beside: str | None = None, game: str
    ) -> Json:
        """It may settle a conflict: `case` prevails `over` another, or applies `beside` it."""
        if over and beside:
            raise UmpireError("usage", "A house ruling names one other case: give `over` or `beside`.")
        return self._add_note("house", text, [case, over or beside], 0 if over else None, game)

    def add_note(self, case: str, text: str, *, game: str) -> Json:
        return self._add_note("note", text, [case], None, game)

    def add_bookmark(self, case: str, *, game: str) -> Json:
        return self._add_note("bookmark", "", [case], None, game)

    def remove_note(self, id: str, *, game: str) -> Json:
        """Delete a house rule, a note or a bookmark."""
        with self._open(game) as session:
            return _json(session.rules.remove_note(id))

    def tables(self, *, game: str) -> list[Json]:
        with self._open(game) as session:
            return _each(session.play.charts())

    def roll(self, what: str, *, game: str, **throw: Any) -> Json:
        """Roll dice or on a table, and log it. `throw` holds the options of `umpire roll`."""
        with self._open(game) as session:
            return _json(session.play.roll(what, _throw(throw)))

    def odds(self, what: str, *, game: str, **throw: Any) -> Json:
        """The chance of each result of that roll, without making it."""
        with self._open(game) as session:
            return _json(session.play.outlook(what, _throw(throw)))

    def dice(self, *, game: str) -> list[Json]:
        """The ways in which the book rolls its dice, other than on a table."""
        with self._open(game) as session:
            return _each(session.play.dice_uses())

    def walk_outline(self, *, game: str) -> Json:
        """The sequence of play, whatever any saved game is doing."""
        with self._open(game) as session:
            return _json(session.play.outline(in_save=False))

    def walk(self, *, game: str) -> "Walkthrough":
        with self._open(game) as session:
            return Walkthrough(session)

    def export(self, file: File, *, format: Literal["html", "markdown"] | None = None, game: str) -> Json:
        from assistant.export.files import write_export

        with self._open(game) as session:
            return _json(write_export(session, Path(file), format))

    def _add_note(
        self, kind: NoteKind, text: str, cases: Sequence[str | None], winner: int | None, game: str
    ) -> Json:
        with self._open(game) as session:
            found = [session.rules.find(case) for case in cases if case is not None]
            return _json(session.rules.add_note(kind, text, found, winner))

    @contextmanager
    def _open(self, game: str) -> Iterator[GameSession]:
        """The game's session. The last few are kept, with their indexes."""
        with _advising():
            opened = self._library.open(game)
            with self._opening:
                session = self._sessions.pop(opened.slug, None) or GameSession(self._library, opened)
                self._sessions = dict([*self._sessions.items(), (opened.slug, session)][-_SESSIONS_KEPT:])
            yield session


class Conversation:
    """Questions that may follow one another up. `Umpire.conversation` makes one."""

    def __init__(self, session: GameSession) -> None:
        self._session = session
        self._conversation = session.conversation()

    def ask(self, line: str, *, llm: bool = False) -> Json:
        """Answer any line, as `umpire ask` does. With `llm`, wait for the player's language model too."""
        with _advising():
            self._session.prepare()
            answer = self._conversation.answer(line)
            return _json([answer, *(self._conversation.revisions(answer) if llm else ())][-1])

    def forget(self) -> None:
        self._conversation.forget()


class Judge:
    """The player's judge. Each method returns what its `umpire judge` command prints with `--json`."""

    def __init__(self, home: Path) -> None:
        from assistant.judge import setting_up  # slow to import

        self._home = home
        self._setting_up = setting_up

    def status(self) -> Json:
        return _json({"judge": usable_setup(self._home)})

    def find(self, *ports: int) -> list[Json]:
        from assistant.judge.servers import find_servers

        return _each(find_servers(ports or None))

    def server(
        self, url: str, model: str | None = None, *, key: str = "", questions: int | None = None
    ) -> Json:
        with _advising():
            setup = self._setting_up.describe_server(self._home, url, model, key)
            return _json(self._setting_up.examine_and_store(self._home, setup, key, questions))

    def reranker(self, model: str | None = None, *, questions: int | None = None) -> Json:
        with _advising():
            setup = self._setting_up.describe_reranker(model)
            return _json(self._setting_up.examine_and_store(self._home, setup, most=questions))

    def exam(self, *, questions: int | None = None) -> Json:
        with _advising():
            return _json(
                self._setting_up.examine_and_store(self._home, current_setup(self._home), most=questions)
            )

    def switch(self, *, on: bool) -> Json:
        with _advising():
            return _json({"judge": self._setting_up.switch(self._home, "on", on)})

    def prose(self, *, on: bool) -> Json:
        with _advising():
            return _json({"judge": self._setting_up.switch(self._home, "prose", on)})

    def forget(self) -> Json:
        self._setting_up.forget(self._home)
        return self.status()


class Walkthrough:
    """A game's current saved game. Each method returns what `umpire walk` prints under its name.

    A move that is given `at`, the `stamp` of a position, is made only if the game still stands there.
    """

    def __init__(self, session: GameSession) -> None:
        self._session = session
        self._play = session.play

    def start(
        self,
        name: str | None = None,
        *,
        rules: Mapping[str, bool] | None = None,
        scenario: str | None = None,
        set_up: bool = False,
    ) -> Json:
        with _advising():
            switches = {self._session.rules.layer(typed).id: on for typed, on in (rules or {}).items()}
            return _json(self._play.start(name, switches, scenario, set_up))

    def resume(self, name: str) -> Json:
        with _advising():
            return _json(self._play.resume(name))

    def saves(self) -> list[Json]:
        with _advising():
            return _each(self._play.saves())

    def status(self) -> Json:
        with _advising():
            return _json(self._play.status())

    def outline(self) -> Json:
        with _advising():
            return _json(self._play.outline())

    def next(self, *, at: str = "") -> Json:
        return self._move("next", at=at)

    def back(self, *, at: str = "") -> Json:
        return self._move("back", at=at)

    def choose(self, choice: str, *, at: str = "") -> Json:
        return self._move("choose", choice, at=at)

    def jump(self, step: str | None = None, *, turn: int | None = None, at: str = "") -> Json:
        return self._move("jump", step, turn, at=at)

    def enter(self, procedure: str, *, at: str = "") -> Json:
        return self._move("enter", procedure, at=at)

    def leave(self, *, at: str = "") -> Json:
        return self._move("leave", at=at)

    def set(self, **values: object) -> Json:
        return self._move("set", {name: str(value) for name, value in values.items()})

    def undo(self) -> Json:
        return self._move("undo")

    def redo(self) -> Json:
        return self._move("redo")

    def reminders(self, *, restore: bool = False) -> list[Json]:
        if restore:
            self._move("restore_reminders")
        with _advising():
            return _each(self._play.reminders())

    def pin(self, text: str, *, everywhere: bool = False) -> Json:
        return self._move("pin", text, everywhere)

    def dismiss(self, reminder: str) -> Json:
        return self._move("dismiss", reminder)

    def track(self, name: str, by: float = 0, *, to: float | None = None) -> Json:
        return self._move("track", name, by, to)

    def remove_track(self, name: str) -> Json:
        return self._move("remove_track", name)

    def correct(self, step: str, change: Change, *, title: str = "", text: str = "") -> Json:
        """`title` is the step's new one, or that of the step to add after it."""
        if change not in get_args(Change):
            raise UmpireError("usage", f"A correction is one of: {', '.join(get_args(Change))}.")
        with _advising():
            return _json(self._play.correct(change, step, title, text))

    def undo_correction(self) -> Json:
        with _advising():
            return _json(self._play.take_back_correction())

    def note(self, text: str) -> Json:
        return self._move("note", text)

    def log(self, *, since: int = 1) -> list[Json]:
        with _advising():
            return _each(self._play.log(since))

    def rules(self) -> list[Json]:
        with _advising():
            return _each(self._play.optional_rules())

    def edit(self) -> Json:
        with _advising():
            return {"path": str(self._play.own_procedure())}

    def _move(self, kind: MoveKind, *arguments: object, at: str = "") -> Json:
        with _advising():
            return _json(self._play.move(kind, *arguments, at=at))


@contextmanager
def _advising() -> Iterator[None]:
    """Gives an error the message that the command line prints."""
    try:
        yield
    except UmpireError as error:
        if error.advice:
            raise UmpireError(error.code, with_advice(error.notice, ADVICE)) from None
        raise


def _throw(options: Mapping[str, Any]) -> Throw:
    if unknown := sorted(set(options) - set(Throw.__struct_fields__)):
        raise UmpireError("bad-roll", f"A roll has no option “{unknown[0]}”.")
    try:
        return msgspec.convert(options, Throw)
    except msgspec.ValidationError as error:
        raise UmpireError("bad-roll", f"That roll cannot be made: {error}.") from None


def _json(result: object) -> Json:
    return msgspec.json.decode(to_json(result), type=Json)


def _each(results: Iterable[object]) -> list[Json]:
    return [_json(result) for result in results]

"""Which command each key, menu entry, link and button runs."""

from functools import partial
from importlib import import_module

from assistant.tui.background import in_thread, start
from assistant.tui.commands.base import BaseScreen
from assistant.tui.desktop import copy_natively
from assistant.tui.messages import Change, Follow, Run
from assistant.views import actions

_IN_A_GAME = (
    "tracks", "go_back", "undo", "redo", "leave", "set_state", "pin", "restore_reminders", "log_note", "log",
    "reminders", "walk_menu",
)  # fmt: skip
COMMANDS = {
    **dict.fromkeys(("layers", "check", "terms", "define", "export"), "rules"),
    **dict.fromkeys(("printed_page", "numbering"), "originals"),
    **dict.fromkeys(("diff", "choose_erratum", "decide_merge"), "errata"),
    **dict.fromkeys(("notes", "bookmarks", "write_note", "remove_note"), "notes"),
    **dict.fromkeys(("new_game", "go_on", "saves", "procedure", *_IN_A_GAME), "play"),
    **dict.fromkeys(("feedback", "rate", "rate_answer", "remove_feedback"), "feedback"),
    **dict.fromkeys(("dice", "any_table", "roll"), "dice"),
    "judge": "judge",
    "correct": "sequence",
    "serve": "serving",
}
"""Each command's module, which is imported when it is first needed and not while the player waits to type."""
_VIEWS = {"conflicts": "view('conflicts')", "turn": "view('turn')"}


class CommandScreen(BaseScreen):
    def action_command(self, name: str) -> None:
        start(self, partial(self._command, name))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        name = parameters[0] if action == "command" else action
        if name == "leave":
            return any(each.status == "current" for each in self.shown.outline.procedures)
        if name in ("go_on", "correct"):
            return bool(self.shown.outline.steps) or not self.shown.opened.is_set()
        return self.shown.position is not None or name not in _IN_A_GAME

    async def on_follow(self, followed: Follow) -> None:
        """What only changes the screen is done at once, so that it keeps its order among the keys."""
        match followed.action:
            case actions.Say(line):
                self.say(line)
            case actions.OpenCase(id_):
                self.open_case(id_)
            case Run(name) | actions.Command(name):
                await self.run_action(f"command('{name}')" if name in COMMANDS else _VIEWS.get(name, name))
            case action:
                start(self, partial(self.carry_out, action))

    def say(self, line: str) -> None:
        raise NotImplementedError

    def open_case(self, id_: str) -> None:
        raise NotImplementedError

    async def carry_out(self, action: actions.Action) -> None:
        match action:
            case Change(make):
                await self.change(make)
            case actions.Move(kind, argument):
                await self.move(kind, argument)
            case actions.Resume(save):
                await self.change(partial(self.session.play.resume, save))
            case actions.Define(term):
                await self._command("define", term)
            case actions.WriteNote(kind, cases):
                await self._command("write_note", kind, cases)
            case actions.RemoveNote(id_):
                await self._command("remove_note", id_)
            case actions.Rate():
                await self._command("rate", action)
            case actions.RemoveFeedback(id_):
                await self._command("remove_feedback", id_)
            case actions.RollOn(what, attack, defence):
                await self._command("roll", what, attack, defence)
            case actions.DecideMerge():
                await self._command("decide_merge", action)
            case actions.Copy(words):
                self.app.copy_to_clipboard(words)
                self.tell("Copied. Paste it wherever you like.", 3)
                await in_thread(partial(copy_natively, words))
            case actions.OpenOriginal():
                await self._command("printed_page", action)

    async def _command(self, name: str, *arguments: object) -> None:
        await self.shown.opened.wait()
        await getattr(import_module(f"assistant.tui.commands.{COMMANDS[name]}"), name)(self, *arguments)

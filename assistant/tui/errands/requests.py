"""Which errand each key, menu entry and link starts."""

from functools import partial
from importlib import import_module

from assistant.tui.background import in_thread, start
from assistant.tui.errands.host import Host
from assistant.tui.messages import Act, Change, Copy, Define, Move, OpenOriginal, RollOn, WriteNote
from assistant.tui.outside import copy_natively
from assistant.viewer import show_original
from rules_index.errors import UmpireError

_IN_A_GAME = (
    "go_back",
    "undo",
    "redo",
    "leave",
    "set_state",
    "pin",
    "restore_reminders",
    "log_note",
    "log",
    "reminders",
    "walk_menu",
)
_ERRANDS = {
    **dict.fromkeys(
        ("layers", "notes", "bookmarks", "write_note", "check", "terms", "define", "export"), "rules"
    ),
    **dict.fromkeys(("go_on", "new_game", "saves", "procedure", *_IN_A_GAME), "play"),
    **dict.fromkeys(("dice", "any_table", "roll"), "dice"),
}
"""Each errand's module, which is imported when it is first needed and not while the player waits to type."""


class ErrandScreen(Host):
    def action_errand(self, name: str, *arguments: object) -> None:
        async def run() -> None:
            await self.sitting.opened.wait()
            await getattr(import_module(f"assistant.tui.errands.{_ERRANDS[name]}"), name)(self, *arguments)

        start(self, run)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        name = parameters[0] if action == "errand" else action
        if name == "leave":
            return any(each.status == "current" for each in self.sitting.outline.procedures)
        return self.sitting.position is not None or name not in (*_IN_A_GAME, "go_on")

    async def on_act(self, act: Act) -> None:
        if act.action in _ERRANDS:
            self.action_errand(act.action)
        else:
            await self.run_action(act.action)

    def on_change(self, change: Change) -> None:
        start(self, partial(self.change, change.make))

    def on_move(self, move: Move) -> None:
        start(self, partial(self.move, move.make))

    def on_define(self, define: Define) -> None:
        self.action_errand("define", define.term)

    def on_write_note(self, note: WriteNote) -> None:
        self.action_errand("write_note", note.kind, note.cases)

    def on_roll_on(self, roll: RollOn) -> None:
        self.action_errand("roll", roll.what)

    def on_copy(self, copy: Copy) -> None:
        self.app.copy_to_clipboard(copy.text)
        start(self, partial(in_thread, partial(copy_natively, copy.text)))
        self.notify("Copied. Paste it wherever you like.", timeout=3)

    def on_open_original(self, original: OpenOriginal) -> None:
        def show() -> None:
            if original.source.digest:
                raise UmpireError("digest", "A digest has no original here. Add your own copy from the menu.")
            show_original(self.sitting.game.original(original.source.document), original.source.page)

        start(self, partial(in_thread, show))

"""The main screen: which panes are in view, and which region answers each request."""

from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.command import CommandPalette
from textual.containers import Horizontal
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Footer

from assistant.session.suggest import things_to_try
from assistant.tui.background import explain, in_thread, keep_doing, start, with_progress
from assistant.tui.commands.dispatch import CommandScreen
from assistant.tui.keys import MAIN_KEYS, key_name
from assistant.tui.menu import MenuProvider
from assistant.tui.messages import Progressed
from assistant.tui.shown import ShownGame
from assistant.tui.styles import progress_bar
from assistant.tui.welcome import failure_view, welcome_view
from assistant.tui.widgets.conflicts import ConflictsPane
from assistant.tui.widgets.conversation import ConversationPane
from assistant.tui.widgets.outline import OutlineTree
from assistant.tui.widgets.page import Page
from assistant.tui.widgets.prompt import Prompt
from assistant.tui.widgets.reader import Reader
from assistant.tui.widgets.top_bar import VIEWS, DigestBar, TopBar
from assistant.tui.widgets.walk import WalkPane, WalkStrip
from assistant.views.actions import OpenOriginal


class GameScreen(CommandScreen):
    """The stylesheet decides what is shown, from the view, the width, and whether a game is under way."""

    AUTO_FOCUS = "InputLine"
    BINDINGS: ClassVar[list[BindingType]] = MAIN_KEYS
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (116, "medium"), (170, "wide")]  # noqa: RUF012

    class Changed(Message):
        """The session has made a change, perhaps for another front end."""

    def __init__(self, shown: ShownGame) -> None:
        super().__init__(shown)
        self.view = "ask"
        self.conversation = ConversationPane(shown)
        self.outline = OutlineTree(shown)
        self.reader = Reader(shown)
        self.conflicts = ConflictsPane(shown)
        self.walk = WalkPane(shown)
        self.prompt = Prompt(shown)
        self._top, self._digest, self._strip = TopBar(), DigestBar(), WalkStrip()
        self._stamp = ""
        self._unsubscribe = self.session.subscribe(lambda: self.post_message(self.Changed()))
        self.add_class("ask")

    def compose(self) -> ComposeResult:
        yield self._top
        yield self._digest
        yield Horizontal(self.conversation, self.outline, self.conflicts, self.reader, self.walk, id="panes")
        yield self._strip
        yield self.prompt
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        self._draw_top()
        self.call_after_refresh(start, self, self._open)

    async def _open(self) -> None:
        try:
            await with_progress(self.post_message, self.shown.open)
        except Exception as error:
            self.conversation.welcome(failure_view(explain(self, error)))
        else:
            self.redraw()
        self.shown.opened.set()
        keep_doing(self, self.refresh_game)

    def on_unmount(self) -> None:
        self._unsubscribe()
        if self.server:
            self.server.stop()

    def on_game_screen_changed(self) -> None:
        if self.shown.opened.is_set():
            start(self, self.refresh_game)

    def redraw(self) -> None:
        self.set_class(self.shown.position is not None, "playing")
        self.walk.redraw()
        self._strip.redraw(self.shown)
        self._follow_the_step()
        self._announce()
        self.refresh_bindings()
        start(self, self._welcome, latest="welcome")
        if self._stamp != self.shown.rulebook.stamp:
            self._stamp = self.shown.rulebook.stamp
            self._digest.redraw(self.shown.rulebook)
            self.reader.redraw()
            self._fill_view()
            start(self, partial(with_progress, self.post_message, self.session.prepare), latest="prepare")

    def _announce(self) -> None:
        """What the other players have rolled, or shown to the table, since the last look."""
        for each in self.shown.take_news():
            self.tell(
                f"Rolled at the table: {each.line}" if each.roll else f"Shown to the table: {each.line}", 10
            )
            if not each.roll:
                self.conversation.show_shared(each.line, each.reply)

    def _follow_the_step(self) -> None:
        """So that the reader, where there is room for it, is never an empty pane."""
        position = self.shown.position
        ids = [link.id for link in position.links] if position else []
        if not self.reader.case:
            ids += [case.id for case in self.shown.rulebook.cases[:50] if case.text]
        if ids and (self.view == "turn" or not self.reader.case):
            self.reader.open(ids[0], passing=True)

    async def _welcome(self) -> None:
        shown = self.shown
        if self.conversation.is_empty:
            tries = await in_thread(
                lambda: list(things_to_try(shown.rulebook, self.session.rules.conflicts()))
            )
            can_start = bool(shown.outline.steps) and not shown.position
            self.conversation.welcome(welcome_view(shown.presenter, tries, can_start))

    def _draw_top(self) -> None:
        self._top.redraw(
            self.session.game.title, self.view, {view: key_name(self, f"view.{view}") for view in VIEWS}
        )

    def _fill_view(self) -> None:
        """The outline and the conflicts are worked out only when they are looked at."""
        if self.view == "rules":
            self.outline.redraw()
            self._reveal()
        elif self.view == "conflicts":
            self.conflicts.redraw()

    def _reveal(self) -> None:
        if self.reader.case:
            self.outline.reveal(self.reader.case.id)

    def _show(self, view: str, focus: Widget, browsing: bool = False) -> None:
        if (view, browsing) != (self.view, self.has_class("browsing")):
            # In one go, because each change of class restyles the whole screen.
            self.set_classes(
                self.classes - {self.view, "browsing"} | {view, "browsing" if browsing else view}
            )
            self.view = view
            self._draw_top()
            self._fill_view()
        self.set_focus(focus, scroll_visible=False)

    def action_view(self, view: str) -> None:
        first = {"rules": self.outline, "conflicts": self.conflicts.list, "turn": self.walk.page}
        self._show(view, first.get(view, self.prompt.line), browsing=view == "rules")

    def action_outline(self) -> None:
        """On a narrow screen the outline shares the room with the case, so it can be put away."""
        if self.view == "rules" and self.has_class("browsing", "narrow"):
            self._show("rules", self.reader.page)
        else:
            self.action_view("rules")

    def action_show_walk(self) -> None:
        beside = self.shown.position and not self.has_class("narrow")
        if not self.prompt.line.value:
            self.action_view("ask" if beside else "turn")

    def action_leave_pane(self) -> None:
        self.action_view("ask")

    def action_scroll(self, pages: int) -> None:
        shown = {"rules": self.reader.page, "conflicts": self.conflicts.page, "turn": self.walk.page}
        page: Page = shown.get(self.view, self.conversation)
        page.scroll_relative(y=pages * (page.size.height - 2), animate=False)

    def action_menu(self) -> None:
        self.app.push_screen(CommandPalette([MenuProvider], placeholder="What would you like to do?"))

    def action_clear(self) -> None:
        self.conversation.clear()
        self.action_view("ask")
        self.redraw()

    def action_rate(self, right: bool) -> None:
        if answer := self.conversation.last_answer:
            start(self, partial(self._command, "rate_answer", answer, right))

    def action_go(self, step: int) -> None:
        self.reader.go(step)
        self._reveal()

    def action_printed(self) -> None:
        self.reader.toggle_printed()

    def action_bookmark(self) -> None:
        self.reader.toggle_bookmark()

    def action_cite(self) -> None:
        self.reader.copy_citation()

    def action_original(self) -> None:
        if quoted := self._quoted_original():
            self.follow(quoted)
        else:
            self.reader.open_original()

    def _quoted_original(self) -> OpenOriginal | None:
        """That of the answer on the screen, unless the player has since opened another case."""
        quoted, case = self.conversation.original, self.reader.case
        elsewhere = quoted and self.reader.display and case and case.id != quoted.case
        return quoted if self.conversation.display and not elsewhere else None

    def action_house_rule(self) -> None:
        self.reader.write_house_rule()

    def action_erratum(self) -> None:
        if self.reader.case:
            start(self, partial(self._command, "choose_erratum", self.reader.case.id))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        reading = self.reader.case is not None and self.reader.display
        if action == "go":
            return reading and self.reader.can_go(1 if parameters == (1,) else -1)
        works = {
            "leave_pane": self.view != "ask" or not self.prompt.line.has_focus,
            "rate": self.view == "ask" and not self.prompt.line.value,
            "bookmark": reading,
            "cite": reading,
            "house_rule": reading,
            "original": (reading and self.reader.has_original) or bool(self._quoted_original()),
            "erratum": reading,
        }
        return works.get(action, True) and super().check_action(action, parameters)

    def on_paste(self, event: events.Paste) -> None:
        self.set_focus(self.prompt.line)
        self.prompt.line.take(event.text)

    def on_progressed(self, event: Progressed) -> None:
        """In the input line's border, so that nothing moves when it comes and goes."""
        self.prompt.line.border_subtitle = progress_bar(event.task, event.done, event.total) or None

    def say(self, line: str) -> None:
        self.action_view("ask")
        self.conversation.say(line)

    def open_case(self, id_: str) -> None:
        """Opens it beside what led to it where there is room. A player who is typing keeps the input line."""
        self.reader.open(id_)
        if self.reader.display:
            self._reveal()
            self.refresh_bindings()
        else:
            self._show("rules", self.prompt.line if self.prompt.line.value else self.reader.page)

    @on(ConversationPane.Answered)
    def _show_beside(self, answered: ConversationPane.Answered) -> None:
        if self.view == "ask" and answered.case in self.shown.rulebook.by_id:
            self.reader.open(answered.case, passing=True)

    @on(OutlineTree.Browsed)
    def _browsed(self, browsed: OutlineTree.Browsed) -> None:
        self.reader.open(browsed.case, passing=not browsed.chosen)
        if browsed.chosen:
            self.set_focus(self.reader.page)

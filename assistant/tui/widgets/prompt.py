"""The one input line, with its history and the list of what matches so far."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input, OptionList

from assistant.session.suggest import Suggestion, completions
from assistant.tui.background import in_thread, start
from assistant.tui.desktop import dropped
from assistant.tui.messages import AddFiles, Follow, Run
from assistant.tui.settings import read_history, save_history
from assistant.tui.shown import ShownGame
from assistant.tui.styles import content
from assistant.tui.widgets.field import Field
from assistant.views.actions import OpenCase, Say
from assistant.views.case import first_words, marks
from assistant.views.text import Text, text
from assistant.wording import plain

_PAUSE_SECONDS = 0.25


class InputLine(Field):
    """Knows a dropped file from pasted words."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Ask")]

    def __init__(self, submit: Callable[[], None]) -> None:
        super().__init__(placeholder="Ask a question, or type a case number", select_on_focus=False)
        self._submit = submit

    def on_key(self, event: events.Key) -> None:
        """Not left to a binding, which would run after the letters that a quick typist has sent since."""
        if event.key == "enter":
            event.prevent_default().stop()
            self._submit()
        elif event.character == "?" and not self.value:
            event.prevent_default().stop()
            self.post_message(Follow(Run("app.help")))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit" or bool(self.value)

    def take(self, pasted: str) -> None:
        if paths := dropped(pasted):
            self.post_message(AddFiles(paths))
        else:
            super().take(pasted)


class Prompt(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", "Complete", show=False, id="prompt.complete"),
        Binding("up", "step(-1)", "Earlier line", show=False, id="prompt.up"),
        Binding("down", "step(1)", "Later line", show=False, id="prompt.down"),
        Binding("escape", "clear", "Clear", id="prompt.clear"),
    ]

    def __init__(self, shown: ShownGame) -> None:
        super().__init__()
        self._shown = shown
        self.line = InputLine(self._submit)
        self._list = OptionList(id="suggestions")
        self._list.can_focus = False
        self._suggestions: list[Suggestion] = []
        self._history = read_history(shown.session.game.cache)
        self._recalled = len(self._history)
        self._draft = ""

    def compose(self) -> ComposeResult:
        yield self._list
        yield self.line

    def on_mount(self) -> None:
        self.watch(self.line, "value", self._line_changed, init=False)

    def _line_changed(self, old: str, new: str) -> None:
        """The footer is rebuilt only when it would differ: that costs more than the keystroke itself."""
        if bool(old) != bool(new):
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs = {"clear": self.line.value, "complete": self._completion()}
        return bool(needs.get(action, True))

    def _submit(self) -> None:
        if self._list.highlighted is not None:
            self._choose(self._suggestions[self._list.highlighted])
        elif line := self.line.value.strip():
            paths = dropped(line)
            self._send(
                AddFiles(paths) if paths else Follow(Run("app.help") if line == "help" else Say(line)), line
            )

    def action_complete(self) -> None:
        if suggestion := self._completion():
            self._fill(suggestion.line)

    def action_clear(self) -> None:
        self._fill("")

    def action_step(self, step: int) -> None:
        """Through the list while it is open, else through the lines typed before."""
        if self._suggestions:
            (self._list.action_cursor_down if step > 0 else self._list.action_cursor_up)()
        elif 0 <= self._recalled + step <= len(self._history):
            if self._recalled == len(self._history):
                self._draft = self.line.value
            self._recalled += step
            self._fill([*self._history, self._draft][self._recalled])

    def _completion(self) -> Suggestion | None:
        suggestion = self._suggestions[self._list.highlighted or 0] if self._suggestions else None
        return suggestion if suggestion and suggestion.line != self.line.value else None

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._choose(self._suggestions[event.option_index])

    def _choose(self, suggestion: Suggestion) -> None:
        if suggestion.case and suggestion.opens:
            self._send(Follow(OpenCase(suggestion.case.id)), suggestion.line)
        else:
            self._fill(suggestion.line)

    def _send(self, request: Message, line: str) -> None:
        self._history = [*(earlier for earlier in self._history if earlier != line), line]
        self._recalled = len(self._history)
        self._fill("")
        self.post_message(request)
        start(self, partial(in_thread, partial(save_history, self._shown.session.game.cache, self._history)))

    def _fill(self, line: str) -> None:
        with self.line.prevent(Input.Changed):
            self.line.value = plain(line)
        self.line.cursor_position = len(line)
        self.close_list()

    def close_list(self) -> None:
        self.workers.cancel_group(self, "suggest")
        self._offer([])

    def on_descendant_blur(self) -> None:
        self.close_list()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value == self.line.value:
            self._list.highlighted = None
            start(self, partial(self._suggest, event.value), latest="suggest")

    async def _suggest(self, typed: str) -> None:
        found = await in_thread(partial(completions, self._shown.rulebook, typed))
        if found or len(typed.split()) < 3:
            self._offer(found)
            return
        self._offer([each for each in self._suggestions if each.opens])
        await asyncio.sleep(_PAUSE_SECONDS)
        await self._shown.opened.wait()
        cases = await in_thread(partial(self._shown.conversation.matching, typed))
        self._offer([Suggestion(typed, case, opens=True) for case in cases])

    def _offer(self, suggestions: list[Suggestion]) -> None:
        if suggestions != self._suggestions:
            self._suggestions = suggestions
            self._list.set_options(content(self._label(each)) for each in suggestions)
            self._list.highlighted = None
            self._list.border_subtitle = "↓ chooses" + " · Tab completes" * bool(self._completion())
            self._list.display = bool(suggestions)
            self._list.styles.offset = (0, -len(suggestions) - 2)

    def _label(self, suggestion: Suggestion) -> Text:
        if not (case := suggestion.case):
            return text(suggestion.term, "strong") + text(
                "  " + " ".join(suggestion.meaning.split()), "muted"
            )
        name = text(" ").join([text(case.number or "", "strong", "accent"), text(case.title, "strong")])
        return name + marks(self._shown.presenter, case) + text(f"  {first_words(case)}", "muted")

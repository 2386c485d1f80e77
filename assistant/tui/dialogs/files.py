"""The file picker, and the choice among an archive's files."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, DirectoryTree, Input, Static

from assistant.tui.desktop import paths_in
from assistant.tui.dialogs.dialog import Dialog
from assistant.tui.styles import content
from assistant.tui.widgets.chooser import Chooser
from assistant.tui.widgets.field import Field
from assistant.views.documents import offer_label
from assistant.views.text import text
from assistant.wording import count, plain
from rules_index.library import Upload
from rules_index.read import SUFFIXES

_HOW = "A rulebook, errata or Q&A, as a document, a photograph or a zip. Or drop it here."


class DocumentTree(DirectoryTree):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select_cursor", "Choose", id="files.choose")]
    ICON_NODE, ICON_NODE_EXPANDED, ICON_FILE = "▸ ", "▾ ", "  "

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        shown = (path for path in paths if not path.name.startswith("."))
        return [path for path in shown if path.suffix.lower() in SUFFIXES or self._safe_is_dir(path)]

    def process_label(self, label: str | Text) -> Text:
        return Text(" ".join(plain(str(label)).splitlines()))


class FilePicker(Dialog[list[Path]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "browse", "Browse", id="files.browse"),
        Binding("backspace", "up", "Folder above", id="files.up"),
    ]

    def __init__(self) -> None:
        super().__init__("Add a document", "Add")
        self._path = Field(placeholder="Type or paste a path, or choose below")
        self._tree = DocumentTree(Path.cwd())
        self._tree.show_root = False

    def body(self) -> ComposeResult:
        yield Static(_HOW)
        yield self._path
        with Horizontal(id="places"):
            yield Button("▲ Up", id="up", compact=True)
            yield Button("Home", id="home", compact=True)
            yield Static(id="folder")
        yield self._tree

    def on_mount(self) -> None:
        for button in self.query("#places Button"):
            button.can_focus = False
        self._go(Path.cwd())

    def _go(self, folder: Path) -> None:
        self._tree.path = folder
        self.query_one("#folder", Static).update(content(str(folder)))

    def action_browse(self) -> None:
        self.set_focus(self._tree)
        self._tree.cursor_line = max(self._tree.cursor_line, 0)

    @on(Button.Pressed, "#up")
    def action_up(self) -> None:
        self._go(Path(self._tree.path).parent)

    @on(Button.Pressed, "#home")
    def _home(self) -> None:
        self._go(Path.home())

    def on_directory_tree_file_selected(self, event: DirectoryTree.FileSelected) -> None:
        self.finish([event.path])

    def on_paste(self, event: events.Paste) -> None:
        if paths := paths_in(event.text):
            self.finish(paths)

    @on(Input.Submitted)
    @on(Button.Pressed, "#confirm")
    def _confirm_path(self) -> None:
        """With nothing typed, it is the file or folder under the cursor."""
        typed, node = self._path.value.strip(), self._tree.cursor_node
        if paths := paths_in(typed):
            self.finish(paths)
        elif typed:
            self.notify(
                plain(f"There is no file at {typed}. Check the path."), severity="error", markup=False
            )
        elif node and node.data and not self._path.has_focus:
            self.finish([node.data.path])
        else:
            self.action_browse()


class ArchivePicker(Dialog[set[str]]):
    """Closes with the names of the files that are ticked. At first those are the documents."""

    def __init__(self, offered: Sequence[Upload]) -> None:
        super().__init__(f"Add from {offered[0].archive}")
        self._offered = offered
        self._ticked = {upload.name for upload in offered if not upload.passed_over}
        self._chooser = Chooser(self._options())

    def body(self) -> ComposeResult:
        yield self._chooser

    def _options(self) -> list[Content]:
        files = (
            f"[{'✓' if each.name in self._ticked else ' '}] {offer_label(each)}" for each in self._offered
        )
        return [
            content(text(f"Add {count(len(self._ticked), 'ticked file')}", "strong")),
            *map(content, files),
        ]

    def on_chooser_chosen(self, chosen: Chooser.Chosen) -> None:
        if chosen.place:
            self._ticked ^= {self._offered[chosen.place - 1].name}
            self._chooser.offer(self._options())
        else:
            self.finish(self._ticked)

"""The book's outline as a tree. A branch is filled when it is first opened, so any size of book is quick."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Tree
from textual.widgets.tree import TreeNode

from assistant.tui.shown import ShownGame
from assistant.views.case import RULED_ON, first_words, marks
from assistant.views.presenter import AMENDED
from assistant.wording import plain
from rules_index.model.rulebook import Case

_HOLDS_AMENDED = "·"
_MARK = Style(meta={"mark": True})


class OutlineTree(Tree[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select_cursor", "Read", id="outline.read"),
        Binding("right", "unfold", "Unfold", show=False, id="outline.unfold"),
        Binding("left", "fold", "Fold", show=False, id="outline.fold"),
    ]
    COMPONENT_CLASSES: ClassVar[set[str]] = {"outline--mark"}
    ICON_NODE, ICON_NODE_EXPANDED = "▸ ", "▾ "

    @dataclass
    class Browsed(Message):
        case: str
        chosen: bool = False
        """False while the cursor is only passing over it, or unfolding it."""

    def __init__(self, shown: ShownGame) -> None:
        super().__init__("", id="outline")
        self.border_title = "Outline"
        self.border_subtitle = f"{AMENDED} amended  {RULED_ON} ruling"
        self.show_root, self.auto_expand, self.guide_depth = False, False, 2
        self._shown = shown
        self._stamp: str | None = None
        self._by_case: dict[str, TreeNode[str]] = {}
        self._above_amended: set[str] = set()

    def redraw(self) -> None:
        rulebook = self._shown.rulebook
        if rulebook.stamp == self._stamp:
            return
        self._stamp = rulebook.stamp
        unfolded = [id_ for id_, node in self._by_case.items() if node.is_expanded]
        amended = (case for case in rulebook.cases if case.amendments)
        self._above_amended = {parent.id for case in amended for parent in rulebook.parents(case)}
        self.clear()
        self._by_case = {}
        self._add(self.root, rulebook.children(None))
        self.root.expand()
        self.cursor_line = max(self.cursor_line, 0)
        for id_ in unfolded:
            if node := self._by_case.get(id_):
                self._fill(node).expand()

    def reveal(self, id_: str) -> None:
        rulebook = self._shown.rulebook
        if id_ in rulebook.by_id and rulebook.stamp == self._stamp:
            for parent in rulebook.parents(rulebook.by_id[id_]):
                self._fill(self._by_case[parent.id]).expand()
            self.call_after_refresh(self._rest_on, id_)

    def _rest_on(self, id_: str) -> None:
        if node := self._by_case.get(id_):
            with self.prevent(Tree.NodeHighlighted):
                self.move_cursor(node)

    def _add(self, parent: TreeNode[str], cases: Iterable[Case]) -> None:
        presenter = self._shown.presenter
        for case in cases:
            signs = marks(presenter, case).plain.strip() or _HOLDS_AMENDED * (case.id in self._above_amended)
            label = Text.assemble(
                (f"{case.number} " if case.number else "", "bold"),
                (f"{signs} " if signs else "", _MARK),
                (plain(case.title or first_words(case)), "" if case.title and case.in_play else "dim"),
            )
            self._by_case[case.id] = parent.add(
                label, case.id, allow_expand=bool(presenter.rulebook.children(case))
            )

    def _fill(self, node: TreeNode[str]) -> TreeNode[str]:
        rulebook = self._shown.rulebook
        if not node.children and node.data in rulebook.by_id:
            self._add(node, rulebook.children(rulebook.by_id[node.data]))
        return node

    def render_label(self, node: TreeNode[str], base_style: Style, style: Style) -> Text:
        label = super().render_label(node, base_style, style)
        for span in list(label.spans):
            if isinstance(span.style, Style) and span.style.meta.get("mark"):
                label.stylize(
                    self.get_component_rich_style("outline--mark", partial=True), span.start, span.end
                )
        label = label if node.allow_expand else Text("  ") + label
        room = self.scrollable_content_region.width - self.guide_depth * self._depth_of(node)
        label.truncate(max(room, 1), overflow="ellipsis")
        return label

    def _depth_of(self, node: TreeNode[str]) -> int:
        return 0 if node.parent in (None, self.root) else 1 + self._depth_of(node.parent or self.root)

    def get_label_width(self, node: TreeNode[str]) -> int:
        """Labels are cut to fit, so the tree need not draw every one of them to measure it."""
        return 1

    def on_tree_node_expanded(self, event: Tree.NodeExpanded[str]) -> None:
        self._fill(event.node)

    def on_tree_node_highlighted(self, event: Tree.NodeHighlighted[str]) -> None:
        if event.node.data and self.has_focus:
            self.post_message(self.Browsed(event.node.data))

    def on_tree_node_selected(self, event: Tree.NodeSelected[str]) -> None:
        if event.node.data:
            self._fill(event.node).expand()
            self.post_message(self.Browsed(event.node.data, chosen=not event.node.allow_expand))

    def action_unfold(self) -> None:
        if node := self.cursor_node:
            self._fill(node).expand()

    def action_fold(self) -> None:
        if (node := self.cursor_node) and node.is_expanded and node.allow_expand:
            node.collapse()
        elif node and node.parent is not self.root:
            self.action_cursor_parent()

"""A scrolling page of blocks, whose links can be followed by mouse and by keyboard."""

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from textual import events, on
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style

from assistant.tui.messages import Follow
from assistant.tui.render import lay_out
from assistant.tui.styles import Link
from assistant.views.blocks import Block


class Page(ScrollView, can_focus=True):
    LONGEST_LINE = 120
    MARGIN = 1
    """Between the words and the scrollbar."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "travel(1)", "Down", show=False, id="page.down"),
        Binding("up", "travel(-1)", "Up", show=False, id="page.up"),
        Binding("right", "hop(1)", "Next link", show=False, id="page.next-link"),
        Binding("left", "hop(-1)", "Previous link", show=False, id="page.previous-link"),
        Binding("enter,space", "follow", "Open", id="page.follow"),
    ]

    def __init__(self, blocks: Sequence[Block] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self._blocks = blocks
        self._width = 0
        self._stale = True
        """Whether the blocks came while the page was hidden, and so had no width."""
        self._laid: dict[int, tuple[Block, list[Content]]] = {}
        """Lines by the identity of their block, so that adding to a page lays out only what is new."""
        self._lines: list[Content] = []
        self._starts: list[int] = []
        self._links: dict[Link, int] = {}
        """In reading order, each with its first line."""
        self._chosen: Link | None = None
        self._hovered: Link | None = None
        self._top: int | None = None
        """The block to keep at the top, until the player scrolls."""

    @property
    def text(self) -> str:
        return "\n".join(line.plain.rstrip() for line in self._lines)

    def show(self, blocks: Sequence[Block], top: int | None = 0) -> None:
        """Replace the page, and scroll to the block with index `top`. None stays in place."""
        place = list(self._links).index(self._chosen) if self._chosen in self._links else None
        held = self._top if self._top is not None and self._is_at(self._top) else None
        first = self._first_in_view()
        into = self.scroll_offset.y - self._starts[first] if self._starts else 0
        self._blocks, self._top = blocks, held if top is None else top
        self._lay_out()
        if self._top is None and first < len(self._starts):
            # A block further up may have grown, and must not push away what is being read.
            self.scroll_to(y=self._starts[first] + into, animate=False, immediate=True, force=True)
        if self._chosen not in self._links:
            links = list(self._links)
            self._chosen = links[min(place, len(links) - 1)] if links and top is None and place else None
            if self.has_focus:
                self._choose_in_view()

    @property
    def _room(self) -> int:
        return min(self.scrollable_content_region.width - self.MARGIN, self.LONGEST_LINE)

    def _lay_out(self) -> None:
        width = self._room
        self._stale = width <= 0
        if self._stale:
            return
        known = self._laid if width == self._width else {}
        self._width, self._laid, self._lines, self._starts = width, {}, [], []
        for block in self._blocks:
            self._laid[id(block)] = laid = known.get(id(block)) or (block, lay_out([block], width))
            self._starts.append(len(self._lines))
            self._lines += laid[1]
        self._links = {}
        for y, line in enumerate(self._lines):
            for span in sorted(line.spans, key=lambda span: span.start):
                if isinstance(span.style, Link):
                    self._links.setdefault(span.style, y)
        self.virtual_size = Size(width, len(self._lines))
        self.refresh(layout=True)
        self._keep_top()
        self.call_after_refresh(self._keep_top)

    def _keep_top(self) -> None:
        if self._top is not None and self._top < len(self._starts):
            self.scroll_to(y=self._starts[self._top], animate=False, immediate=True, force=True)

    @on(events.Resize)
    @on(events.Show)
    def _fit(self) -> None:
        if self._stale:
            self._lay_out()
        elif self._room == self._width:
            self._keep_top()
        else:
            if self._top is None or not self._is_at(self._top):
                self._top = self._first_in_view()
            self._lay_out()
        if self.has_focus:
            self._choose_in_view()

    def _first_in_view(self) -> int:
        return sum(start <= self.scroll_offset.y for start in self._starts[1:])

    def _is_at(self, block: int) -> bool:
        return block >= len(self._starts) or self.scroll_offset.y == min(
            self._starts[block], self.max_scroll_y
        )

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        base, width = self.visual_style, self.size.width
        if y >= len(self._lines):
            return Strip.blank(width, base.rich_style)
        line = self._lines[y]
        if self.text_selection and (span := self.text_selection.get_span(y)):
            line = line.stylize("reverse", span[0], None if span[1] < 0 else span[1])
        runs = line.render(base, end="", parse_style=self._style)
        strip = Strip([Segment(text, (base + style).rich_style) for text, style in runs])
        return strip.adjust_cell_length(width, base.rich_style).apply_offsets(0, y)

    def _style(self, style: str | Style) -> Style:
        if isinstance(style, Link):
            if style == self._chosen and self.has_focus:
                return Style.parse("bold reverse $primary on $background")
            return Style.parse(f"{style.look} bold" if style == self._hovered else style.look)
        return style if isinstance(style, Style) else Style.parse(style)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract(self.text), "\n"

    def _link_under(self, event: events.MouseEvent) -> Link | None:
        offset = event.get_content_offset(self)
        if offset is None or (y := offset.y + self.scroll_offset.y) >= len(self._lines):
            return None
        plain = self._lines[y].plain
        for start, end, style in self._lines[y].spans:
            if isinstance(style, Link) and cell_len(plain[:start]) <= offset.x < cell_len(plain[:end]):
                return style
        return None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (hovered := self._link_under(event)) != self._hovered:
            self._hovered = hovered
            self.styles.pointer = "pointer" if hovered else "default"
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        if clicked := self._link_under(event):
            event.prevent_default()  # a quick second click is "next" again, not "select everything"
            self._choose(clicked)
            self.action_follow()

    def on_focus(self) -> None:
        self._choose_in_view()

    def _in_view(self) -> list[Link]:
        top = self.scroll_offset.y
        return [link for link, y in self._links.items() if top <= y < top + self.size.height]

    def _choose(self, link: Link | None) -> None:
        changed = (link is None) != (self._chosen is None)
        self._chosen = link
        self.refresh()
        if changed:
            self.refresh_bindings()

    def _choose_in_view(self) -> None:
        """Rest on a link that can be seen, the nearest to the block last shown."""
        links = self._in_view()
        if self._chosen not in links:
            start = self._starts[self._top] if self._top is not None and self._top < len(self._starts) else 0
            self._choose(
                next((link for link in links if self._links[link] >= start), next(iter(links), None))
            )

    def action_travel(self, step: int) -> None:
        """Go to the nearest link in view on a line above or below; with none, scroll a line."""
        links = self._in_view()
        if self._chosen is not None and self._chosen in links:
            here = self._links[self._chosen]
            links = [link for link in links if (self._links[link] - here) * step > 0]
        if links:
            self._choose(min(links, key=lambda link: self._links[link] * step))
        else:
            self._top = None
            self.scroll_relative(y=step, animate=False, immediate=True)

    def action_hop(self, step: int) -> None:
        if links := list(self._links):
            here = links.index(self._chosen) if self._chosen in self._links else -1
            chosen = links[(here + step) % len(links)]
            self._top = None
            self.scroll_to_region(Region(0, self._links[chosen], 1, 1), animate=False, immediate=True)
            self._choose(chosen)

    def action_follow(self) -> None:
        if self._chosen:
            self.post_message(Follow(self._chosen.action))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "follow" or self._chosen is not None

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        """Enter must never follow a link that has scrolled out of sight."""
        super().watch_scroll_y(old_value, new_value)
        if self.has_focus and self._chosen not in self._in_view():
            links = self._in_view()
            self._choose(links[0 if new_value > old_value else -1] if links else None)


class Bar(Page, can_focus=False):
    """A line or two of links for the mouse. Each does what some key also does."""

    LONGEST_LINE = 1000
    MARGIN = 0
    ALLOW_SELECT = False

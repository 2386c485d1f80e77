"""A printed page as its readers hand it over: words and artwork, measured from the top left."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, field

DOUBTED = "⸮"
"""Ends a word that OCR doubted, until the page is laid out. Its mark would make two words of a cell."""

_ORDINARY_SIZE = 10.0
"""In points: the size of type taken for a page with no text."""


class Rect(Struct, gc=False):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, across: float, down: float) -> "Rect":
        return Rect(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def scaled(self, across: float, down: float) -> "Rect":
        return Rect(self.left * across, self.top * down, self.right * across, self.bottom * down)

    def holds(self, other: "Rect", slack: float = 2) -> bool:
        return (
            self.left - slack <= other.left
            and other.right <= self.right + slack
            and self.top - slack <= other.top
            and other.bottom <= self.bottom + slack
        )

    def across(self, other: "Rect") -> float:
        """How far the two overlap from side to side; negative for the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def down(self, other: "Rect") -> float:
        """How far the two overlap from top to bottom; negative for the gap between them."""
        return min(self.bottom, other.bottom) - max(self.top, other.top)


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*((r.left, r.top, r.right, r.bottom) for r in rects), strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


class Span(Struct, gc=False):
    """A word, or several in one style."""

    text: str
    left: float
    right: float
    base: float
    size: float
    bold: bool = False
    italic: bool = False
    spaced: bool = False
    """Whether the file has a space after it. A wide enough gap counts as one in any case."""
    small_capitals: bool = False

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class Page(Struct):
    number: int
    width: float
    height: float
    spans: list[Span]
    """In the order of the file, which is evidence of the reading order but no more."""
    turned: list[str] = field(default_factory=list)
    """Text that runs in another direction than the rest: thumb tabs, watermarks, labels."""
    rules: list[Rect] = field(default_factory=list)
    """Straight lines, level or upright."""
    shades: list[Rect] = field(default_factory=list)
    """Tinted or framed panels."""
    pictures: list[Rect] = field(default_factory=list)
    """Images, and the shapes that drawings are made of."""
    images: list[Rect] = field(default_factory=list)
    """Those of the pictures that are made of pixels, and so may hold words that were not read."""
    struck: list[Rect] = field(default_factory=list)
    """Stretches of a line that an annotation strikes out."""
    insertions: list[tuple[Rect, str]] = field(default_factory=list)
    """Words that an annotation puts into a line."""
    comments: list[tuple[Rect, str]] = field(default_factory=list)
    """The words of any other annotation."""
    scanned: bool = False
    """Whether it was laid on a scanner by hand, so that nothing keeps its exact place from page to page."""
    lost: bool = False
    """Whether some or all of its text could not be read."""


class Line(Rect, gc=False):
    """Words side by side with no wide gap between them, or a whole row of such pieces."""

    text: str
    base: float
    size: float
    bold: int
    """How many of the opening characters are bold."""
    italic: bool
    order: int
    """Its place in the file."""
    spans: Sequence[Span] = ()
    cells: tuple["Line", ...] = ()
    """The pieces of a row that has several."""
    grid: tuple[tuple[str, ...], ...] = ()
    """The rows of a ruled table, which takes its place on the page as one tall line."""

    @property
    def all_bold(self) -> bool:
        return self.bold >= len(self.text) - 1 and self.bold > 0


def usual_size(lines: Iterable[Line]) -> float:
    """The size that most of the text is set in."""
    sizes: dict[float, int] = {}
    for line in lines:
        sizes[line.size] = sizes.get(line.size, 0) + len(line.text)
    return max(sizes, key=sizes.__getitem__, default=_ORDINARY_SIZE)

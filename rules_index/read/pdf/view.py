"""From a PDF's coordinates to those of the page as it is read."""

from msgspec import Struct

from rules_index.read.layout.page import Rect


class View(Struct, frozen=True):
    """The page's visible box, and the quarter turns anticlockwise that its text runs at."""

    left: float
    bottom: float
    right: float
    top: float
    turns: int = 0

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.right - self.left, self.top - self.bottom
        return (height, width) if self.turns % 2 else (width, height)

    def shows(self, x: float, y: float) -> bool:
        """Whether a point of the page as it is read lies within its edges, and was not cropped away."""
        width, height = self.size
        return 0 <= x <= width and 0 <= y <= height

    def point(self, x: float, y: float) -> tuple[float, float]:
        match self.turns:
            case 0:
                return x - self.left, self.top - y
            case 1:
                return y - self.bottom, x - self.left
            case 2:
                return self.right - x, y - self.bottom
            case _:
                return self.top - y, self.right - x

    def rect(self, x0: float, y0: float, x1: float, y1: float) -> Rect:
        (x0, y0), (x1, y1) = self.point(x0, y0), self.point(x1, y1)
        return Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

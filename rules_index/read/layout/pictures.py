"""Pictures that may hold rules: a chart that is only an image must not vanish in silence."""

import re
from collections import Counter
from collections.abc import Sequence

from rules_index.model.unread import mark
from rules_index.read.layout.page import Page, Rect, around
from rules_index.read.layout.paragraphs import Body, Passage, passage_of
from rules_index.read.layout.places import has_case
from rules_index.read.unwrap import closed

_NAMES_A_CHART = re.compile(r"\b(?:tables?|charts?|matrix|CRT|TEC|schedule|flowchart)\b", re.IGNORECASE)
_POINTS_ON = re.compile(r":$|\b(?:below|following|follows|this (?:table|chart))\b", re.IGNORECASE)
_SMALLEST = (7, 2.5)
"""In ems, across and down: a chart of two rows. A counter's picture is narrower."""
_LARGE = 0.04
"""Of the page's area. A picture as large as this is marked though nothing announces it."""
_FULL = 0.95
"""Of the page's area: art that leaves no margin."""
_NEAR = 4
"""In ems, from a picture to the words that announce it."""
_SHORT = 100
"""In characters: a title, a caption, or "Roll on the Flood Table."."""
_BACKGROUND = 0.02
"""An image with text on this share of it, such as a few lines on a parchment, is a background."""
_WORDS_OF_A_COVER = 100
_MOST_IMAGES = 200

_STRIP_OVERLAP = 0.8
"""Of an image's width: how much of it lies under the one before, if both are strips of one picture."""


class Pictures:
    """Goes through a book's pages in order, and marks each picture that is large or is announced as a chart.

    A page's pictures that follow the same passage share one mark.
    """

    def __init__(self, pages: Sequence[Page], body: Body) -> None:
        self._body = body
        self._images = _bare_images(pages, body)
        self._last: Passage | None = None
        self._has_begun = False
        """Whether an earlier page had running text."""
        self._marks: dict[int, dict[int, Passage]] = {}
        """By the id of the line that they follow, and then by page."""
        self.unmarked: list[int] = []
        """The pages with a large picture that is in no case: one before the text, or on the back cover."""

    def look_at(self, page: Page, passages: Sequence[Passage]) -> None:
        text = [each for each in passages if each.place == "body"]
        for image in () if page.lost else self._images[page.number - 1]:
            marked = passage_of(mark("picture"), image, page.number, self._body)
            if lead := _announcer(image, passages, self._last, self._body):
                self._marks_after(lead)[page.number] = marked
            elif image.width * image.height > _LARGE * page.width * page.height and not self._is_cover(page):
                if lead := self._illustrated(image, page, text):
                    marked.place = "caption"
                    self._marks_after(lead).setdefault(page.number, marked)
                else:
                    self.unmarked.append(page.number)
        self._last = text[-1] if text else self._last
        self._has_begun |= _is_running_text(text)

    def _marks_after(self, passage: Passage) -> dict[int, Passage]:
        return self._marks.setdefault(id(passage.lines[-1]), {})

    def _is_cover(self, page: Page) -> bool:
        return page.number == 1 and len(self._images) > 1 and len(page.spans) < _WORDS_OF_A_COVER

    def _illustrated(self, image: Rect, page: Page, text: Sequence[Passage]) -> Passage | None:
        """The passage that is read just before the image. None for the art of a title or a back cover."""
        above = [at for at, each in enumerate(text) if _is_above(each, image)]
        earlier = [at for at, each in enumerate(text) if _is_to_the_left(each, image)]
        read = text[: max(above or earlier or [-1]) + 1]
        is_back_cover = (
            page.number == len(self._images) and image.width * image.height > _FULL * page.width * page.height
        )
        if is_back_cover or not (self._has_begun or _is_running_text(read)):
            return None
        return read[-1] if read else self._last

    def with_marks(self, passages: Sequence[Passage]) -> list[Passage]:
        placed: list[Passage] = []
        for passage in passages:
            placed.append(passage)
            for marked in (each for line in passage.lines for each in self._marks.get(id(line), {}).values()):
                if marked.place != "caption":
                    marked.place, marked.beside = passage.place, passage.beside
                placed.append(marked)
        return placed


def _is_running_text(passages: Sequence[Passage]) -> bool:
    """Whether they hold a case or a sentence, and not only a title, an author and a version."""
    return has_case(passages) or any(each.length > _SHORT and closed(each.end) for each in passages)


def _is_above(passage: Passage, image: Rect) -> bool:
    """Whether it begins over the image, or beside its upper half in the same column."""
    return passage.column.across(image) > 0 and passage.lines[0].top < image.top + image.height / 2


def _is_to_the_left(passage: Passage, image: Rect) -> bool:
    return passage.column.right < image.left and passage.column.top < image.bottom


def _bare_images(pages: Sequence[Page], body: Body) -> list[list[Rect]]:
    """Each page's images, less icons, ornaments of many pages, and backgrounds to its text."""

    def place(image: Rect) -> tuple[int, ...]:
        return tuple(round(edge / 4) for edge in (image.left, image.top, image.right, image.bottom))

    uses = Counter(spot for page in pages for spot in set(map(place, page.images)))
    across, down = (ems * body.size for ems in _SMALLEST)
    return [
        [
            image
            for image in _whole(page.images[:_MOST_IMAGES])
            if image.width > across and image.height > down and uses[place(image)] < max(3, len(pages) / 4)
            if _letters_on(image, page) * body.size**2 < _BACKGROUND * image.width * image.height
        ]
        for page in pages
    ]


def _whole(images: Sequence[Rect]) -> list[Rect]:
    """Some programs cut an image into strips, and others lay it on its own shadow."""
    whole: list[Rect] = []
    for image in images:
        if whole and image.across(whole[-1]) > _STRIP_OVERLAP * image.width and image.down(whole[-1]) > -1:
            whole[-1] = around([whole[-1], image])
        else:
            whole.append(image)
    return whole


def _letters_on(image: Rect, page: Page) -> int:
    return sum(
        len(span.text)
        for span in page.spans
        if image.left < span.middle < image.right and image.top < span.base < image.bottom
    )


def _announcer(
    image: Rect, passages: Sequence[Passage], before: Passage | None, body: Body
) -> Passage | None:
    """The passage that an image belongs after, if it is said to be a chart or is all that a case holds.

    `before` is the last passage of the page before, for an image that has no text above it or to its left.
    """
    boxes = [(around(each.lines), each) for each in passages if around(each.lines).across(image) > 0]
    if any(box.down(image) > image.height / 2 for box, _ in boxes):
        return None  # text flows round an illustration, not round a chart
    above = sorted((pair for pair in boxes if pair[0].top < image.top), key=lambda pair: pair[0].top)
    below = [each for box, each in boxes if 0 < box.top - image.bottom + body.size < _NEAR * body.size]
    earlier = [each for each in passages if each.place == "body" and each.column.right < image.left]
    leads = [each for _, each in above[-2:]] or earlier[-1:] or ([before] if before else [])
    if not leads or (above and image.top - above[-1][0].bottom > _NEAR * body.size):
        return None
    captions = [each for each in below if each.place == "caption"]
    titles = [each for each in (*leads, *captions) if each.length < _SHORT]
    ending = " ".join(line.text for line in leads[-1].lines[-3:])
    named = any(_NAMES_A_CHART.search(line.text) for each in titles for line in each.lines)
    pointed = ending.endswith(":") or (_NAMES_A_CHART.search(ending) and _POINTS_ON.search(ending))
    alone = has_case(leads[-1:]) and leads[-1].is_heading(body) and (not below or has_case(below))
    return leads[-1] if (named or pointed or alone) and not leads[-1].lines[0].grid else None

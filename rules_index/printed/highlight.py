"""Highlighting words on the image of a page, and cutting out the region round them."""

from collections.abc import Iterator, Sequence

from PIL import Image, ImageChops, ImageDraw

from rules_index.read.layout.page import Rect, around

PALE = (255, 250, 205)
STRONG = (255, 225, 60)
_WIDEST_GAP = 0.02
"""Of the page's width. Words closer than this are highlighted by one stroke; a gutter is wider."""
_MARGIN = 0.025
"""Of the page, round a region: about two lines."""


def highlighted(image: Image.Image, pale: Sequence[Rect], strong: Sequence[Rect]) -> Image.Image:
    """The image, with the paper tinted behind these words. Boxes are in shares of its width and height."""
    tints = Image.new("RGB", image.size, "white")
    draw = ImageDraw.Draw(tints)
    strokes = [(box, tint) for boxes, tint in ((pale, PALE), (strong, STRONG)) for box in _strokes(boxes)]
    for box, tint in strokes:
        draw.rectangle(_in_pixels(box, image), tint)
    return ImageChops.multiply(image, tints)


def region(image: Image.Image, boxes: Sequence[Rect]) -> Image.Image:
    box = around(boxes)
    left, top = max(0, box.left - _MARGIN), max(0, box.top - _MARGIN)
    wider = Rect(left, top, min(1, box.right + _MARGIN), min(1, box.bottom + _MARGIN))
    return image.crop(_in_pixels(wider, image))


def _strokes(boxes: Sequence[Rect]) -> Iterator[Rect]:
    """The boxes, with neighbours in a line made into one."""
    stroke = None
    for box in boxes:
        if stroke and stroke.down(box) > box.height / 2 and stroke.across(box) > -_WIDEST_GAP:
            stroke = around((stroke, box))
            continue
        if stroke:
            yield stroke
        stroke = box
    if stroke:
        yield stroke


def _in_pixels(box: Rect, image: Image.Image) -> tuple[int, int, int, int]:
    box = box.scaled(*image.size)
    return round(box.left), round(box.top), round(box.right), round(box.bottom)

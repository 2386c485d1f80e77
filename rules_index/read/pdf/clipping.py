"""Text that is in a PDF but is not shown, since it lies outside the frame that it is clipped to."""

import ctypes
from typing import Any

import pypdfium2.raw as pdfium

_MOST_PATHS = 8
_MOST_SEGMENTS = 40


def is_clipped_away(drawn: Any) -> bool:
    """Whether it lies wholly outside one of its clipping paths. PDFium keeps no frame that holds it whole."""
    clip = pdfium.FPDFPageObj_GetClipPath(drawn)
    paths = min(pdfium.FPDFClipPath_CountPaths(clip), _MOST_PATHS)
    if paths < 1:
        return False
    left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
    if not pdfium.FPDFPageObj_GetBounds(drawn, *edges):
        return False
    frames = (zip(*points, strict=True) for at in range(paths) if (points := _corners(clip, at)))
    return any(
        right.value < min(xs) or max(xs) < left.value or top.value < min(ys) or max(ys) < bottom.value
        for xs, ys in frames
    )


def address_of(drawn: Any) -> int:
    """What tells one of a page's objects from another."""
    return ctypes.cast(drawn, ctypes.c_void_p).value or 0


def _corners(clip: Any, path: int) -> list[tuple[float, float]]:
    """None of an intricate path."""
    count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
    x, y = ctypes.c_float(), ctypes.c_float()
    points = []
    for at in range(count if count <= _MOST_SEGMENTS else 0):
        pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clip, path, at), x, y)
        points.append((x.value, y.value))
    return points

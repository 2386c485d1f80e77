"""Scanned pages, read by Tesseract if it is installed."""

import math
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from lxml import etree

from rules_index.errors import UmpireError
from rules_index.read.decode import clean_text
from rules_index.read.layout.page import Page, Span

_SECONDS_A_PAGE = 180
_LEAST_CONFIDENCE = 45
"""Of a line, out of 100. Below this are the marks that maps and pictures are taken for."""
_LINES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_BULLETS = frozenset("¢«»°®e")
_FIGURE = re.compile(r"-?\d+(?:\.\d+)?")


def engine() -> str | None:
    """Where Tesseract is. Its Windows installer does not put it on the path."""
    usual = Path(os.environ.get("PROGRAMFILES", ""), "Tesseract-OCR")
    return shutil.which("tesseract") or (
        shutil.which("tesseract", path=usual) if usual.is_absolute() else None
    )


def install_command() -> str:
    commands = {"win32": "winget install UB-Mannheim.TesseractOCR", "darwin": "brew install tesseract"}
    return commands.get(sys.platform, "sudo apt install tesseract-ocr")


def needs_ocr(name: str) -> UmpireError:
    return UmpireError(
        "needs-ocr",
        f"{name} is a scan, with no text in it. To read it by OCR, install Tesseract "
        f"({install_command()}) and add it again.",
    )


def recognise(image: bytes, number: int, name: str) -> Page:
    """The page in an image: upright, 800 units high and with its skew taken out."""
    # Layout mode 1 also finds which way up the page is.
    command = [engine() or "tesseract", "stdin", "stdout", "--psm", "1", "-c", "tessedit_create_hocr=1"]
    try:
        # Its own threads only get in one another's way; pages are read side by side instead.
        alone = os.environ | {"OMP_THREAD_LIMIT": "1"}
        done = subprocess.run(command, input=image, capture_output=True, timeout=_SECONDS_A_PAGE, env=alone)
        done.check_returncode()
        root = etree.fromstring(done.stdout, etree.XMLParser(resolve_entities=False, no_network=True))
    except (OSError, subprocess.SubprocessError, etree.XMLSyntaxError) as error:
        raise UmpireError(
            "ocr-failed",
            f"{name} is a scan, and Tesseract could not read it. Check that it is installed with its English "
            f"data ({install_command()}), or add a copy that has text in it.",
        ) from error
    return _page(next(root.iter("{*}div")), number)


def _facts(node: "etree._Element") -> dict[str, list[float]]:
    """hOCR keeps its measurements in the title: "bbox 1 2 3 4; x_size 30"."""
    facts = (fact.strip().partition(" ") for fact in node.get("title", "").split(";"))
    return {key: [float(figure) for figure in _FIGURE.findall(value)] for key, _, value in facts}


def _page(sheet: "etree._Element", number: int) -> Page:
    _, _, width, height = _facts(sheet)["bbox"]
    lines = [line for line in sheet.iter("{*}span") if line.get("class") in _LINES]
    facts = [_facts(line) for line in lines]
    angle = median([each.get("textangle", [0])[0] for each in facts] or [0])
    skew = math.atan(median([each["baseline"][0] for each in facts if "baseline" in each] or [0]))
    scale = 800 / (width if angle % 180 else height)
    page = Page(number, scale * (height if angle % 180 else width), 800, [])
    turn = skew - math.radians(angle)

    def place(x: float, y: float) -> tuple[float, float]:
        x, y = (x - width / 2) * scale, (y - height / 2) * scale
        return (
            x * math.cos(turn) + y * math.sin(turn) + page.width / 2,
            y * math.cos(turn) - x * math.sin(turn) + page.height / 2,
        )

    for line, each in zip(lines, facts, strict=True):
        words = list(_words(line))
        if not words or sum(confidence for *_, confidence in words) < _LEAST_CONFIDENCE * len(words):
            continue
        boxes = [(place(*box[:2]), place(*box[2:])) for _, box, _ in words]
        base = median(max(one[1], other[1]) for one, other in boxes)
        if "baseline" in each:
            base = place(each["bbox"][0], each["bbox"][3] + each["baseline"][1])[1]
        size = round(1.1 * scale * each.get("x_size", [10 / scale])[0], 1) or 1
        spans = []
        for (text, *_), (one, other) in zip(words, boxes, strict=True):
            # Ink is narrower than type, which would make every space look wide.
            left, right = min(one[0], other[0]) - 0.05 * size, max(one[0], other[0]) + 0.05 * size
            spans.append(Span(text, left, right, base, size, spaced=True))
        page.spans += _mended(spans)
    return page


def _mended(line: Sequence[Span]) -> Iterator[Span]:
    """Tesseract has no bullet, and takes both a lone 1 and the rule of a table for a bar."""
    for at, span in enumerate(line):
        if at == 0 and line[1:] and span.text in _BULLETS:
            span.text = "•"
        elif span.text == "|":
            if not 0 < at < len(line) - 1 or line[at + 1].left - line[at - 1].right > 1.5 * span.size:
                continue
            span.text = "1" if line[at - 1].text.isalpha() and line[at + 1].text[0].islower() else "|"
        yield span


def _words(line: "etree._Element") -> Iterator[tuple[str, list[float], float]]:
    for word in line:
        if text := clean_text("".join(map(str, word.itertext()))).strip():
            facts = _facts(word)
            yield text, facts["bbox"], facts["x_wconf"][0]


def even_out(pages: Sequence[Page]) -> None:
    """OCR measures every line a little differently. Each is given the usual size, or that of small print."""
    usual = median([span.size for page in pages for span in page.spans] or [0])
    for column in (column for page in pages for column in _columns(page.spans, usual)):
        sizes = [span.size for span in column]
        nearby = usual
        for at, span in enumerate(column):
            if at == 0 or span.left < column[at - 1].left:
                nearby = median(sizes[max(0, at - 30) : at + 30])
            if 0.75 * min(usual, nearby) < span.size < 1.25 * usual:
                span.size = round(0.88 * usual, 1) if nearby < 0.92 * usual else usual


def _columns(spans: Sequence[Span], em: float) -> list[list[Span]]:
    """The words in runs that go down the page, so that a sidebar is not measured with the text before it."""
    runs: list[list[Span]] = []
    for span in spans:
        if not runs or span.base < runs[-1][-1].base - 3 * em:
            runs.append([])
        runs[-1].append(span)
    return runs

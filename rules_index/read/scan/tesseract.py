"""Running Tesseract on an image, and its answer as lines of words measured in pixels."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from enum import Enum
from io import BytesIO
from pathlib import Path
from statistics import fmean, median

from lxml import etree
from msgspec import Struct
from PIL.Image import Image

from rules_index.errors import UmpireError
from rules_index.read.decode import clean_text
from rules_index.read.layout.page import Rect

SURE = 80
"""Out of 100. A figure that is read with less confidence than this is read again."""
GARBLED = 60
"""A line whose words have less than this on average is read again, whole."""
_PROSE = 5
"""In words: more than a label or a table's cell has."""
_SECONDS_A_PAGE = 180
_READS_WELL = 75
"""The confidence of the middling word. A page that is upside down has about 30."""
_LINES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_FIGURE = re.compile(r"-?\d+(?:\.\d+)?")


class Mode(Enum):
    """What Tesseract is told to expect: its page segmentation mode."""

    PAGE = "3"
    """An upright page of any layout."""
    ANY_WAY_UP = "1"
    """The same, sideways or upside down too, which takes a second longer."""
    BLOCK = "6"
    """Upright lines, one below another."""


class Word(Struct):
    text: str
    box: Rect
    confidence: float
    """Out of 100."""
    confirmed: bool = False
    """Whether a second reading gave the same."""
    disputed: bool = False
    """Whether a second reading gave other letters or figures."""

    @property
    def has_figure(self) -> bool:
        return any(map(str.isdigit, self.text))


class TextLine(Struct):
    words: list[Word]
    box: Rect
    size: float
    """From the top of a "d" to the foot of a "p"."""
    angle: float
    """0, or the degrees of a line that runs sideways or upside down."""
    baseline: tuple[float, float] | None
    """Its slope, and its height at the line's left end."""
    carries_on: bool = False
    """Whether it stands where the sentence above it must go on, so that it is text however badly it reads."""

    def baseline_at(self, left: float) -> tuple[float, float] | None:
        """The baseline of a line in the same row that begins there."""
        if not self.baseline:
            return None
        slope, height = self.baseline
        return slope, height + slope * (left - self.box.left)

    @property
    def confidence(self) -> float:
        return confidence_of(self.words)

    @property
    def is_prose(self) -> bool:
        return len(self.words) >= _PROSE and self.confidence > GARBLED


def confidence_of(words: Sequence[Word]) -> float:
    return fmean(word.confidence for word in words) if words else 0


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


def read_page(image: Image, name: str) -> list[TextLine]:
    """The lines of a page. Which way up it lies is looked into only if it reads badly as it is."""
    lines = find_lines(image, name, Mode.PAGE)
    return lines if reads_well(lines) else find_lines(image, name, Mode.ANY_WAY_UP)


def reads_well(lines: Sequence[TextLine]) -> bool:
    """Whether the lines are upright text, and not what a picture or a page upside down is taken for."""
    confidences = [word.confidence for line in lines for word in line.words]
    return median(confidences or [0]) > _READS_WELL and not median(line.angle for line in lines)


def find_lines(image: Image, name: str, mode: Mode) -> list[TextLine]:
    """The lines of text in the image. `name` is for messages."""
    picture = BytesIO()
    image.convert("L").save(picture, "PPM")
    command = [
        engine() or "tesseract",
        "stdin",
        "stdout",
        "--psm",
        mode.value,
        "-c",
        "tessedit_create_hocr=1",
    ]
    if mode is Mode.PAGE:
        # It would read every poor line again as white on black. The second reading does that for the few.
        command += ["-c", "tessedit_do_invert=0"]
    # Its own threads only get in one another's way; pages are read side by side instead.
    alone = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command,
            input=picture.getvalue(),
            capture_output=True,
            timeout=_SECONDS_A_PAGE,
            env=alone,
            check=True,
        )
        root = etree.fromstring(done.stdout, etree.XMLParser(resolve_entities=False, no_network=True))
    except (OSError, subprocess.SubprocessError, etree.XMLSyntaxError) as error:
        raise UmpireError(
            "ocr-failed",
            f"{name} is a scan, and Tesseract could not read it. Check that it is installed with its English "
            f"data ({install_command()}), or add a copy that has text in it.",
        ) from error
    lines = (_line(node) for node in root.iter("{*}span") if node.get("class") in _LINES)
    return [line for line in lines if line.words]


def _line(node: "etree._Element") -> TextLine:
    facts = _facts(node)
    box = Rect(*facts["bbox"])
    words = [
        Word(text, Rect(*_facts(word)["bbox"]), _facts(word)["x_wconf"][0])
        for word in node
        if (text := clean_text("".join(map(str, word.itertext()))).strip())
    ]
    baseline = (facts["baseline"][0], box.bottom + facts["baseline"][1]) if "baseline" in facts else None
    return TextLine(
        words, box, facts.get("x_size", [box.height])[0], facts.get("textangle", [0])[0], baseline
    )


def _facts(node: "etree._Element") -> dict[str, list[float]]:
    """hOCR keeps its measurements in the title: "bbox 1 2 3 4; x_size 30"."""
    facts = (fact.strip().partition(" ") for fact in node.get("title", "").split(";"))
    return {key: [float(figure) for figure in _FIGURE.findall(value)] for key, _, value in facts}

"""Photographs of pages: one picture, a TIFF of several, or a zip file that holds only pictures."""

import re
import struct
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import overload

from msgspec.structs import replace
from PIL import Image, ImageOps

from rules_index.errors import UmpireError
from rules_index.model.blocks import Reading
from rules_index.progress import Progress
from rules_index.read import limits
from rules_index.read.detect import container_of, damaged, is_hidden, is_zip, unsupported, zip_format_of
from rules_index.read.packed import Packed

_LONGEST_SIDE = 4500
"""In pixels. A larger picture is made smaller, since OCR gains nothing by it."""
_SUFFIXES = {"JPEG": "jpg", "MPO": "jpg", "HEIF": "heic"}
_FORMATS = ("JPEG", "PNG", "GIF", "TIFF", "WEBP")
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, RuntimeError, struct.error)


def read_photographs(content: bytes, name: str, progress: Progress) -> Reading:
    from rules_index.read.scan import read_pictures

    pages = Photographs(content, name)
    return replace(read_pictures(pages, name, progress), format=pages.format)


def are_photographs(content: bytes, name: str) -> bool:
    if is_zip(content):
        return zip_format_of(Packed(content, name).members, name) == "pictures"
    return container_of(content, name) == "picture"


def in_page_order(file_name: str) -> list[str]:
    """A key that sorts "page 2" before "page 10"."""
    return [piece.zfill(12) if piece.isdigit() else piece for piece in re.split(r"(\d+)", file_name.lower())]


class Photographs(Sequence[Image.Image]):
    """The pages, upright and on white. Each is decoded when it is asked for."""

    def __init__(self, content: bytes, name: str) -> None:
        self._name = name
        self._pages: list[tuple[bytes, int]] = []
        """Each page's file, and its frame in that."""
        for file in _files(content, name):
            with self._opened(file) as image:
                # The other frames of a JPEG or a HEIC are previews and depth maps.
                frames = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
                kind = image.format or ""
            limits.check_pages(len(self._pages) + frames, name)
            self._pages += ((file, frame) for frame in range(frames))
        self.format = "cbz" if is_zip(content) else _SUFFIXES.get(kind, kind.lower())

    def __len__(self) -> int:
        return len(self._pages)

    @overload
    def __getitem__(self, at: int) -> Image.Image: ...
    @overload
    def __getitem__(self, at: slice) -> list[Image.Image]: ...
    def __getitem__(self, at: int | slice) -> Image.Image | list[Image.Image]:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        file, frame = self._pages[at]
        with self._opened(file) as image:
            if frame:
                image.seek(frame)
            if image.width * image.height > limits.MAX_PIXELS:
                raise self._too_large()
            page = ImageOps.exif_transpose(image)
            if page.has_transparency_data:
                page = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page.convert("RGBA"))
            elif page.mode.startswith("I;16"):
                page = page.point(lambda level: level / 256)
            page = page.convert("RGB")
            page.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            return page

    @contextmanager
    def _opened(self, file: bytes) -> Iterator[Image.Image]:
        formats = (_with_heif(self._name),) if file[4:8] == b"ftyp" else _FORMATS
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                Image.open(BytesIO(file), formats=formats) as image,
            ):
                yield image
        except Image.DecompressionBombError as error:
            raise self._too_large() from error
        except _BROKEN as error:
            raise damaged(self._name, "picture") from error

    def _too_large(self) -> UmpireError:
        return limits.too_large(
            self._name, f"more than {limits.MAX_PIXELS // 10**6} million pixels on a page"
        )


def _files(content: bytes, name: str) -> Iterator[bytes]:
    if not is_zip(content):
        yield content
        return
    packed = Packed(content, name)
    packed.most_bytes = limits.MAX_FILE_BYTES
    yield from map(
        packed.read, sorted((each for each in packed.members if not is_hidden(each)), key=in_page_order)
    )


def _with_heif(name: str) -> str:
    """Teach Pillow the format of an iPhone's photographs, and give its name."""
    try:
        from pi_heif import register_heif_opener
    except ImportError:  # it has no wheel for some platforms
        raise unsupported(
            name, "a HEIC photograph", "This installation lacks pi-heif. Save it as JPEG, and add that"
        ) from None
    register_heif_opener()
    return "HEIF"

"""Which pages of a PDF are damaged. PDFium reads what it can of such a page, and says nothing."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING, Any

from rules_index.read.pdf.streams import all_unpack, is_overwritten, is_whole

if TYPE_CHECKING:
    from pypdf import PageObject


def damaged_pages(content: bytes, has_blank_page: bool) -> set[int]:
    """The numbers of the pages whose drawing instructions are missing or do not unpack."""
    # pypdf is slow to load, so it is asked only when something looks amiss.
    if not has_blank_page and all_unpack(content):
        return set()
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    damaged = set()
    # It raises all manner of errors on a file that PDFium reads well, such as one encrypted with AES.
    with suppress(Exception):
        for number, page in enumerate(PdfReader(BytesIO(content)).pages, 1):
            if not _is_sound(page):
                damaged.add(number)
    return damaged


def _is_sound(page: "PageObject") -> bool:
    from pypdf.errors import PyPdfError

    try:
        return all(map(_unpacks, _streams(page)))
    except (PyPdfError, ValueError):
        return False


def _streams(page: Any) -> Iterator[Any]:
    """The page's own instructions, and those of the forms that it draws."""
    if "/Contents" in page:
        contents = page.raw_get("/Contents").get_object()
        yield from (each.get_object() for each in contents) if isinstance(contents, list) else [contents]
    resources = page["/Resources"] if "/Resources" in page else {}  # noqa: SIM401 (`get` follows no reference)
    for name in resources["/XObject"] if "/XObject" in resources else ():  # noqa: SIM401
        drawn = resources["/XObject"].raw_get(name).get_object()
        if not isinstance(drawn, dict) or drawn.get("/Subtype") == "/Form":
            yield drawn


def _unpacks(stream: Any) -> bool:
    from pypdf.generic import ArrayObject, EncodedStreamObject, NameObject, StreamObject

    if not isinstance(stream, EncodedStreamObject):
        return isinstance(stream, StreamObject) and not is_overwritten(stream.get_data())
    filters = stream["/Filter"] if isinstance(stream["/Filter"], list) else [stream["/Filter"]]
    if filters[-1:] != ["/FlateDecode"]:
        return True
    # pypdf would forgive a stream that breaks off, so the last step of unpacking is kept from it.
    stream[NameObject("/Filter")] = ArrayObject(filters[:-1])
    return is_whole(memoryview(stream.get_data()))

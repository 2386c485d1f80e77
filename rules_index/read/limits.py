"""How much one file may hold. Each limit is far above any real rulebook."""

from rules_index.errors import UmpireError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 300 * MEGABYTE
MAX_PAGES = 2000
MAX_CHARACTERS = 20 * MEGABYTE
MAX_PAGE_CHARACTERS = 200_000
MAX_MARKUP_BYTES = 100 * MEGABYTE
"""Of HTML, of the XML that a docx unpacks to, or of one of a PDF's streams."""
MAX_TAGS = 2_000_000
MAX_NESTING = 2000
MAX_ARCHIVE_MEMBERS = 20_000
MAX_ARCHIVE_DOCUMENTS = 200
"""Of the documents in one archive, or attached to one mail."""
MAX_ARCHIVE_DEPTH = 3
"""Of archives within archives, and of files within files."""
MAX_CELLS = 500_000
MAX_PIXELS = 120_000_000


def too_large(name: str, excess: str) -> UmpireError:
    """The refusal of a file that has `excess`, such as "more than 2,000 pages"."""
    return UmpireError(
        "too-large", f"{name} has {excess}. Split it, or add only the part that holds the rules."
    )


def check_bytes(count: int, name: str) -> None:
    if count > MAX_FILE_BYTES:
        raise too_large(name, f"more than {MAX_FILE_BYTES // MEGABYTE} MB")


def check_characters(count: int, name: str) -> None:
    if count > MAX_CHARACTERS:
        raise too_large(name, f"more than {MAX_CHARACTERS // MEGABYTE} MB of text")


def check_tags(count: int, name: str) -> None:
    if count > MAX_TAGS:
        raise too_large(name, f"more than {MAX_TAGS:,} tags")


def check_cells(count: int, name: str) -> None:
    if count > MAX_CELLS:
        raise too_large(name, f"more than {MAX_CELLS:,} cells")


def too_deep(name: str) -> UmpireError:
    return UmpireError(
        "too-large", f"{name} has its markup nested too deeply. Save it as PDF or as text, and add that."
    )


def check_pages(count: int, name: str) -> None:
    if count > MAX_PAGES:
        raise too_large(name, f"more than {MAX_PAGES:,} pages")


def check_page(characters: int, name: str) -> None:
    if characters > MAX_PAGE_CHARACTERS:
        raise too_large(name, f"more than {MAX_PAGE_CHARACTERS:,} characters on one page")

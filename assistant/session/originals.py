"""A session's originals: their printed pages, and how their cases are numbered."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from assistant.answer.lookup import exact_case, find_case
from assistant.session.changes import Changes
from rules_index.files import write_atomically
from rules_index.library import Game, names
from rules_index.model.rulebook import Case
from rules_index.model.source import Source, name_pages

if TYPE_CHECKING:
    from rules_index.library.numbering import Numbering
    from rules_index.library.pages import PrintedPage


class Picture(Struct, frozen=True):
    """A printed page, or a region of one."""

    document: str
    page: int
    pages: int
    """How many the document has."""
    png: bytes
    remarks: tuple[str, ...] = ()
    """What the picture does not show."""


class Written(Struct, frozen=True):
    document: str
    page: int
    file: str
    remarks: tuple[str, ...]


class Originals:
    """Only a PDF or a photograph has pages to draw. For any other document the error is `no-printed-page`."""

    def __init__(self, game: Game, changes: Changes) -> None:
        self._game = game
        self._changes = changes

    def named(self, typed: str, quote: str = "", crop: bool = False, page: int | None = None) -> Picture:
        """The page of the case with this number, id or title, or of the chart with this title."""
        from rules_index.library.pages import page_of_case, page_of_text

        rulebook = self._game.rulebook()
        for case in () if exact_case(rulebook, typed) else rulebook.cases:
            for each in case.printed or ():
                if each.table and each.table.title and names.key(each.table.title) == names.key(typed):
                    source = Source(case.source.document, case.source.kind, page or each.page)
                    words = f"{each.table.title} {each.text}"
                    return _picture(page_of_text(self._game, source, words, quote, crop), case)
        case = find_case(rulebook, typed)
        return _picture(page_of_case(self._game, case, quote, crop, page), case)

    def cited(self, source: Source, case: str = "", quote: str = "", crop: bool = False) -> Picture:
        """The page that a citation names. `case` is an id; the quote may be its own, or an erratum's."""
        from rules_index.library.pages import page_of_case, page_of_text

        found = self._game.rulebook().by_id.get(case)
        if found and found.printed is not None and found.source.document == source.document:
            printed = page_of_case(self._game, found, quote, crop, None if quote else source.page)
            if printed.highlighted or not quote or found.amendments:
                return _picture(printed, found)
        if quote:
            return _picture(page_of_text(self._game, source, quote, quote, crop), None)
        return self.whole(source.page or 1, source.document)

    def whole(self, page: int, document: str | None = None) -> Picture:
        """A page with nothing highlighted; by default the rulebook's."""
        from rules_index.library.pages import whole_page

        printed = whole_page(self._game, page, document)
        return Picture(printed.document, printed.page, printed.pages, printed.png)

    def write(self, picture: Picture, path: Path | None = None) -> Written:
        """By default to GAME-page-N.png, in the current folder."""
        path = (path or Path(f"{self._game.slug}-page-{picture.page}.png")).absolute()
        write_atomically(path, picture.png)
        return Written(picture.document, picture.page, str(path), picture.remarks)

    def numbering(self, example: str | None = None, document: str | None = None) -> "Numbering":
        """How a document's cases are numbered; by default the rulebook's.

        With an example, such as "r203", it is first read again by that. With "", by what Umpire infers.
        """
        from rules_index.library.numbering import numbering_of, set_numbering

        if example is None:
            return numbering_of(self._game, document)
        with self._changes.making():
            return set_numbering(self._game, document, example)


def _picture(printed: "PrintedPage", case: Case | None) -> Picture:
    amended = case and case.printed is not None and any(each.in_play for each in case.amendments)
    said = {
        "The words were not found on this page.": not printed.highlighted,
        f"The case is also on {name_pages(sorted(printed.continues))}.": printed.continues,
        "This is the print before errata: the case has been amended.": amended,
    }
    remarks = tuple(remark for remark, holds in said.items() if holds)
    return Picture(printed.document, printed.page, printed.pages, printed.png, remarks)

"""The printed page of a case, an erratum or a chart, as a PNG picture.

Only a PDF or a photograph has printed pages. For any other document the error is `no-printed-page`.
"""

from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO

from msgspec import Struct
from PIL.Image import Image

from rules_index.cache import cached, stamp_of
from rules_index.errors import UmpireError
from rules_index.library import derived
from rules_index.library.game import Game
from rules_index.model.rulebook import Case
from rules_index.model.source import Source, name_pages
from rules_index.model.text import ASIDES, Paragraph
from rules_index.model.unread import marks_in
from rules_index.printed.highlight import highlighted, region
from rules_index.printed.matching import find_passage, letters
from rules_index.printed.originals import Original, Word
from rules_index.read.layout.page import Rect

_PAGE_SIDE = 1800
_REGION_SIDE = 2600
"""In pixels, of the longer side of the page that a region is cut from."""
_OPENING = 30
"""How many of a quote's first letters tell its paragraph."""


class PrintedPage(Struct, frozen=True):
    document: str
    page: int
    pages: int
    """How many the document has."""
    png: bytes
    highlighted: bool = False
    """Whether the words were found on it."""
    continues: tuple[int, ...] = ()
    """The other pages that the case stands on."""


def page_of_case(
    game: Game, case: Case, quote: str = "", crop: bool = False, page: int | None = None
) -> PrintedPage:
    """The page with the quote on it, or the one where the case begins, or `page`. The case is highlighted.

    With `crop`, only the region of the case is drawn. The print does not show errata.
    """
    if case.printed is None:
        if case.amendments:
            return page_of_text(game, case.amendments[0].source, case.amendments[0].text, quote, crop)
        raise UmpireError(
            "no-printed-page", f"The printed text of {case.label} is not in the library. Add the rulebook."
        )
    paragraphs = (Paragraph(case.label, page=case.source.page), *case.printed)
    return _draw(_Pages(game, case.source.document), paragraphs, quote, crop, page)


def page_of_text(game: Game, source: Source, text: str, quote: str = "", crop: bool = False) -> PrintedPage:
    """The same for any text that begins on the source's page: an erratum, a ruling, a chart."""
    return _draw(_Pages(game, source.document), [Paragraph(text, page=source.page)], quote, crop, None)


def whole_page(game: Game, page: int, document: str | None = None) -> PrintedPage:
    """A page of the document, or by default of the first rulebook with printed pages, in play if any is."""
    pages = _Pages(game, document or _main_document(game))
    pages.check(page)
    return PrintedPage(pages.name, page, pages.original.count, _png(pages.original.image(page, _PAGE_SIDE)))


def _main_document(game: Game) -> str:
    off = {layer.id for layer in game.rulebook().layers if not layer.in_play}
    documents = sorted(game.documents(), key=lambda each: (each.kind != "rules", each.name in off))
    for document in documents:
        with suppress(UmpireError):
            return _Pages(game, document.name).name
    raise UmpireError(
        "no-printed-page",
        f"{game.title} has no printed pages: those come from a PDF or a photograph.",
        "add-document",
    )


class _Pages:
    """One of a game's documents, with each page's words kept in the cache: a scan's are slow to find."""

    def __init__(self, game: Game, document: str) -> None:
        origin = game.origin(game.entry(document), mended=False)
        self.name = origin.entry.name
        if origin.bundled and origin.bundled.digest_of:
            raise UmpireError(
                "no-printed-page",
                f"{self.name} is a digest, and has no printed pages. Add your own PDF of the rules.",
            )
        self.original = Original(derived.content_of(origin), self.name)
        self._cache, self._stamp = game.cache, origin.stamp

    def check(self, page: int) -> None:
        if not 1 <= page <= self.original.count:
            has = name_pages(range(1, self.original.count + 1))
            raise UmpireError("unknown-page", f"{self.name} has no page {page}. It has {has}.")

    def words(self, page: int) -> list[Word]:
        slot = self._cache / f"words-{stamp_of(self.name, page)}.bin"
        return cached(slot, self._stamp, list[Word], lambda: self.original.words(page))


def _draw(
    pages: _Pages, paragraphs: Sequence[Paragraph], quote: str, crop: bool, page: int | None
) -> PrintedPage:
    printed_on = list(dict.fromkeys(each.page for each in paragraphs if each.page)) or [1]
    if page is None:
        page = _page_with(quote, paragraphs, pages) if quote else printed_on[0]
    pages.check(page)
    pale, strong = _find(paragraphs, quote, pages, page)
    # A picture that was not read has no words to find it by, and must not be cut off.
    pictured = any(
        found.kind == "picture" for each in paragraphs if each.page == page for found in marks_in(each.text)
    )
    crop = crop and bool(pale or strong) and not pictured
    image = pages.original.image(page, _REGION_SIDE if crop else _PAGE_SIDE)
    image = highlighted(image, pale, strong) if strong else highlighted(image, (), pale)
    png = _png(region(image, pale + strong) if crop else image)
    others = tuple(each for each in printed_on if each != page)
    return PrintedPage(pages.name, page, pages.original.count, png, bool(strong if quote else pale), others)


def _find(
    paragraphs: Sequence[Paragraph], quote: str, pages: _Pages, page: int
) -> tuple[list[Rect], list[Rect]]:
    """Where the paragraphs' words are on the page, and where among those the quote's are."""
    earlier = [each for each in paragraphs if each.page == page - 1 and each.role not in ASIDES]
    here = [*earlier[-1:], *(each for each in paragraphs if each.page in (page, None))]
    words = pages.words(page)
    passage = [words[at] for at in find_passage(" ".join(each.text for each in here), _spelt(words))]
    return [word.box for word in passage], [passage[at].box for at in find_passage(quote, _spelt(passage))]


def _spelt(words: Sequence[Word]) -> list[str]:
    return [word.text for word in words]


def _page_with(quote: str, paragraphs: Sequence[Paragraph], pages: _Pages) -> int:
    """A paragraph carries the page that it starts on, so the quote may be on the next."""
    opening = letters(quote)[:_OPENING]
    start = next((each for each in paragraphs if opening in letters(each.text)), paragraphs[0]).page or 1
    pages.check(start)

    def found_on(page: int) -> int:
        return len(_find(paragraphs, quote, pages, page)[1])

    if start == pages.original.count or 2 * found_on(start) > len(quote.split()):
        return start
    return max((start, start + 1), key=found_on)


def _png(image: Image) -> bytes:
    out = BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()

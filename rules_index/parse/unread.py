"""The marks that the reader left in a document, and the sentences that name them."""

from collections.abc import Iterable, Iterator, Sequence

from rules_index.model.blocks import Block
from rules_index.model.document import Document
from rules_index.model.source import name_pages
from rules_index.model.unread import Unread, UnreadKind, marks_in

_MOST_NAMED = 8
_SAID: dict[UnreadKind, tuple[str, str]] = {
    "page": ("A page could not be read", "{} pages could not be read"),
    "attachment": ("An attachment was not read", "{} attachments were not read"),
    "object": ("An embedded object was not read", "{} embedded objects were not read"),
    "picture": ("A picture was not read", "{} pictures were not read"),
    "symbol": ("A symbol could not be read", "{} symbols could not be read"),
    "unclear": ("OCR doubted a word or figure", "OCR doubted {} words or figures"),
}
"""For one and for several, the gravest first."""


def find_unread(document: Document, blocks: Iterable[Block]) -> tuple[Unread, ...]:
    """Every mark, with its case. One in a part that was left out, such as a mail's header, has no case."""
    placed = list(_placed(document))
    known = {(each.kind, each.name) for each in placed}
    read = (each for block in blocks for each in marks_in(block.text, block.page))
    return (
        *placed,
        *(each for each in read if each.kind != "unclear" and (each.kind, each.name) not in known),
    )


def _placed(document: Document) -> Iterator[Unread]:
    for section in document.sections:
        case = section.number or section.id
        yield from marks_in(section.title, section.source.page, case)
        for paragraph in section.paragraphs:
            yield from marks_in(paragraph.text, paragraph.page, case)
    for amendment in document.amendments:
        for paragraph in amendment.paragraphs:
            yield from marks_in(paragraph.text, paragraph.page or amendment.source.page, amendment.case)
    for ruling in document.rulings:
        text = f"{ruling.question}\n{ruling.answer}"
        yield from marks_in(text, ruling.source.page, next(iter(ruling.cases), None))


def describe(unread: Sequence[Unread]) -> Iterator[str]:
    """A sentence for each kind: "2 pictures were not read, on pages 3-4."."""
    for kind, (one, several) in _SAID.items():
        if found := [each for each in unread if each.kind == kind]:
            said = several.format(len(found)) if found[1:] else one
            pages = sorted({each.page for each in found if each.page})
            if kind == "page" and pages:
                yield f"{name_pages(pages).capitalize()} could not be read."
                continue
            names = [f"“{name}”" for name in dict.fromkeys(each.name for each in found) if name]
            yield said + f" ({_some(names)})" * bool(names) + f", on {name_pages(pages)}" * bool(pages) + "."


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + " and more" * (len(names) > _MOST_NAMED)

"""What the reader could not turn into text."""

from collections.abc import Iterator

from rules_index.model.document import Document
from rules_index.model.rulebook import Finding
from rules_index.model.source import Source
from rules_index.model.unread import Unread
from rules_index.parse.unread import describe


def unread_things(document: Document) -> Iterator[Finding]:
    """The reader's cautions on the whole file, then a finding for each case and page that has marks."""

    def source(page: int | None) -> Source:
        return Source(document.name, document.kind, page, document.digest_of is not None, document.date)

    for caution in document.cautions:
        yield Finding("unread", None, caution, source(None))
    places: dict[tuple[str | None, int | None], list[Unread]] = {}
    for each in document.unread:
        places.setdefault((each.case, each.page), []).append(each)
    for (case, page), found in places.items():
        yield Finding("unread", case, f"In {case}: " * bool(case) + " ".join(describe(found)), source(page))

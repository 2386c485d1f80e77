"""A parsed document as Markdown that reads back to the same cases, for mending and for export."""

import html
import re
from collections.abc import Iterable, Iterator

from rules_index.model.amendment import Amendment
from rules_index.model.document import Document, Section
from rules_index.model.ruling import Ruling
from rules_index.model.source import Kind, Source
from rules_index.model.text import Paragraph, Table
from rules_index.parse.mended_entries import ANSWER, REMARKS, amendment_heading, ruling_heading
from rules_index.parse.outline.mended import DEEPEST_HEADING, write_heading
from rules_index.parse.paragraphs import labelled_role

_GUIDE = """\
<!--
Every heading opens a case, a section, an amendment or a question. Its level says what it stands under.
A case's number goes in square brackets, before its title. A line wholly in bold is a subheading.
Comments set the kind and the page of what follows, or the role of the next paragraph:
rule, example, note, commentary, sidebar or caption.
-->"""
_MARKUP = re.compile(r"[\\*`<]|~(?=~)|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w{1,32};)|\](?=\()")
_BLOCK_OPENING = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+#>:~=|]))")


def as_markdown(document: Document) -> str:
    writer = _Writer()
    levels: dict[str | None, int] = {None: 0}
    for section in document.sections:
        levels[section.id] = levels.get(section.parent, 0) + 1
        writer.section(section, min(levels[section.id], DEEPEST_HEADING))
    for amendment in document.amendments:
        writer.amendment(amendment)
    counts = {ruling.id: count for count, ruling in enumerate(document.rulings, 1)}
    for ruling in document.rulings:
        writer.ruling(ruling, counts.get(ruling.follows or ""), document.date)
    masthead = {"title": document.title, "date": document.date or "", "scope": document.scope}
    masthead |= {"edition": document.edition} if document.edition else {}
    stated = "\n".join(
        f"<!-- document {name}: {html.escape(value, quote=False)} -->" for name, value in masthead.items()
    )
    return "\n\n".join([_GUIDE, stated, *writer.blocks]) + "\n"


def escape(text: str) -> str:
    """The text, safe from being read as Markdown or HTML at the start of a line or within one."""
    return _BLOCK_OPENING.sub(r"\1\\", _inline(text))


def _inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


class _Writer:
    def __init__(self) -> None:
        self.blocks: list[str] = []
        self._kind: Kind | None = None
        self._page: int | None = None

    def section(self, section: Section, level: int) -> None:
        self._heading(write_heading(section.number, section.title, section.misprint), level, section.source)
        self._paragraphs(section.paragraphs)

    def amendment(self, amendment: Amendment) -> None:
        self._heading(amendment_heading(amendment), 1, amendment.source)
        self._paragraphs(amendment.paragraphs)

    def ruling(self, ruling: Ruling, follows: int | None, date: str | None) -> None:
        self._heading(ruling_heading(ruling, follows, date), 1, ruling.source)
        question, answer = (
            map(escape, filter(None, text.split("\n"))) for text in (ruling.question, ruling.answer)
        )
        self.blocks += [*question, f"**{ANSWER}**", *answer]
        if ruling.remarks:
            self.blocks += [f"**{REMARKS}**", *(escape(" ".join(each.split())) for each in ruling.remarks)]

    def _heading(self, text: str, level: int, source: Source) -> None:
        if source.kind != self._kind:
            self._kind = source.kind
            self.blocks.append(f"<!-- kind: {source.kind} -->")
        self.blocks += [*self._turn_to(source.page), "#" * level + " " + _inline(text).replace("#", r"\#")]

    def _turn_to(self, page: int | None) -> list[str]:
        turned, self._page = page != self._page, page
        return [f"<!-- page {'none' if page is None else page} -->"] if turned else []

    def _paragraphs(self, paragraphs: Iterable[Paragraph]) -> None:
        listing = False
        for paragraph in paragraphs:
            page = self._turn_to(paragraph.page)
            if paragraph.role == "item":
                # A comment on a line of its own would end the list.
                line = " ".join([f"{'  ' * (paragraph.depth - 1)}- {escape(paragraph.text)}", *page])
                self.blocks.append(f"{self.blocks.pop()}\n{line}" if listing else line)
            else:
                self.blocks += [*page, *_paragraph(paragraph)]
            listing = paragraph.role == "item"


def _paragraph(paragraph: Paragraph) -> Iterator[str]:
    if paragraph.role == "subheading":
        yield f"**{_inline(paragraph.text)}**"
        return
    if paragraph.role != ("table" if paragraph.table else labelled_role(paragraph.text) or "rule"):
        yield f"<!-- {paragraph.role} -->"
    yield _table(paragraph.table) if paragraph.table else escape(paragraph.text)


def _table(table: Table) -> str:
    width = max(map(len, (table.headers, *table.rows)))
    rows = [table.headers or ("",) * width, ("---",) * width, *table.rows]
    return "\n".join(
        "| " + " | ".join(_inline(cell).replace("|", r"\|") for cell in row) + " |" for row in rows
    )

"""A copy of a case's text that remembers what was done to it."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from rules_index.model.amendment import Stretch
from rules_index.model.text import ASIDES, Paragraph, plain_text

Span = tuple[int, int]


class Draft:
    """The text as it stands, a paragraph or a table's row to a line, with its redline."""

    def __init__(self, printed: Sequence[Paragraph], title: str) -> None:
        self.title = title
        self.text = plain_text(printed)
        self._asides = [paragraph for paragraph in printed if paragraph.role in ASIDES]
        self._runs = [Stretch(self.text)]
        self._owners = [
            paragraph
            for paragraph in printed
            if paragraph.role not in ASIDES
            for _ in paragraph.text.split("\n")
        ] or [Paragraph("")]

    def lines(self) -> list[tuple[Span, Paragraph]]:
        """Each line's place in the text, and the paragraph that it was printed in."""
        found, start = [], 0
        for line, owner in zip(self.text.split("\n"), self._owners, strict=True):
            found.append(((start, start + len(line)), owner))
            start += len(line) + 1
        return found

    def added_by(self, amendment: str) -> list[Span]:
        spans, at = [], 0
        for run in self._runs:
            if run.change != "removed":
                spans += [(at, at + len(run.text))] if run.amendment == amendment else []
                at += len(run.text)
        return spans

    def splice(self, span: Span, new: str, amendment: str, models: Mapping[str, Paragraph]) -> None:
        """Puts `new` in place of a stretch. A new line takes its role from `models`, by its words."""
        start, end = span
        self._reassign_lines(span, new, models)
        head: list[Stretch] = []
        tail: list[Stretch] = []
        at = 0
        for run in self._runs:
            if run.change == "removed":
                (head if at <= end else tail).append(run)
                continue
            low, high = max(0, start - at), max(0, end - at)
            head.append(replace(run, text=run.text[:low]))
            # Words that an earlier amendment added were never printed, so they leave no trace.
            if run.change == "kept":
                head.append(Stretch(run.text[low:high], "removed", amendment))
            tail.append(replace(run, text=run.text[high:]))
            at += len(run.text)
        self._runs = [run for run in (*head, Stretch(new, "added", amendment), *tail) if run.text]
        self.text = self.text[:start] + new + self.text[end:]

    def redline(self) -> tuple[Stretch, ...]:
        if all(run.change == "kept" for run in self._runs):
            return ()
        return tuple(
            Stretch("".join(run.text for run in runs), change, amendment)
            for (change, amendment), runs in groupby(self._runs, lambda run: (run.change, run.amendment))
        )

    def paragraphs(self) -> tuple[Paragraph, ...]:
        made: list[Paragraph] = []
        lines = zip(self.text.split("\n"), self._owners, strict=True) if self.text else ()
        for _, group in groupby(lines, lambda line: id(line[1])):
            texts, owners = zip(*group, strict=True)
            if owners[0].table:
                made.append(_with_rows(owners[0], texts))
            else:
                made += [replace(owners[0], text=text) for text in texts]
        return (*made, *self._asides)

    def _reassign_lines(self, span: Span, new: str, models: Mapping[str, Paragraph]) -> None:
        start, end = span
        first, gone = self.text.count("\n", 0, start), self.text.count("\n", start, end)
        *whole, last = [models.get(line) or Paragraph(line) for line in new.split("\n")]
        opens_line = not start or self.text[start - 1] == "\n"
        table = self._owners[first]
        are_rows = all(" | " in line for line in new.split("\n"))
        if are_rows and table.table and self._owners[first + gone] is table:
            self._owners[first : first + gone + 1] = [table] * (len(whole) + 1)
        elif opens_line and not new.rpartition("\n")[2]:
            self._owners[first : first + gone] = whole
        elif not start and end == len(self.text):
            self._owners = [*whole, last]
        else:
            self._owners[first + 1 : first + gone + 1] = [*whole, last][1:]


def _with_rows(paragraph: Paragraph, lines: Sequence[str]) -> Paragraph:
    text = "\n".join(lines)
    if not paragraph.table or text == paragraph.text:
        return paragraph
    rows = tuple(tuple(line.split(" | ")) for line in lines)
    headers, body = (rows[0], rows[1:]) if paragraph.table.headers else ((), rows)
    return replace(paragraph, text=text, table=replace(paragraph.table, headers=headers, rows=body))

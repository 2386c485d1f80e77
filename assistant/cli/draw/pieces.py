"""What cases, answers and verdicts have in common."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from assistant import wording
from assistant.cli.screen import joined, say, table, text
from rules_index.model.rulebook import Rulebook
from rules_index.model.source import Source
from rules_index.model.text import Paragraph

if TYPE_CHECKING:
    from rich.text import Text

_ROLES = {"sidebar": "Sidebar: ", "caption": "Caption: "}


def badges(source: Source, in_play: bool = True) -> "Text":
    return joined(*(text(f" [{badge}]", "yellow") for badge in wording.badges(source, in_play)))


def cited(case: str | None, heading: str, source: Source, in_play: bool = True, scope: str = "") -> "Text":
    meant_for = text(f" ({scope})", "yellow") if scope else ""
    return joined(text(wording.citation(case, heading, source), "cyan"), badges(source, in_play), meant_for)


def paragraphs(found: Iterable[Paragraph], indent: int = 0) -> None:
    for paragraph in found:
        if paragraph.table:
            if paragraph.table.title:
                say(paragraph.table.title, "bold", indent)
            say(table(paragraph.table.headers, paragraph.table.rows, ruled=True), indent=indent)
        elif paragraph.role == "item":
            say(f"- {paragraph.text}", indent=indent + 2 * max(paragraph.depth, 1))
        else:
            style = {"rule": "", "note": "", "subheading": "bold"}.get(paragraph.role, "italic")
            say(_ROLES.get(paragraph.role, "") + paragraph.text, style, indent)


def question_and_answer(question: str | None, answer: "str | Text", indent: int) -> None:
    if question:
        say(f"Q: {question}", "dim", indent)
    say(joined("A: " if question else "", answer), indent=indent)


def digest_notice(rulebook: Rulebook, sources: Iterable[Source]) -> None:
    if notice := wording.digest_notice(rulebook, list(sources)):
        say()
        say(notice, "dim")

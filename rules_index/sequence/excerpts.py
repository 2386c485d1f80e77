"""Shortening a rule to the sentences that a step or a reminder shows."""

import re
from collections.abc import Iterable

from rules_index.compile.words import title_key
from rules_index.model.procedure import Step
from rules_index.model.rulebook import Case, Rulebook
from rules_index.model.text import Paragraph
from rules_index.parse.lists import is_item
from rules_index.parse.sentences import sentences
from rules_index.sequence.links import bare_title

BULLET = "• "
_RULE_ROLES = ("rule", "item", "note", "subheading", "table")
_MOST_WORDS = 70
_MOST_STEP_WORDS = 220
_FEWEST_WORDS = 25
NO_RULE = re.compile(r"^(?:for (?:example|instance)|example|e\.g\.)|\bwould\b|:$", re.IGNORECASE)
"""Examples, and the lead-ins to lists."""


def excerpt(text: str, naming: str = "", most: int = _MOST_WORDS) -> str:
    """Whole sentences, from the one that names something or from the first. A cut is marked."""
    every = sentences(text)
    rules = ((at, each) for at, each in enumerate(every) if naming and not NO_RULE.match(each))
    start = next((at for at, each in rules if naming in f" {title_key(each)} "), 0)
    if len(text.split()) <= most:
        return " ".join(every)
    words: list[str] = []
    for sentence in every[start:]:
        if words and len(words) + len(sentence.split()) > most:
            return " ".join([*words, "…"])
        words += sentence.split()
    return " ".join(words if len(words) <= 2 * most else [*words[: 2 * most], "…"])


def step_text(lines: Iterable[str], most: int = _MOST_STEP_WORDS) -> str:
    """Whole paragraphs and list items, one to a line. A cut is marked."""
    kept: list[str] = []
    for line in filter(None, lines):
        room = most - sum(len(each.split()) for each in kept)
        if len(line.split()) > room:
            return "\n".join([*kept, excerpt(line, most=room) if room > _FEWEST_WORDS else "…"])
        kept.append(line)
    return "\n".join(kept)


def line_of(paragraph: Paragraph) -> str:
    """A paragraph as a line of a step. An item with no marker of its own gets a bullet."""
    bare = paragraph.role == "item" and not is_item(paragraph.text)
    return BULLET + paragraph.text if bare else paragraph.text


def rule_lines(book: Rulebook, case: Case) -> list[str]:
    """The rules of a case, with those of the sub-cases that have no title to stand under."""
    kept = (each for each in case.paragraphs or () if each.role in _RULE_ROLES and each.text != "CASES:")
    below = (line for child in book.children(case) if not child.title for line in rule_lines(book, child))
    return [*(line for each in kept for line in line_of(each).splitlines()), *below]


def step_of(book: Rulebook, case: Case, title: str = "") -> Step:
    """A step that shows a case's own text."""
    titled = [child for child in book.children(case) if child.title]
    lines = rule_lines(book, case) or [
        line for child in titled for line in (f"{child.title}:", *rule_lines(book, child))
    ]
    return Step(title or bare_title(case.title), text=step_text(lines), source=case.source, cases=(case.id,))

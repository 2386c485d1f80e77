"""Lists in which a whole line is one thing to tap."""

from collections.abc import Iterable

from msgspec.structs import replace

from assistant.views.actions import Action
from assistant.views.blocks import Block, Brief
from assistant.views.case import first_words, marks
from assistant.views.presenter import Presenter
from assistant.views.text import Text, text
from rules_index.model.rulebook import Case


def leading_to(words: Text, action: Action) -> Text:
    return Text(tuple(replace(span, action=action) for span in words.spans))


def listing(entries: Iterable[tuple[Text, Action]]) -> list[Block]:
    return [Brief(leading_to(label, action)) for label, action in entries]


def labelled(title: str, about: str = "") -> Text:
    return text(title, "strong") + text(about and f" {about}", "muted")


def case_label(presenter: Presenter, case: Case) -> Text:
    return text(case.label, "strong") + marks(presenter, case) + text(f" {first_words(case)[:120]}", "muted")

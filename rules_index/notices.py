"""What Umpire says in its own voice. Each remark has a code, so that no caller has to read its words."""

from typing import Literal

Advice = Literal[
    "add-document",
    "check",
    "choose-edition",
    "choose-game",
    "choose-sentence",
    "edit-sequence",
    "list-cases",
    "list-errata",
    "list-exceptions",
    "list-games",
    "list-layers",
    "list-notes",
    "list-saves",
    "list-steps",
    "list-tables",
    "next-step",
    "replace-digest",
    "set-up-judge",
    "show-case",
    "start-game",
    "switch-off",
    "switch-on",
    "write-note",
    "write-wording",
]
"""What the player can do next. Each front end words it for itself, as a command or as a key."""


class Notice(str):
    """A sentence for the player that is true in every front end.

    `code` is a stable kebab-case name for its kind, such as "keywords-only". `subject` is what the advice
    is about, such as the case to show.
    """

    code: str
    advice: Advice | None
    subject: str

    def __new__(cls, code: str, text: str, advice: Advice | None = None, subject: str = "") -> "Notice":
        notice = super().__new__(cls, text)
        notice.code, notice.advice, notice.subject = code, advice, subject
        return notice

    def __reduce__(self) -> tuple[object, ...]:
        return Notice, (self.code, str(self), self.advice, self.subject)

"""An entry of an errata sheet or a variant."""

import re
from typing import Literal

from msgspec import Struct

from rules_index.model.source import Source
from rules_index.model.text import Paragraph, plain_text

AmendmentKind = Literal["addition", "correction", "change", "clarification", "deletion"]


Action = Literal["replace", "insert", "append", "rewrite", "restate", "supply", "vague"]
"""
- replace: `new` takes the place of `old`, or of the whole of `within`. With no `new`, a deletion.
- insert: `new` goes on one `side` of `old`, or of `within`.
- append: whole sentences, with no stated place.
- rewrite: the whole case. With no `new`, the case is struck out.
- restate: "should read", of the whole case or of the one passage that `new` resembles.
- supply: a rule in so many words, which is the case's text only if the book has no such case.
- vague: an instruction that does not say enough to be carried out.
"""


ReasonCode = Literal[
    "already", "duplicate", "overruled", "no-edit", "limited", "component",
    "unplaced", "unsafe", "no-case", "no-text", "rejected",
]  # fmt: skip
"""Why an amendment was not merged, or was merged only in part.

- already: the book has the change.
- duplicate: another entry says the same.
- overruled: a rival entry has precedence.
- no-edit: it names no words to change.
- limited: it is a proposal, an option or a matter of one scenario.
- component: it is about a map, chart, card or counter.
- unplaced: the place of its words is not certain.
- unsafe: merging it would have damaged the rule.
- no-case, no-text: the book has no such case, or the library lacks the book.
- rejected: the player has rejected the merge.
"""


class Locator(Struct, frozen=True):
    """A part of a case: "the second paragraph", "the last two sentences", "item (b)"."""

    unit: Literal[
        "paragraph",
        "sentence",
        "bullet",
        "item",
        "example",
        "note",
        "exception",
        "parenthesis",
        "table",
        "title",
    ]
    index: int | None = None
    """From 1, or from -1 for the last. None when the case should have only one."""
    count: int = 1
    label: str = ""
    """An item's printed marker, without its punctuation, or the words that a sentence opens with."""


class Edit(Struct, frozen=True):
    action: Action
    old: str = ""
    new: str = ""
    """A paragraph to a line."""
    within: tuple[Locator, ...] = ()
    """Outermost first."""
    side: Literal["before", "after"] = "after"
    after: str = ""
    """Words that `old` is said to follow."""
    before: str = ""
    times: int | None = 1
    """How often `old` is said to occur; None for "throughout"."""
    said: str = ""
    """The entry's words for this edit."""
    sentence: int = 0
    """Which of the entry's sentences asks for it. The edits of one sentence may depend on each other."""
    proviso: str = ""
    """The entry's words that make it an option, a proposal or a matter of one scenario."""
    restates: bool = False
    """Whether it says how the text "should read". Such words may be quoted loosely, with some left out."""
    explained: tuple[str, ...] = ()
    """What the entry's explanation quotes: "or", in 'The word "or" was left out'."""


class Amendment(Struct, frozen=True):
    id: str
    """Unique in the game, and stable across re-imports."""
    kind: AmendmentKind
    case: str | None
    """The number of the case it amends; None when it is aimed at something else."""
    paragraphs: tuple[Paragraph, ...]
    """The entry's own words, without its number and tag."""
    source: Source
    subject: str = ""
    """The title, chart, map or counter that the entry names."""
    scope: str = ""
    """The edition or scenario it is meant for, in the document's words."""
    applied: bool = False
    """Whether it was merged into the case's text, if only `partly`. Set on compiling."""
    reason: str = ""
    """Why it was not merged, for the player. Set on compiling."""
    in_play: bool = True
    edits: tuple[Edit, ...] = ()
    """What it asks to have done to the text. Empty when its words only stand beside the case."""
    partly: bool = False
    """Some of its edits were merged, and `reason` names the others. Set on compiling."""
    missing: tuple[str, ...] = ()
    """Words that it quotes and the case does not hold, which suggests another edition. Set on compiling."""
    page: int | None = None
    """The page of the rulebook that it names."""
    reason_code: ReasonCode | None = None
    """What `reason` says, for code to act on. Set on compiling."""
    pending: tuple[Edit, ...] = ()
    """The edits that the case's text does not show. Set on compiling."""
    accepted: bool = False
    """Whether it was merged where the player chose to put it. Set on compiling."""
    own_version: bool = False
    """It is called an addition, but is another version of the whole printed case. Set on compiling."""
    outstanding: tuple[str, ...] = ()
    """The sentences that it still supersedes, after the player has merged it at another. Set on compiling."""

    @property
    def text(self) -> str:
        return plain_text(self.paragraphs)

    @property
    def key(self) -> str:
        """Its target and its words: the same in any sheet that prints it, however that was saved."""
        return " ".join([f"{self.case or self.subject}:", *re.findall(r"[^\W_]+", self.text.casefold())])


class MergeChoice(Struct, frozen=True, omit_defaults=True):
    """The player's last word on a merge. It follows the entry's words, since ids shift in a revised sheet."""

    action: Literal["accept", "reject"]
    entry: str
    """The amendment's `key`."""
    sentence: str = ""
    """For an acceptance, the sentence that the player chose, or the rows that are replaced with it."""
    becomes: str = ""
    """What stands in its place."""
    occurrence: int = 0
    """How many sentences of the very same words stand before it."""
    carries_out: tuple[str, ...] = ()
    """The entry's words for the edits that this settles. Empty when it settles the whole entry."""


class Superseded(Struct, frozen=True):
    """A sentence that still stands in a case's text, though an unmerged amendment changes it."""

    sentence: str
    amendment: str
    """The amendment's id."""
    instead: str = ""
    """The amendment's words."""


class Stretch(Struct, frozen=True):
    """A run of a redline. Kept and removed runs spell the printed text; kept and added, the current."""

    text: str
    change: Literal["kept", "added", "removed"] = "kept"
    amendment: str | None = None
    """The id of the amendment that made the change."""

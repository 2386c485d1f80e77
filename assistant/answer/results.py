"""What the player gets back. Every front end renders these, and `--json` prints them as they are."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from rules_index.model.amendment import AmendmentKind, ReasonCode, Stretch, Superseded
from rules_index.model.chart import Chart
from rules_index.model.notes import NoteKind
from rules_index.model.ruling import Quotation, Ruling
from rules_index.model.source import Source
from rules_index.model.text import Paragraph, Table
from rules_index.notices import Notice


class AmendmentView(Struct, frozen=True):
    id: str
    kind: AmendmentKind
    case: str | None
    subject: str
    text: str
    paragraphs: tuple[Paragraph, ...]
    applied: bool
    partly: bool
    reason: str
    scope: str
    in_play: bool
    source: Source
    reason_code: ReasonCode | None = None
    accepted: bool = False
    """Whether it was merged where the player chose to put it."""
    own_version: bool = False
    """It is called an addition, but is another version of the whole printed case."""


class NoteView(Struct, frozen=True):
    id: str
    kind: NoteKind
    text: str
    cases: tuple[str, ...]
    """The ids of the cases it is on; for one that is no longer found, the id it had."""
    created: str
    winner: str | None
    lost: bool
    """True when a case that it was attached to is no longer in the documents."""
    in_play: bool


class CaseView(Struct, frozen=True):
    id: str
    case: str | None
    title: str
    heading: str
    """Its parents' titles and its own: "Movement > Rivers"."""
    parent: str | None
    children: tuple[str, ...]
    in_play: bool
    scope: str
    text: str | None
    printed: str | None
    paragraphs: tuple[Paragraph, ...]
    """The text with its roles and tables, followed by the sidebars and captions beside it."""
    redline: tuple[Stretch, ...]
    amendments: tuple[AmendmentView, ...]
    rulings: tuple[Ruling, ...]
    quotations: tuple[Quotation, ...]
    notes: tuple[NoteView, ...]
    cites: tuple[str, ...]
    cited_by: tuple[str, ...]
    source: Source
    namesakes: tuple[str, ...] = ()
    """The ids of other cases with the same number or, where it has none, the same title."""
    withdrawn: tuple[str, ...] = ()
    """A sentence for each reference to it or from it that an amendment has struck out."""
    misprint: str | None = None
    """Set when the number was inferred: what stood in its place, or "" when nothing did."""
    superseded: tuple[Superseded, ...] = ()
    """The sentences of `text` that an unmerged amendment changes."""
    added: bool = False
    """Whether an amendment has added it to a book that the library holds."""
    charts: tuple[Chart, ...] = ()
    """Those that belong to it and are printed elsewhere, such as at the back of the book."""


class Passage(Struct, frozen=True):
    id: str
    """The id of the case to open; of the ruling or amendment itself when it is on no case."""
    case: str | None
    heading: str
    text: str
    quote: str
    in_play: bool
    source: Source
    question: str | None = None
    """For a ruling, the question that it answers. Always shown with it."""
    table: Table | None = None
    """For a table, its headers and the rows shown."""
    superseded: tuple[Superseded, ...] = ()
    """The stretches of `text` that an unmerged amendment changes."""
    scope: str = ""
    sentence: str = ""
    """The best line of the quote, for where there is room for only one."""
    chosen_for: str | None = None
    """Set when it comes first because the player chose it for this earlier question."""


class Related(Struct, frozen=True):
    id: str
    case: str | None
    why: Literal[
        "house rule", "exception", "amendment", "ruling", "also decides", "chart", "cited", "definition"
    ]
    text: str
    source: Source
    question: str | None = None


class CaseLine(Struct, frozen=True):
    """A case in a line of an outline."""

    id: str
    case: str | None
    title: str
    opening: str
    """Its first sentence, or nothing."""


class Topic(Struct, frozen=True):
    """The section that a question asked to have explained. The first passage is its general rule."""

    id: str
    case: str | None
    title: str
    cases: tuple[CaseLine, ...]
    steps: tuple[str, ...]
    table: Table | None


class Side(Struct, frozen=True):
    """A case, an amendment or a chart."""

    id: str
    case: str | None
    title: str
    text: str | None
    source: Source
    scope: str = ""
    in_play: bool = True


class Evidence(Struct, frozen=True):
    quote: str
    case: str | None
    source: Source
    question: str | None = None


ConflictKind = Literal["rulings", "amendments", "figures", "statement", "cases", "exception"]
"""What is set against what: two rulings; two amendments, or one and the printed case; a rule's figure and an
aid's or an example's; the sides of a document's own statement; two cases. In a list of conflicts, an
"exception" is one that the text states, which is no contradiction."""


class Verdict(Struct, frozen=True):
    sides: tuple[Side, ...]
    verdict: Literal["no_conflict", "prevails", "unresolved"]
    winner: int | None
    basis: Literal["ruling", "exception", "precedence", "specific", "none"]
    evidence: tuple[Evidence, ...]
    summary: str
    """The verdict in one sentence of Umpire's own."""
    kind: ConflictKind = "cases"


class Generated(Struct, frozen=True):
    """A language model's reasoning over the passages, as far as it has come and passed the checks."""

    state: Literal["writing", "checked", "withheld", "failed"]
    text: str
    """Empty unless it is being written or was checked."""
    label: str
    """Says that it is generated, by which model, and where the passages were sent."""
    notice: str = ""
    """Why it was withheld or failed, in one line."""
    cases: tuple[str, ...] = ()
    """The ids of the cases that it cites."""


class Judged(Struct, frozen=True):
    """What the player's own judge, a language model or a large reranker, made of the passages."""

    by: str
    """The model's name."""
    outcome: Literal["reading", "chose", "none", "outweighed", "failed"]
    """It is still reading; chose the first passage; found none that decides; chose one that the ranking
    outweighs; or gave no usable reply. The first and the last come with the offline answer."""
    label: str
    """All of this in one line, for the player."""
    sure: bool = False
    reworded: bool = False
    """Whether it had the book searched again in other words."""
    sent_to: str | None = None
    """The server that read the passages. None for a reranker, which runs inside Umpire."""
    left_machine: bool = False
    fault: str | None = None
    """Why it failed, such as "timeout" or "overflow"."""


class OfferedRoll(Struct, frozen=True):
    """A roll that would settle what was asked about."""

    table: str
    attack: float | None
    defence: float | None


class Answer(Struct, frozen=True):
    question: str
    status: Literal["answered", "unsure", "not_found"]
    search: Literal["full", "keywords"]
    passages: tuple[Passage, ...] = ()
    related: tuple[Related, ...] = ()
    read_as: str | None = None
    """The question as it was searched, when a follow-up carried its topic along."""
    repairs: tuple[tuple[str, str], ...] = ()
    """Spelling repairs: as typed, as searched."""
    notices: tuple[Notice, ...] = ()
    """What Umpire has to say in its own voice, such as which book is missing."""
    verdict: Verdict | None = None
    """Set when the question asks whether two cases conflict."""
    listing: str | None = None
    """Set, to a title, when the passages are a whole list that was asked for, and not the best few."""
    generated: Generated | None = None
    judged: Judged | None = None
    """Set when the player's judge was asked."""
    roll: OfferedRoll | None = None
    confidence: float = 0.0
    """The calibrated chance that the first passage decides the question."""
    likely: bool = False
    """True for an `unsure` answer whose first passage is probably the one."""
    topic: Topic | None = None
    chapters: tuple[CaseLine, ...] = ()
    """Where to look, when nothing was found."""

    def __post_init__(self) -> None:
        if self.status == "answered" and not self.confidence:  # it was looked up, and not searched for
            force_setattr(self, "confidence", 1.0)

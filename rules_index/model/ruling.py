"""Questions and answers, and what they quote of the rules."""

from msgspec import Struct

from rules_index.model.source import Source


class Ruling(Struct, frozen=True):
    """Only the answer carries authority: the question may hold a player's mistaken reading."""

    id: str
    """Unique in the game, and stable across re-imports."""
    question: str
    answer: str
    cases: tuple[str, ...]
    """The numbers of the cases that it is filed under or names, those it is filed under first."""
    source: Source
    heading: str = ""
    follows: str | None = None
    """The id of the ruling that this one follows up."""
    in_play: bool = True
    author: str = ""
    """Who answered, where the document says. The answer's own date, if it has one, is the source's."""
    remarks: tuple[str, ...] = ()
    """What stands with the answer and has no authority: a reader's comment, a line of references."""
    reversed_by: str | None = None
    """The id of the later ruling in play that answers the same question differently. Set on compiling."""

    @property
    def stands(self) -> bool:
        """Whether it can be played by: in play, and not reversed."""
        return self.in_play and self.reversed_by is None


class Ranking(Struct, frozen=True):
    """Case numbers that a text puts over others: "7.2 overrides 5.1"."""

    winners: tuple[str, ...]
    losers: tuple[str, ...]


class StatedVerdict(Struct, frozen=True):
    """What a ruling, an erratum or a house rule says about cases that may conflict, by their numbers."""

    asked: tuple[str, ...] = ()
    """The numbers in its question."""
    agreements: tuple[tuple[str, ...], ...] = ()
    """For each sentence that says there is no conflict, the numbers in it, which may be none."""
    rankings: tuple[Ranking, ...] = ()
    chosen: tuple[str, ...] = ()
    """Picked without naming the other: "Use 5.4."."""
    rejected: tuple[str, ...] = ()
    """Turned down without naming the other: "5.1 is wrong."."""
    denies_conflict: bool = False
    """A plain "No." to a question whether they conflict."""


class Preference(Struct, frozen=True):
    """A statement that one part of a game is right and another wrong, such as the rules and a chart."""

    right: str
    """The document's words for it, without an article: "schedule in the rules"."""
    wrong: str
    quote: str
    source: Source
    case: str | None = None
    """The id of the case that it stands in, or that its amendment or ruling is filed under."""
    general: bool = True
    """Whether "the rules" are the whole book's, as in the rulebook's own text, and not that one case's."""
    question: str | None = None


class Quotation(Struct, frozen=True):
    """What one document quotes, or reports, of a case in another."""

    case: str
    text: str
    source: Source

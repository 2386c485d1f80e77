"""One line of a printed sequence of play: its marker, its title and what follows."""

import re
from dataclasses import dataclass, field

from rules_index.model.letters import lowered
from rules_index.model.number import ROMAN, letter_rank
from rules_index.model.rulebook import Case
from rules_index.model.source import Source
from rules_index.sequence.links import bare_title

Mark = tuple[str, int]
"""A kind of marker and its place in that kind: ("A", 3) for "C."."""

_RANKS = {"turn": 0, "stage": 1, "phase": 2, "round": 3, "impulse": 3, "segment": 4, "step": 5}
_UNIT = re.compile(
    r"(?:^|\b(?:inter|over|sub-?)?)(turn|stage|phase|round|impulse|segment|step)(?: (?:\d|[IVX]{1,4}"
    r"|[A-Z]))?$",
    re.I,
)
_LEADING_UNIT = re.compile(
    r"(stage|phase|segment|step) (\d{1,2}|[IVX]{1,4}|[A-Z])\b ?[.:–—-]? ?", re.IGNORECASE
)
_MARKER = re.compile(
    r"""(?P<parent>[A-Z]|[IVX]{1,4})[.-]?(?P<child>\d{1,2})[.):]?\ +          # E.1.
        |(?P<open>[(\[])?(?P<label>\d{1,2}|[A-Za-z]|[IVX]{1,5}|[ivx]{1,5})(?(open)[)\]]\.?|\.?[.)])\ +""",
    re.VERBOSE,
)
_TITLE_END = re.compile(r":(?: |$)|(?<!\b[A-Z])\.(?: |$)| [–—-] |—")
_RUN_IN = re.compile(r"((?:[A-Z][\w-]+ ){1,3}(?:Phase|Segment|Stage)) (?=[A-Z][a-z]+ [a-z]+ [a-z])")
"""As in "Initiative Phase Initiative for the turn is determined"."""
_SMALL = frozenset("a an and at by for from in of on or the to with".split())  # noqa: SIM905
_ABOUT_TURNS = re.compile(r"(?:the |an? )?(?:game.)?turn|the player.turn", re.IGNORECASE)
"""Headings that explain what a turn is, and are no part of one."""
_TITLE_WORDS = 8
_SENTENCE_WORDS = 12


@dataclass
class ListedStep:
    title: str
    """As printed, without its marker."""
    text: list[str]
    marks: list[Mark]
    """What its marker may be: "I." is a letter or a numeral."""
    case: Case
    source: Source
    titled: bool = True
    """False where the line is a sentence, whose opening words stand in for a title."""
    heading: bool = False
    mark: Mark | None = None
    entries: list["ListedStep"] = field(default_factory=list)

    @property
    def counted(self) -> bool:
        """Whether its marker itself calls it a step or a phase, as "Step 2:" does."""
        return any(kind.startswith(tuple(_RANKS)) for kind, _ in self.marks)

    @property
    def rank(self) -> int | None:
        """Lower for the units that hold the others: a stage holds phases, and a phase segments."""
        title = bare_title(self.title).partition(", ")[0]
        if title.lower() == "pass" and not self.marks:
            return _RANKS["impulse"]  # it stands beside the impulses that may be taken instead
        found = (
            self.titled
            and not _ABOUT_TURNS.fullmatch(title)
            and (_UNIT.search(title) or _LEADING_UNIT.match(title))
        )
        return _RANKS[lowered(found[1])] if found else None


def marks_of(label: str) -> list[Mark]:
    if label.isdigit():
        return [("1", int(label))]
    marks = [("I" if label.isupper() else "i", ROMAN[label.lower()])] if label.lower() in ROMAN else []
    return marks + ([("A" if label.isupper() else "a", letter_rank(label))] if len(label) == 1 else [])


def read_entry(line: str, case: Case, source: Source, heading: bool = False) -> ListedStep:
    marks: list[Mark] = []
    if found := _MARKER.match(line):
        marks = (
            [(f"{found['parent']}.1", int(found["child"]))] if found["child"] else marks_of(found["label"])
        )
        line = line[found.end() :]
    elif (found := _LEADING_UNIT.match(line)) and line[found.end() : found.end() + 1].isupper():
        marks = [(found[1].lower() + kind, value) for kind, value in marks_of(found[2])]
        named = read_entry(line[found.end() :], case, source, heading)
        return ListedStep(
            f"{found[0].strip()} {named.title}", named.text, marks, case, source, named.titled, heading
        )
    if heading:
        return ListedStep(line.strip(" :."), [], marks, case, source, heading=True)
    end = next((end for end in _TITLE_END.finditer(line, 0, 120) if _balanced(line[: end.start()])), None)
    # A heading may have run into its text, with no stop between them.
    if marks and (run_in := _RUN_IN.match(line)) and (not end or end.start() > run_in.end()):
        return ListedStep(run_in[1], [line[run_in.end() :]], marks, case, source)
    title, rest = (line[: end.start()], line[end.end() :].strip()) if end else (line, "")
    if _is_name(title) or (marks and len(title.split()) <= 4 and (not end or ":" in end[0])):
        return ListedStep(title.strip(), [rest] if rest else [], marks, case, source)
    words = bare_title(title).split()
    if len(words) <= _SENTENCE_WORDS:
        return ListedStep(" ".join(words)[:120] or line[:40], [line], marks, case, source, titled=False)
    opening = words[:_TITLE_WORDS]
    while len(opening) > 1 and opening[-1].lower() in _SMALL:
        opening.pop()
    return ListedStep(" ".join(opening).rstrip(",;")[:100] + "…", [line], marks, case, source, titled=False)


def _balanced(text: str) -> bool:
    return text.count("(") == text.count(")")


def _is_name(text: str) -> bool:
    words = bare_title(text[:200]).split()
    if not 0 < len(words) <= _TITLE_WORDS or not words[0][0].isupper() or len(text) > 200:
        return False
    if words[1:2] == ["the"] or " ".join(words).lower() in _RANKS:
        return False  # an instruction, or a column's heading
    if (
        len(words) <= 3
        and _UNIT.search(words[-1])
        and words[-1].lower() != "turn"
        and _SMALL.isdisjoint(words)
    ):
        return True
    return all(not word[0].islower() or word in _SMALL for word in words)

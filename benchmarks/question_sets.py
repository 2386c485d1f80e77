"""Labelled questions, the games they are asked of, and how an answer is marked.

A set is a file of JSON lines. Beside it, games.json gives each game's documents, by paths from
that folder; a game that it does not name is taken to be a bundled one.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from assistant.answer.results import Answer
from rules_index.library import Game, Library
from rules_index.library.folders import gather

OWN_SETS = sorted(Path(__file__).with_name("questions").glob("*.jsonl"))
MARKS = ("first", "top3", "quote", "trust", "sure", "declined", "cited", "exception")
Marks = dict[str, bool]


class Question(Struct, dict=True):
    game: str
    question: str
    id: str = ""
    kind: str = ""
    evidence: tuple[str, ...] = ()
    """Phrases, any one of which a right passage holds."""
    cases: tuple[str, ...] = ()
    """Where the answer is. With no evidence, any passage under one of these is right."""
    fingerprints: tuple[str, ...] = ()
    """Stand for the evidence where it may not be copied: see training_sets.py."""
    set: str = ""
    files: tuple[str, ...] = ()

    @property
    def answerable(self) -> bool:
        return bool(self.evidence or self.cases)

    @property
    def judged(self) -> bool:
        """Whether its label tells a right answer from a wrong one, and not just the right section."""
        return bool(self.evidence or not self.cases)

    def shown_by(self, text: str) -> bool:
        if self.kind != "table":
            return any(_bare(phrase) in _bare(text) for phrase in self.evidence)
        # A table's cells may be shown with their headers between them.
        joint = r" (?:\w+ ){0,3}"
        return any(
            re.search(f" {joint.join(_bare(phrase).split())} ", _bare(text)) for phrase in self.evidence
        )

    def answered_by(self, text: str, case: str | None) -> bool:
        if self.evidence:
            return self.shown_by(text)
        return any(case == number or (case or "").startswith(f"{number}.") for number in self.cases)


def bare_words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", unicodedata.normalize("NFKC", text).lower())


@lru_cache(maxsize=50_000)
def _bare(text: str) -> str:
    return f" {' '.join(bare_words(text))} "


def read_questions(paths: Iterable[Path]) -> list[Question]:
    questions = []
    for path in (
        file for each in paths for file in (sorted(each.glob("*.jsonl")) if each.is_dir() else [each])
    ):
        listing = path.with_name("games.json")
        games = json.loads(listing.read_text(encoding="utf-8")) if listing.exists() else {}
        for question in msgspec.json.Decoder(Question).decode_lines(path.read_bytes()):
            question.set = path.stem
            question.files = tuple(
                str((path.parent / file).resolve()) for file in games.get(question.game, ())
            )
            questions.append(question)
    return questions


def by_game(library: Library, questions: Iterable[Question]) -> list[tuple[Game, list[Question]]]:
    """Documents that the library lacks are added, under a name that no bundled game has."""
    groups: dict[tuple[str, tuple[str, ...]], list[Question]] = defaultdict(list)
    for question in questions:
        groups[question.game, question.files].append(question)
    found = []
    for (name, files), asked in groups.items():
        if files:
            title = f"measured {name}"
            game = library.exactly(title) or library.add(gather([Path(file) for file in files]), title)[0]
        else:
            game = library.open(name.removeprefix("bundled:"))
        found.append((game, asked))
    return found


def mark(question: Question, answer: Answer) -> Marks:
    sure = answer.status == "answered"
    right = [question.answered_by(passage.text, passage.case) for passage in answer.passages[:3]]
    first = any(right[:1])
    marks = {"first": first, "top3": any(right)} if question.answerable else {"declined": not sure}
    if sure and question.judged:
        marks["trust"] = first
    if question.evidence:
        marks["quote"] = first and question.shown_by(answer.passages[0].quote)
        marks["sure"] = first and sure
        if first and question.cases and all(re.match(r"\d+\.\d", case) for case in question.cases):
            marks["cited"] = answer.passages[0].case in question.cases
    if question.kind == "exception":
        marks["exception"] = first or any(question.shown_by(each.text) for each in answer.related[:3])
    return marks


def summary(name: str, marked: Sequence[Marks]) -> str:
    """A row of the table that `HEADER` opens."""
    cells = []
    for each in MARKS:
        held = [marks[each] for marks in marked if each in marks]
        cells.append(f"{sum(held) / len(held):9.2f}" if held else " " * 9)
    return f"{name:42}{len(marked):5}{''.join(cells)}"


HEADER = f"{'':42}{'asked':>5}{''.join(f'{each:>9}' for each in MARKS)}"


def calibration_table(outcomes: Sequence[tuple[float, bool]]) -> str:
    """By tenth of confidence, how many questions fell in it, and how often the first passage was right."""
    tenths: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for confidence, right in outcomes:
        tenths[min(int(confidence * 10), 9)].append((confidence, right))
    rows = ["confidence  asked   mean  right"]
    for tenth, own in sorted(tenths.items()):
        mean, right = (sum(column) / len(own) for column in zip(*own, strict=True))
        rows.append(f"{tenth / 10:.1f} to {(tenth + 1) / 10:.1f} {len(own):6} {mean:6.2f} {right:6.2f}")
    return "\n".join(rows)

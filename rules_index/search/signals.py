"""What the words of a question and of a passage say about whether one answers the other.

Each signal is a number of about the size of 1. `weights.json` says what each is worth.
"""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from rules_index.search.entries import Entry
from rules_index.search.lexicon import Phrase
from rules_index.search.lines import NOT_RULES, Line, cells
from rules_index.search.query import Query
from rules_index.search.windows import body_of, context_of, wording_of
from rules_index.search.words import SMALL_TALK, count_words, stem, stems, words

Signals = dict[str, float]
Matches = tuple[float, ...]
"""For each of a question's topics, how nearly a text has it."""

DEFINITION = 3.0
"""What it adds to a score to define the term that a "what is ...?" asks about."""

_WANTS_ASIDE = re.compile(r"\b(?:examples?|designer|historical(?:ly)?|history|play notes?)\b", re.IGNORECASE)
_WANTS_FIGURE = re.compile(
    r"\bhow (?:many|much|far|long|big|often|close|near|high|large|expensive|strong|fast)\b"
    r"|\b(?:cost|limit|range|max|maximum|minimum|modifier|drm|penalty|bonus|worth|size|odds|radius|allowance|capacity)s?\b"
    r"|\b(?:what|which) (?:turn|number|roll|date)\b|\bneed to roll\b",
    re.IGNORECASE,
)
_FIGURE = re.compile(
    r"(?<![\d.])(?!^\d+[.)] )\d{1,3}(?!\d|\.\d)"
    r"|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|half|halved"
    r"|double[ds]?|triple[ds]?|twice|once|unlimited|no limit|any number)\b",
    re.IGNORECASE,
)
"""Neither a case's number nor a list item's is a figure."""
_WANTS_YES_OR_NO = re.compile(r"(?:^|[.,;] )(?:can|may|must|do|does|is|are|am|will)\b", re.IGNORECASE)
_RULING_WORD = re.compile(r"\b(?:not|never|no|cannot|only|may|must|can|always)\b|n['’]t\b", re.IGNORECASE)
_WANTS_MEANING = re.compile(
    r"^(?:what(?:'s| is| are)(?: an?| the)?|define|what does) ([\w' -]{1,40}?)(?: mean| stand for)?\W{0,3}$",
    re.I,
)
_ILLUSTRATES = re.compile(
    r"\W{0,3}(?:for example|for instance|e\.g\.|as an example|suppose|assume|digest note)", re.I
)
_DEFINES = ("is", "are", "mean", "repres")


@lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    return f" {' '.join(stems(text))} "


def _holds(spaced: str, phrase: Phrase) -> bool:
    return f" {' '.join(phrase)} " in spaced


def mentions(text: str, things: Iterable[frozenset[Phrase]]) -> int:
    """How many of the things the text names, in any of their wordings."""
    return sum(any(_holds(_spaced(text), phrase) for phrase in wordings) for wordings in things)


def is_aside(line: Line) -> bool:
    return line.role in NOT_RULES or bool(_ILLUSTRATES.match(line.text))


class Comparison:
    """One question, set against any number of passages."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self._wordings = [
            sorted(((n, f" {' '.join(wording)} ") for wording, n in topic.wordings.items()), reverse=True)
            for topic in query.topics
        ]
        self._weights = [topic.weight if topic.wordings else 0.0 for topic in query.topics]
        self._pairs = [
            f" {' '.join(query.stems[first.place : second.place + 1])} "
            for first, second in pairwise(query.topics)
            if second.place - first.place <= 3
        ]
        self.wants_figure = bool(_WANTS_FIGURE.search(query.text))
        self.wants_yes_or_no = bool(_WANTS_YES_OR_NO.search(query.text))
        self.wants_aside = bool(_WANTS_ASIDE.search(query.text))
        self._said = {part for topic in query.topics for wording in topic.wordings for part in wording}
        term = _WANTS_MEANING.match(query.text)
        self._term = stems(term[1]) if term and count_words(term[1]) <= 3 else ()
        self._seen: dict[str, Matches] = {}

    def matches(self, *texts: str) -> Matches:
        for text in texts:
            if text not in self._seen:
                spaced = _spaced(text)
                self._seen[text] = tuple(
                    next((n for n, wording in wordings if wording in spaced), 0.0)
                    for wordings in self._wordings
                )
        return tuple(map(max, zip(*(self._seen[text] for text in texts), strict=True)))

    def share(self, *texts: str) -> float:
        """How much of the question these texts hold between them, by the rarity of its words."""
        held = sum(w * n for w, n in zip(self._weights, self.matches(*texts), strict=False))
        return held / (sum(self._weights) or 1.0)

    def holds_all(self, *texts: str) -> bool:
        """Whether they hold every topic, but for the "far" of "how far", which only says what is wanted."""
        query = self.query
        return all(
            held or query.stems[: topic.place][-1:] == ("how",)
            for topic, held in zip(query.topics, self.matches(*texts), strict=True)
        )

    def of_window(self, entry: Entry, places: Sequence[int], excerpt: Sequence[int]) -> Signals:
        heading, context, body = " ".join(entry.titles), context_of(entry), body_of(entry, places)
        lines = [body_of(entry, [at]) for at in places]
        sizes = [(count_words(entry.lines[at].text), is_aside(entry.lines[at])) for at in places]
        size = sum(words for words, _ in sizes)
        everything = f"{heading} . {context} . {body}"
        return {
            "in_line": max(self.share(heading, context, line) for line in lines),
            "in_excerpt": self.share(heading, context, *(wording_of(entry, at) for at in excerpt)),
            "title_asked": self.asked_share(entry.titles[-1] if entry.titles else ""),
            "phrases": self._phrases(everything),
            "aside": sum(words for words, aside in sizes if aside) / size,
            "figure": float(self.wants_figure and bool(_FIGURE.search(body))),
            "length": math.log(size / 50),
            "opening": float(places[0] == 0),
            "row": max(self._row(entry.lines[at]) for at in places),
            "ruling_word": float(self.wants_yes_or_no and bool(_RULING_WORD.search(body))),
            "defines": self.defines(entry, places),
            "numbered": float((entry.case or "x")[0].isdigit()),
            "words": sum(self.matches(heading, context, body)) / (len(self._weights) or 1),
        }

    def of_line(self, entry: Entry, at: int) -> Signals:
        line, own = entry.lines[at], wording_of(entry, at)
        heading, led = " ".join(entry.titles), body_of(entry, [at])
        before = wording_of(entry, at - 1) if at and not line.opens else ""
        return {
            "in_line": self.share(own),
            "beyond_heading": self.share(heading, led) - self.share(heading),
            "in_previous": self.share(before, led) - self.share(led),
            "phrases": self._phrases(own),
            "rival": self._rival(led),
            "aside": float(is_aside(line) and not self.wants_aside),
            "figure": float(self.wants_figure and bool(_FIGURE.search(line.text))),
            "ruling_word": float(self.wants_yes_or_no and bool(_RULING_WORD.search(line.text))),
            "row": self._row(line),
            "lead": float(line.form == "headers" or line.role == "subheading" or line.text.endswith(":")),
        }

    def asked_share(self, title: str) -> float:
        """The share of a title's words that the question uses."""
        own = {stem(word) for word in words(title.partition("(")[0] or title) if word not in SMALL_TALK}
        return len(own & self._said) / len(own) if own else 0.0

    def _row(self, line: Line) -> float:
        """Whether it is the row of a table that the question names."""
        key = stems(cells(line)[0]) if line.form == "row" else ()
        return float(bool(key) and set(key) <= set(self.query.stems))

    def _phrases(self, text: str) -> float:
        spaced = _spaced(text)
        return sum(pair in spaced for pair in self._pairs) / (len(self._pairs) + 1)

    def _rival(self, text: str) -> float:
        """Whether it speaks of another side, date or weather, and not of the one asked about."""
        spaced = _spaced(text)
        return float(
            any(
                any(_holds(spaced, rival) for rival in rivals) and not any(_holds(spaced, w) for w in named)
                for named, rivals in self.query.contrasts
            )
        )

    def defines(self, entry: Entry, places: Iterable[int]) -> float:
        """Whether it gives the meaning of the term that a "what is ...?" asks about."""
        if not self._term:
            return 0.0
        topics = self.query.topics
        names = {self._term, *(w for topic in topics for w in topic.wordings if len(topics) == 1)}
        for at in places:
            text = entry.lines[at].text
            if not at and entry.titles and stems(entry.titles[-1].partition("(")[0]) in names:
                return 1.0
            if stems(text.partition(":")[0].partition("(")[0]) in names:
                return 1.0
            opening = " ".join(_spaced(text).split()[:10])
            if any(_holds(f" {opening} ", (*name, verb)) for name in names for verb in _DEFINES):
                return 0.5
        return 0.0

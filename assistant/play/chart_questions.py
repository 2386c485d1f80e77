"""Questions that a chart answers by itself: one cell, or the column for two strengths.

A question is taken only when the chart accounts for every word of it. "What does a forest cost?" is taken,
and "what does a forest cost in mud?" is left to the search, which may find the exception.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from assistant.play.results import Outlook, Throw
from assistant.play.throws import outlook_on
from rules_index.model.chart import Chart
from rules_index.parse.spelled_numbers import NUMBERS
from rules_index.search.lexicon import SAME, Lexicon
from rules_index.search.words import SMALL_TALK, stem, stems, words

_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
_UNITS = "|".join(list(NUMBERS)[:19])
_FIGURE = rf"(?:\d{{1,4}}(?:\.5)?|(?:{'|'.join(_TENS)})(?:[- ](?:{_UNITS}))?|{_UNITS})\b"
_STRENGTHS = re.compile(
    rf"\b(?P<attack>{_FIGURE})(?P<between>[a-z ,']{{1,60}}?)\b(?P<defence>{_FIGURE})", re.IGNORECASE
)
_AGAINST = frozenset(stems("attack against vs v versus to"))
_ASKS_COLUMN = frozenset(stems("odds column ratio differential"))
_OF_COMBAT = _AGAINST | _ASKS_COLUMN | set(stems("strength points factors combat defence defend defender"))
_OF_COMBAT |= set(stems("attacker total table results CRT roll"))
_OF_LOOKING_UP = frozenset(stems("chart table hex hexes space terrain unit units type value worth give"))
_MOVING = frozenset(stems("cost enter cross move movement MP MPs points pay"))
"""Any of these in a question asks for a column that has any of them."""
_FIGHTING = frozenset(stems("combat defence defend defender attack"))
_EFFECT = frozenset(stems("effect affect"))
_ARMS = frozenset(stems("infantry cavalry armour tank panzer artillery mechanized mech motorized foot horse"))
"""Kinds of unit, which a cell may tell apart in its own words."""
_LONGEST = 200


class Cell(Struct, frozen=True):
    chart: Chart
    row: int
    column: int
    """An index into `chart.headers`."""

    @property
    def text(self) -> str:
        return self.chart.rows[self.row][self.column]


class Odds(Struct, frozen=True):
    """The column for two strengths, and the roll that would settle the attack."""

    outlook: Outlook
    throw: Throw


def chart_answer(
    charts: Sequence[Chart], question: str, lexicon: Callable[[], Lexicon]
) -> Cell | Odds | None:
    """Nothing unless exactly one cell or column is certain. `lexicon` is called only if it is needed."""
    playable = [chart for chart in charts if chart.in_play and not chart.unmerged]
    if len(question) > _LONGEST:
        return None
    return _odds(playable, question) or _cell(playable, question, lexicon)


def _odds(charts: Sequence[Chart], question: str) -> Odds | None:
    found = _STRENGTHS.search(question)
    tables = [chart for chart in charts if chart.rolls and chart.columns in ("odds", "differential")]
    if not found or len(tables) != 1:
        return None
    before, after = question[: found.start()], question[found.end() :]
    between, rest = set(stems(found["between"])), _telling(f"{before} {found['between']} {after}")
    # "3 to 1" names a column, and "4 attacked by 11" has the strengths the other way round.
    turned = re.search(
        r"\b(?:attacked|by|defen[dcs])", f"{before} {found['between']}".lower().split("against")[0]
    )
    asked = rest & _ASKS_COLUMN or (not _telling(f"{before} {after}") and between & (_AGAINST - {"to"}))
    if turned or not asked or not between & _AGAINST or not rest <= _OF_COMBAT:
        return None
    throw = Throw(attack=_number(found["attack"]), defence=_number(found["defence"]))
    return Odds(outlook_on(tables[0], throw), throw)


def _number(figure: str) -> float:
    if figure[0].isdigit():
        return float(figure)
    return sum(_TENS.get(word) or NUMBERS[word] for word in re.split("[- ]", figure.lower()))


def _cell(charts: Sequence[Chart], question: str, lexicon: Callable[[], Lexicon]) -> Cell | None:
    if re.search(r"\b(?:why|when|who|where|if|not|can|may|must)\b|n't", question, re.IGNORECASE):
        return None
    if not any(chart.kind == "lookup" for chart in charts):
        return None
    asked = {word: {word, *_synonyms(word, lexicon())} for word in _telling(question)}
    fits = [fit for chart in charts if chart.kind == "lookup" for fit in _fits(chart, asked)]
    best = [cell for spare, cell in fits if spare == min(spare for spare, _ in fits)]
    return best[0] if len(best) == 1 and best[0].text else None


def _synonyms(word: str, lexicon: Lexicon) -> list[str]:
    wordings = lexicon.wordings.get((word,), {})
    return [phrase[0] for phrase, weight in wordings.items() if len(phrase) == 1 and weight >= SAME]


def _fits(chart: Chart, asked: dict[str, set[str]]) -> Iterator[tuple[int, Cell]]:
    """Each cell whose row and column account for the question, with how many of their words it left out."""

    def named_by(label: set[str]) -> set[str]:
        return {word for word, forms in asked.items() if forms & label}

    title = _widened(_telling(f"{chart.title} {chart.headers[0]}"))
    headers = [_widened(_telling(header)) for header in chart.headers]
    by_arm = any(header & _ARMS for header in headers[1:])
    for at, row in enumerate(chart.rows):
        label = _telling(re.sub(r"\(.*?\)", "", row[0])) - _OF_LOOKING_UP
        of_row = named_by(label)
        unsaid = label - {form for word in of_row for form in asked[word]} - {stem("hexside")}
        for column, header in enumerate(headers[1:], 1) if of_row and not unsaid else ():
            of_column = named_by(header) - of_row
            of_title = named_by(title) - of_row
            left = set(asked) - of_row - of_column - of_title - _OF_LOOKING_UP - (set() if by_arm else _ARMS)
            if not left and (of_column or (of_title and len(headers) == 2)):
                yield -len(of_row) - len(of_column), Cell(chart, at, column)


def _widened(label: set[str]) -> set[str]:
    """A header's words, with those that players use for the same thing."""
    return label.union(
        *(group for group in (_MOVING, _FIGHTING, _EFFECT) if label & (group - {stem("points")}))
    )


def _telling(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in SMALL_TALK}

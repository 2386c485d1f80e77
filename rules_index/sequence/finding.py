"""Finding the sequence of play that a book prints."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules_index.model.procedure import Procedure, Step, with_ids
from rules_index.model.rulebook import Case, Rulebook
from rules_index.sequence.battles import sub_procedures, with_battles
from rules_index.sequence.entries import ListedStep, read_entry
from rules_index.sequence.initiative import with_first_player
from rules_index.sequence.links import bare_title
from rules_index.sequence.prose import from_start_to_end, told_in_prose
from rules_index.sequence.reading import entries_after, entries_headed, entries_under, in_stated_order
from rules_index.sequence.scenarios import with_scenarios
from rules_index.sequence.steps import Builder
from rules_index.sequence.wording import lists_player_turn, order_of_play, sides_of
from rules_index.sequence.years import with_calendar, with_end, with_years

_HEADINGS = (
    (
        6,
        r"sequence of play|(?:turn|play|game|phase) sequence|sequence outline"
        r"|(?:order|course|flow) of play|sequence of "
        r"(?:a|the|each) (?:game.)?(?:turn|round)",
    ),
    (
        4,
        r"(?:turn|round) (?:outline|structure|order|overview|summary|procedure|phases|sequence)"
        r"|phases of (?:a|the|play)|^(?:the )?(?:game )?phases$",
    ),
    (3, r"^(?:the |a )?(?:game.)?(?:turn|round)s?$|how to play|playing the game|^game ?play$|^sequence$"),
)
_SECOND_BEST = re.compile(
    r"abbreviated|solitaire|solo|optional|advanced|expanded|variant|example|scenario|combat|battle", re.I
)
_PAGE_NUMBER = re.compile(r"[ .]\d{1,3}$")
_IN_ORDER = re.compile(r"\b(?:this|following) (?:order|sequence|phases|steps)\b", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"\b(?:each|every|a|the) (?:game.|player.)?(?:turn|round)"
    r" (?:consists|has|is|follows|proceeds|comprises)\b"
    r"[^.:]{0,80}\b(?:steps|phases|order|sequence|as follows)\b[^.:]{0,40}:$"
    r"|\b(?:on|in|during) (?:your|his|her|their|each|a player['’]s) turn\b"
    r"[^.:]{0,80}\b(?:in (?:this |that |the following )?(?:order|sequence)|steps|phases)\b[^.:]{0,40}:$",
    re.IGNORECASE,
)
_ONE_SIDED = re.compile(r"\b(?:move(?:ment)?|combat)\b", re.IGNORECASE)
_MOST_HEADINGS = 40
_VICTORY_POINTS = re.compile(r"\b(?:victory points?|VPs?)\b", re.IGNORECASE)
_BY_HEADINGS = (
    "The documents print no sequence of play. These are their chapters on phases, in the book's order."
)


def find_sequence(book: Rulebook) -> Procedure | None:
    """The whole game: its turn, its sub-procedures, its years, its scenarios and its end."""
    builder = Builder(book)
    procedure, case = _turn(book, builder)
    if not procedure.steps:
        return None
    procedures = sub_procedures(book, builder, case)
    procedure = replace(with_first_player(procedure, book), procedures=procedures)
    procedure = replace(
        procedure, steps=with_battles(procedure.steps, procedures), tracks=_tracks(book, builder)
    )
    for widened in (with_scenarios, with_calendar, with_years, with_end):
        procedure = widened(procedure, book)
    return with_ids(procedure)


def _turn(book: Rulebook, builder: Builder) -> tuple[Procedure, Case | None]:
    """One turn, and the case that it was read from."""
    scored = [(_score(weight, case, entries), case, entries) for weight, case, entries in _candidates(book)]
    sides = builder.sides
    if best := max((each for each in scored if each[0] > 0), key=lambda each: each[0], default=None):
        _, case, entries = best
        steps = builder.steps(in_stated_order(book, case, entries))
        if _one_players(book, case, entries):
            steps = (Step("Player Turn", cases=(case.id,), steps=steps, each_side=True),)
            sides = order_of_play(case.text or "", sides)
        return Procedure(steps, sides=sides, heading=case.label, source=case.source), case
    for case in sorted(book.cases, key=lambda case: -_weight(case.title)):
        if case.in_play and _weight(case.title) and (steps := told_in_prose(book, case)):
            return Procedure(steps, sides=sides, heading=case.label, source=case.source), case
    chapters = _phase_chapters(book)
    for case in () if chapters else book.cases:
        if case.in_play and case.title and (steps := from_start_to_end(book, case)):
            return Procedure(steps, sides=sides, heading=case.label, source=case.source), case
    return Procedure(builder.steps(chapters), sides=sides, partial=_BY_HEADINGS), None


def _tracks(book: Rulebook, builder: Builder) -> tuple[str, ...]:
    """Victory points, in a game that has them: one count if a single marker shows them, else one a side."""
    texts = [text for case in book.cases if _VICTORY_POINTS.search(text := case.text or "")]
    if len(texts) < 2:
        return ()
    shared = any(re.search(r"\bthe (?:VP|victory point) (?:marker|level)\b", text, re.I) for text in texts)
    return ("VP",) if shared or not builder.sides else tuple(f"{side} VP" for side in builder.sides)


def _one_players(book: Rulebook, case: Case, entries: list[ListedStep]) -> bool:
    """Whether these are the phases of a player turn, which each side goes through."""
    if any(entry.rank == 0 for entry in entries):
        return False
    if lists_player_turn(case.text or ""):
        return True
    # Moving and fighting with no word of whose, in a book that speaks of player turns.
    bare = all(_ONE_SIDED.search(entry.title) and not entry.text for entry in entries)
    sides = [side.lower() for side in (*sides_of(book), "player")]
    whose = any(side in entry.title.lower() for entry in entries for side in sides)
    spoken = (re.search(r"\bplayer.turn", each.text or "", re.IGNORECASE) for each in book.cases)
    return (
        bare and not whose and sum("combat" in entry.title.lower() for entry in entries) == 1 and any(spoken)
    )


def _candidates(book: Rulebook) -> Iterator[tuple[int, Case, list[ListedStep]]]:
    headings = [
        (weight, case, start)
        for case in book.cases
        if case.in_play
        for start, weight in _weights(case)
        if weight
    ]
    for weight, case, start in sorted(headings, key=lambda each: -each[0])[:_MOST_HEADINGS]:
        if len(entries := entries_under(book, case, start)) > 1:
            yield weight, case, entries
        for child in [] if start else book.children(case)[:_MOST_HEADINGS]:
            if read_entry(child.title, child, child.source, heading=True).rank in (None, 0):
                entries = entries_under(book, child)
                if len(entries) > 1 and not _SECOND_BEST.search(child.title):
                    yield weight - 1, child, entries
        if not start and len(entries := entries_after(book, case)) > 1:
            yield weight - 1, case, entries


def _weights(case: Case) -> Iterator[tuple[int, int]]:
    """The paragraphs at which a sequence may start, each with how plainly the line before announces one."""
    yield 0, _weight(case.title)
    for place_, paragraph in enumerate(case.paragraphs or ()):
        if _LEAD_IN.search(paragraph.text[-200:]):
            yield place_ + 1, 4 - 2 * bool(_SECOND_BEST.search(case.title))
        elif len(paragraph.text) < 50 and not paragraph.text.endswith("."):
            yield place_ + 1, _weight(paragraph.text)


def _weight(title: str) -> int:
    title = bare_title(title[:200])
    weight = next((weight for weight, words in _HEADINGS if re.search(words, title, re.IGNORECASE)), 0)
    return weight and weight - 2 * bool(_SECOND_BEST.search(title))


def _score(weight: int, case: Case, entries: list[ListedStep]) -> float:
    """Nothing for what is no sequence; of equals, the first in the book wins."""
    if 2 * sum(bool(_PAGE_NUMBER.search(entry.title)) and entry.rank is None for entry in entries) > len(
        entries
    ):
        return 0  # a contents page
    named = sum(entry.rank is not None or entry.counted for entry in entries) / len(entries)
    marked = all(entry.marks for entry in entries)
    ordered = len(entries) > 2 and _IN_ORDER.search(case.text or "")
    if named < 0.5 and not (weight >= 4 and (marked or ordered or not entries[0].heading)):
        return 0
    return weight + 2 * (named >= 0.5) + (len(entries) > 2) + (case.source.kind == "rules")


def _phase_chapters(book: Rulebook) -> list[ListedStep]:
    families: dict[tuple[str, str | None], list[Case]] = {}
    for case in book.cases:
        if case.in_play and read_entry(case.title, case, case.source, heading=True).rank == 2:
            families.setdefault((case.source.document, case.parent), []).append(case)
    cases = max(families.values(), key=len, default=[])
    return entries_headed(book, cases) if len(cases) > 2 else []

"""Exceptions that cite no number: one case describes the other, by its title or by what it says."""

from collections.abc import Iterator

from assistant.answer.conflict.sides import Pair
from assistant.answer.results import Evidence
from rules_index.compile.words import NEGATION, overlap, topic
from rules_index.model.rulebook import Case, Departure, Rulebook
from rules_index.parse.sentences import sentences

_RESTATED = 0.7
"""The share of an exception's words that one passage of a case must hold, to be that exception."""
_SAME_MATTER = 0.4
"""The share for a case to be on the matter of a rule that allows for exceptions."""
_SHARED = 0.6
_FEWEST_WORDS = 3
_NEAR = 6
"""How many of the cases after it a case may mean by "below"."""
# Words that stand around a rule's name, and are no part of it.
_AROUND_A_NAME = topic(
    "normal normally regular usual standard ordinary basic general special procedure restriction limit "
    "limitation requirement effect unit units game player following use using during"
)


def described_exceptions(rulebook: Rulebook, pair: Pair) -> Iterator[tuple[int, Evidence]]:
    """The winner by each such statement. What names the other case goes before what only allows for it."""
    for forms in (("departs",), ("names", "restates"), ("below", "elsewhere")):
        found = [
            (side if each.form == "departs" else 1 - side, Evidence(each.quote, case.number, case.source))
            for side, case in enumerate(pair)
            for each in rulebook.departures.get(case.id, ())
            if each.form in forms and _is_about(rulebook, each, case, pair[1 - side])
        ]
        if found:
            yield from dict.fromkeys(found)
            return


def departs_from_something(rulebook: Rulebook, case: Case, other: Case) -> bool:
    """Whether a case sets aside some rule on the other's matter, though it cannot be told to be that one."""
    matter = topic(f"{other.title} {other.text or ''}") - topic(case.title)
    return any(
        each.form == "departs" and overlap(topic(each.words) - _AROUND_A_NAME, matter) >= _RESTATED
        for each in rulebook.departures.get(case.id, ())
    )


def _is_about(rulebook: Rulebook, departure: Departure, case: Case, other: Case) -> bool:
    words = topic(departure.words)
    match departure.form:
        case "departs":
            own = (case, *rulebook.parents(case))
            titled = _is_titled(words, other, case) or any(
                _is_titled(words, parent, case)
                and (parent.id == other.parent or _on_matter(departure.quote, other))
                for parent in rulebook.parents(other)
                if parent not in own
            )
            return (titled or _restates(other, departure.words)) and not _shares(rulebook, other, departure)
        case "names":
            return other not in rulebook.parents(case) and _is_titled(words, other, case)
        case "restates":
            restated = other not in rulebook.parents(case) and _restates(other, departure.words)
            return restated and not _shares(rulebook, other, departure)
        case "below":
            return case in rulebook.parents(other) or (
                _follows(rulebook, case, other, departure)
                and _on_matter(f"{case.title} {departure.words}", other)
            )
    wanted = words - _AROUND_A_NAME
    shared = max(
        (len(wanted & topic(f"{other.title} {each}")) for each in sentences(other.text or "")), default=0
    )
    return other not in rulebook.parents(case) and shared >= max(_FEWEST_WORDS, _SAME_MATTER * len(wanted))


def _shares(rulebook: Rulebook, case: Case, departure: Departure) -> bool:
    """Whether a case makes the same exception itself, so that the two agree."""
    return any(
        each.form == departure.form and overlap(topic(departure.words), topic(each.words)) >= _SHARED
        for each in rulebook.departures.get(case.id, ())
    )


def _is_titled(words: frozenset[str], case: Case, speaker: Case) -> bool:
    """Whether the words are mostly a case's title, and not just as much the speaker's own."""
    title, name = topic(case.title) - _AROUND_A_NAME, words - _AROUND_A_NAME
    shared = title & name
    if name == title:
        return bool(title) and title != topic(speaker.title) - _AROUND_A_NAME
    if not shared - topic(speaker.title):
        return False
    return (title <= name and 2 * len(shared) >= len(name)) or (
        name <= title and 2 * len(shared) > len(title)
    )


def _restates(case: Case, words: str) -> bool:
    """Whether a sentence of the case, under its title, says what the words say, and not the opposite."""
    wanted, denies = topic(words) - _AROUND_A_NAME, bool(NEGATION.search(words))
    title = topic(case.title)
    return len(wanted) >= _FEWEST_WORDS and any(
        len(wanted & (topic(sentence) | title)) >= _RESTATED * len(wanted)
        and bool(NEGATION.search(sentence)) == denies
        for sentence in sentences(case.text or "")
    )


def _on_matter(words: str, case: Case) -> bool:
    return overlap(topic(words) - _AROUND_A_NAME, topic(f"{case.title} {case.text or ''}")) >= _SAME_MATTER


def _follows(rulebook: Rulebook, case: Case, other: Case, departure: Departure) -> bool:
    """Whether the other comes soon after a case that announces exceptions and does not list them."""
    siblings = rulebook.children(rulebook.by_id.get(case.parent or ""))
    after = siblings[siblings.index(case) + 1 :][:_NEAR]
    lists_them = departure.quote.endswith(":") and not (case.text or "").endswith(departure.quote)
    return not lists_them and any(each in after for each in (other, *rulebook.parents(other)))

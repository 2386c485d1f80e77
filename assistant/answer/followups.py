"""Telling a follow-up from a new topic, and reading it as a whole question."""

import re

from rules_index.search.lexicon import Lexicon, Phrase
from rules_index.search.words import SMALL_TALK, stem, stems, words

_LEAD = re.compile(
    r"(?:(?:ok|okay|so|then)[, ]+)?"
    r"(?:(?:and|but|or|also)\b[, ]*)?"
    r"(?P<about>(?:(?:what|how) ?about|(?:is it |is that )?(?:the )?same|what(?= if| when)|even)\b[, ]*)?",
    re.IGNORECASE,
)
_CONDITIONS = frozenset(
    {"in", "on", "at", "for", "if", "when", "during", "with", "without", "against", "across", "into", "from"}
    | {"after", "before", "while", "through", "under", "as", "by"}
)
_PREPOSITIONS = _CONDITIONS - {"if", "when", "while"}
_PRONOUNS = frozenset({"it", "that", "this", "they", "them", "those", "these", "their", "its"})
_BACKWARD_SUBJECTS = frozenset({"it", "that", "they", "he", "she", "there"})
_LINKING_VERBS = frozenset({"is", "are", "isn't", "aren't", "was", "were", "has", "have"})
_QUESTION_WORDS = frozenset(
    {"can", "can't", "could", "do", "does", "doesn't", "don't", "is", "are", "may", "must", "should", "will"}
    | {"what", "what's", "whats", "how", "who", "when", "where", "which", "why"}
)
_ALSO_IN_CLAUSES = frozenset({"is", "are", "doesn't", "don't", "can't", "when"})
_EMPTY_VERBS = frozenset(
    {"apply", "applies", "true", "hold", "holds", "change", "changes", "count", "counts"}
)
_MOST_WORDS = 4
"""With more words of its own than this, a line is a question in its own right."""


def carry_topic(topic: str, line: str, lexicon: Lexicon, subjects: frozenset[Phrase]) -> str | None:
    """The line as a whole question, or None when it starts a new topic.

    `subjects` are the book's headings: "what about supply?" turns to one, whatever came before.
    """
    lead = _LEAD.match(line)
    rest = line[lead.end() if lead else 0 :].strip(" ?.!")
    said = words(rest)
    own = [word for word in said if word not in SMALL_TALK | _CONDITIONS | _EMPTY_VERBS]
    if not own or len(own) > _MOST_WORDS:
        return None
    swappable = [phrase for phrase in _phrases(stems(rest)) if lexicon.rivals.get(phrase)]
    if (
        lead
        and lead["about"]
        and said[0] in ("if", "when")
        and _is_whole_case(said[1:], own, topic, swappable)
    ):
        return None
    if not _leans_on_topic(said, own, bool(lead and lead[0]), bool(swappable), subjects):
        return None
    rivals = {rival for phrase in swappable for rival in lexicon.rivals[phrase]} - set(swappable)
    return _joined(topic.strip(" ?.!"), rest, rivals, said[0] in _CONDITIONS)


def _is_whole_case(clause: list[str], own: list[str], topic: str, swappable: list[Phrase]) -> bool:
    """Whether a "what if ..." sets out a situation of its own.

    "What if the attacker can't retreat?" does. "What if it rains?" and "what if the river is frozen?", after
    a question on rivers, only add a condition.
    """
    if clause[0].partition("'")[0] in _BACKWARD_SUBJECTS:
        return False
    if all(any(stem(word) in phrase for phrase in swappable) for word in own):
        return False
    describes = len(own) <= 2 and not _LINKING_VERBS.isdisjoint(clause)
    return not (describes and stem(own[0]) in stems(topic))


def _leans_on_topic(
    said: list[str], own: list[str], led: bool, swaps: bool, subjects: frozenset[Phrase]
) -> bool:
    opens = not (_QUESTION_WORDS - {"when"}).isdisjoint(said[:2])
    if opens or not (_QUESTION_WORDS - _ALSO_IN_CLAUSES).isdisjoint(said[2:]):
        # "can they retreat?" has no subject of its own; "is it legal to overstack?" and "this turn" have.
        pronoun = next((place for place, word in enumerate(said[:4]) if word in _PRONOUNS), None)
        if pronoun is None or any(word in own for word in said[:pronoun]):
            return False
        return len(own) <= 2 and (said[pronoun] in ("they", "them") or not _EMPTY_VERBS.isdisjoint(said))
    if said[0] in _PREPOSITIONS or (led and said[0] in _CONDITIONS):
        return True
    return led and (swaps or tuple(map(stem, own)) not in subjects)


def _joined(topic: str, rest: str, rivals: set[Phrase], conditional: bool) -> str:
    """The topic with the new words in the place of those they contradict, or else at its end."""
    kept = topic.split()
    if f" {' '.join(words(rest))} " in f" {' '.join(words(topic))} ":
        return f"{topic}?"
    for length in (2, 1):
        for start in range(len(kept) - length + 1):
            if stems(" ".join(kept[start : start + length])) in rivals:
                end = start + length
                if words(rest)[0] in _QUESTION_WORDS:
                    return f"{' '.join(kept[:start] + kept[end:])}: {rest}?"
                while start and kept[start - 1].lower() in ("the", *(_PREPOSITIONS if conditional else ())):
                    start -= 1
                return " ".join([*kept[:start], rest, *kept[end:]]) + "?"
    return f"{topic}{' ' if conditional else ': '}{rest}?"


def _phrases(found: Phrase) -> list[Phrase]:
    return [found[start : start + length] for length in (1, 2) for start in range(len(found) - length + 1)]

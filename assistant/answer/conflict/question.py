"""A conflict asked about in words, such as whether 7.2 contradicts 5.1, or a chart the rules."""

import re

from assistant.answer.conflict.known import known_conflicts
from assistant.answer.conflict.resolver import settle
from assistant.answer.results import Verdict
from rules_index.compile.precedence_words import BEATS, CLASHES
from rules_index.compile.words import title_key, topic
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.citations import find_citations

_LONGEST = 1000
_CLASH = re.compile(
    rf"\b(?:{CLASHES}\w*|disagree\w*|reconcile\w*|{BEATS}|overridden|overruled|super[sc]eded|precedence|prevails?"
    r"|which (?:\w+ ){0,2}(?:is (?:right|correct)|do (?:i|we|you) (?:use|follow|believe|go by)))\b",
    re.I,
)
_CONTRADICTION = re.compile(r"conflict|contradict|inconsisten", re.I)
# These ask about a conflict only between two case numbers: "armor vs infantry" is a question on combat.
_CONTRAST = re.compile(r"\b(?:vs?|versus|says?\b.{1,300}\bbut)\b", re.I)
# And these only where the documents weigh the two: "who wins" is mostly about a battle.
_HINT = re.compile(r"\b(?:wins?|beats?|exception|priority|which\b.{1,80}\bor)\b", re.I)
_ASKING = topic(
    "anything something show doesn don isn aren what why how say says said each we me my rulebook "
    "between seem appear"
)
_MATCHED = 0.6
"""The share of a question's words that a known conflict must hold to be the one meant."""


def settle_question(rulebook: Rulebook, question: str, *, assume: bool = False) -> Verdict | None:
    """The verdict that a question asks for; None when it is about no conflict, or none that can be found.

    With `assume`, the player has already said that it is about a conflict.
    """
    question = question[:_LONGEST]
    clash = assume or bool(_CLASH.search(question))
    contrast = clash or bool(_CONTRAST.search(question))
    if not contrast and not _HINT.search(question):
        return None
    cases = _cases_named(rulebook, question)
    if len(cases) >= 2:
        verdict = settle(rulebook, *cases[:2])
        return verdict if contrast or verdict.basis in ("ruling", "exception") else None
    if not clash:
        return None
    words = topic(_CLASH.sub(" ", question)) - _ASKING
    titled = [case for case in _cases_titled(rulebook, question) if case not in cases]
    weighed = settle(rulebook, *cases, *titled) if len(cases + titled) == 2 else None
    if weighed and weighed.basis not in ("none", "specific"):
        return weighed
    known = known_conflicts(rulebook, cases[0] if cases else None)
    if cases and known and not words:
        return known[0]
    shares = [len(words & _topic_of(verdict)) / len(words) for verdict in known] if words else []
    best = max(shares, default=0)
    if best >= _MATCHED and (cases or (len(words) > 1 and shares.count(best) == 1)):
        return known[shares.index(best)]
    # Headings are also the game's ordinary words, and a search answers "do forts override rivers?" better.
    return weighed if assume or _CONTRADICTION.search(question) else None


def _cases_named(rulebook: Rulebook, question: str) -> list[Case]:
    found = (rulebook.numbered(cited.number) for cited in find_citations(question, rulebook.scheme))
    return list({cases[0].id: cases[0] for cases in found if cases}.values())


def _cases_titled(rulebook: Rulebook, question: str) -> list[Case]:
    """The cases whose titles the question holds, in its order. A title that several share names none."""
    asked = f" {title_key(_CLASH.sub(' ', question))} "
    found: dict[str, list[Case]] = {}
    for case in rulebook.cases:
        if case.title and f" {(key := title_key(case.title))} " in asked and topic(case.title):
            found.setdefault(key, []).append(case)
    longest = [
        key for key in found if not any(key != other and f" {key} " in f" {other} " for other in found)
    ]
    return [found[key][0] for key in sorted(longest, key=asked.index) if len(found[key]) == 1]


def _topic_of(verdict: Verdict) -> frozenset[str]:
    words = [side.title for side in verdict.sides]
    words += [side.text or "" for side in verdict.sides if verdict.basis == "precedence"]
    words += [f"{evidence.question or ''} {evidence.quote}" for evidence in verdict.evidence]
    return topic(" ".join(words))

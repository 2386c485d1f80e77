"""The section that "how does X work?" asks about."""

import re

from rules_index.model.rulebook import Case, Rulebook
from rules_index.search.index import Index
from rules_index.search.query import Query
from rules_index.search.signals import Comparison

_WANTS_TOPIC = re.compile(
    r"(?:how (?:exactly )?(?:do|does) .+ (?:work|function)(?: again| exactly| here| in this game)?"
    r"|(?:explain|describe|summari[sz]e|tell me about|walk me through|overview of) .+"
    r"|what(?: are|'s| is) the (?:rules|procedure) (?:for|on|about) .+"
    r"|(?:what are the )?[\w' -]+ rules)\W*",
    re.IGNORECASE,
)
"""As in "how does supply work?", "explain sieges" and "stacking rules"."""
_ASKING_WORDS = frozenset({"walk", "through", "overview", "procedure", "function", "again", "game"})
_TITLE_PARTS = re.compile(r" and | & |[/,(:]", re.IGNORECASE)
"""The question names one whole part of the title: "sieges" finds "Forts and Sieges", and not "Siege Guns"."""
_TITLE_FILLER = re.compile(r"\b(?:phase|segment|units?|general|special|system|procedure)\b", re.IGNORECASE)
_FEWEST_CASES = 2


def asked_section(rulebook: Rulebook, index: Index, query: Query) -> Case | None:
    """None unless the question asks for a whole topic, and a section of several cases is headed by it."""
    subject = query.without(_ASKING_WORDS)
    if not subject.topics or not _WANTS_TOPIC.fullmatch(query.text):
        return None
    comparison = Comparison(subject)
    stating = {
        id_
        for entry, standing in zip(index.entries, index.standings, strict=True)
        if entry.in_play and not standing.commentary
        for id_ in standing.opens
    }
    # Of two sections with the same title, the larger is the rule, and the other a mention.
    fitting = [
        (min(comparison.matches(case.title)), len(list(rulebook.descendants(case))), -at, case)
        for at, case in enumerate(rulebook.cases)
        if case.id in stating
        and len(rulebook.children(case)) >= _FEWEST_CASES
        and _names(comparison, case.title)
    ]
    return max(fitting, key=lambda each: each[:3])[-1] if fitting else None


def _names(comparison: Comparison, title: str) -> bool:
    parts = _TITLE_PARTS.split(_TITLE_FILLER.sub("", title))
    return all(comparison.matches(title)) and any(comparison.asked_share(part) == 1 for part in parts)

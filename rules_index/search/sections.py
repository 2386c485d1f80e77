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
_ASKING_WORDS = frozenset({"explain", "describe", "summarise", "summarize", "walk", "through", "overview"})
_ASKING_WORDS |= {"procedure", "function", "again", "game"}
_TITLE_ASKED = 0.5
"""The question names at least this much of the title: "sieges" finds "Forts and Sieges", not "Siege Guns at Sea"."""
_SAME_THING = 0.9
_LARGEST_COUNTED = 8
"""Of two sections with the same title, the one with more cases is the rule, and the other a mention."""


def asked_section(rulebook: Rulebook, index: Index, query: Query) -> Case | None:
    """None unless the question asks for a whole topic, and a heading names that topic."""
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
    fitting = [
        (named, min(len(rulebook.children(case)), _LARGEST_COUNTED), -at, case)
        for at, case in enumerate(rulebook.cases)
        if case.title and case.id in stating and all(comparison.matches(case.title))
        if (named := comparison.asked_share(case.title)) >= _TITLE_ASKED
    ]
    exact = [each for each in fitting if min(comparison.matches(each[-1].title)) >= _SAME_THING]
    return max(exact or fitting, key=lambda each: each[:3])[-1] if fitting else None

"""What a window's place in the book says: general rule or corner case, rule or commentary."""

import math
import re

from rules_index.search.index import Index
from rules_index.search.signals import Comparison, Signals
from rules_index.search.windows import Window
from rules_index.search.words import count_words

_LABEL = re.compile(r"\W{0,3}(?:\w{1,3}[.)] )?([^:.]{3,40}):")
"""A run-in title, as in "Isolation: A unit that ..."."""
_SENTENCE_END = re.compile(r"[.!?:;)\"”]$")
_SUBJECT_WORDS = 8


def structure_signals(comparison: Comparison, index: Index, window: Window) -> Signals:
    entry, standing = index.entries[window.entry], index.standings[window.entry]
    lines = [entry.lines[at] for at in window.lines]
    heading = " ".join(entry.titles)
    # The fewer things a question names, the more it wants the general rule.
    general = 2 / max(len(comparison.query.topics), 2)
    opened = standing.opened_titles if window.start == 0 else ()
    labels = [found[1] for line in lines if (found := _LABEL.match(line.text))]
    prose = [line for line in lines if line.role != "table"]
    return {
        "opens_topic": max((comparison.asked_share(t) * comparison.share(t) for t in opened), default=0.0),
        "label_asked": max((comparison.asked_share(t) * comparison.share(t) for t in labels), default=0.0),
        "in_heading": comparison.share(heading),
        "in_subject": max(comparison.share(" ".join(line.text.split()[:_SUBJECT_WORDS])) for line in lines),
        "general_opening": general * (window.start == 0),
        "general_cited": general * math.log1p(standing.cited),
        "general_narrower": general * (1 - comparison.asked_share(entry.titles[-1])) if entry.titles else 0.0,
        "commentary": float(standing.commentary),
        "debris": sum(count_words(line.text) for line in prose if not _SENTENCE_END.search(line.text))
        / sum(count_words(line.text) for line in lines),
    }

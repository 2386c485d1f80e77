"""Whether two runtimes make the same of the same texts."""

import numpy as np

from rules_index.search.models.choice import Role
from rules_index.search.models.runtime import Floats, Runtime

ENOUGH = 0.97
"""Rounding to eight bits keeps a sound export above this; a graph that was traced wrongly falls far below."""

_QUESTIONS = ("can cavalry cross the marsh?", "What happens to units that are out of supply")
_RULES = (
    "Cavalry and artillery may enter a marsh hex only along a road.",
    "4.2 Supply. A unit that cannot trace a line of five hexes to a depot attacks at half strength.",
    "The Blue player wins by holding both bridges at the end of Turn 12.",
    "Weather | 1–3 Clear | 4–5 Rain | 6 Snow (−1 to the die at Étang)",
    "Leaders",
)
# The long one shows up a graph that holds only for the length at which it was traced.
_TEXTS = (*_RULES, " ".join(_RULES * 3))


def agreement(role: Role, original: Runtime, exported: Runtime) -> float:
    """The lowest cosine between their vectors, or the correlation between their logits."""
    ours, theirs = _outputs(role, exported), _outputs(role, original)
    if role == "embedder":
        lengths = np.linalg.norm(ours, axis=1) * np.linalg.norm(theirs, axis=1)
        return float(((ours * theirs).sum(axis=1) / lengths).min())
    # Lin's concordance: unlike plain correlation it also falls with a shift or a change of scale.
    covariance = ((ours - ours.mean()) * (theirs - theirs.mean())).mean()
    return float(2 * covariance / (ours.var() + theirs.var() + (ours.mean() - theirs.mean()) ** 2))


def _outputs(role: Role, runtime: Runtime) -> Floats:
    if role == "embedder":
        return runtime.embed([*_QUESTIONS, *_TEXTS])
    scored = [each for question in _QUESTIONS for each in runtime.score(question, _TEXTS)]
    return np.array([each.logit for each in scored], np.float32)

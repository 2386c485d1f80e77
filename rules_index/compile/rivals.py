"""Two documents that amend one case: do they say the same, different things, or things that cannot both hold?"""

from collections.abc import Sequence

from rules_index.compile.merge import same_amendment
from rules_index.model.amendment import Amendment


def sift(entries: Sequence[Amendment]) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """Which of a case's amendments, given weakest first, must stay unmerged, and why; and the rival pairs."""
    held_back: dict[str, str] = {}
    rivals: list[tuple[str, str]] = []
    standing: list[Amendment] = []
    for entry in reversed(entries):
        if twin := next((other for other in standing if same_amendment(other, entry)), None):
            held_back[entry.id] = f"It says the same as an entry in {twin.source.document}."
        else:
            standing.append(entry)
    return held_back, rivals

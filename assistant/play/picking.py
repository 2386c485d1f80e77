"""Which step, option or chart the player means."""

from collections.abc import Sequence

from assistant.play.procedure import phrasing
from assistant.play.state import State
from rules_index.errors import UmpireError
from rules_index.library import names
from rules_index.model.procedure import Procedure, Step

_OFFERED = 8
_YES = frozenset(("yes", "y", "again", "another", "more"))
_NO = frozenset(("no", "n", "not", "don", "dont", "never", "none", "nobody", "done", "stop", "finished"))
_FILLERS = frozenset(("a", "an", "the", "i", "to", "of", "for", "and", "by", "player", "side"))


def fitting(typed: str, steps: Sequence[Step]) -> list[Step]:
    known = {step.id: [step.title] for step in steps}
    ids = names.matching(typed, known) or (names.misspelt(typed, known) if names.key(typed) else [])
    return [step for step in steps if step.id in ids]


def pick_option(typed: str, offered: Sequence[Step], closed: Sequence[Step]) -> Step:
    """By its words, or by its number among those offered."""
    typed = typed.strip()
    numbered = {str(place): step for place, step in enumerate(offered, 1)}
    exact = [step for step in offered if step.title == typed]
    found = exact[:1] or ([numbered[typed]] if typed in numbered else _meant(typed, [*offered, *closed]))
    open_ = [step for step in found if step in offered]
    if len(open_) == 1:
        return open_[0]
    choices = "; ".join(step.title for step in open_ or offered)
    if not open_ and found and found[0].when:
        cause = f"{found[0].title} is not open now: {phrasing.only(found[0])}"
    else:
        cause = f"“{typed[:80]}” fits {'more than one choice' if open_ else 'none of the choices'}"
    raise UmpireError("unknown-choice", f"{cause}. Choose from: {choices}.")


def _meant(typed: str, options: Sequence[Step]) -> list[Step]:
    """ "Battle" means "Resolve a Battle" and not "No more Battles"; "the Soviets" means "Soviet"."""
    said = names.words(typed)
    declining = [step for step in options if step.exit or _NO.intersection(names.words(step.title)[:1])]
    others = [step for step in options if step not in declining]
    found = fitting(typed, options)
    lone = names.key(typed) in (*_YES, *_NO)
    if len(found) == 1 and not lone:
        return found
    if _NO.intersection(said):
        return [step for step in found or options if step in declining] or found
    if (lone or not found) and len(others) == 1 and declining and _YES.intersection(said):
        return others
    if not found:
        stems = {word.removesuffix("s") for word in said} - _FILLERS
        shared = [
            len(stems & {word.removesuffix("s") for word in names.words(each.title)}) for each in options
        ]
        found = [step for step, count in zip(options, shared, strict=True) if count == max(shared) > 0]
    return [step for step in found if step in others] or found


def pick_step(typed: str, procedure: Procedure, state: State) -> Step:
    """By id or title. Of steps with one title, the next to come."""
    steps = list(procedure.by_id.values())
    found = fitting(typed, steps)
    if not found:
        raise UmpireError("unknown-step", f"No step is called “{typed[:80]}”.", "list-steps")
    outermost = [step for step in found if not any(step.id.startswith(f"{other.id}/") for other in found)]
    titles = list(dict.fromkeys(step.title for step in outermost))
    if len(titles) > 1:
        raise UmpireError("ambiguous-step", f"“{typed}” could be: {'; '.join(titles[:_OFFERED])}. Name one.")
    of_turn = [step for step in outermost if procedure.line(step)[0] in procedure.steps] or outermost
    order = list(procedure.by_id)
    here = order.index(state.trail[-1].step) if state.trail else 0
    return next((step for step in of_turn if order.index(step.id) >= here), of_turn[0])

"""Who goes first, where a book decides that anew each turn. The players are asked."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules_index.model.procedure import Procedure, Step, every_step
from rules_index.model.rulebook import Rulebook
from rules_index.parse.sentences import sentences
from rules_index.sequence.excerpts import excerpt

_DECIDES = re.compile(
    r"\b(?:is|becomes|be)(?: the| always)? \W{0,2}(Player (?:1|One|A)|[Ff]irst [Pp]layer)\b"
)
"""As in "The higher card is Player 1" and "decides who will be first player"."""
_FIRST = re.compile(r"\b(?:Player (?:1|One|A)|[Ff]irst [Pp]layer)\b")
_SECOND = re.compile(r"\b(?:Player (?:2|Two|B)|[Ss]econd [Pp]layer)\b")
_IN_TURN = re.compile(rf"{_FIRST.pattern}[^.]{{0,80}}\bthen (?:the )?{_SECOND.pattern}")
_FIRST_PLAYER, _SECOND_PLAYER = "first player", "second player"


def with_first_player(procedure: Procedure, book: Rulebook) -> Procedure:
    """The procedure with a question after the step that decides it, and the later steps given their sides."""
    leaves = [step for step in every_step(procedure.steps) if not step.steps]
    for texts in (
        lambda step: [step.text],
        lambda step: [book.by_id[n].text or "" for n in step.cases if n in book.by_id],
    ):
        rules = {
            step.title: rule
            for step in leaves
            if (rule := next(filter(None, map(_deciding, texts(step))), ""))
        }
        if rules and len(procedure.sides) == 2:
            title, rule = next(iter(rules.items()))
            return replace(procedure, steps=_asked(procedure.steps, title, _question(rule, procedure.sides)))
    return procedure


def _deciding(text: str) -> str:
    """The sentence that decides, with the rest of its paragraph, which may give the other outcomes."""
    for paragraph in map(sentences, text.splitlines()):
        for at, sentence in enumerate(paragraph):
            if _DECIDES.search(sentence):
                return excerpt(" ".join(paragraph[at:]))
    return ""


def _question(rule: str, sides: Sequence[str]) -> Step:
    name = next(_DECIDES.finditer(rule))[1]
    pairs = (sides, sides[::-1])
    options = tuple(Step(one, sets=((_SECOND_PLAYER, other),)) for one, other in pairs)
    title = f"Who is {name if name.startswith('Player') else 'the first player'}?"
    return Step(title, text=rule, order="choose", ask=_FIRST_PLAYER, steps=options)


def _asked(steps: Sequence[Step], after: str, question: Step) -> tuple[Step, ...]:
    done: list[Step] = []
    for step in steps:
        if step.title == after:
            done.append(replace(step, sets=(*step.sets, (_FIRST_PLAYER, ""))))  # last turn's no longer holds
            done.append(replace(question, source=step.source, cases=step.cases))
        else:
            done.append(_sided(replace(step, steps=_asked(step.steps, after, question))))
    return tuple(done)


def _sided(step: Step) -> Step:
    if step.side or step.each_side or step.order == "choose":
        return step
    if _IN_TURN.search(step.text) and not step.steps:
        return replace(step, each_side=True, first=_FIRST_PLAYER)
    for word, words, name in (("first ", _FIRST, _FIRST_PLAYER), ("second ", _SECOND, _SECOND_PLAYER)):
        if step.title.lower().startswith(word) and words.search(f"{step.title} {step.text}"):
            return replace(step, side=name)
    return step

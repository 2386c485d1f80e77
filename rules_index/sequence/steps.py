"""From the entries of a printed sequence to steps that run."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules_index.compile.words import title_key
from rules_index.model.condition import parse_condition
from rules_index.model.procedure import Step, every_step
from rules_index.model.rulebook import Case, Rulebook
from rules_index.parse.citations import find_citations
from rules_index.sequence import wording
from rules_index.sequence.entries import ListedStep, marks_of, read_entry
from rules_index.sequence.excerpts import BULLET, rule_lines, step_text
from rules_index.sequence.governing import Governing
from rules_index.sequence.links import asides, bare_title, name_key

_OPENING_WORDS = 90
"""How much of its chapter is shown for a step that is only a name in a list."""
_MOST_COPIED = 200
_MOST_SECTIONS = 12
_WHICH = "Which kind?"
_PASSES = "passes in a row"


class Builder:
    def __init__(self, book: Rulebook) -> None:
        self.sides = wording.sides_of(book)
        self._book = book
        self._governing = Governing(book)

    def steps(self, entries: list[ListedStep], around: list[Case] | None = None) -> tuple[Step, ...]:
        """`around` are the cases of the step that holds these; None for the steps of a whole turn."""
        steps: list[Step] = []
        for entry in entries:
            steps.append(self._step(entry, steps, around or []))
        for place, entry in reversed(list(enumerate(entries))):
            if again := wording.repeated_range(" ".join(entry.text)):
                steps = _with_repeat(steps, entries, place, again, around is None)
        for place in range(1, len(entries)) if len(steps) == len(entries) else ():
            steps[place] = _mirrored(steps[place], entries[place], steps[place - 1], entries[place - 1])
        return tuple(_with_kinds(steps, entries) if len(steps) == len(entries) else steps)

    def _step(self, entry: ListedStep, earlier: list[Step], around: list[Case]) -> Step:
        lines, inner = list(entry.text), entry.entries
        if len(inner) == 1 and not inner[0].titled:  # a remark, and no list of steps
            lines, inner = [*lines, *inner[0].text], []
        if not inner and (duties := _titled_bullets(entry)):
            lines, inner = [], duties
        text = "\n".join(lines)
        own = self._governing.cases(entry, self.sides, around)
        cases = own or around or [entry.case]
        when = wording.condition(entry.title, text)
        title = _title(entry)
        step = Step(
            title,
            text=step_text(lines) if title_key(text) != title_key(title) else "",
            source=entry.source,
            cases=tuple(map(_name, cases)),
            when=parse_condition(when) if when else None,
            steps=self.steps(inner, cases),
            side=next(
                (
                    side
                    for side in self.sides
                    if title.lower().startswith(f"{side.lower()} ")
                    and entry.titled
                    and not any(other.lower() in title.lower() for other in self.sides if other != side)
                ),
                "",
            ),
            repeat=wording.times(text),
        )
        if not text and not inner and own and own[0] is not entry.case and own[0].paragraphs:
            step = replace(
                step, text=step_text(rule_lines(self._book, own[0]), _OPENING_WORDS), source=own[0].source
            )
        if not step.text and not inner and own:
            # A bare name in a list: its chapter's sections say what there is to do.
            sections = [case for case in self._book.children(own[0]) if case.title][:_MOST_SECTIONS]
            step = replace(step, cases=tuple(dict.fromkeys((*step.cases, *map(_name, sections)))))
        unread = wording.unread_condition(entry.title if entry.titled else "", text)
        if entry.titled and not when and not unread and (remarks := asides(entry.title)):
            step = replace(step, text=f"({'; '.join(remarks)}) {step.text}".strip())
        step = self._as_worded(step, text, earlier)
        return asked_first(step, unread) if unread else step

    def _as_worded(self, step: Step, text: str, earlier: list[Step]) -> Step:
        if step.steps and wording.in_any_order(text):
            return replace(step, order="any order")
        if step.steps and wording.one_of(text):
            return replace(step, order="choose")
        if not step.steps and wording.copies(text):
            for other in earlier:
                if other.steps and name_key(other.title) in title_key(text[:200]) and _small(other.steps):
                    return replace(step, steps=other.steps, order=other.order, cases=other.cases)
        if (
            (rounds := wording.rounds(text))
            and len(step.steps) != rounds[0]
            and not any(rounds[1].lower() in each.title.lower() for each in step.steps)
        ):
            first = wording.first_side(text, self.sides)
            one = replace(
                step, title=rounds[1], when=None, repeat=rounds[0], each_side=bool(first), first=first
            )
            return replace(step, text="", steps=(one,))
        again = wording.repeated_range(text)
        if step.steps and again and not wording.by_other_player(again[2]):
            return replace(
                step,
                text="" if step.text == again[2] else step.text,
                repeat=None,
                steps=(*step.steps, _again(again[2], step)),
            )
        sentence, first = wording.open_ended(text), wording.first_side(text, self.sides)
        if counted := _until_both_pass(step):
            return replace(counted, each_side=bool(first), first=first)
        if step.steps and (sentence or any(each.title == _WHICH for each in step.steps)):
            return replace(step, repeat=None, steps=(*step.steps, _again(sentence, step)))
        if step.steps or not (first or wording.alternates(sentence)):
            return step
        step = replace(step, each_side=bool(first), first=first)
        if sentence or wording.alternates(text):
            options = (Step("This step is over", exit=True), Step("On to the other side"))
            return replace(step, repeat=None, order="choose", steps=options)
        return step


def asked_first(step: Step, condition: str) -> Step:
    """The step behind a question: a condition that was not understood is the players' to judge."""
    options = (
        replace(step, when=None, text=step.text or ("" if step.steps else condition)),
        Step("Not this turn"),
    )
    question = Step(step.title, text=condition, source=step.source, cases=step.cases, when=step.when)
    return replace(question, order="choose", steps=options)


def _titled_bullets(entry: ListedStep) -> list[ListedStep]:
    """The steps of a phase that is nothing but a list such as "• Replacements: each player rolls"."""
    lines = [line.removeprefix(BULLET) for line in entry.text if line.startswith(BULLET)]
    duties = [read_entry(line, entry.case, entry.source) for line in lines]
    whole = len(duties) == len(entry.text) > 1 and all(each.titled and each.text for each in duties)
    return duties if whole else []


def _name(case: Case) -> str:
    """A player aid's heading goes by the rule that it cites."""
    cited = [] if case.number else find_citations(case.title)
    return cited[0].number if len(cited) == 1 and f"({cited[0].number})" in case.title else case.id


def _title(entry: ListedStep) -> str:
    title = (bare_title(entry.title) or entry.title) if entry.titled else entry.title
    return re.sub(r"^(?:The|THE) (?=.)", "", title) if entry.rank is not None else title


def _small(steps: tuple[Step, ...] | list[Step]) -> bool:
    """Copies of copies would otherwise double with each one."""
    return sum(1 for _ in every_step(steps)) <= _MOST_COPIED


def _again(sentence: str, step: Step) -> Step:
    options = (Step("No, go on", exit=True), Step("Yes, once more"))
    return Step("Again?", text=sentence, source=step.source, order="choose", steps=options)


def _until_both_pass(step: Step) -> Step | None:
    """Count the passes, where the book says that two in a row end the step."""
    which = next((each for each in step.steps if each.title == _WHICH), None)
    if not which or not any(wording.ends_on_two_passes(each.text) for each in (step, *which.steps)):
        return None
    kinds = tuple(
        replace(kind, sets=((_PASSES, "+1" if kind.title.lower() == "pass" else "0"),))
        for kind in which.steps
    )
    steps = tuple(replace(each, steps=kinds) if each is which else each for each in step.steps)
    until = parse_condition(f"{_PASSES} >= 2")
    return replace(step, steps=steps, sets=((_PASSES, "0"),), repeat=None, until=until)


def _mirrored(step: Step, entry: ListedStep, before: Step, entry_before: ListedStep) -> Step:
    """The second side's turn, where the book only says that it goes like the first side's."""
    text = " ".join(entry.text)
    if step.steps or not before.steps or not _small(before.steps) or entry.rank != entry_before.rank:
        return step
    steps = list(before.steps)
    if (again := wording.repeated_range(text)) and wording.by_other_player(again[2]):
        first, last = _places(entry_before.entries, again[:2])
        steps = steps[first : last + 1] if first is not None and last is not None else []
    elif not (entry.rank == 0 and wording.copies(text) and "player" in entry.title.lower()):
        return step
    return replace(step, steps=tuple(replace(each, side="") for each in steps))


def _places(entries: list[ListedStep], labels: Sequence[str]) -> list[int | None]:
    """Where the entries with these markers stand."""
    marks = [entry.mark and (entry.mark[0][-1], entry.mark[1]) for entry in entries]
    return [next((marks.index(mark) for mark in marks_of(label) if mark in marks), None) for label in labels]


def _with_kinds(steps: list[Step], entries: list[ListedStep]) -> list[Step]:
    """Unnumbered impulses side by side with a Pass are alternatives, and not one after the other."""
    titles = [step.title.partition(", ")[0].lower() for step in steps]
    kinds = [
        at for at, title in enumerate(titles) if title == "pass" or title.endswith((" impulse", " action"))
    ]
    if (
        "pass" not in titles
        or len(kinds) < 2
        or kinds[-1] - kinds[0] >= len(kinds)
        or entries[kinds[0]].marks
    ):
        return steps
    which = Step(_WHICH, order="choose", steps=tuple(steps[at] for at in kinds))
    return [*steps[: kinds[0]], which, *steps[kinds[-1] + 1 :]]


def _with_repeat(
    steps: list[Step], entries: list[ListedStep], place: int, again: tuple[str, str, str], whole_turn: bool
) -> list[Step]:
    """Where the step at `place` says to go through some of its neighbours again."""
    *labels, sentence = again
    first, last = _places(entries[: place + 1], labels)
    if first is None or last is None or first >= last or last < place - 1 or len(steps) < len(entries):
        return steps
    span, teller = steps[first : last + 1], steps[place]
    if not _small(span) or (teller.steps and teller.repeat is None):
        return steps
    if wording.by_other_player(sentence):
        copies = tuple(replace(step, side="") for step in span)
        if last < place:
            return [*steps[:place], replace(teller, steps=copies), *steps[place + 1 :]]
        second = Step(
            f"The other player: {labels[0]} to {labels[1]}", text=sentence, source=teller.source, steps=copies
        )
        return [*steps[: place + 1], second, *steps[place + 1 :]]
    if whole_turn and first == 0:
        # Going round again is simply the next turn; what follows comes only when the repeating ends.
        later = [
            replace(
                step,
                text=sentence,
                source=teller.source,
                repeat=1,
                order="choose",
                steps=(Step("Not yet"), step),
            )
            for step in steps[place + 1 :]
        ]
        return [*steps[: place + 1], *later]
    loop = Step(
        f"{span[0].title} to {span[-1].title}",
        repeat=None,
        steps=(*steps[first : place + 1], _again(sentence, teller)),
    )
    return [*steps[:first], loop, *steps[place + 1 :]]

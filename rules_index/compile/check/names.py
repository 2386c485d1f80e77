"""One name cited under two numbers: "Forced March (7.2)" here, "Forced March (7.3)" there."""

import re
from collections.abc import Iterator

from rules_index.compile.check.wording import called, listed
from rules_index.compile.words import title_key, topic
from rules_index.model.rulebook import Case, Finding, Reference, Rulebook

_NAME = re.compile(
    r"(?P<name>[A-Z][\w'’-]*(?: [A-Z][\w'’-]*){0,5})[.,]?\s?[(\[]?"
    r"(?:(?:[Ss]ee|[Rr]efer to) (?:also )?)?(?:(?:Exclusive|Standard) )?(?:(?:[Rr]ule|[Cc]ase|[Ss]ection) )?$"
)
_NOT_NAMES = re.compile(
    r"(?:(?:The|An?|See|Refer|Rule|Case|Section|Exception|Exclusive|Standard|Under|In)s?\b ?)+", re.I
)
_LOOK_BACK = 120


def names_under_two_numbers(rulebook: Rulebook) -> Iterator[Finding]:
    cited: dict[str, dict[str, list[Reference]]] = {}
    spelled: dict[str, str] = {}
    for reference in rulebook.references:
        if reference.target and reference.number[0].isdigit():
            for name in _names(rulebook, reference):
                spelled.setdefault(title_key(name), name)
                cited.setdefault(title_key(name), {}).setdefault(reference.target, []).append(reference)
    reported: set[str] = set()
    for key, by_target in cited.items():
        name = spelled[key]
        # The usual number is the one whose case bears the name, or failing that the one most often cited.
        usual, *others = sorted(
            (rulebook.by_id[target] for target in by_target),
            key=lambda case: (not topic(name) <= topic(case.title), -len(by_target[case.id])),
        )
        for other in others:
            if other.id not in reported and _suspect(rulebook, name, usual, other, by_target[other.id]):
                reported.add(other.id)
                yield _finding(rulebook, name, by_target[other.id], by_target[usual.id])


def _names(rulebook: Rulebook, reference: Reference) -> list[str]:
    """The capitalised name just before a number, and its first two words, since its tail may vary."""
    place = reference.sentence.find(reference.number)
    before = reference.sentence[max(place - _LOOK_BACK, 0) : max(place, 0)]
    if _NOT_NAMES.fullmatch(before.replace(" to ", " ").strip("([ ")):
        text = rulebook.by_id[reference.origin].text or ""
        start = text.find(reference.sentence)
        before = text[max(start - _LOOK_BACK, 0) : max(start, 0)] + before
    found = _NAME.search(before)
    lead = _NOT_NAMES.match(found["name"]) if found else None
    words = found["name"][lead.end() if lead else 0 :].split() if found else []
    return (
        list(dict.fromkeys([" ".join(words), *([" ".join(words[:2])] if len(words) > 3 else [])]))
        if words
        else []
    )


def _suspect(rulebook: Rulebook, name: str, usual: Case, other: Case, citing: list[Reference]) -> bool:
    """A subject is often treated in two places. It is a mistake when the second does not treat it at all."""
    if usual in rulebook.parents(other) or other in rulebook.parents(usual):
        return False
    if usual.printed is None and other.printed is None:
        numbers = usual.number or "", other.number or ""
        one_slip = (
            len(numbers[0]) == len(numbers[1]) and sum(a != b for a, b in zip(*numbers, strict=True)) == 1
        )
        return " " in name and (one_slip or sorted(numbers[0]) == sorted(numbers[1]))
    if usual.printed is None or other.printed is None:
        return False
    family = [other]
    for member in family:
        family += rulebook.children(member)
    words = [
        *(parent.title for parent in rulebook.parents(other)),
        *(f"{c.title} {c.text or ''}" for c in family),
    ]
    wanted, held = topic(name), topic(" ".join(words))
    # The number may be there for the whole sentence, and stand after the name by chance.
    sentence = topic(citing[0].sentence) - wanted
    unrelated = not wanted & held and len(sentence & held) <= max(len(sentence) / 3, 1)
    return bool(wanted) and wanted <= topic(f"{usual.title} {usual.text}") and unrelated


def _finding(rulebook: Rulebook, name: str, odd: list[Reference], usual: list[Reference]) -> Finding:
    def places(references: list[Reference]) -> str:
        return listed(list(dict.fromkeys(called(rulebook.by_id[each.origin]) for each in references)))

    origin = rulebook.by_id[odd[0].origin]
    message = (
        f"{name} is cited as {odd[0].number} in {places(odd)}, but as {usual[0].number} in {places(usual)}."
    )
    return Finding("two-numbers", origin.number or origin.id, message, odd[0].source)

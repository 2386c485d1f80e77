"""Where a player aid, a chart or an example gives another figure than the rule does."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from rules_index.compile.words import figures, stem, topic, words_of
from rules_index.model.letters import lowered
from rules_index.model.rulebook import Case, Mismatch
from rules_index.model.text import Paragraph, Table
from rules_index.parse.citations import find_citations
from rules_index.parse.sentences import sentences

_NUMBER = r"[-+−–]?\d{1,3}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
# "costs two movement points", "stacking limit: 3".
_QUANTITY = re.compile(
    rf"(?<![\w./:#-])(?P<figure>{_NUMBER})(?![\w/%½-]|[.:,]\d)(?=(?P<unit>(?: [A-Za-z]+){{0,2}}))",
    re.IGNORECASE,
)
# Figures that a particular case may differ from: "2 points for each hex", "up to three".
_VARIES = re.compile(
    r"\b(?:each|per|every|up to|at (?:least|most)|(?:more|less|fewer) than|or (?:more|less|fewer)|within"
    r"|maximum|minimum|additional|extra|another|if|unless|half|halved|doubled)\b",
    re.IGNORECASE,
)
# In an example, a figure that is the outcome of something: "3 points left".
_WORKED_OUT = re.compile(
    r"\b(?:left|remain\w*|total\w*|now|only|because|since|so|would|instead|reduced)\b|[=+]", re.I
)
_SAYS_NOTHING = topic("cost limit max maximum allowance value number example range")
_COVERED = 0.8
"""The share of an aid's words that the rule must have, to be on the same matter."""
_LONGEST = 300


class _Quantity(Struct, frozen=True):
    figure: str
    units: frozenset[str]
    """What it counts, in each way that may be written: "movement", "point", "mp"."""
    verb: str
    """The word before it."""
    matter: frozenset[str]
    sentence: str
    case: Case


def find_mismatches(cases: Sequence[Case]) -> list[Mismatch]:
    """Those of the cases in play. Only a figure for the very same thing, in the same unit, counts."""
    playing = [case for case in cases if case.in_play and case.paragraphs]
    found = [each for case in playing if case.source.kind != "aid" for each in _in_examples(case)]
    aids = [case for case in playing if case.source.kind == "aid"]
    rules: dict[str, list[_Quantity]] = defaultdict(list)
    for case in playing if aids else ():
        for quantity in _quantities(case, ("rule", "item")) if case.source.kind != "aid" else ():
            for word in quantity.matter:
                rules[word].append(quantity)
    for aid in aids:
        for quantity in (*_quantities(aid, ("rule", "item", "note")), *_cells(aid)):
            found += _against_rules(quantity, rules)
    return list(dict.fromkeys(found))


def _in_examples(case: Case) -> Iterator[Mismatch]:
    examples = list(_quantities(case, ("example",)))
    if not examples:
        return
    rules = list(_quantities(case, ("rule", "item", "note")))
    printed = figures(" ".join(p.text for p in case.paragraphs or () if p.role != "example"))
    for shown in examples:
        alike = [rule for rule in rules if rule.units & shown.units]
        if len(alike) != 1 or shown.figure.lstrip("-") in printed or _WORKED_OUT.search(shown.sentence):
            continue
        rule = alike[0]
        same_thing = rule.verb == shown.verb != "" and rule.matter & shown.matter - {rule.verb}
        if same_thing and not _VARIES.search(rule.sentence):
            yield Mismatch(case.id, rule.sentence, case.id, shown.sentence)


def _against_rules(shown: _Quantity, rules: dict[str, list[_Quantity]]) -> list[Mismatch]:
    """The rule that says most nearly the same, unless one on that matter has the aid's figure."""
    wanted = shown.matter - _SAYS_NOTHING or topic(shown.case.title) - _SAYS_NOTHING
    cited = {each.number for each in find_citations(shown.sentence)}
    alike = [
        rule
        for rule in {id(rule): rule for word in wanted for rule in rules[word]}.values()
        if len(wanted & rule.matter) >= _COVERED * len(wanted)
        and (rule.units & shown.units or (not shown.units and wanted & topic(rule.case.title)))
        and (not cited or rule.case.number in cited)
    ]
    if not alike or len({rule.case.id for rule in alike}) > 1:
        return []
    if any(rule.figure.lstrip("-") == shown.figure.lstrip("-") for rule in alike):
        return []
    rule = min(alike, key=lambda rule: len(rule.matter))
    return [Mismatch(rule.case.id, rule.sentence, shown.case.id, shown.sentence)]


def _quantities(case: Case, roles: Sequence[str]) -> Iterator[_Quantity]:
    title = topic(case.title) if case.source.kind != "aid" else frozenset()
    for paragraph in case.paragraphs or ():
        for sentence in _sentences(paragraph) if paragraph.role in roles else ():
            for found in _QUANTITY.finditer(sentence):
                before = words_of(sentence[: found.start()])
                if before or found["unit"]:  # not a list's number
                    units = _units(found["unit"])
                    verb = stem(before[-1]) if before else ""
                    matter = (topic(_without_numbers(sentence)) | title) - units
                    yield _Quantity(_value(found["figure"]), units, verb, matter, sentence, case)


def _sentences(paragraph: Paragraph) -> list[str]:
    return [each for each in sentences(paragraph.text) if len(each) < _LONGEST]


def _without_numbers(sentence: str) -> str:
    return re.sub(r"\d[\d.]*\w?", " ", sentence)


def _cells(aid: Case) -> Iterator[_Quantity]:
    """A table's figures: its row says of what, and its column in which unit."""
    tables: list[Table] = [paragraph.table for paragraph in aid.paragraphs or () if paragraph.table]
    for table in tables:
        for label, *cells in filter(None, table.rows):
            for header, cell in zip(table.headers[1:] or [""] * len(cells), cells, strict=False):
                if (found := _QUANTITY.match(cell)) and found.end("unit") == len(cell) and topic(label):
                    units = _units(found["unit"]) or _units(header) | topic(header)
                    row = f"{label} | {header}: {cell}" if header else f"{label} | {cell}"
                    yield _Quantity(_value(found["figure"]), units, "", topic(label), row, aid)


def _units(words: str) -> frozenset[str]:
    named = list(takewhile(topic, words_of(words)))[:2]
    short = {word.removesuffix("s") for word in named if len(word) <= 3}
    return frozenset({*map(stem, named), *short, *(["".join(w[0] for w in named)] if len(named) > 1 else [])})


def _value(figure: str) -> str:
    return "-" * (figure[0] in "-−–") + next(iter(figures(lowered(figure))))

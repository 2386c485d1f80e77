"""Undoing what typesetting did to a sheet's entries, so that each opens a block and nothing else does."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.number import CASE_NUMBER, DOTTED, PREFIXED
from rules_index.model.shape import shape_of
from rules_index.parse.amendments.tabular import rows_as_entries
from rules_index.parse.looks import dangles
from rules_index.parse.masthead import is_heading
from rules_index.parse.odd_numbers import ODD_NUMBER
from rules_index.parse.targets import opening_targets

# Openings that no sentence has.
_RUN_TOGETHER = re.compile(
    rf"""(?<=[.!"”);])(?<!\d\.\d\.)[ ](?=
          (?i:pg\.?|page)[ ]\d{{1,3}},?[ ]{DOTTED}\.?:?[ ]\w
        | \[?{DOTTED}\.?\]?[ ](?i:\((?:clarification|correction|addition|change|deletion)[/)])
        | {CASE_NUMBER}\.?:?[ ](?i:change|replace|delete|add)[ ]["“]
        | Q\.[ ](?=[A-Z][^?]{{1,400}}\?[ ]A\.[ ])
        | In[ ](?i:rule[ ]|case[ ])?{CASE_NUMBER}\.?,?[ ](?:change|replace|delete|add)[ ]["“]
        | Add[ ]to[ ](?i:rule[ ]|case[ ])?{CASE_NUMBER}\.?:[ ]
        | (?:{DOTTED}\.?[ ])?Q\d{{0,3}}:[ ]
    )""",
    re.VERBOSE,
)
# The next question of a column that has lost its line ends, after the answer to the last.
_NEXT_QUESTION = re.compile(
    rf"(?<=[.!])(?<!\d\.\d\.)(?<!\bA\.) (?=(?:(?:Case|Rule) )?{CASE_NUMBER}:? [A-Z][^.?]{{1,300}}\? "
    r"(?:A[.:]|ANSWER:|Answer:) )"
)
_STRUCK_OUT = re.compile(r"~~[^~]+~~")
"""An entry that its author has withdrawn."""
_FILED_AS = re.compile(r"^(Rule|Case|Section):(?= [A-Z]?\d)")
_ODD_OPENING = re.compile(rf"{ODD_NUMBER}(?=$|[.:]? [A-Z(“\"]|[.:]$| [-–—] )")
_SURELY_A_CASE = re.compile(PREFIXED)
_TAKES_A_NUMBER = re.compile(r"\b(?:reads?|be|not|at|on|as|that|vs?\.?)$")


def one_to_a_block(blocks: Iterable[Block]) -> list[Block]:
    groups: list[list[Block]] = []
    for block in blocks:
        if block.place == "furniture" or not block.text or _STRUCK_OUT.fullmatch(block.text):
            continue
        first, *others = _apart(block)
        if groups and _is_wrapped(groups[-1][-1], first):
            groups[-1].append(first)
        else:
            groups.append([first])
        groups += [[other] for other in others]
    return [replace(group[0], text=" ".join(block.text for block in group)) for group in groups]


def with_odd_numbers_bracketed(blocks: list[Block]) -> list[Block]:
    """Once one entry shows the sheet's numbers to look like "7B", a plain "7C: …" opens an entry too.

    "r203" shows that by itself. Rows that follow "should read:" open nothing.
    """
    openings = {at: found for at, block in enumerate(blocks) if (found := _ODD_OPENING.match(block.text))}
    shapes = {shape_of(number) for block in blocks for number in opening_targets(block.text)[0]}
    shapes |= {shape_of(found[0]) for found in openings.values() if _SURELY_A_CASE.fullmatch(found[0])}
    bracketed, rows = list(blocks), set[int]()
    for at, found in openings.items():
        if blocks[at].rows or shape_of(found[0]) not in shapes or opening_targets(found.string)[0]:
            continue
        led_in = at - 1 in rows or (
            at > 0 and blocks[at - 1].text.endswith(":") and not is_heading(blocks[at - 1])
        )
        if led_in and found[0][0].isdigit():
            rows.add(at)
        else:
            bracketed[at] = replace(blocks[at], text=f"[{found[0]}]{found.string[found.end() :]}")
    return bracketed


def _apart(block: Block) -> list[Block]:
    if block.rows:
        return rows_as_entries(block) or [block]
    pieces = _RUN_TOGETHER.split(_FILED_AS.sub(r"\1", block.text))
    first, *others = (text for piece in pieces for text in _NEXT_QUESTION.split(piece))
    return [replace(block, text=first), *(Block(text, page=block.page, place=block.place) for text in others)]


def _is_wrapped(before: Block, block: Block) -> bool:
    """Whether a case number opens a line only because the sentence that cites it was wrapped there."""
    if before.form in ("heading", "table") or block.form != "paragraph" or before.place != block.place:
        return False
    cites = block.text[0] != "[" and opening_targets(block.text)[0]
    return bool(cites and (dangles(before.text) or _TAKES_A_NUMBER.search(before.text[-8:])))

"""Putting back together a paragraph that a page, a column, a box or a cross-reference cut in two."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.parse.lists import is_item
from rules_index.parse.looks import dangles, is_title
from rules_index.read.unwrap import CASE_OPENING, LABEL_OPENING, Joiner, closed

_LONE_LABEL = re.compile(r"(?:[\w'’]{1,12} )?(?:notes?|examples?|exceptions?|important):", re.IGNORECASE)


def rejoin(blocks: Iterable[Block]) -> list[Block]:
    """The blocks of one case, with each cut paragraph whole and what interrupted it after it."""
    groups: list[list[Block]] = []
    last: list[Block] = []
    for block in blocks:
        if block.place != "body":
            groups.append([block])
        elif last and _carries_on(last[-1], block):
            last.append(block)
        else:
            last = [block]
            groups.append(last)
    return [group[0] if len(group) == 1 else _joined(group) for group in groups]


def _joined(group: list[Block]) -> Block:
    texts = [block.text for block in group]
    italic = all(block.italic for block in group[1:])
    form = "item" if group[0].form == "item" else "paragraph"
    return replace(group[0], text=Joiner("\n".join(texts)).join(texts), form=form, italic=italic)


def _carries_on(before: Block, block: Block) -> bool:
    first, second = before.text, block.text
    if block.kind or block.role or before.role or block.form != "paragraph" or before.rows:
        return False
    if is_item(second) and not (
        second[0].isdigit() and dangles(first) and not first.endswith(("and", "or", ","))
    ):
        return False
    if _LONE_LABEL.fullmatch(first):
        return True
    if before.form == "heading":
        return False
    if closed(first):
        return second[0].islower() and first.endswith(("e.g.", "i.e.", "etc.", "vs."))
    if second[0].islower():
        return before.page != block.page or (not first.endswith(";") and any(map(str.isalpha, first)))
    if LABEL_OPENING.match(second) or (len(first) < 30 and not dangles(first)):
        return False
    if dangles(first) or (first.rfind("(") > first.rfind(")") and ")" in second[:40].partition("(")[0]):
        return True
    # A list's last item often has no stop, so a capital needs the excuse of a new page.
    cut = before.page != block.page and before.form == "paragraph" and not block.bold and not is_title(second)
    return (cut or bool(CASE_OPENING.match(second.replace("),", ")", 1)))) and not is_title(first)

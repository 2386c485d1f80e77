"""A file's rules as an outline of cases."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.document import Part, Section
from rules_index.model.number import infer_scheme
from rules_index.model.source import Source
from rules_index.parse.paragraphs import to_paragraphs

_NUMBER = re.compile(r"\[?(\d+(?:\.\d+)+[a-z]?)[\].]?\s+(?=[A-Z])")


class Outline(Struct, frozen=True):
    sections: tuple[Section, ...]
    doubts: tuple[str, ...] = ()


def parse_outline(parts: Sequence[Part], source: Source) -> Outline:
    found: list[tuple[str | None, str, Source, list[Block]]] = []
    for part in parts:
        for block in part.blocks:
            here = replace(source, kind=part.kind, page=block.page)
            number = _NUMBER.match(block.text) if block.place == "body" else None
            rest = block.text[number.end() :] if number else block.text
            title = block.form == "heading" or (
                block.form == "paragraph" and len(rest) < 45 and rest[-1:].isalpha()
            )
            if number or title or not found:
                found.append((number[1] if number else None, rest if title else "", here, []))
            if not title:
                found[-1][3].append(replace(block, text=rest))
    scheme = infer_scheme(number for number, *_ in found if number)
    sections: dict[str, Section] = {}
    for number, name, here, blocks in found:
        id_ = number or re.sub(r"\W+", "-", name.lower()).strip("-") or "opening"
        id_ = f"{id_}~{len(sections)}" if id_ in sections else id_
        parent = next((a for a in scheme.ancestors(number or "") if a in sections), None)
        sections[id_] = Section(id_, number, name, parent, to_paragraphs(blocks), here)
    return Outline(tuple(sections.values()))

"""One file's blocks, parsed into a document."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from rules_index.model.amendment import Amendment
from rules_index.model.blocks import Block, Reading
from rules_index.model.document import Document, Part
from rules_index.model.shape import shape_of
from rules_index.model.source import Kind, Source
from rules_index.parse.dates import find_date
from rules_index.parse.endnotes import with_endnotes_placed
from rules_index.parse.kinds import split_parts
from rules_index.parse.masthead import find_edition, find_scope, find_title
from rules_index.parse.mended_entries import stated_masthead, take_entries
from rules_index.parse.outline import parse_outline
from rules_index.parse.quotations import find_quotations
from rules_index.parse.rulings.posts import with_bylines
from rules_index.parse.sheet import Sheets, read_sheets
from rules_index.parse.terms import find_terms
from rules_index.parse.unread import describe, find_unread


def parse_document(
    reading: Reading, name: str, kind: Kind | None = None, digest_of: str | None = None, numbering: str = ""
) -> Document:
    """Everything that the file says. `kind` overrules the detection, for the whole file.

    `numbering` is an example of its case numbers, such as "r203", which overrules the inferred scheme.
    """
    body = [block for block in reading.blocks if block.place != "furniture" and block.text]
    blocks = with_bylines(with_endnotes_placed(reading.blocks))
    parts = _overruled(blocks, name, kind) if kind else split_parts(blocks, name)
    main = kind or _main_kind(parts)
    # Living rules often give their date only in the running head.
    date = find_date(body) or find_date([block for block in reading.blocks if block.place == "furniture"])
    stated = stated_masthead(reading.blocks)
    source = Source(name, main, digest=digest_of is not None, date=stated.get("date", date) or None)
    scope = stated.get("scope", find_scope(body) if main != "rules" else "")
    if any(block.kind for block in reading.blocks):
        mended = take_entries(parts, source)
        found = Sheets(mended.parts, mended.amendments, mended.rulings)
    else:
        found = read_sheets(parts, source, overruled=kind is not None)
    outline = parse_outline([part for part in found.parts if part.blocks], source, shape_of(numbering))
    document = Document(
        name,
        stated.get("title") or find_title(body) or PurePath(name).stem,
        main,
        source.date,
        digest_of,
        scope,
        tuple(outline.sections),
        _named(found.amendments, scope),
        tuple(found.rulings),
        find_quotations(found.rulings),
        find_terms(outline.sections),
        edition=stated.get("edition", find_edition(reading.blocks) if main == "rules" else ""),
    )
    unread = find_unread(document, body)
    doubts = (*reading.doubts, *describe(unread), *outline.doubts, *found.doubts)
    return replace(document, doubts=doubts, unread=unread, cautions=reading.doubts)


def _overruled(blocks: Sequence[Block], name: str, kind: Kind) -> list[Part]:
    """One part of the given kind. A rulebook's optional rules stay optional."""
    if kind != "rules":
        return [Part(kind, tuple(blocks))]
    parts = split_parts(blocks, name)
    return [
        part if part.kind == "optional" and len(parts) > 1 else replace(part, kind=kind) for part in parts
    ]


def _main_kind(parts: Sequence[Part]) -> Kind:
    sizes: Counter[Kind] = Counter()
    for part in parts:
        sizes[part.kind] += sum(len(block.text) for block in part.blocks)
    # A sheet that holds errata is errata, however long its Q&A; a book's optional rules are part of the book.
    if sizes["errata"]:
        sizes["errata"] += sizes.pop("qa", 0)
    if parts and parts[0].kind != "optional" and len(sizes) > 1:
        del sizes["optional"]
    return max(sizes, key=sizes.__getitem__, default="rules")


def _named(amendments: Sequence[Amendment], scope: str) -> tuple[Amendment, ...]:
    """Each entry once, at its last place, with an id that does not depend on the other cases' entries."""
    once: dict[tuple[str, str, str], Amendment] = {}
    for entry in amendments:
        key = (entry.case or entry.subject, entry.scope, re.sub(r"\s|[\"“”'‘’]", "", entry.text.casefold()))
        once.pop(key, None)
        once[key] = entry
    counts: Counter[str] = Counter()
    named = []
    for entry in once.values():
        target = entry.case or "-".join(re.findall(r"\w+", entry.subject.lower())[:4]) or "general"
        counts[target] += 1
        name = f"{entry.source.document}:{target}:{counts[target]}"
        named.append(replace(entry, id=name, scope=entry.scope or scope))
    return tuple(named)

"""One file's blocks, parsed into a document."""

from pathlib import PurePath

from rules_index.model.blocks import Reading
from rules_index.model.document import Document, Part
from rules_index.model.source import Kind, Source
from rules_index.parse.outline import parse_outline
from rules_index.parse.terms import find_terms


def parse_document(
    reading: Reading, name: str, kind: Kind | None = None, digest_of: str | None = None
) -> Document:
    source = Source(name, kind or "rules", digest=digest_of is not None)
    outline = parse_outline([Part(source.kind, reading.blocks)], source)
    return Document(
        name,
        PurePath(name).stem,
        source.kind,
        digest_of=digest_of,
        sections=tuple(outline.sections),
        terms=find_terms(outline.sections),
        doubts=(*reading.doubts, *outline.doubts),
    )

"""One file, parsed: what it says before any other document is taken into account."""

from msgspec import Struct

from rules_index.model.amendment import Amendment
from rules_index.model.blocks import Block
from rules_index.model.ruling import Quotation, Ruling
from rules_index.model.source import Kind, Source
from rules_index.model.text import Paragraph
from rules_index.model.unread import Unread


class Part(Struct, frozen=True):
    """A run of a file's blocks that are all of one kind."""

    kind: Kind
    blocks: tuple[Block, ...]


class Section(Struct, frozen=True):
    """A numbered case or an unnumbered heading, as printed, without its sub-cases."""

    id: str
    """The number, or a slug of the title; a repeat gets a suffix. Unique in its document."""
    number: str | None
    title: str
    parent: str | None
    """The parent's id."""
    paragraphs: tuple[Paragraph, ...]
    source: Source
    misprint: str | None = None
    """Where the number was inferred from its neighbours: what stands in the book, which may be nothing."""


class Term(Struct, frozen=True):
    """A word or abbreviation that the documents define."""

    term: str
    meaning: str
    """The expansion of an abbreviation, or the glossary's words."""
    source: Source
    abbreviation: bool = False
    case: str | None = None
    """The id of the case that defines it."""


class Document(Struct, frozen=True):
    name: str
    title: str
    kind: Kind
    """The kind of most of it."""
    date: str | None = None
    digest_of: str | None = None
    """For a bundled digest, what it restates."""
    scope: str = ""
    """The edition that the whole document says it is meant for."""
    sections: tuple[Section, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    quotations: tuple[Quotation, ...] = ()
    terms: tuple[Term, ...] = ()
    doubts: tuple[str, ...] = ()
    """What looked doubtful, each in a short sentence for the import report."""
    edition: str = ""
    """What a rulebook calls its own edition: "Second Edition, v1.07"."""
    unread: tuple[Unread, ...] = ()
    """The marks that the reader left where it could not read."""
    cautions: tuple[str, ...] = ()
    """Those of the doubts that are the reader's, and have no mark in the text."""

"""An entry of an errata sheet or a variant, read as an amendment."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules_index.model.amendment import Amendment, AmendmentKind, Edit
from rules_index.model.blocks import Block
from rules_index.model.source import Source
from rules_index.model.text import Paragraph, plain_text
from rules_index.parse.amendments.edits import read_edits
from rules_index.parse.amendments.heads import Head
from rules_index.parse.amendments.provisos import with_provisos, without_remarks
from rules_index.parse.amendments.tabular import old_and_new, with_lists_of_figures
from rules_index.parse.errata_words import COMPONENT, MISTAKE, whole_sentences
from rules_index.parse.explanations import without_explanation
from rules_index.parse.paragraphs import to_paragraphs
from rules_index.parse.targets import opening_targets

_TAGS: tuple[tuple[AmendmentKind, str], ...] = (
    ("addition", r"add|new|omission"),
    ("correction", r"correct|errat|typo"),
    ("deletion", r"delet"),
    ("clarification", r"clarif|note"),
)
_FORMERLY = re.compile(r"\b(?:is|are) now\b|\bno longer\b|\((?:was|formerly|previously)\b", re.IGNORECASE)
_ALL_QUOTED = re.compile(r"""["“][^"“”]+["”]\.?""")


def read_amendments(head: Head, blocks: Sequence[Block], source: Source) -> Iterator[Amendment]:
    """An amendment for each case that the entry names. `blocks` hold its words; ids are left empty."""
    paragraphs = to_paragraphs(with_lists_of_figures(blocks))
    text = plain_text(paragraphs)
    if not text and not head.tag.startswith("delet"):
        return
    told = text.replace(head.words, head.instruction, 1) if head.instruction else text
    edits = _edits(head, without_remarks(told), source)
    if source.kind in ("errata", "qa"):
        edits = with_provisos(edits, f"({head.subject}) {told}" if head.subject else told)
    if len(head.cases) > 1:
        # Several cases can each be searched for quoted words, or struck out, but not each be reworded.
        edits = tuple(
            edit if edit.old or (edit.action == "rewrite" and not edit.new) else replace(edit, action="vague")
            for edit in edits
        )
    for case in head.cases or (None,):
        yield Amendment(
            "",
            _kind(head, text, edits, source),
            case,
            paragraphs or (Paragraph("Deleted.", page=source.page),),
            source,
            subject=head.subject,
            scope=head.scope,
            edits=tuple(_as_new_case(edit, case) for edit in edits),
            page=head.page,
        )


def _edits(head: Head, text: str, source: Source) -> tuple[Edit, ...]:
    if compared := old_and_new(text):
        return (compared,)
    quoted = bool(_ALL_QUOTED.fullmatch(text))
    words = text.removesuffix(".")[1:-1] if quoted else without_explanation(text)
    edits = read_edits(text)
    adds = re.search(r"add|omission", head.tag)
    # The words of a new rule are the rule, even where they tell the player to add or remove something.
    if edits and not ((adds or "new" in head.tag) and all(e.action == "vague" and not e.new for e in edits)):
        return edits
    if head.tag.startswith("delet"):
        if text[:1].islower() and (edits := read_edits(f"Delete {text}")):
            return edits
        return (
            (Edit("replace", old=words, said=text),)
            if quoted
            else (Edit("vague" if text else "rewrite", said=text),)
        )
    if re.match(r"replace|rewrit", head.tag):
        return (Edit("rewrite" if whole_sentences(words) else "vague", new=words),)
    if adds:
        starts = words[:1].isupper() or words[:1].isdigit()
        return (
            Edit("append" if whole_sentences(words) or (starts and "\n" in words) else "vague", new=words),
        )
    if re.match(r"change|revis|correct", head.tag):
        return (Edit("restate", new=words, restates=True),) if quoted else ()
    speaks_of_errors = MISTAKE.search(text) and source.kind == "errata" and "new" not in head.tag
    return (Edit("supply", new=words),) if head.cases and not speaks_of_errors else ()


def _as_new_case(edit: Edit, case: str | None) -> Edit:
    """Added words that open with the case's own number are that case, whole."""
    numbers, rest = opening_targets(edit.new.lstrip())
    if numbers == (case,) and edit.action in ("append", "rewrite", "restate"):
        return replace(
            edit, action="supply" if edit.action == "append" else "rewrite", new=rest.lstrip(" .:")
        )
    return edit


def _kind(head: Head, text: str, edits: Sequence[Edit], source: Source) -> AmendmentKind:
    if head.tag:
        return next((kind for kind, words in _TAGS if re.match(words, head.tag)), "change")
    told = [edit for edit in edits if edit.action != "supply"]
    if told and all(edit.action in ("replace", "rewrite") and not edit.new for edit in told):
        return "deletion"
    if told and all(edit.action in ("append", "insert") or edit.said[:3].lower() == "add" for edit in told):
        return "addition"
    if source.kind not in ("errata", "qa"):
        return "change"
    if MISTAKE.search(text) or (told and COMPONENT.search(head.subject)):
        return "correction"
    return "change" if told or _FORMERLY.search(text) else "clarification"

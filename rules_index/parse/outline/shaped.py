"""The cases of a book whose numbers no convention reads. Their shape is learnt from the book, or given."""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.number import Path, Scheme, infer_scheme
from rules_index.model.shape import DOTTED_SHAPE, Shape, parts_of
from rules_index.parse.outline.chain import best_chain
from rules_index.parse.outline.conventions import Candidate, shaped
from rules_index.parse.outline.evidence import OF_ANY_CASE, weight_of
from rules_index.parse.outline.numbered import numbered_cases, opened_cases
from rules_index.parse.outline.opening import Opening

_FEWEST = 4
_FEWEST_IF_CITED = 3
_FEWEST_CITED = 2
_COVERAGE = 0.4
"""The share of the book's text that the cases must stretch over. A list of event cards takes up less."""
_OUTNUMBERING = 3
"""So many times as many as the dotted numbers that stand among them."""
_CONVENTIONAL = (DOTTED_SHAPE, Shape("", "-"), Shape("", "0"))
_NOT_A_RULE = re.compile(
    r"(?:turn|step|phase|round|day|year|scenario|mission|card|table|fig(?:ure)?|p(?:age|g)?|player|example"
    r"|level|note|question|version|part|book|appendix|chapter|section|rule|module|case)\.? "
)
"""Words that count other things than cases, or that a convention reads: "Turn 3", "Chapter 2"."""
_POINTED_TO = r"(?:\b(?i:see|per|under|rule|to)\s|[(\[])"


def infer_shape(blocks: Sequence[Block], conventional: Sequence[Candidate]) -> Shape | None:
    """The shape that heads the most passages in a rising count through the book, if one does convincingly."""
    by_shape: dict[Shape, list[Candidate]] = defaultdict(list)
    for at, block in enumerate(blocks):
        if block.place == "body" and not block.rows and (found := shaped.read_any(block.text)):
            shape, marker = found
            if shape not in _CONVENTIONAL and not _NOT_A_RULE.fullmatch(shape.lead):
                by_shape[shape].append(Candidate(at, marker, block.text[marker.end :]))
    counts = {
        shape: _count(found, blocks) for shape, found in by_shape.items() if len(found) >= _FEWEST_IF_CITED
    }
    likeliest = sorted(counts, key=lambda shape: -len(counts[shape]))[:3]
    return next((each for each in likeliest if _convinces(each, counts[each], blocks, conventional)), None)


def _convinces(
    shape: Shape, count: Sequence[Candidate], blocks: Sequence[Block], conventional: Sequence[Candidate]
) -> bool:
    if len(count) < _FEWEST_IF_CITED:
        return False
    first, last = count[0].at, count[-1].at
    covered = sum(len(block.text) for block in blocks[first : last + 2])
    if covered < _COVERAGE * sum(len(block.text) for block in blocks):
        return False
    # Odds, years and "Army 3" head passages too, but only a case's number is cited as one.
    distinctive = bool(shape.lead) and not shape.lead.endswith(" ")
    if not (distinctive and len(count) >= _FEWEST) and _cited(count, blocks) < _FEWEST_CITED:
        return False
    return _OUTNUMBERING * _rivals(conventional, blocks, range(first, last + 1)) <= len(count)


def _rivals(conventional: Sequence[Candidate], blocks: Sequence[Block], places: range) -> int:
    """How many cases the conventions find in the same stretch."""
    among = [each for each in conventional if each.at in places]
    return len(numbered_cases(among, blocks)) if any(each.dotted for each in among) else 0


def _cited(count: Sequence[Candidate], blocks: Sequence[Block]) -> int:
    """How many of the numbers the text points to: "see Art. 5"."""
    numbers = {each.marker.number.lower() for each in count}
    patterns = {parts.pattern for each in count if (parts := parts_of(each.marker.number))}
    pointer = re.compile(rf"{_POINTED_TO}({'|'.join(sorted(patterns))})(?!\w)")
    return len(numbers & {number.lower() for block in blocks for number in pointer.findall(block.text)})


def shaped_cases(candidates: Sequence[Candidate], blocks: Sequence[Block]) -> list[Opening]:
    """The cases of the shape, and any run of conventional ones before or after them."""
    count = _count([each for each in candidates if each.marker.form == "shaped"], blocks)
    among = range(count[0].at, count[-1].at + 1) if count else range(0)
    others = numbered_cases(
        [each for each in candidates if each.marker.form != "shaped" and each.at not in among], blocks
    )
    own = opened_cases(count, {each.at: each.marker.number for each in count}, blocks)
    return sorted([*own, *(others if len(others) >= _FEWEST else ())], key=lambda opening: opening.at)


def _count(candidates: Sequence[Candidate], blocks: Sequence[Block]) -> list[Candidate]:
    """Those that best read as one rising count. Each new lead begins a count of its own."""
    weights = [weight_of(each, blocks, OF_ANY_CASE) for each in candidates]
    likely = (each.marker.number for each, weight in zip(candidates, weights, strict=True) if weight > 0)
    scheme = replace(infer_scheme(likely), hundreds=False)
    leads: dict[str, int] = {}
    paths = [_path(each.marker.number, scheme, leads) for each in candidates]
    return [candidates[at] for at in best_chain(paths, weights)]


def _path(number: str, scheme: Scheme, leads: dict[str, int]) -> Path:
    """Leads rank as they come in the book, which need not be alphabetically."""
    parts = parts_of(number)
    if not parts:
        return ()
    lead = leads.setdefault(parts.lead.lower(), len(leads) + 1)
    return (lead, *scheme.sort_key(".".join(parts.counts) + parts.tail))

"""What can be switched on and off, and what takes precedence over what."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules_index.compile.optional import OptionalRule, optional_rules, required_numbers
from rules_index.compile.words import id_suffix, slug
from rules_index.errors import UmpireError
from rules_index.model.document import Document
from rules_index.model.rulebook import Layer, Rulebook
from rules_index.model.source import Kind

if TYPE_CHECKING:
    from rules_index.compile.editions import Editions

HOUSE = "house"
"""The id of the layer that holds the house rules recorded in Umpire."""

_STRENGTH: dict[Kind, int] = {
    "house": 0, "variant": 1, "optional": 1, "errata": 2, "qa": 2, "rules": 3, "aid": 5,
}  # fmt: skip
STANDARD = 4
"""The strength of an ordinary rulebook."""
_EXCLUSIVE = re.compile(r"exclusive|game.specific|specific.rules|special.rules|scenario|playbook", re.I)


def by_precedence(documents: Sequence[Document]) -> list[Document]:
    """Strongest first: by kind, then the newer. An undated document counts as newer if it was added last."""
    dated = sorted((d for d in documents if d.date), key=lambda d: (d.date, d.name), reverse=True)
    last_dated = {strength(d): place for place, d in enumerate(documents) if d.date}
    undated = [(place, d) for place, d in enumerate(documents) if not d.date][::-1]
    newer = [d for place, d in undated if place > last_dated.get(strength(d), -1)]
    older = [d for place, d in undated if place < last_dated.get(strength(d), -1)]
    return sorted(newer + dated + older, key=strength)


def is_exclusive(document: Document | Layer) -> bool:
    """Whether these are one game's own rules, to be laid over those of its series."""
    name = document.name if isinstance(document, Document) else document.id
    return bool(_EXCLUSIVE.search(f"{document.title} {name}"))


def strength(document: Document | Layer) -> int:
    """The default precedence of its kind: the lower, the stronger."""
    if document.kind == "rules" and not is_exclusive(document):
        return STANDARD
    return _STRENGTH[document.kind]


class Stack:
    """A game's layers under the player's choices."""

    def __init__(
        self,
        documents: Sequence[Document],
        ids: Mapping[tuple[str, str], str],
        editions: "Editions",
        order: Sequence[str],
    ):
        """`documents` are strongest first; `ids` is as `case_ids` gives it; `order` is the player's."""
        self._editions = editions
        self._switches = editions.switches
        self.ordered = order
        self._optional: dict[tuple[str, str], str] = {}
        whole = [self._document_layer(document) for document in documents]
        taken = {layer.id for layer in whole}
        books = [document for document in documents if document.name not in editions.left_out]
        rules = [(document, rule) for document in books for rule in optional_rules(document)]
        for document, rule in rules:
            name = _free(_short_id(rule, ids[document.name, rule.head.id]), taken)
            self._optional.update({(document.name, section.id): name for section in rule.members})
        self.house = _free(HOUSE, taken)
        house = Layer(self.house, "House rules", "house", self._switches.get(self.house, True), recorded=True)
        ahead = [layer for layer in whole if _STRENGTH[layer.kind] <= _STRENGTH["variant"]]
        default = [house, *ahead, *self._optional_layers(rules), *whole[len(ahead) :]]
        self.layers = _reordered(default, order)
        self._in_play = {layer.id for layer in self.layers if layer.in_play}
        self._ranks = {layer.id: rank for rank, layer in enumerate(self.layers)}

    def layer_of(self, document: str, section: str) -> str:
        return self._optional.get((document, section), document)

    def in_play(self, layer: str) -> bool:
        return layer in self._in_play

    def rank(self, layer: str) -> int:
        return self._ranks.get(layer, len(self._ranks))

    def _document_layer(self, document: Document) -> Layer:
        return Layer(
            document.name,
            document.title or document.name,
            document.kind,
            self._switches.get(document.name, True),
            date=document.date,
            digest_of=document.digest_of,
            edition=document.edition,
            editions=self._editions.of.get(document.name, ()),
            fits=self._editions.fits.get(document.name, ()),
        )

    def _optional_layers(self, rules: Sequence[tuple[Document, OptionalRule]]) -> list[Layer]:
        by_number = {
            section.number: self.layer_of(document.name, section.id)
            for document, rule in reversed(rules)
            for section in rule.members
        }
        layers = []
        for document, rule in rules:
            name = self.layer_of(document.name, rule.head.id)
            needed = {by_number[number] for number in required_numbers(rule) if number in by_number}
            # Where two editions were once in play together, this one's rules had ids with its name.
            switched = self._switches.get(
                name, self._switches.get(f"{name}@{id_suffix(document.name)}", False)
            )
            layers.append(
                Layer(
                    name,
                    " ".join(filter(None, (rule.head.number, rule.head.title))) or name,
                    "optional",
                    switched and self._switches.get(document.name, True),
                    document=document.name,
                    date=document.date,
                    digest_of=document.digest_of,
                    requires=tuple(sorted(needed - {name})),
                )
            )
        return _with_requirements(layers)


def _with_requirements(layers: list[Layer]) -> list[Layer]:
    """Takes out of play each optional rule that requires one which is not in play."""
    dependants: dict[str, list[str]] = {}
    for layer in layers:
        for needed in layer.requires:
            dependants.setdefault(needed, []).append(layer.id)
    off = {layer.id for layer in layers if not layer.in_play}
    pending = list(off)
    while pending:
        stranded = set(dependants.get(pending.pop(), ())) - off
        off |= stranded
        pending += stranded
    return [replace(layer, in_play=layer.id not in off) for layer in layers]


def _reordered(layers: list[Layer], order: Sequence[str]) -> tuple[Layer, ...]:
    """The named layers trade places among themselves; the others keep theirs."""
    by_id = {layer.id: layer for layer in layers}
    named = dict.fromkeys(name for name in order if name in by_id)
    queue = iter(named)
    return tuple(by_id[next(queue)] if layer.id in named else layer for layer in layers)


def _short_id(rule: OptionalRule, case_id: str) -> str:
    if rule.head.number:
        return case_id
    return slug(re.sub(r"\b(?:optional|exclusive|rules?|the)\b", "", rule.head.title, flags=re.I)) or case_id


def _free(name: str, taken: set[str]) -> str:
    """Claims the name, or the first numbered form of it that is not taken."""
    candidate, count = name, 1
    while candidate in taken:
        count += 1
        candidate = f"{name}-{count}"
    taken.add(candidate)
    return candidate


def find_layer(rulebook: Rulebook, typed: str) -> Layer:
    """The layer with this id; else the only one whose id or title holds the words, or that has this case."""
    wanted = typed.strip().casefold()
    layers = rulebook.layers
    holders = {case.layer for case in rulebook.numbered(typed)}
    for matches in (
        [layer for layer in layers if layer.id == typed],
        [layer for layer in layers if layer.id.casefold() == wanted],
        [layer for layer in layers if layer.document and layer.id in holders],
        [layer for layer in layers if wanted and wanted in layer.id.casefold()],
        [layer for layer in layers if wanted and wanted in layer.title.casefold()],
    ):
        if len(matches) == 1:
            return matches[0]
        if matches:
            names = ", ".join(layer.id for layer in matches)
            raise UmpireError(
                "ambiguous-layer", f"“{typed}” could be any of these layers: {names}. Name one."
            )
    raise UmpireError("unknown-layer", f"No layer is called “{typed}”.", "list-layers")

"""What the model is given to read, and so all that it may cite."""

from msgspec import Struct

from assistant import wording
from assistant.answer.lookup import heading
from assistant.answer.results import Answer, Passage, Related
from rules_index.model.amendment import Amendment
from rules_index.model.rulebook import Case, Rulebook

_PASSAGES = 4
_CASE_WORDS = 350
"""A longer case is given as the passages found in it, so that a small model's context holds them all."""


class SuppliedText(Struct, frozen=True):
    kind: str
    text: str
    question: str | None = None
    """Given for the sense of a ruling, and never quotable: it may be a player's mistaken reading."""


class SuppliedCases:
    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._texts: dict[str, list[SuppliedText]] = {}
        """By case id."""

    def add_answer(self, answer: Answer) -> str:
        """Take in the best passages and what bears on them. Gives the text of what is new."""
        found: list[Passage | Related] = [*answer.passages[:_PASSAGES], *answer.related]
        return "\n\n".join(filter(None, map(self._add_found, found)))

    def add_case(self, case: Case) -> str:
        """Take in a case that the model asked for, with its sub-cases if it is only their heading."""
        family = [case, *([] if case.text else self._rulebook.children(case)[:8])]
        return "\n\n".join(filter(None, (self._add(c.id, self._whole(c, 3 * _CASE_WORDS)) for c in family)))

    def resolve(self, cited: str) -> list[str]:
        """The ids of the supplied cases that this id or number names."""
        named = [cited, *(case.id for case in self._rulebook.numbered(cited))]
        return [id_ for id_ in dict.fromkeys(named) if id_ in self._texts]

    def quotable(self, id_: str) -> list[str]:
        return [each.text for each in self._texts[id_]]

    def _add_found(self, found: Passage | Related) -> str:
        case = self._rulebook.by_id.get(found.id)
        texts = self._whole(case, _CASE_WORDS) if case else []
        in_play = not isinstance(found, Passage) or found.in_play
        # A merged erratum holds the words that it removed, and one out of play is not the rule.
        merged = case and any(a.applied and a.text == found.text for a in case.amendments)
        spent = merged or (not in_play and found.source.kind in ("errata", "qa", "house"))
        if not spent and not any(found.text in each.text for each in texts):
            kind = ", ".join(wording.badges(found.source, in_play)) or "rule"
            texts.insert(0, SuppliedText(kind, found.text, found.question))
        return self._add(found.id, texts)

    def _whole(self, case: Case, most_words: int) -> list[SuppliedText]:
        kind = "rule as it stands" if case.in_play else "rule that is NOT IN PLAY"
        fits = case.text and len(case.text.split()) <= most_words
        house = [p.note.text for p in self._rulebook.notes_on(case) if p.note.kind == "house" and p.in_play]
        return [
            *([SuppliedText(kind, case.text or "")] if fits else []),
            *map(_amendment, case.unmerged),
            *(SuppliedText("ruling", r.answer, r.question) for r in case.rulings[:4] if r.stands),
            *(SuppliedText("house rule, which overrides all else", text) for text in house),
        ]

    def _add(self, id_: str, texts: list[SuppliedText]) -> str:
        new = [each for each in texts if each not in self._texts.get(id_, [])]
        if not new:
            return ""
        self._texts.setdefault(id_, []).extend(new)
        case = self._rulebook.by_id.get(id_)
        lines = [f"[{id_}] {heading(self._rulebook, case) if case else ''}".strip()]
        for each in new:
            asked = f", in answer to a player who asked: {each.question}" if each.question else ""
            lines.append(f"({each.kind}{asked})\n{each.text}")
        return "\n".join(lines)


def _amendment(entry: Amendment) -> SuppliedText:
    """With its scope and its reason: it may be a proposal, or for one scenario."""
    scope = f"Meant for: {entry.scope}." if entry.scope else ""
    said = (f"{entry.kind}, which overrides the rule where it applies.", scope, entry.reason)
    return SuppliedText(" ".join(filter(None, said)), entry.text)

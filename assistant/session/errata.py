"""A session's errata, and the player's last word on whether each is merged."""

from msgspec import Struct
from msgspec.structs import replace

from assistant.answer import lookup
from assistant.answer.results import AmendmentView, CaseView
from assistant.session.changes import Changes
from rules_index.errors import UmpireError
from rules_index.library import Game, names
from rules_index.model.amendment import Amendment, MergeChoice, Stretch
from rules_index.model.rulebook import Case, Rulebook


class Sentence(Struct, frozen=True):
    number: int
    """From 1."""
    text: str
    likely: bool
    """Whether the amendment seems to be about it."""


class MergePreview(Struct, frozen=True):
    """What accepting an amendment would make of one sentence."""

    amendment: AmendmentView
    sentence: int
    redline: tuple[Stretch, ...]


class Errata:
    """An amendment is named by its id, or by its case where that has only one of the kind in question."""

    def __init__(self, game: Game, changes: Changes) -> None:
        self._game = game
        self._changes = changes

    def all(self, case: str | None = None) -> list[AmendmentView]:
        rulebook = self._game.rulebook()
        entries = rulebook.amendments if case is None else lookup.find_case(rulebook, case).amendments
        return [lookup.amendment_view(entry) for entry in entries]

    def unmerged(self, typed: str) -> AmendmentView:
        """The amendment that `accept` would take."""
        return lookup.amendment_view(self._to_accept(typed)[1])

    def sentences(self, typed: str) -> list[Sentence]:
        """Those of its case, to choose from."""
        return _sentences(*self._to_accept(typed))

    def preview(self, typed: str, sentence: int | None = None, words: str | None = None) -> MergePreview:
        """What `accept` would do. Nothing is changed."""
        from rules_index.compile.diff.redlines import word_redline

        entry, number, choice = self._proposal(typed, sentence, words)
        return MergePreview(
            lookup.amendment_view(entry), number, word_redline(choice.sentence, choice.becomes)
        )

    def accept(self, typed: str, sentence: int | None = None, words: str | None = None) -> CaseView:
        """Merge it at the sentence of this number, which may be left out where only one is likely.

        `words` are the player's own wording for that sentence.
        """
        with self._changes.making():
            case = self._to_accept(typed)[0]
            entry, _, choice = self._proposal(typed, sentence, words)
            return self._record(case, entry, choice)

    def reject(self, typed: str) -> CaseView:
        """Take a merged amendment out of the text. It then stands beside its case."""
        with self._changes.making():
            found = [(case, entry) for case, entry in _named(self._game.rulebook(), typed) if entry.applied]
            case, entry = _only(found, typed, "merged amendment")
            return self._record(case, entry, MergeChoice("reject", entry.key))

    def reset(self, typed: str) -> CaseView:
        """Forget what the player has accepted or rejected, so that Umpire decides again."""
        with self._changes.making():
            chosen = {choice.entry for choice in self._game.record().choices.merges}
            found = [pair for pair in _named(self._game.rulebook(), typed) if pair[1].key in chosen]
            return self._record(*_only(found, typed, "amendment that you have accepted or rejected"), None)

    def _record(self, case: Case, entry: Amendment, choice: MergeChoice | None) -> CaseView:
        self._game.choose_merge(entry, choice)
        rulebook = self._game.rulebook()
        return lookup.view(rulebook, rulebook.by_id[case.id])

    def _to_accept(self, typed: str) -> tuple[Case, Amendment]:
        named = _named(self._game.rulebook(), typed)
        found = [(case, entry) for case, entry in named if entry in case.unmerged]
        # Where a case has one correction among its clarifications, that is the one meant.
        changing = [
            (case, entry) for case, entry in found if any(s.amendment == entry.id for s in case.superseded)
        ]
        case, entry = _only(changing or found, typed, "unmerged amendment in play")
        if not case.text:
            raise UmpireError("no-text", f"The library has no text of {case.label} to merge it into.")
        return case, entry

    def _proposal(
        self, typed: str, sentence: int | None, words: str | None
    ) -> tuple[Amendment, int, MergeChoice]:
        from rules_index.compile.merge.accepting import propose

        case, entry = self._to_accept(typed)
        sentences = _sentences(case, entry)
        chosen = [
            each for each in sentences if (each.likely if sentence is None else each.number == sentence)
        ]
        # Rows that are replaced together are one choice.
        whole = propose(entry, chosen[0].text, case.text or "") if chosen[1:] and words is None else None
        if whole and "\n" in whole.sentence and all(each.text in whole.sentence for each in chosen):
            chosen = chosen[:1]
        if len(chosen) != 1:
            listed = " ".join(f"({each.number}) {' '.join(each.text.split()[:6])}…" for each in sentences)
            raise UmpireError(
                "choose-sentence", f"The sentences of {case.label} are: {listed}", "choose-sentence"
            )
        wording = None if words is None else " ".join(names.printable(words).split())
        if not (choice := propose(entry, chosen[0].text, case.text or "", wording)):
            message = f"The {entry.kind} makes no change to sentence {chosen[0].number} of {case.label}."
            raise UmpireError("no-change", message, "write-wording")
        earlier = sum(each.text == choice.sentence for each in sentences[: chosen[0].number - 1])
        return entry, chosen[0].number, replace(choice, occurrence=earlier)


def _named(rulebook: Rulebook, typed: str) -> list[tuple[Case, Amendment]]:
    if any(entry.id == typed for entry in rulebook.amendments):
        return [(case, entry) for case in rulebook.cases for entry in case.amendments if entry.id == typed]
    case = lookup.find_case(rulebook, typed)
    return [(case, entry) for entry in case.amendments]


def _only(found: list[tuple[Case, Amendment]], typed: str, what: str) -> tuple[Case, Amendment]:
    if not found:
        raise UmpireError("unknown-amendment", f"“{typed}” names no {what}.", "list-errata")
    if len(found) > 1:
        ids = " or ".join(entry.id for _, entry in found)
        raise UmpireError("ambiguous-amendment", f"“{typed}” could be {ids}. Name one.")
    return found[0]


def _sentences(case: Case, entry: Amendment) -> list[Sentence]:
    from rules_index.parse.sentences import sentences

    texts = sentences(case.text or "")
    likely = {each.sentence for each in case.superseded if each.amendment == entry.id}
    return [Sentence(at, text, text in likely or len(texts) == 1) for at, text in enumerate(texts, 1)]

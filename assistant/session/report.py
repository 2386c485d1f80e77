"""The import report: what was found in each file, and what looked doubtful."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from assistant.session.editions import on_adding
from assistant.wording import count
from rules_index.library import Added, Game, play_aids
from rules_index.model.amendment import Amendment
from rules_index.model.document import Document, Section
from rules_index.model.rulebook import Rulebook
from rules_index.model.source import Kind
from rules_index.notices import Notice
from rules_index.sequence.finding import find_sequence


class Report(Struct, frozen=True):
    game: str
    document: str
    kind: Kind | None
    """The kind of most of it; None when the file was passed over."""
    kinds: tuple[Kind, ...] = ()
    """Those of all its parts."""
    date: str | None = None
    cases: int = 0
    amendments: int = 0
    merged: int = 0
    rulings: int = 0
    tables: int = 0
    steps: int = 0
    terms: int = 0
    summary: str = ""
    doubts: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    replaced: str | None = None
    may_replace: str | None = None
    """A bundled digest that this may be the player's own copy of."""
    variant: str | None = None
    """A bundled variant that changes this rulebook. The player is to be asked whether it is being played."""


def import_report(game: Game, added: Sequence[Added]) -> list[Report]:
    # Read now, so that the first question, roll or step does not wait for them.
    play_aids.charts_of(game)
    play_aids.sequence_of(game)
    return [
        _report(game, each, each.document, alone=len(added) == 1)
        if each.document
        else Report(game.slug, each.name, None, notices=each.notices)
        for each in added
    ]


def _report(game: Game, added: Added, document: Document, alone: bool) -> Report:
    rulebook = game.rulebook()
    parts: tuple[Section | Amendment, ...] = (*document.sections, *document.amendments)
    paragraphs = [paragraph for part in parts for paragraph in part.paragraphs]
    kinds = [part.source.kind for part in parts] + [ruling.source.kind for ruling in document.rulings]
    amendments = [each for each in rulebook.amendments if each.source.document == document.name]
    merged = sum(each.applied for each in amendments)
    found = {
        "case": _cases(document),
        "amendment": len(document.amendments),
        "ruling": len(document.rulings),
        "table": sum(paragraph.table is not None for paragraph in paragraphs),
        "step": _steps(game, document),
        "term": len(document.terms),
    }
    summary = ", ".join(
        count(number, noun) + (f" ({merged} merged)" if noun == "amendment" and merged else "")
        for noun, number in found.items()
        if number or (noun == "case" and not any(found.values()))
    )
    strays = [each.case for each in amendments if each.missing and each.case]
    doubts = [f"Words that it quotes are not in {_listed(strays)}: is it for another edition?"] * bool(strays)
    digest = _digest_of(game, document) if alone else None
    variant = _variant_in_question(game, rulebook, document)
    question = f"Are you playing the variant? {variant} is in play, and changes these rules."
    notices = [*added.notices, *on_adding(rulebook, document.name)]
    notices += [Notice("variant-in-play", question, "switch-off", variant)] if variant else []
    offer = Notice(
        "may-replace", f"This may be your copy of what {digest} restates.", "replace-digest", digest or ""
    )
    return Report(
        game.slug,
        document.name,
        document.kind,
        tuple(dict.fromkeys([document.kind, *kinds])),
        document.date,
        found["case"],
        found["amendment"],
        merged,
        found["ruling"],
        found["table"],
        found["step"],
        found["term"],
        summary,
        (*doubts, *document.doubts),
        (*notices, *[offer] * bool(digest)),
        added.replaced,
        digest,
        variant,
    )


def _cases(document: Document) -> int:
    """How many it has. The title, headings and preface round a sheet's entries are not cases."""
    if not document.amendments and not document.rulings:
        return len(document.sections)
    rules = (each for each in document.sections if each.number or each.source.kind not in ("errata", "qa"))
    return sum(bool(each.number or each.paragraphs or document.kind == "rules") for each in rules)


def _digest_of(game: Game, document: Document) -> str | None:
    from rules_index.compile.editions import may_restate

    digests = (each for each in game.documents() if each.digest_of) if game.bundle else ()
    return next((each.name for each in digests if may_restate(each, document)), None)


def _variant_in_question(game: Game, rulebook: Rulebook, document: Document) -> str | None:
    """A bundled variant that amends this rulebook, and is in play only because it came with the game."""
    amending = {
        entry.source.document
        for case in rulebook.cases
        for entry in case.amendments
        if case.source.document == document.name and case.printed is not None
    }
    unasked = amending - game.record().choices.switches.keys()
    variants = (layer.id for layer in rulebook.layers if layer.kind == "variant" and layer.digest_of)
    return next((name for name in variants if name in unasked), None)


def _steps(game: Game, document: Document) -> int:
    """How many steps the document's own sequence of play has."""
    cases = game.rulebook().cases
    own = [case for case in cases if case.source.document == document.name]
    if len(own) == len(cases):
        return len(play_aids.sequence_of(game).by_id)
    found = find_sequence(Rulebook(cases=tuple(case for case in own if case.printed is not None)))
    return len(found.by_id) if found else 0


def _listed(numbers: Iterable[str], most: int = 4) -> str:
    distinct = list(dict.fromkeys(numbers))
    rest = f" and {len(distinct) - most} more" if len(distinct) > most else ""
    return ", ".join(distinct[:most]) + rest

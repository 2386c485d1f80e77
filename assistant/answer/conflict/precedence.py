"""The third basis: one document, or layer, stands over another."""

from msgspec.structs import replace

from assistant.answer.conflict.sides import Decision, Pair, house_evidence, house_layer, names
from assistant.answer.results import Evidence, Side, Verdict
from rules_index.compile.layers import STANDARD, strength
from rules_index.compile.words import overlap, topic
from rules_index.model.amendment import Amendment
from rules_index.model.rulebook import Case, Layer, Rulebook
from rules_index.model.source import Kind, is_later
from rules_index.model.text import plain_text
from rules_index.parse.sentences import sentences

_KINDS: dict[Kind, str] = {
    "house": "house rules", "variant": "a variant in play", "optional": "an optional rule in play",
    "errata": "errata", "qa": "rulings", "rules": "the rules", "aid": "a player aid",
}  # fmt: skip
_MISSING_BOOK = Layer("", "", "rules", in_play=True)


def by_being_in_play(pair: Pair) -> Decision | None:
    """A rule that is switched off has no say, whatever it would override."""
    if pair[0].in_play == pair[1].in_play:
        return None
    winner, called = int(pair[1].in_play), names(pair)
    return Decision("precedence", winner, f"{called[1 - winner]} is not in play, so {called[winner]} stands.")


def by_layers(rulebook: Rulebook, pair: Pair) -> Decision | None:
    layers = [_layer_of(rulebook, case) for case in pair]
    if _MISSING_BOOK in layers and all(layer.kind == "rules" for layer in layers):
        return None  # the case that no document prints may well belong to this very book
    editions = pair[0].number is not None and pair[0].number == pair[1].number
    for winner in (0, 1):
        if pair[winner].text == "" and not rulebook.children(pair[winner]):
            continue  # a bare heading has nothing to prevail with
        if why := _outranks(rulebook, layers[winner], layers[1 - winner], editions):
            called = names(pair)
            summary = f"Where they differ, {called[winner]} prevails over {called[1 - winner]}: {why}."
            return Decision("precedence", winner, summary, closest_words(pair[winner], pair[1 - winner]))
    return None


def rival_verdicts(rulebook: Rulebook) -> list[tuple[Case, Verdict]]:
    """A verdict on each pair of amendments that cannot both hold, with the case that they amend."""
    rivals = {name for pair in rulebook.rivals for name in pair}
    found = {e.id: (case, e) for case in rulebook.cases for e in case.amendments if e.id in rivals}
    verdicts = [
        (found[first][0], _between_amendments(rulebook, *found[first], found[second][1]))
        for first, second in rulebook.rivals
    ]
    verdicts += [
        (case, _against_the_printed(rulebook, case, entry))
        for case in rulebook.cases
        for entry in case.amendments
        if entry.own_version
    ]
    return [(case, replace(verdict, kind="amendments")) for case, verdict in verdicts]


def closest_words(case: Case, other: Case) -> tuple[Evidence, ...]:
    """The sentence of one case that comes nearest to what the other is about."""
    text = case.text or ""
    wanted = topic(f"{other.title} {other.text or ''}")
    citing = [other.number] if other.number else []
    own = sentences(text)
    if not own:
        return ()
    best = max(own, key=lambda each: (any(number in each for number in citing), len(topic(each) & wanted)))
    author = next((e.source for e in reversed(case.amendments) if e.applied and best in e.text), case.source)
    return (Evidence(best, case.number, author),)


def _layer_of(rulebook: Rulebook, case: Case) -> Layer:
    """A case that no document prints belongs to the amendment that made it, or else to the missing book."""
    name = case.layer
    if case.printed is None:
        makers = [entry for entry in case.amendments if entry.applied] if case.paragraphs else []
        name = makers[-1].source.document if makers else ""
    return next((layer for layer in rulebook.layers if layer.id == name), _MISSING_BOOK)


def _outranks(rulebook: Rulebook, first: Layer, second: Layer, same_case: bool) -> str:
    """Why one layer certainly stands over another. Which file happened to be added last is no reason."""
    ranks = {layer.id: rank for rank, layer in enumerate(rulebook.layers)}
    if first.id == second.id:
        return ""
    if _MISSING_BOOK in (first, second):
        ahead = strength(first) < strength(second)
    else:
        ahead = ranks[first.id] < ranks[second.id]
    if not ahead:
        return ""
    if {first.id, second.id} <= set(rulebook.ordered) or strength(first) > strength(second):
        return f"you have put {first.id} above {second.id}"
    if strength(first) < strength(second):
        if first.kind == second.kind and strength(second) == STANDARD:
            return "a game's exclusive rules go before its standard rules"
        return f"precedence puts {_KINDS[first.kind]} before {_KINDS[second.kind]}"
    if is_later(first.date, second.date) and (same_case or first.kind in ("errata", "qa")):
        return f"{first.id} ({first.date}) is newer than {second.id} ({second.date})"
    return ""


def _between_amendments(rulebook: Rulebook, case: Case, stronger: Amendment, weaker: Amendment) -> Verdict:
    layers = {layer.id: layer for layer in rulebook.layers}
    first, second = stronger.source.document, weaker.source.document
    why = _outranks(rulebook, layers[first], layers[second], same_case=True)
    summary = f"{first} and {second} amend {case.label} differently"
    if why:
        summary += f", and {first} prevails: {why}."
    else:
        summary += f", and nothing says which is the later. {first} is used until you order the layers."
    if stronger.scope and weaker.scope and stronger.scope != weaker.scope:
        summary += (
            f" They are meant for different editions ({stronger.scope}; {weaker.scope}): switch off the one"
        )
        summary += " that is not for yours."
    evidence = [Evidence(entry.text, case.number, entry.source) for entry in (stronger, weaker)]
    for placed in rulebook.notes_on(case):
        note = placed.note
        on_point = (
            len(note.anchors) > 1 or overlap(topic(note.text), topic(f"{stronger.text} {weaker.text}")) >= 0.3
        )
        if note.kind == "house" and placed.in_play and set(placed.cases) == {case.id} and on_point:
            side = Side(
                note.id, case.number, "House rule", note.text, house_evidence(rulebook, note, case).source
            )
            if _outranks(rulebook, layers[house_layer(rulebook)], layers[first], same_case=True):
                summary = (
                    f"{first} and {second} amend {case.label} differently. Your house rule goes before both."
                )
                decision = Decision("ruling", 2, summary, (house_evidence(rulebook, note, case), *evidence))
                return decision.between(_side(case, stronger), _side(case, weaker), side)
    decision = Decision("precedence" if why else "none", 0 if why else None, summary, tuple(evidence))
    return decision.between(_side(case, stronger), _side(case, weaker))


def _against_the_printed(rulebook: Rulebook, case: Case, entry: Amendment) -> Verdict:
    layers = {layer.id: layer for layer in rulebook.layers}
    why = _outranks(rulebook, layers[entry.source.document], layers[case.source.document], same_case=True)
    printed = Side(case.id, case.number, "as printed", plain_text(case.printed or ()), case.source)
    summary = f"{entry.source.document} has its own version of {case.label}"
    evidence = (Evidence(entry.text, case.number, entry.source),)
    if entry.applied and why:
        decision = Decision("precedence", 0, f"{summary}, which prevails: {why}.", evidence)
    else:
        decision = Decision("none", None, f"{summary}, and may be meant for another edition.", evidence)
    return decision.between(_side(case, entry), printed)


def _side(case: Case, entry: Amendment) -> Side:
    return Side(
        entry.id,
        case.number,
        f"{entry.kind} in {entry.source.document}",
        entry.text,
        entry.source,
        entry.scope,
    )

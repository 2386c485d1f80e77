"""Commands on errata and editions: accepting or rejecting a merge, and what changed."""

from functools import partial
from itertools import combinations

from assistant.session.errata import Sentence
from assistant.tui.background import in_thread
from assistant.tui.commands.base import BaseScreen
from assistant.views.actions import DecideMerge
from assistant.views.errata import diff_view, preview_view, sentence_label
from assistant.views.text import Text, text
from rules_index.errors import UmpireError
from rules_index.model.amendment import Amendment


async def choose_erratum(screen: BaseScreen, case_id: str) -> None:
    """Offers what can be done with each of a case's amendments; goes straight on if that is one thing."""
    options = [offer for entry in screen.shown.rulebook.by_id[case_id].amendments for offer in _offers(entry)]
    if not options:
        screen.tell("This case has no erratum to merge or to reject.")
    elif len(options) == 1 and options[0][1].choice == "accept":
        await decide_merge(screen, options[0][1])
    elif decision := await screen.choose("What would you like to do?", options):
        await decide_merge(screen, decision)


def _offers(entry: Amendment) -> list[tuple[Text, DecideMerge]]:
    words = text(f"  {' '.join(entry.text.split())[:200]}", "muted")
    offers = []
    if entry.in_play and entry.reason_code not in (None, "already", "duplicate"):
        offers.append((text("Merge", "strong") + words, DecideMerge(entry.id, "accept")))
    if entry.applied:
        offers.append((text("Reject", "strong") + words, DecideMerge(entry.id, "reject")))
    if entry.accepted or entry.reason_code == "rejected":
        offers.append((text("Undo your choice on", "strong") + words, DecideMerge(entry.id, "reset")))
    return offers


async def decide_merge(screen: BaseScreen, decision: DecideMerge) -> None:
    errata = screen.session.errata
    if decision.choice == "accept":
        await _accept(screen, decision.amendment)
    elif decision.choice == "reject":
        await screen.change(partial(errata.reject, decision.amendment))
        screen.tell("The erratum now stands beside the text.")
    else:
        await screen.change(partial(errata.reset, decision.amendment))


async def _accept(screen: BaseScreen, amendment: str) -> None:
    errata = screen.session.errata
    sentences = sorted(
        await in_thread(partial(errata.sentences, amendment)), key=lambda each: not each.likely
    )
    options = [(sentence_label(each), each) for each in sentences]
    sentence = await screen.choose("Which sentence does it belong to?", options)
    if sentence is None:
        return
    words = None
    if not await in_thread(partial(_says_how, screen, amendment, sentence)):
        question = "The erratum does not say how this sentence changes. How should it read?"
        words = await screen.words("Your wording", question, sentence.text, "Show")
        if words is None:
            return
    preview = await in_thread(partial(errata.preview, amendment, sentence.number, words))
    if await screen.sheet("Merge it so?", partial(preview_view, preview=preview), confirm="Merge"):
        await screen.change(partial(errata.accept, amendment, sentence.number, words))
        screen.tell("Merged.")


def _says_how(screen: BaseScreen, amendment: str, sentence: Sentence) -> bool:
    try:
        screen.session.errata.preview(amendment, sentence.number)
    except UmpireError as error:
        if error.code != "no-change":
            raise
        return False
    return True


async def diff(screen: BaseScreen) -> None:
    editions = screen.session.editions
    old, new = await in_thread(editions.compared)
    names = next(layer.editions for layer in screen.shown.rulebook.layers if new in layer.editions)
    if len(names) > 2:
        pairs = [(f"{first} to {second}", (first, second)) for second, first in combinations(names, 2)]
        if not (pair := await screen.choose("Which two editions?", pairs)):
            return
        old, new = pair
    await screen.sheet(
        "What changed", lambda presenter: diff_view(presenter, editions.diff(old, new), old, new)
    )

"""Where each of the views' actions leads on the page. One that is not named here is left out."""

from assistant.render.html import Control, Target
from assistant.views import actions
from assistant.web.addresses import Fill, Go, Send
from assistant.web.pages.buttons import CHANGES
from assistant.web.visit import Page, Visit

_LONGEST_QUOTE = 600
_COMMAND_PAGES = {
    "conflicts": "conflicts",
    "diff": "editions",
    "new_game": "start",
    "reminders": "reminders",
    "set_state": "state",
    "turn": "turn",
}


def target_of(visit: Visit, page: Page, action: actions.Action) -> Target:
    at = visit.at
    match action:
        case Go(address):
            return address
        case Send(address):
            return Control("post", address)
        case Fill(line):
            return Control("fill", line)
        case actions.OpenCase(id_):
            return at("case", id_)
        case actions.OpenOriginal(source, case, quote):
            return at(
                "page", document=source.document, page=source.page, case=case, quote=quote[:_LONGEST_QUOTE]
            )
        case actions.Define(term):
            return at("term", name=term.term)
        case actions.WriteNote(kind, cases):
            return at("note", kind=kind, case=cases)
        case actions.RollOn(what, attack, defence):
            return at("chart", what, attack=attack, defence=defence)
        case actions.Copy(words):
            return Control("copy", words)
        case actions.Say(line):
            return Control("post", at("ask", q=line))
        case actions.Command("printed"):
            return page.other_text
        case actions.Command(name) if name != "go_on":
            return at(_COMMAND_PAGES[name]) if name in _COMMAND_PAGES else None
    if isinstance(action, CHANGES):
        position = visit.state.position
        return Control("post", at("do", visit.game.offers.add(action, position.stamp if position else "")))
    return None

"""The main screen's keys. Each has an id, by which tui.json can give it another key."""

from functools import partial

from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from rules_index.notices import Advice

MAIN_KEYS: list[BindingType] = [
    Binding("escape", "leave_pane", "Ask", id="leave"),
    Binding("f2", "view('ask')", "Ask", show=False, id="view.ask"),
    Binding("f3,ctrl+r", "view('rules')", "Rules", show=False, id="view.rules"),
    Binding("f4,ctrl+l", "view('conflicts')", "Conflicts", show=False, id="view.conflicts"),
    Binding("f5,ctrl+t", "view('turn')", "Turn", show=False, id="view.turn"),
    Binding("ctrl+n,f8", "command('go_on')", "Next", id="walk.next"),
    Binding("ctrl+b,f7", "command('go_back')", "Back", id="walk.back"),
    Binding("ctrl+d,f9", "command('dice')", "Dice", show=False, priority=True, id="walk.dice"),
    Binding("ctrl+k", "rate(True)", "This was it", show=False, priority=True, id="answer.right"),
    Binding("ctrl+x", "rate(False)", "Wrong", show=False, priority=True, id="answer.wrong"),
    Binding("f6", "command('tracks')", "Tracks", show=False, id="walk.tracks"),
    Binding("alt+left,backspace", "go(-1)", "Earlier case", show=False, id="reader.back"),
    Binding("alt+right", "go(1)", "Later case", show=False, id="reader.forward"),
    Binding("ctrl+s", "bookmark", "Bookmark", show=False, id="reader.bookmark"),
    Binding("ctrl+y", "cite", "Copy citation", show=False, id="reader.cite"),
    Binding("ctrl+o", "original", "Original", show=False, id="reader.original"),
    Binding("ctrl+e", "erratum", "Erratum", show=False, priority=True, id="reader.erratum"),
    Binding("pageup", "scroll(-1)", "Scroll up", show=False, id="scroll.up"),
    Binding("pagedown", "scroll(1)", "Scroll down", show=False, id="scroll.down"),
    Binding("ctrl+g", "app.games", "Games", show=False, id="games"),
    Binding("ctrl+p", "menu", "Menu", id="menu"),
]
APP_KEYS: list[BindingType] = [
    Binding("f1,question_mark", "help", "Help", id="help"),
    Binding("ctrl+q", "quit", "Quit", priority=True, id="quit"),
]

_NAMES = {"escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓", "question_mark": "?"}


def spelt_out(key: str) -> str:
    """As it is printed on the keyboard: "Ctrl+N", where a terminal hand would write "^n"."""
    return "+".join(_NAMES.get(part, part.capitalize()) for part in key.split("+"))


def key_name(node: DOMNode, id_: str) -> str:
    """The first key of the binding with this id, as the player has mapped it."""
    usual = next(each.key for each in (*MAIN_KEYS, *APP_KEYS) if isinstance(each, Binding) and each.id == id_)
    keys: str = getattr(node.app, "own_keys", {}).get(id_, usual)
    return spelt_out(keys.split(",")[0].strip())


def advice(node: DOMNode) -> dict[Advice, str]:
    """Each piece of advice in terms of the keys, as the player has mapped them."""
    key = partial(key_name, node)
    menu = f"in the menu ({key('menu')})"
    return {
        "add-document": f"Choose Add a document {menu}.",
        "check": f"Check the documents, {menu}, lists them.",
        "choose-edition": f"See What changed between editions, and Layers, {menu}.",
        "choose-game": f"Press {key('games')} to choose one.",
        "choose-sentence": f"Press {key('reader.erratum')} to choose one.",
        "edit-sequence": f"Choose Edit the sequence of play {menu}.",
        "list-cases": f"Press {key('view.rules')} for the outline.",
        "list-errata": "Type “all errata” for the list.",
        "list-exceptions": f"Press {key('view.conflicts')} for the list.",
        "list-games": f"Press {key('games')} for the list.",
        "list-layers": f"See Layers {menu}.",
        "list-notes": f"See House rules and notes {menu}.",
        "list-saves": f"See Saved games {menu}.",
        "list-steps": f"Press {key('view.turn')} for the steps.",
        "list-tables": f"Press {key('walk.dice')} for the tables.",
        "next-step": f"Press {key('walk.next')} to go on.",
        "replace-digest": "If it is, add it again and say so when asked.",
        "set-up-judge": f"See The judge {menu}.",
        "show-case": "Type {subject} for all of it.",
        "start-game": f"Press {key('view.turn')} to start one.",
        "switch-off": f"If not, untick it under Layers {menu}.",
        "switch-on": f"Tick it under Layers {menu} to use it all the same.",
        "write-note": "Open a case, and use Bookmark above it or Add a house rule beneath it.",
        "write-wording": "Choose another sentence, or write its new wording.",
    }

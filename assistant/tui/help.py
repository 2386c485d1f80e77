"""The help page. It names the keys as the player has mapped them."""

from collections.abc import Callable

from assistant.views.blocks import Block, Prose, Row, section, spaced
from assistant.views.case import BOOKMARKED, NOTED, RULED_ON
from assistant.views.presenter import AMENDED
from assistant.views.text import Text, badge, text

_COLUMN = 22
_TYPING = {
    "a question": "in your own words; then “and in mud?”, “why?” or “more”",
    "6.37, or a title": "opens that case",
    "9.1 vs 11.3": "settles a conflict between two cases",
    "all errata": "lists them; so does “what changed in 6.37?”",
    "2d6+1, 4d6<=2": "rolls dice",
    "next, back, VP +2": "moves the walkthrough, or a track",
    "a file": "dropped on the window, is added to your library",
}
_KEYS = {
    ("view.ask", "view.rules", "view.conflicts", "view.turn"): "Ask, Rules, Conflicts, Turn",
    ("menu",): "the menu, which has everything",
    ("answer.right", "answer.wrong"): "the last answer was it, or was wrong",
    ("walk.next", "walk.back"): "the next step of the turn, and the one before",
    ("walk.dice", "walk.tracks"): "dice, and tracks",
    ("reader.back", "reader.forward"): "back and forward among the cases read",
    ("reader.bookmark",): "bookmark the case",
    ("reader.cite",): "copy the case with its citation",
    ("reader.original",): "the printed page of the answer or the case",
    ("reader.erratum",): "merge the case's erratum, or reject a merge",
    ("games",): "switch game",
    ("quit",): "quit; your place is saved",
}
_MOVING = {
    "Tab": "completes what you type, or moves to the next pane",
    "Arrows, Enter": "move between links, and follow one; so does a click",
    "↑ in the input line": "brings back what you typed before",
    "PgUp, PgDn": "scroll",
    "Esc": "closes, or goes back to asking",
}


def help_view(key: Callable[[str], str]) -> list[Block]:
    keys = {" ".join(map(key, ids)): does for ids, does in _KEYS.items()}
    signs = f"{AMENDED} amended   {RULED_ON} has a ruling   {NOTED} your note   {BOOKMARKED} bookmark"
    reading = [
        _entry(badge("✓ Answer", "good"), "play on by the highlighted words"),
        _entry(badge("≈ Likely", "doubt"), "probably the marked sentence; read it first"),
        _entry(badge("?", "doubt") + text(" Not sure", "doubt"), "the closest passages; read them yourself"),
        _entry(badge("digest", "muted"), "Umpire's restatement, not the publisher's words"),
        Row([text(signs, "muted")]),
    ]
    return spaced(
        [
            section(text("Type, then press Enter", "strong", "accent"), _entries(_TYPING)),
            section(text("Keys", "strong", "accent"), [*_entries(keys), *_entries(_MOVING)]),
            section(text("Reading an answer", "strong", "accent"), reading),
        ]
    )


def _entries(meanings: dict[str, str]) -> list[Block]:
    return [_entry(text(name, "strong"), meaning) for name, meaning in meanings.items()]


def _entry(name: Text, meaning: str) -> Block:
    width = len(name.plain) + 2 * sum("badge" in span.styles for span in name.spans)
    return Prose(text(meaning), name + " " * max(_COLUMN - width, 1))

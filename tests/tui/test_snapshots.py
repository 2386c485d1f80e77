"""The main screens, drawn from fixed results. After a change of looks: pytest tests/tui --snapshot-update"""

import pytest

from assistant.answer.results import Answer, Evidence, Passage, Related, Side, Verdict
from assistant.play.results import Link, Outline, OutlineStep, Position, Reminder
from assistant.session import GameSession
from assistant.session.conversation import Conversation
from assistant.session.results import GameState
from assistant.session.rules import Rules
from assistant.tui.app import UmpireApp
from rules_index.library import GameInfo, Library
from rules_index.model.amendment import Amendment, Stretch
from rules_index.model.rulebook import Case, Layer, Reference, Rulebook
from rules_index.model.ruling import Ruling
from rules_index.model.source import Source
from rules_index.model.text import Paragraph, Table

BOOK, SHEET, FORUM = (
    Source("rules.pdf", "rules", 4),
    Source("errata.pdf", "errata", 1),
    Source("faq.txt", "qa"),
)
CROSSING = "A regiment may cross a river only at a ford or a bridge."
RIVERS = f"{CROSSING} Crossing at a ford costs three MP. Exception: 1.3."
DRAGOONS = "Dragoons may swim a river at any hexside, and must then stop."
VOLLEYS = Table(("Die roll", "Result"), (("1-2", "No effect"), ("3-5", "Shaken"), ("6 or more", "Routs")))


def case(number, title, parent, *paragraphs, **more):
    return Case(number, number, title, parent, paragraphs, paragraphs, BOOK, **more)


RULEBOOK = Rulebook(
    cases=(
        case("1.0", "Movement", None),
        case(
            "1.2",
            "Rivers",
            "1.0",
            Paragraph(RIVERS),
            amendments=(
                Amendment(
                    "a", "correction", "1.2", (Paragraph("Change “two” to “three”."),), SHEET, applied=True
                ),
            ),
            redline=(
                Stretch(f"{CROSSING} Crossing at a ford costs "),
                Stretch("two", "removed", "a"),
                Stretch("three", "added", "a"),
                Stretch(" MP. Exception: 1.3."),
            ),
            rulings=(Ruling("r", "May guns use a ford?", "No.", ("1.2",), FORUM),),
        ),
        case("1.3", "Dragoons", "1.0", Paragraph(DRAGOONS)),
        case("2.0", "Volleys", None, Paragraph(VOLLEYS.text, "table", table=VOLLEYS)),
    ),
    references=(Reference("1.2", "1.3", "1.3", "yields", "Exception: 1.3.", BOOK),),
    layers=(Layer("errata.pdf", "Errata", "errata", True), Layer("rules.pdf", "Ashby Ford", "rules", True)),
    stamp="fixed",
)
PASSAGES = (
    Passage("1.2", "1.2", "Movement > Rivers", RIVERS, CROSSING, True, BOOK),
    Passage("2.0", "2.0", "Volleys", VOLLEYS.text, VOLLEYS.text, False, BOOK, table=VOLLEYS),
)
VERDICT = Verdict(
    (Side("1.2", "1.2", "Rivers", RIVERS, BOOK), Side("1.3", "1.3", "Dragoons", DRAGOONS, BOOK)),
    "prevails",
    1,
    "exception",
    (Evidence("Exception: 1.3.", "1.2", BOOK),),
    "1.3 is a stated exception to 1.2.",
)
REPLIES = {
    "where can I cross?": Answer(
        "", "answered", "full", PASSAGES, (Related("1.3", "1.3", "exception", DRAGOONS, BOOK),)
    ),
    "can I build a raft?": Answer("", "unsure", "full", PASSAGES),
}
POSITION = Position(
    2,
    ("Crown Turn", "March"),
    "Move each regiment in turn.",
    ("1.2",),
    (),
    (Reminder("a", "amendment", "A ford costs three MP.", "1.2", "1.2", SHEET),),
    {"side": "Crown", "weather": "rain"},
    links=(Link("1.2", "1.2", "Rivers", BOOK),),
)
OUTLINE = Outline(
    False,
    (
        OutlineStep("a", "Orders", (), (), status="done"),
        OutlineStep("b", "Muster", (), (), status="skipped", reason="only on turn 1"),
        OutlineStep("c", "March", (), (), status="current"),
        OutlineStep("d", "Volleys", (), ()),
    ),
)


NARROW, WIDE = (80, 24), (200, 50)
SCREENS = {
    "welcome": (NARROW, None, [], "Settle a conflict"),
    "sure": (NARROW, "where can I cross?", [], "Copy citation"),
    "unsure": (NARROW, "can I build a raft?", [], "Not sure"),
    "reader": (NARROW, None, ["f3"], "1.3 Dragoons"),
    "conflict": (NARROW, None, ["f4"], "Prevails"),
    "turn": (NARROW, None, ["f5"], "Reminders"),
    "wide": (WIDE, "where can I cross?", [], "See also"),
    "wide_light": (WIDE, None, ["f3"], "1.3 Dragoons"),
}


@pytest.fixture(autouse=True)
def same_everywhere(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(GameSession, "state", lambda *_: GameState(RULEBOOK, POSITION, OUTLINE))
    monkeypatch.setattr(GameSession, "prepare", lambda *_: None)
    monkeypatch.setattr(Conversation, "say", lambda self, line: REPLIES[line])
    monkeypatch.setattr(Rules, "conflicts", lambda self: [VERDICT])
    monkeypatch.setattr(Library, "games", lambda self: [GameInfo("ashby-ford", "Ashby Ford", ("rules.pdf",))])


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, player_of, library, game, name):
    size, line, keys, awaited = SCREENS[name]
    app = UmpireApp(library, game.slug)
    app.theme = "umpire-light" if "light" in name else "umpire-dark"

    async def play(pilot):
        player = player_of(app, pilot)
        app.screen.prompt.line.cursor_blink = False
        await player.sees("Type a question below")
        if line:
            app.screen.conversation.say(line)
        await player.press(*keys)
        await player.sees(awaited)
        await player.settled()

    assert snap_compare(app, terminal_size=size, run_before=play)


def test_picker(snap_compare, player_of, library):
    app = UmpireApp(library)
    assert snap_compare(app, terminal_size=NARROW, run_before=lambda pilot: player_of(app, pilot).settled())

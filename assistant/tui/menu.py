"""Everything that the main screen can do, as the menu and the help list it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from textual.command import DiscoveryHit, Hit, Hits, Provider

from assistant.tui.messages import Follow, Run


class MenuItem(NamedTuple):
    title: str
    action: str
    about: str


WALK = (
    MenuItem("Set the turn, weather or date", "set_state", "Tell the walkthrough what has changed"),
    MenuItem("Roll on a table", "any_table", "Any die table of this game, or plain dice"),
    MenuItem("Tracks", "tracks", "Raise and lower victory points and other counts"),
    MenuItem("Undo", "undo", "Take back the last move in the walkthrough"),
    MenuItem("Redo", "redo", "Make that move again"),
    MenuItem("Leave this procedure", "leave", "Return from a battle or other sub-procedure"),
    MenuItem("Pin a reminder", "pin", "Your own note, shown whenever this step comes up"),
    MenuItem("Bring back reminders", "restore_reminders", "Those that you have dismissed"),
    MenuItem("Write in the log", "log_note", "A line for your opponent"),
    MenuItem("Log", "log", "Steps, choices and rolls so far, to copy or save"),
    MenuItem("Saved games", "saves", "Resume another game of this title"),
    MenuItem("Start a new game", "new_game", "Walk the sequence of play from turn 1"),
    MenuItem("Correct the sequence of play", "correct", "Rename, move, skip or add a step"),
    MenuItem("Edit the sequence of play", "procedure", "Make a file of it that you can change"),
)
MENU = (
    MenuItem("Switch game", "app.games", "Open another game in your library"),
    MenuItem("Add a document", "app.add", "A rulebook, errata or Q&A, for this game or a new one"),
    MenuItem("Layers", "layers", "Which documents and optional rules are in play, and which wins"),
    MenuItem("House rules and notes", "notes", "What you have recorded on this game"),
    MenuItem("Add a house rule", "house_rule", "On the case that is open"),
    MenuItem("Merge or reject an erratum", "erratum", "On the case that is open"),
    MenuItem("What changed between editions", "diff", "Case by case, as a redline"),
    MenuItem("Bookmarks", "bookmarks", "The cases you have marked"),
    MenuItem("Answers you have marked", "feedback", "Those that you called right or wrong"),
    MenuItem("Known conflicts", "view('conflicts')", "Rules that seem to disagree, each with its verdict"),
    MenuItem("Defined terms", "terms", "The game's words and abbreviations"),
    MenuItem("A case looks like…", "numbering", "Give one number, if the book's cases were missed"),
    MenuItem("Check the documents", "check", "Broken references, gaps and errata that do not fit"),
    *WALK,
    MenuItem("Serve to the phones at the table", "serve", "Each joins by scanning a QR code"),
    MenuItem("Export the living rules", "export", "One web page, for a phone or the printer"),
    MenuItem("The judge", "judge", "A larger model of your own, to choose among the passages"),
    MenuItem("Clear the conversation", "clear", "Start again with an empty page"),
    MenuItem("Light or dark theme", "app.theme", "Switch to the other one"),
    MenuItem("Help", "app.help", "What to type, and the keys"),
    MenuItem("Quit", "app.quit", "Your place is already saved"),
)


class MenuProvider(Provider):
    def _entries(self) -> Iterator[tuple[MenuItem, partial[bool]]]:
        for entry in MENU:
            if self.screen.check_action(entry.action, ()):
                yield entry, partial(self.screen.post_message, Follow(Run(entry.action)))

    async def discover(self) -> Hits:
        for entry, run in self._entries():
            yield DiscoveryHit(entry.title, run, help=entry.about)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for entry, run in self._entries():
            if score := matcher.match(entry.title) or 0.01 * (query.casefold() in entry.about.casefold()):
                yield Hit(score, matcher.highlight(entry.title), run, help=entry.about)

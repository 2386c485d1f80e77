"""Everything that the main screen can do, as the menu and the help list it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from textual.command import DiscoveryHit, Hit, Hits, Provider

from assistant.tui.messages import Act


class Entry(NamedTuple):
    title: str
    action: str
    about: str


WALK = (
    Entry("Set the turn, weather or date", "set_state", "Tell the walkthrough what has changed"),
    Entry("Roll on a table", "any_table", "Any die table of this game, or plain dice"),
    Entry("Undo", "undo", "Take back the last move in the walkthrough"),
    Entry("Redo", "redo", "Make that move again"),
    Entry("Leave this procedure", "leave", "Return from a battle or other sub-procedure"),
    Entry("Pin a reminder", "pin", "Your own note, shown whenever this step comes up"),
    Entry("Bring back reminders", "restore_reminders", "Those that you have dismissed"),
    Entry("Write in the log", "log_note", "A line for your opponent"),
    Entry("Log", "log", "Steps, choices and rolls so far, to copy or save"),
    Entry("Saved games", "saves", "Resume another game of this title"),
    Entry("Start a new game", "new_game", "Walk the sequence of play from turn 1"),
    Entry("Edit the sequence of play", "procedure", "Make a copy that you can change"),
)
MENU = (
    Entry("Switch game", "app.games", "Open another game in your library"),
    Entry("Add a document", "app.add", "A rulebook, errata or Q&A, for this game or a new one"),
    Entry("Layers", "layers", "Which documents and optional rules are in play, and which wins"),
    Entry("House rules and notes", "notes", "What you have recorded on this game"),
    Entry("Add a house rule", "house_rule", "On the case that is open"),
    Entry("Bookmarks", "bookmarks", "The cases you have marked"),
    Entry("Known conflicts", "view('conflicts')", "Rules that seem to disagree, each with its verdict"),
    Entry("Defined terms", "terms", "The game's words and abbreviations"),
    Entry("Check the documents", "check", "Broken references, gaps and errata that do not fit"),
    *WALK,
    Entry("Export the living rules", "export", "One web page, for a phone or the printer"),
    Entry("Clear the conversation", "clear", "Start again with an empty page"),
    Entry("Light or dark theme", "app.theme", "Switch to the other one"),
    Entry("Help", "app.help", "What to type, and the keys"),
    Entry("Quit", "app.quit", "Your place is already saved"),
)


class MenuProvider(Provider):
    def _entries(self) -> Iterator[tuple[Entry, partial[bool]]]:
        for entry in MENU:
            if self.screen.check_action(entry.action, ()):
                yield entry, partial(self.screen.post_message, Act(entry.action))

    async def discover(self) -> Hits:
        for entry, run in self._entries():
            yield DiscoveryHit(entry.title, run, help=entry.about)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for entry, run in self._entries():
            if score := matcher.match(entry.title) or 0.01 * (query.casefold() in entry.about.casefold()):
                yield Hit(score, matcher.highlight(entry.title), run, help=entry.about)

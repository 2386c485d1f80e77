"""What the player can do next, as the page words it. Advice that is not here is not given."""

from rules_index.notices import Advice

ADVICE: dict[Advice, str] = {
    "add-document": "Documents are added on the computer that runs Umpire.",
    "edit-sequence": "The sequence of play is written on the computer that runs Umpire.",
    "list-cases": "Rules lists them.",
    "list-layers": "The layers are under More.",
    "list-saves": "The saved games are under Turn.",
    "list-tables": "Charts lists them.",
    "next-step": "Tap Next to go on.",
    "start-game": "Start one under Turn.",
    "write-note": "Open a case, and tap “Add a house rule”.",
}

"""What the command line and the Python API share: results as JSON, and advice worded as commands."""

import msgspec

from assistant.wording import with_advice
from rules_index.notices import Advice, Notice

ADVICE: dict[Advice, str] = {
    "add-document": "Add one with `umpire add`.",
    "check": "`umpire check` lists them.",
    "choose-edition": "`umpire diff` shows what changed; `umpire layers on {subject}` chooses that edition.",
    "choose-sentence": "Say which with --sentence.",
    "choose-game": "Name it with --game; `umpire games` lists them.",
    "edit-sequence": "Write or change the sequence of play with `umpire walk edit`.",
    "list-cases": "`umpire cases` lists them.",
    "list-errata": "`umpire errata` lists them.",
    "list-exceptions": "`umpire conflicts --all` lists them.",
    "list-games": "`umpire games` lists them.",
    "list-layers": "`umpire layers` lists them.",
    "list-notes": "`umpire notes` lists them.",
    "list-saves": "`umpire walk saves` lists the saved games.",
    "list-steps": "`umpire walk outline` lists them.",
    "list-tables": "`umpire roll` lists the tables.",
    "next-step": "Go on with `umpire walk next`.",
    "replace-digest": "If it is, add it again with --replaces {subject}.",
    "set-up-judge": "See `umpire judge --help`.",
    "show-case": "`umpire show {subject}` gives all of it.",
    "start-game": "`umpire walk start` begins one.",
    "switch-off": "If not, run `umpire layers off {subject}`.",
    "switch-on": "`umpire layers on {subject}` puts it in play all the same.",
    "write-wording": "Choose another, or give its new wording with --words.",
    "write-note": 'Record one with: umpire house add CASE "how you play it"',
}


def to_json(result: object) -> bytes:
    return msgspec.json.encode(result, enc_hook=_encode_notice)


def _encode_notice(value: object) -> str:
    if not isinstance(value, Notice):
        raise NotImplementedError(type(value))
    return with_advice(value, ADVICE)

"""The record of a saved game, and its export for play by e-mail."""

from msgspec.structs import replace

from assistant.play.position import path_of
from assistant.play.results import LogEntry
from assistant.play.saves import Save, now
from assistant.play.state import State, values_of
from rules_index.errors import UmpireError
from rules_index.library import names
from rules_index.model.procedure import Procedure

_LONGEST_NOTE = 5000
_LEADS = {"choice": "Chose", "set": "Set", "roll": "Rolled", "note": "Note", "rule": "Rule", "track": "Track"}


def logged(save: Save, kind: str, text: str) -> Save:
    """The log only grows: what is undone stays in it, so an opponent can see that a roll was made twice."""
    return replace(save, log=(*save.log, LogEntry(now(), save.state.turn, kind, text)))


def whereabouts(procedure: Procedure, state: State) -> str:
    path = " > ".join(path_of(procedure, state))
    side = values_of(procedure, state).get("side")
    return f"{path} ({side})" if side else path


def checked_text(text: str) -> str:
    text = names.printable(text)
    if not text:
        raise UmpireError("empty-note", "There is nothing to record. Give the note's words.")
    if len(text) > _LONGEST_NOTE:
        raise UmpireError(
            "too-large", f"That is over {_LONGEST_NOTE:,} characters. Split it into several notes."
        )
    return text


def log_text(title: str, save: Save, since: int = 1) -> str:
    lines = [f"{title}: {save.name}"]
    turn = None
    for entry in save.log:
        if entry.turn < since:
            continue
        if entry.turn != turn:
            turn = entry.turn
            lines += ["", f"Turn {turn} ({entry.time[:10]})"]
        lead = _LEADS.get(entry.kind)
        lines.append(f"    {lead}: {entry.text}" if lead else f"  {entry.text}")
    return "\n".join(lines) + "\n"

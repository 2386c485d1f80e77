"""The open game. Every front end reads the rules, asks and plays through a `GameSession`."""

from assistant.session.game import GameSession

__all__ = ["GameSession"]

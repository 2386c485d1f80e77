"""The player's games on disk. Originals and settings are the truth; the rest is a cache."""

from rules_index.library.game import Game
from rules_index.library.library import GameInfo, Library
from rules_index.library.uploads import Added, Upload

__all__ = ["Added", "Game", "GameInfo", "Library", "Upload"]

"""The charts of a game."""

from rules_index.library.play_aids import charts_of

__all__ = ["charts_of"]

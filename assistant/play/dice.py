"""Telling dice from other text."""

from rules_index.model.dice import is_dice

__all__ = ["is_dice"]

"""A language model of the player's own, reasoning over the cited cases and checked by code."""

"""A game's living rules, written out as they stand under the layers in play."""

"""The shape of a game, read from its rulebook: the turn, the sub-procedures, the scenarios."""

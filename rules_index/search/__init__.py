"""Finding the passage of a rulebook that answers a question."""

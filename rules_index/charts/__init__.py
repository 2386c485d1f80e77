"""The charts of a rulebook, read from its tables and checked."""

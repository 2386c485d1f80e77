"""The player's own model as the last stage of ranking: it chooses among passages, and writes nothing."""

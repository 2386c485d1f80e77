"""What a game's documents say: read, parse, compile, search, keep. Holds no terminal code."""

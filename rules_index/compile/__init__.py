"""A game's documents become one rulebook: layers, amendments, references and findings."""

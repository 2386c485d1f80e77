"""Where a procedure comes from: a YAML file, or the sequence of play in a rulebook."""

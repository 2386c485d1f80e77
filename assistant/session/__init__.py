"""The open game, under every front end."""

"""What the player asks for."""

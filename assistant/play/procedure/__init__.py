"""A sequence of play as data: its steps, its conditions and the file that a player can edit."""

PROCEDURE = "procedure.yaml"

"""Playing a game through: the walkthrough, its reminders, saved games and dice."""

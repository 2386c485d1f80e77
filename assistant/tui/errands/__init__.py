"""Journeys of several steps, each a function that opens dialogs in turn."""

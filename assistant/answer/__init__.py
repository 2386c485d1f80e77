"""Lookups, answers, verdicts and the conversation that routes between them."""

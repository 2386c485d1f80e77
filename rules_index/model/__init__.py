"""Frozen values that the stages of the pipeline hand to one another."""

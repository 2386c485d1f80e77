"""The command line: it parses arguments, calls the core, and prints the results."""

from assistant.cli.app import main

__all__ = ["main"]

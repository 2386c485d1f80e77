"""What keys, menu entries and buttons do. Each command is a function that may open dialogs in turn."""

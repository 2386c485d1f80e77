"""Results as blocks that are ready to draw: what is shown, what is highlighted, how firm it is, its links."""

"""What opens over the main screen, one job to a dialog."""

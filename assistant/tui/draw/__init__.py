"""Result objects turned into blocks of styled text. Nothing here has state."""

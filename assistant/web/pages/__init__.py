"""What each address shows, and what each button does. `web.routes` lists them."""

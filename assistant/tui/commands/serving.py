"""Serving the open game to the phones at the table."""

from functools import partial

from assistant.tui.background import in_thread
from assistant.tui.commands.base import BaseScreen
from assistant.tui.dialogs.joining import JoiningDialog
from assistant.web import network
from assistant.web.server import Server
from rules_index.errors import UmpireError


async def serve(screen: BaseScreen) -> None:
    """Start the server, or show the code of the one that runs. It stops when this game is closed."""
    if not screen.server:
        whom = [("The phones on this network", True), ("A browser on this computer only", False)]
        if (lan := await screen.choose("Serve Umpire to", whom)) is None:
            return
        screen.server = await in_thread(partial(_start, screen, lan))
    server = screen.server
    if await screen.app.push_screen_wait(JoiningDialog(server.url, with_code=server.has_key)):
        screen.server = None
        await in_thread(server.stop)
        screen.tell("Umpire is no longer served.")


def _start(screen: BaseScreen, lan: bool) -> Server:
    address = network.lan_address() if lan else network.LOOPBACK
    key = network.table_key(screen.session.library) if lan else None
    try:
        server = Server(screen.session, address, network.USUAL_PORT, key)
    except UmpireError:  # the port is taken, and the TUI has no place to name another
        server = Server(screen.session, address, 0, key)
    server.start()
    return server

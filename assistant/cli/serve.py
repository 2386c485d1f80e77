"""`serve`."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from assistant.cli.common import GameOption, JsonOption, open_session, print_json, warn


def serve(
    port: Annotated[
        int | None,
        typer.Option("--port", metavar="N", min=0, max=65535, help="Default: 8741. 0 takes a free one."),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let the phones on this network join, by a QR code.")
    ] = False,
    address: Annotated[
        str | None,
        typer.Option("--address", metavar="IP", help="With --lan: which of this computer's addresses."),
    ] = None,
    new_key: Annotated[
        bool,
        typer.Option("--new-key", help="With --lan: renew the key, so that every phone must scan again."),
    ] = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Serve Umpire as a web page, for this computer or for the phones at the table."""
    from assistant.web import network
    from assistant.web.server import Server

    if not lan and (address or new_key):
        raise typer.BadParameter("--address and --new-key go with --lan.")
    session = open_session(game)
    session.rules.book()  # so that a game that cannot be read is refused here, and not on each phone
    host = network.lan_address(address) if lan else network.LOOPBACK
    key = network.table_key(session.library, new_key) if lan else None
    server = Server(session, host, network.USUAL_PORT if port is None else port, key)
    with suppress(KeyboardInterrupt):
        server.start()
        if as_json:
            print_json({"url": server.url})
        else:
            print(server.url, flush=True)
        if lan:
            _print_code(server.url)
            warn("Scan the code with each phone. They must be on the same network as this computer.")
            if others := [each for each in network.lan_addresses() if each != host]:
                warn(f"If they cannot connect, try --address with {' or '.join(others)}.")
        else:
            warn("Open that address on this computer. For the phones at the table, add --lan.")
        warn("Ctrl+C stops serving.")
        server.wait()
    server.stop()


def _print_code(url: str) -> None:
    from assistant.web.qr import qr_lines

    black_on_white = "\x1b[38;5;16;48;5;231m{}\x1b[0m" if sys.stderr.isatty() else "{}"
    print("\n".join(map(black_on_white.format, qr_lines(url))), file=sys.stderr)

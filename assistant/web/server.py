"""Starting and stopping the server."""

import asyncio
import sys
import threading

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from assistant.session import GameSession
from assistant.web.games import OpenGames
from assistant.web.guard import Guard
from assistant.web.limits import Limits
from assistant.web.network import LOOPBACK, USUAL_PORT, listen
from assistant.web.routes import build_app

_SWITCH_SECONDS = 0.0005
"""How long a thread may keep Python to itself. The usual 5 ms would delay a lookup at each file it reads."""


class Server:
    """It listens as soon as it is made, and answers once it is started. A `key` is asked of every request."""

    def __init__(
        self,
        session: GameSession,
        address: str = LOOPBACK,
        port: int = USUAL_PORT,
        key: str | None = None,
        limits: Limits | None = None,
    ) -> None:
        limits = limits or Limits()
        self._socket = listen(address, port)
        port = self._socket.getsockname()[1]
        self.url = f"http://{address}:{port}/" + (f"?key={key}" if key else "")
        self.has_key = key is not None
        names = (address, "localhost") if address == LOOPBACK else (address,)
        hosts = [name if port == 80 else f"{name}:{port}" for name in names]
        self.games = OpenGames(session)
        config = uvicorn.Config(
            Guard(build_app(self.games, limits), hosts, key, limits),
            http=_limited_connection(limits),
            ws="none",
            loop="asyncio",
            lifespan="off",
            h11_max_incomplete_event_size=limits.head_bytes,
            proxy_headers=False,
            server_header=False,
            log_config=None,
            log_level="critical",
            access_log=False,  # an address may hold the key
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=([self._socket],), name="umpire-server", daemon=True
        )

    def start(self) -> None:
        """Serve from another thread."""
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._thread.start()

    def wait(self) -> None:
        """Until the server stops, or the player interrupts."""
        while self._thread.is_alive():
            self._thread.join(1)  # on Windows, a longer wait cannot be interrupted

    def stop(self) -> None:
        self.games.closing = self._server.should_exit = True
        self._thread.join(2)


def _limited_connection(limits: Limits) -> type[H11Protocol]:
    class Connection(H11Protocol):
        """Uvicorn by itself would keep any number of connections that never finish a request."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if len(self.connections) > limits.connections:
                transport.write(b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n")
                transport.close()
            else:
                self._expect_request()

        def on_response_complete(self) -> None:
            self._expect_request()
            super().on_response_complete()

        def _expect_request(self) -> None:
            self.loop.call_later(limits.seconds_to_send, self._close_if_still_at, self.cycle)

        def _close_if_still_at(self, cycle: object) -> None:
            if self.cycle is cycle:
                self.transport.close()

    return Connection

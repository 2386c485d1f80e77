import html
import re

import httpx2
import pytest

from assistant.session import GameSession
from assistant.web.server import Server
from rules_index.library import Library


class Phone(httpx2.Client):
    """A browser without a screen: it keeps its cookies, says where it comes from, and presses buttons."""

    def __init__(self, url):
        origin = "/".join(url.split("/")[:3])
        super().__init__(base_url=origin, headers={"Origin": origin}, trust_env=False, timeout=60)
        self.game = re.search(r'data-game="([^"]+)"', self.get(url).text)[1]

    def read(self, path):
        response = self.get(path if path.startswith("/") else f"{self.game}/{path}")
        assert response.status_code == 200, response.text
        return response.text

    def change(self, path, **fields):
        response = self.post(path if path.startswith("/") else f"{self.game}/{path}", data=fields or None)
        assert response.status_code == 200, response.text
        return response.json()

    def ask(self, line):
        return self.read(self.change("ask", q=line)["go"])

    def target(self, page, label):
        """Where the link or button with this label leads."""
        found = re.findall(r'<(?:a|button)[^>]*(?:href|data-post)="([^"]+)"[^>]*>(.*?)</(?:a|button)>', page)
        return next(html.unescape(address) for address, inside in found if label in inside)


@pytest.fixture
def serve():
    """Starts a server for a game, on a free port of the loopback address."""
    servers = []

    def start(game="alder", **options):
        library = Library()
        servers.append(Server(GameSession(library, library.open(game)), port=0, **options))
        servers[-1].start()
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def join():
    phones = []

    def joined(url):
        phones.append(Phone(url))
        return phones[-1]

    yield joined
    for phone in phones:
        phone.close()

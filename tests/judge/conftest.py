from functools import partial
from types import SimpleNamespace

import keyring
import pytest
from keyring.backend import KeyringBackend

from assistant.judge import servers
from assistant.judge.opinion import PASSAGES
from rules_index.search.searcher import Searcher
from tests.chat_server import chat_server


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        super().__init__()
        self.keys = {}

    def get_password(self, service, username):
        return self.keys.get(username)

    def set_password(self, service, username, password):
        self.keys[username] = password

    def delete_password(self, service, username):
        del self.keys[username]


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    """What is in the keyring, which is never the system's."""
    monkeypatch.setattr(keyring.core, "_keyring_backend", held := MemoryKeyring())
    return held.keys


@pytest.fixture(autouse=True)
def usual_ports(monkeypatch):
    """Empty, so that no test looks at a port that it has not opened itself."""
    monkeypatch.setattr(servers, "USUAL_PORTS", ports := {})
    return ports


@pytest.fixture
def server():
    with chat_server() as started:
        yield started


@pytest.fixture
def book(ford):
    rulebook = ford.rulebook()
    return SimpleNamespace(
        rulebook=rulebook, search=partial(Searcher(ford.cache).search, rulebook, wanted=PASSAGES)
    )

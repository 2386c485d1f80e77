"""The OpenAI-compatible server that the player has named: where it is, and its key."""

import os
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec import Struct

from rules_index.errors import UmpireError

SECONDS = 120.0
_KEYRING_SERVICE = "umpire"


class Endpoint(Struct, frozen=True):
    """A model on a server. The key is no part of this, so it is never stored or printed with it."""

    url: str
    model: str
    seconds: float = SECONDS
    """How long one reply may take."""
    key_in_keyring: bool = False
    forwards_to: str = ""
    """Where the server says that it passes requests on to, as Ollama does for its hosted models."""

    @property
    def host(self) -> str:
        """With its port. Empty if the URL is not a web address."""
        with suppress(ValueError):
            parts = urlsplit(self.url)
            if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
                return parts.netloc.rpartition("@")[2]
        return ""

    @property
    def origin(self) -> str:
        return f"{self.url.partition(':')[0].lower()}://{self.host}"

    @property
    def is_loopback(self) -> bool:
        name = urlsplit(self.url).hostname if self.host else None
        with suppress(ValueError):
            address = ip_address(name or "")
            return address.is_loopback or address.is_unspecified
        return name == "localhost"

    @property
    def leaves_machine(self) -> bool:
        return bool(self.forwards_to) or not self.is_loopback

    @property
    def destination(self) -> str:
        """Where passages go, to follow "sent to": "127.0.0.1:8080, on this machine"."""
        if self.forwards_to:
            return f"{self.forwards_to} by way of {self.host}, off this machine"
        return f"{self.host}, {'off' if self.leaves_machine else 'on'} this machine"


def configured() -> Endpoint | None:
    """The server named in the environment, if one is."""
    url = os.environ.get("UMPIRE_LLM_URL", "").strip()
    model = os.environ.get("UMPIRE_LLM_MODEL", "").strip()
    return Endpoint(url, model, allowed_seconds()) if url else None


def allowed_seconds(otherwise: float = SECONDS) -> float:
    try:
        return min(max(0.1, float(os.environ.get("UMPIRE_LLM_TIMEOUT", ""))), 3600)
    except ValueError:
        return otherwise


def key_for(endpoint: Endpoint) -> str:
    """The key for this server, or "". UMPIRE_LLM_KEY belongs to UMPIRE_LLM_URL when both are set."""
    if endpoint.key_in_keyring:
        import keyring

        with suppress(Exception):  # each system's keyring has errors of its own
            if key := keyring.get_password(_KEYRING_SERVICE, endpoint.origin):
                return key
    named = configured()
    if named and named.origin != endpoint.origin:
        return ""
    return os.environ.get("UMPIRE_LLM_KEY", "").strip()


def store_key(endpoint: Endpoint, key: str) -> None:
    import keyring

    try:
        keyring.set_password(_KEYRING_SERVICE, endpoint.origin, key)
    except Exception:
        raise UmpireError(
            "no-keyring", "This system has no keyring that will hold the key. Put it in UMPIRE_LLM_KEY."
        ) from None


def forget_key(endpoint: Endpoint) -> None:
    import keyring

    with suppress(Exception):
        keyring.delete_password(_KEYRING_SERVICE, endpoint.origin)

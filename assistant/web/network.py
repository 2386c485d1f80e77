"""Where the server listens: this computer's address on the local network, the socket, and the key."""

import errno
import os
import re
import secrets
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from rules_index.errors import UmpireError
from rules_index.files import writing
from rules_index.library import Library

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8741

_KEY_FILE = "serve-key"
_KEY = re.compile(r"[\w-]{22}", re.ASCII)
"""128 random bits, as `secrets.token_urlsafe` writes them."""
_VIRTUAL_ADAPTER = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|virtual|vmnet|vmware|tun|tap|wg|vpn", re.IGNORECASE
)
"""Such as "docker0" and "utun3", which no phone can reach."""


def lan_addresses() -> list[str]:
    """This computer's private IPv4 addresses, with the likeliest to be on the home network first."""
    found = [
        (bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)), not str(address).startswith("192."), str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (address.is_global or address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def lan_address(wanted: str | None = None) -> str:
    """The address to give the phones. It is never one that the internet can reach."""
    addresses = lan_addresses()
    if not addresses:
        raise UmpireError(
            "no-network",
            "This computer is on no local network, so no phone can reach it. Join the Wi-Fi that the phones"
            " use, or one phone's hotspot, and try again.",
        )
    if wanted and wanted not in addresses:
        known = ", ".join(addresses)
        raise UmpireError("no-network", f"{wanted} is not among this computer's local addresses: {known}.")
    return wanted or addresses[0]


def listen(address: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"Port {port} is in use, perhaps by another Umpire. Stop that, or choose another port."
            raise UmpireError("port-in-use", cause) from None
        cause = os.strerror(error.errno) if error.errno else str(error)
        raise UmpireError("cannot-listen", f"Cannot listen on {address}, port {port}: {cause}.") from None
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # each connection inherits it
    return listening


def table_key(library: Library, renew: bool = False) -> str:
    """The key in the QR code. It is kept, so that phones stay joined when the server starts again."""
    file = library.layout.cache / _KEY_FILE  # where no backup takes it along
    with suppress(OSError, UnicodeError):
        if not renew and _KEY.fullmatch(key := file.read_text(encoding="ascii")):
            return key
    key = secrets.token_urlsafe(16)
    with writing(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(key, encoding="ascii")
    return key

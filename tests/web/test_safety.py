"""Who may reach the server, and how much it takes."""

import re
import socket
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest

from assistant.web import network
from assistant.web.limits import Limits
from assistant.web.qr import qr_lines
from assistant.web.routes import CHANGES, READS
from rules_index.errors import UmpireError
from rules_index.library import Library

KEY = "k" * 22


def connect(server):
    return socket.create_connection(("127.0.0.1", httpx2.URL(server.url).port), timeout=30)


def test_with_a_key_every_request_needs_it(ford, serve, join):
    phone = join(serve(key=KEY).url)
    paths = ["/", "/static/page.js", f"{phone.game}/case/2.1", f"{phone.game}/changes", "/x"]
    assert [phone.get(path).status_code for path in paths] == [200, 200, 200, 200, 404]
    phone.cookies.clear()
    refusals = [phone.get(path + wrong) for path in paths for wrong in ("", f"?key={'j' * 22}", "?key=é")]
    assert {(each.status_code, "set-cookie" in each.headers) for each in refusals} == {(403, False)}


def test_another_site_cannot_use_a_players_browser(ford, serve, join, cli):
    phone = join(serve(key=KEY).url)
    for method, headers, status in [
        ("GET", {"Host": "rebound.example"}, 421),
        ("GET", {"Origin": "http://other.example"}, 403),
        ("GET", {"Sec-Fetch-Site": "cross-site"}, 403),
        ("GET", {"Sec-Fetch-Site": "same-site"}, 403),
        ("POST", {"Origin": "http://127.0.0.1:1"}, 403),
        ("POST", {"Origin": "null"}, 403),
        ("POST", {"Origin": ""}, 403),
    ]:
        response = phone.request(method, f"{phone.game}/start", headers=headers)
        assert response.status_code == status, headers
        assert "default-src 'none'" in response.headers["content-security-policy"]
    assert cli.json("walk", "saves") == []


def test_no_address_names_a_file(ford, ford_files, serve, join):
    phone = join(serve().url)
    paths = [
        f"{phone.game}/page.png?document={ford_files.rules}",
        "/static/..%2Fguard.py",
        "/g/..%2Fgames/rules",
    ]
    assert [phone.get(path).status_code for path in paths] == [404] * 3


def test_the_manual_names_every_address():
    manual = (Path(__file__).parents[2] / "docs" / "phone.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`(/[\w.]+)", manual.partition("## Addresses")[2]))
    served = {re.match(r"/[\w.]+", path)[0] for path in (*READS, *CHANGES) if path}
    assert named == served | {"/g", "/changes", "/static"}


def test_a_request_past_a_limit_is_refused(ford, serve, join):
    phone = join(serve(limits=Limits(burst=5, requests_a_second=0.001)).url)
    ask = f"{phone.game}/ask"
    assert phone.post(ask, data={"q": "x" * 33_000}).status_code == 413
    assert phone.post(ask, content=iter([b"x" * 33_000])).status_code == 413
    assert phone.get("/", params={"q": "x" * 17_000}).status_code in (400, 431)
    assert [phone.get("/").status_code for _ in range(3)][-1] == 429


def test_too_many_waiting_questions_are_refused_while_cases_still_open(ford, serve, join):
    phone = join(serve(limits=Limits(waiting_questions=0)).url)
    assert phone.post(f"{phone.game}/ask", data={"q": "rivers?"}).status_code == 503
    assert "two extra" in phone.read("case/2.1")


def test_too_many_connections_are_refused(ford, serve):
    server = serve(limits=Limits(connections=2))
    with connect(server), connect(server), connect(server) as third:
        assert third.recv(100).startswith(b"HTTP/1.1 503")


def test_a_connection_that_never_finishes_its_request_is_closed(ford, serve):
    with connect(serve(limits=Limits(seconds_to_send=0.2))) as slow:
        slow.sendall(b"GET / HTTP/1.1\r\n")
        assert slow.recv(100) == b""


def adapters(monkeypatch, **addresses):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)


def test_the_phones_get_the_home_networks_address_and_never_a_public_one(monkeypatch):
    adapters(
        monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", eth0="1.2.3.4", wlan0="10.0.0.7", v6=("::1", 0, 0)
    )
    assert network.lan_addresses() == ["10.0.0.7", "172.17.0.1"]
    assert network.lan_address("172.17.0.1") == "172.17.0.1"
    with pytest.raises(UmpireError, match="not among"):
        network.lan_address("1.2.3.4")


def test_no_network_and_a_port_in_use_are_explained(ford, cli, monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4")
    alone = cli("serve", "--lan")
    assert (alone.code, "on no local network" in alone.err) == (1, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        busy = cli("serve", "--port", port)
    assert (busy.code, f"Port {port} is in use" in busy.err) == (1, True)


def test_the_code_holds_a_key_that_lasts_until_it_is_renewed(ford, cli, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr("assistant.web.server.Server.wait", lambda _: None)
    first, again, renewed = (cli("serve", "--lan", "--port", 0, *more) for more in ([], [], ["--new-key"]))
    keys = [httpx2.URL(each.out.strip()).params["key"] for each in (first, again, renewed)]
    assert keys[0] == keys[1] != keys[2] == network.table_key(Library())
    assert "\n".join(qr_lines(first.out.strip())) in first.err

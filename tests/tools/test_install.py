"""Installing, against an index on this machine that offers a tiny stand-in for torch."""

import io
import os
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tools import install

WHEEL = "torch-2.13.0+cpu-py3-none-any.whl"


def wheel():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        about = "torch-2.13.0+cpu.dist-info"
        archive.writestr(f"{about}/METADATA", "Metadata-Version: 2.1\nName: torch\nVersion: 2.13.0+cpu\n")
        archive.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{about}/RECORD", "")
    return content.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        index, is_wheel = self.server, self.path.endswith(".whl")
        index.requests.append(self.path)
        if index.state == "silent":
            index.closing.wait()
        elif index.state == "refusing" or (is_wheel and index.state == "without the file"):
            self.send_error(403)
        else:
            content = wheel() if is_wheel else f'<!DOCTYPE html><a href="{WHEEL}">{WHEEL}</a>'.encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/zip" if is_wheel else "text/html")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def index():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.state, server.requests, server.closing = "up", [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/cpu"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """An empty environment for pip to install in, with no other source of packages. Gives its torches."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_PYTHON", str(tmp_path / "env"))
    monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(install, "requirements", lambda: ["torch>=2.5"])
    (tmp_path / "pins.txt").write_text("torch==2.13.0", encoding="utf-8")
    monkeypatch.setattr(install, "CONSTRAINTS", tmp_path / "pins.txt")
    monkeypatch.setattr(install, "ANSWER_SECONDS", 120)
    return lambda: [path.name for path in (tmp_path / "env").rglob("torch-*")]


def test_the_cpu_build_is_taken_and_only_once(index, environment, capsys):
    install.install_cpu_torch(index.url)
    assert environment() == ["torch-2.13.0+cpu.dist-info"]
    index.requests.clear()
    install.install_cpu_torch(index.url)
    assert not index.requests
    assert not capsys.readouterr().err


@pytest.mark.parametrize("state", ["refusing", "silent", "without the file"])
def test_an_index_that_fails_is_passed_over_with_a_warning(index, environment, monkeypatch, capsys, state):
    index.state = state
    if state == "silent":
        monkeypatch.setattr(install, "ANSWER_SECONDS", 1)
    install.install_cpu_torch(index.url)
    assert environment() == []
    assert "CUDA" in capsys.readouterr().err


def test_a_platform_without_torch_asks_no_index(index, environment, monkeypatch, capsys):
    monkeypatch.setattr(install, "requirements", lambda: ["torch>=2.5; python_version < '3'"])
    install.install_cpu_torch(index.url)
    assert not index.requests
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("system", "libc", "given", "steps"),
    [
        ("linux", "glibc", "mirror", ["mirror", "with dependencies"]),
        ("linux", "glibc", "", ["with dependencies"]),
        ("darwin", "", "mirror", ["with dependencies"]),
        ("linux", "", "mirror", ["all but torch", "alone"]),
    ],
)
def test_each_platform_gets_its_steps(monkeypatch, system, libc, given, steps):
    taken = []

    def pip(command, check):
        if "--editable" in command:
            taken.append("alone" if "--no-deps" in command else "with dependencies")
        else:
            names = {install.name_of(each) for each in command}
            taken.append("all but torch" if names & {"torch", "textual"} == {"textual"} else names)

    monkeypatch.setattr(install.sys, "platform", system)
    monkeypatch.setattr(install.platform, "libc_ver", lambda: (libc, ""))
    monkeypatch.setattr(install, "install_cpu_torch", taken.append)
    monkeypatch.setattr(install.subprocess, "run", pip)
    install.install(given)
    assert taken == steps

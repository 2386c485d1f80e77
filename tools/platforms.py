"""Prove that Umpire installs on each platform from wheels alone. `make platforms` calls it.

uv resolves every platform and Python twice, with the pins and without, choosing versions as pip would.
The proof fails if a chosen version has no wheel, or the table in `docs/install.md` says something else.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement

from tools.install import CONSTRAINTS, ROOT, name_of, requirements

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PAGE = ROOT / "docs" / "install.md"
_SYSTEMS = {"linux": "Linux", "darwin": "Darwin", "win32": "Windows"}


@dataclass(frozen=True)
class Platform:
    title: str
    target: str
    """Its name for uv."""
    system: str
    machine: str
    release: str
    """The kernel's. macOS 13 has Darwin 22."""
    macos: str = ""
    pythons: tuple[str, ...] = PYTHONS

    def applying(self, lines: Iterable[str], python: str) -> list[str]:
        """The requirements whose markers hold here, without the markers. uv cannot be told the release."""
        environment = {
            "os_name": "nt" if self.system == "win32" else "posix",
            "platform_machine": self.machine,
            "platform_release": self.release,
            "platform_system": _SYSTEMS[self.system],
            "python_full_version": f"{python}.0",
            "python_version": python,
            "sys_platform": self.system,
        }
        parsed = [Requirement(line) for line in lines if not line.startswith("#")]
        wanted = [each for each in parsed if not each.marker or each.marker.evaluate(environment)]
        return [f"{each.name}{each.specifier}" for each in wanted]

    def requirements(self, python: str) -> list[str]:
        return self.applying(requirements("mcp", musl="musl" in self.target), python)

    def pins(self, python: str) -> list[str]:
        return self.applying(CONSTRAINTS.read_text(encoding="utf-8").splitlines(), python)


PLATFORMS = (
    Platform("Linux, x86-64", "x86_64-manylinux_2_28", "linux", "x86_64", "6.1.0-18-amd64"),
    Platform("Linux, ARM64", "aarch64-manylinux_2_28", "linux", "aarch64", "6.6.31+rpt-rpi-v8"),
    Platform("Linux with musl, x86-64", "x86_64-unknown-linux-musl", "linux", "x86_64", "6.6.14-0-lts"),
    Platform("Linux with musl, ARM64", "aarch64-unknown-linux-musl", "linux", "aarch64", "6.6.14-0-lts"),
    Platform("macOS 14 or later, Apple silicon", "aarch64-apple-darwin", "darwin", "arm64", "23.6.0", "14.0"),
    Platform("macOS 13, Apple silicon", "aarch64-apple-darwin", "darwin", "arm64", "22.6.0", "13.0"),
    Platform("macOS 13 or later, Intel", "x86_64-apple-darwin", "darwin", "x86_64", "22.6.0", "13.0"),
    Platform("Windows, x86-64", "x86_64-pc-windows-msvc", "win32", "AMD64", "11"),
    # PyYAML has no wheel for Python 3.11 there.
    Platform("Windows, ARM64", "aarch64-pc-windows-msvc", "win32", "ARM64", "11", pythons=PYTHONS[1:]),
)


def search_with(packages: Collection[str]) -> str:
    """A cell of the table in the docs."""
    if {"chromadb", "onnxruntime", "sentence-transformers"} <= set(packages):
        return "full"
    return "copied" if "onnxruntime" in packages else "keywords"


def documented(platform: Platform, python: str) -> str:
    rows = PAGE.read_text(encoding="utf-8").splitlines()
    [row] = [row for row in rows if row.startswith(f"| {platform.title} |")]
    return row.split("|")[2 + PYTHONS.index(python)].strip()


def prove(platform: Platform, python: str, pinned: bool) -> str | None:
    """What is wrong, if anything."""
    with tempfile.TemporaryDirectory() as scratch:
        wanted, pins, lock = (Path(scratch, name) for name in ("wanted.in", "pins.txt", "pylock.toml"))
        wanted.write_text("\n".join(platform.requirements(python)), encoding="utf-8")
        pins.write_text("\n".join(platform.pins(python) if pinned else []), encoding="utf-8")
        # With --only-binary, uv would step back to an older wheel where pip takes the newest source.
        command = [sys.executable, "-m", "uv", "pip", "compile", wanted, "--constraint", pins, "--quiet"]
        command += ["--python", sys.executable, "--no-python-downloads", "--output-file", lock]
        command += ["--python-platform", platform.target, "--python-version", python]
        settings = os.environ | {"MACOSX_DEPLOYMENT_TARGET": platform.macos}
        resolving = subprocess.run(command, env=settings, capture_output=True, text=True)
        if resolving.returncode:
            return resolving.stderr.strip()
        packages = tomllib.loads(lock.read_text(encoding="utf-8"))["packages"]
    if unbuilt := [f"{each['name']} {each['version']}" for each in packages if not each.get("wheels")]:
        return f"no wheel for {', '.join(unbuilt)}"
    search = search_with([name_of(each["name"]) for each in packages])
    return None if search == documented(platform, python) else f"{PAGE.name} should say {search}"


def main() -> int:
    faults = 0
    for platform in PLATFORMS:
        for python in platform.pythons:
            for pinned in (True, False):
                fault = prove(platform, python, pinned)
                faults += bool(fault)
                how = "pinned" if pinned else "newest"
                print(f"{platform.title}, Python {python}, {how}: {fault or 'ok'}", flush=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

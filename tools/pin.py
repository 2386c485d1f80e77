"""Rewrite `constraints.txt` with the versions that are installed. `make constraints` calls it.

A line with a marker keeps it. Its version changes only where the marker is true of this machine.
"""

from collections.abc import Mapping
from importlib.metadata import distributions

from packaging.requirements import Requirement
from packaging.version import Version

from tools.install import CONSTRAINTS, name_of

_UNPINNED = {"pip", "setuptools", "uv", "wargame-umpire", "wheel"}
_HEADING = "# `make constraints` writes this file. It keeps each marker, and the pins for other platforms."


def repinned(constraints: str, installed: Mapping[str, str]) -> str:
    """`installed` gives each package's version."""
    # "2.13.0+cpu" is pinned as 2.13.0, which every build satisfies.
    pins = {name_of(name): f"{name}=={Version(version).public}" for name, version in installed.items()}
    marked = [line for line in constraints.splitlines() if ";" in line and not line.startswith("#")]
    lines = [pin for name, pin in pins.items() if name not in _UNPINNED | set(map(name_of, marked))]
    for line in marked:
        pin, marker = line.split(";", 1)
        holds_here = (parsed := Requirement(line).marker) and parsed.evaluate()
        lines.append(f"{pins.get(name_of(line), pin) if holds_here else pin};{marker}")
    return "\n".join([_HEADING, *sorted(lines, key=name_of), ""])


if __name__ == "__main__":
    versions = {each.name: each.version for each in distributions()}
    CONSTRAINTS.write_text(repinned(CONSTRAINTS.read_text(encoding="utf-8"), versions), encoding="utf-8")

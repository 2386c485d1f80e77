from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent / "fixtures"


def examples(name):
    """Each "# title" of a fixture, as its lines and its "=>" lines."""
    found = []
    for example in (FIXTURES / name).read_text(encoding="utf-8").split("\n# ")[1:]:
        title, *lines = example.strip().split("\n")
        expected = [line[3:].replace("¶", "\n") for line in lines if line.startswith("=> ")]
        if given := "\n".join(line for line in lines if not line.startswith("=> ")):
            found.append(pytest.param(given, expected, id=title))
    return found

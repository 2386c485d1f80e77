"""The markers in pyproject.toml and constraints.txt. `make platforms` checks them against real wheels."""

import pytest
from packaging.requirements import Requirement

from tools.install import CONSTRAINTS, name_of
from tools.pin import repinned
from tools.platforms import PLATFORMS, documented, search_with

CELLS = [(platform, python) for platform in PLATFORMS for python in platform.pythons]


@pytest.mark.parametrize(("platform", "python"), CELLS, ids=lambda each: getattr(each, "title", each))
def test_each_platform_gets_what_the_docs_say_and_one_pin_for_each(platform, python):
    wanted = {name_of(line): Requirement(line) for line in platform.requirements(python)}
    assert search_with(wanted) == documented(platform, python)
    preparing = {"chromadb", "onnx", "safetensors", "sentence-transformers", "torch", "transformers"}
    assert preparing & set(wanted) in (preparing, set())
    pins = platform.pins(python)
    for name, requirement in wanted.items():
        [version] = [pin.partition("==")[2] for pin in pins if name_of(pin) == name]
        assert version in requirement.specifier, name


def test_pinning_again_keeps_markers_and_the_pins_of_other_platforms():
    before = """\
# A remark; it is written afresh.
gone==1.0
numpy==2.0; python_version >= '3'
numpy==1.0; python_version < '3'
rich==1.0
windows-only==1.0; sys_platform == 'nowhere'
"""
    after = repinned(before, {"rich": "2.0", "NumPy": "2.1", "torch": "2.13.0+cpu", "wargame-umpire": "1.0"})
    assert after.splitlines()[1:] == [
        "NumPy==2.1; python_version >= '3'",
        "numpy==1.0; python_version < '3'",
        "rich==2.0",
        "torch==2.13.0",
        "windows-only==1.0; sys_platform == 'nowhere'",
    ]


def test_pinning_the_same_versions_changes_no_pin():
    before = CONSTRAINTS.read_text(encoding="utf-8")
    pins = [Requirement(line) for line in before.splitlines() if not line.startswith("#")]
    here = {pin.name: str(pin.specifier)[2:] for pin in pins if not pin.marker or pin.marker.evaluate()}
    assert sorted(repinned(before, here).splitlines()) == sorted(before.splitlines())

"""Install this clone into the Python that runs this file, with the pinned versions. `make` calls it.

It does two things that `pyproject.toml` cannot ask of pip. On Linux it takes torch's CPU build, where the
usual one brings gigabytes of CUDA. Where the C library is musl, it leaves out what has no wheels there.

    python tools/install.py [--torch-index ADDRESS]
"""

import argparse
import json
import platform
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "constraints.txt"

NOT_ON_MUSL = {
    "chromadb",
    "onnx",
    "onnxruntime",
    "safetensors",
    "sentence-transformers",
    "torch",
    "transformers",
}
"""They have no wheels for musl, or are of no use without one that has none."""
ANSWER_SECONDS = 10
"""How long the index has to list its builds of torch."""

_PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]


def requirements(*extras: str, musl: bool = False) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = project["dependencies"] + [
        line for each in extras for line in project["optional-dependencies"][each]
    ]
    return [line for line in lines if not (musl and name_of(line) in NOT_ON_MUSL)]


def name_of(requirement: str) -> str:
    """The package, in its normal form: "pi-heif" for "Pi_Heif>=1"."""
    return re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-").replace(".", "-")


def install(torch_index: str) -> None:
    if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
        subprocess.run([*_pip_install(), *requirements(musl=True)], check=True)
        subprocess.run([*_pip_install(), "--no-deps", "--editable", ROOT], check=True)
        return
    if sys.platform == "linux" and torch_index:
        install_cpu_torch(torch_index)
    subprocess.run([*_pip_install(), "--editable", ROOT], check=True)


def install_cpu_torch(index: str) -> None:
    """Where the index fails, this says so and leaves torch to be installed with everything else."""
    [torch] = [line for line in requirements() if name_of(line) == "torch"]
    if not _is_lacking(torch):
        return
    command = [*_pip_install(), "--index-url", index, "--retries", "1", "--no-deps", torch]
    if not _answers(index) or subprocess.run(command).returncode:
        print(
            "The index of torch's CPU builds did not supply one. Installing pip's usual torch instead, "
            "which may be a CUDA build of several gigabytes.",
            file=sys.stderr,
        )


def _pip_install() -> list[str]:
    return [*_PIP, "install", "--constraint", str(CONSTRAINTS)]


def _is_lacking(requirement: str) -> bool:
    """False if it is installed, or if its marker excludes this platform."""
    command = [
        *_pip_install(),
        "--dry-run",
        "--no-index",
        "--no-deps",
        "--quiet",
        "--report",
        "-",
        requirement,
    ]
    trial = subprocess.run(command, capture_output=True)
    return bool(trial.returncode or json.loads(trial.stdout)["install"])


def _answers(index: str) -> bool:
    """Asks through pip, so that its proxy, certificates and passwords apply."""
    command = [*_PIP, "index", "versions", "torch", "--index-url", index, "--retries", "0", "--no-input"]
    try:
        return not subprocess.run(command, capture_output=True, timeout=ANSWER_SECONDS).returncode
    except subprocess.TimeoutExpired:
        return False


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Install Umpire from this clone.")
    parser.add_argument(
        "--torch-index", default="", metavar="ADDRESS", help="the index of torch's CPU builds"
    )
    try:
        install(parser.parse_args().torch_index)
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # pip has said why

"""Fuzz the readers and parsers, guided by coverage. It needs `pip install atheris`.

python benchmarks/fuzz.py FOLDER --seconds 1800
python benchmarks/fuzz.py FOLDER --replay

FOLDER keeps the inputs that reached new code, for the next run, and one input for each fault.
The targets are in tests/read/fuzzing.py.
"""

import argparse
import importlib
import pkgutil
import sys
import time
import traceback
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))

SLOW = 3
"""In seconds of CPU, for an input of a few kilobytes."""
LONGEST = 12_000
GUIDES = ("rules_index.read", "rules_index.parse.outline", "rules_index.printed")
"""The packages whose coverage guides the search. The later stages are run on every input too."""


def fault_in(data: bytes) -> str | None:
    """Where the input fails, as a name for a file."""
    from tests.read.fuzzing import attempt, target_of

    started = time.process_time()
    try:
        attempt(data)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [
            frame
            for frame in frames
            if "site-packages" not in frame.filename and "/lib/" not in frame.filename
        ][-1]
        return (
            f"{type(error).__name__}-{Path(last.filename).parent.name}-{Path(last.filename).stem}-{last.name}"
        )
    return f"slow-{target_of(data).name}" if time.process_time() - started > SLOW else None


def fuzz(folder: Path, seconds: int) -> None:
    import atheris

    with atheris.instrument_imports(include=["rules_index"], enable_loader_override=False):
        for package in map(importlib.import_module, GUIDES):
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                importlib.import_module(module.name)
    from tests.read.fuzzing import SEEDS, mutated

    inputs, faults = folder / "inputs", folder / "faults"
    for each in (inputs, faults):
        each.mkdir(parents=True, exist_ok=True)
    for at, seed in enumerate(SEEDS):
        (inputs / f"seed-{at}").write_bytes(seed)

    def run(data: bytes) -> None:
        if data and (fault := fault_in(data)) and not (faults / fault).exists():
            (faults / fault).write_bytes(data)
            print(f"FAULT {fault}", flush=True)

    def mutate(data: bytes, longest: int, seed: int) -> bytes:
        random = Random(seed)
        if len(data) < 2:
            return random.choice(SEEDS)
        if random.random() < 0.25:
            return data[:1] + atheris.Mutate(data[1:], longest - 1)
        return mutated(data, random)[:longest]

    flags = [
        f"-max_total_time={seconds}",
        f"-max_len={LONGEST}",
        f"-artifact_prefix={faults}/",
        "-timeout=600",
    ]
    atheris.Setup([sys.argv[0], str(inputs), *flags, "-print_final_stats=1"], run, custom_mutator=mutate)
    atheris.Fuzz()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=int, default=1800)
    parser.add_argument("--replay", action="store_true", help="say which of the faults found still fail")
    options = parser.parse_args()
    if not options.replay:
        return fuzz(options.folder, options.seconds)
    faults = {path.name: fault_in(path.read_bytes()) for path in sorted(options.folder.glob("faults/*"))}
    for name, fault in faults.items():
        print(f"{name}: {fault or 'mended'}")
    return sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()

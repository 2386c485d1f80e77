"""Fuzz the readers and parsers, and what follows them as far as the charts and the sequence of play.

python benchmarks/fuzz.py FOLDER search   change inputs, guided by coverage; it needs `pip install atheris`
python benchmarks/fuzz.py FOLDER grow     repeat a piece of an input, to find time that is not linear
python benchmarks/fuzz.py FOLDER patterns the same, with the text that each regular expression is slow on
python benchmarks/fuzz.py FOLDER replay   say which of the faults found still fail

FOLDER keeps the inputs that reached new code, for the next run, and one input for each fault. An input's
first line is its name in tests/fuzzing/targets.py. Small files in FOLDER/seeds are used as more seeds.
"""

import argparse
import importlib
import os
import pkgutil
import resource
import signal
import sys
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from random import Random
from types import FrameType

import patterns

sys.path.insert(0, str(ROOT := Path(__file__).parent.parent))

OURS = str(ROOT / "rules_index")
GUIDES = [f"rules_index.{each}" for each in ("read", "parse", "compile", "charts", "sequence", "printed")]
LONGEST = 12_000
"""In bytes, of an input in the search."""
GROWN = 24_000
"""In bytes, of the repeated piece."""
SLOW = 2.0
"""In seconds of CPU. A rulebook of `GROWN` bytes takes a tenth of this."""
HUNGRY = 200 * 1024
"""In kilobytes: by how much one input may raise the peak of memory."""
MOST_MEMORY = 4 * 2**30
"""In bytes. Past this an input fails, and the machine goes on."""
TICK = 0.05
"""In seconds of CPU: how often a running input is looked at."""


class TooSlow(BaseException):
    pass


class Trial:
    """Runs inputs, and keeps the first that shows each fault."""

    def __init__(self, folder: Path) -> None:
        from tests.fuzzing.targets import attempt

        self._attempt = attempt
        self.faults = folder / "faults"
        self.tried: Counter[str] = Counter()
        self.read: Counter[str] = Counter()
        self.seconds = 0.0
        """Of CPU, that the last input took."""
        self._places: Counter[str] = Counter()
        self._started = 0.0
        signal.signal(signal.SIGPROF, self._look)

    def run(self, name: str, body: bytes) -> str | None:
        fault = self.fault_in(name, body)
        if fault:
            self.keep(fault, name, body)
        return fault

    def keep(self, fault: str, name: str, body: bytes) -> None:
        if not (self.faults / fault).exists():
            (self.faults / fault).write_bytes(joined(name, body))
            print(f"FAULT {fault}", flush=True)

    def fault_in(self, name: str, body: bytes) -> str | None:
        """How and where the input fails, as a name for a file."""
        self.tried[name] += 1
        self._places.clear()
        self._started, peak = time.process_time(), peak_memory()
        signal.setitimer(signal.ITIMER_PROF, TICK, TICK)
        try:
            self.read[name] += self._attempt(name, body) is not None
        except TooSlow:
            return f"slow-{self.busiest}"
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            cause = error if isinstance(error, Exception) else error.__cause__ or error
            *_, (frame, _) = traceback.walk_tb(cause.__traceback__)
            return f"{type(error).__name__}-{place_of(frame)}"
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            self.seconds = time.process_time() - self._started
        return f"memory-{self.busiest}" if peak_memory() - peak > HUNGRY else None

    @property
    def busiest(self) -> str:
        """Where the last input spent most of its time."""
        return max(self._places, key=self._places.__getitem__, default="unseen")

    def _look(self, _: int, frame: FrameType | None) -> None:
        self._places[place_of(frame)] += 1
        if time.process_time() - self._started > SLOW:
            raise TooSlow

    def report(self) -> None:
        for name, count in self.tried.most_common():
            print(f"{name:16} {count:7} inputs, {self.read[name] / count:4.0%} read to the end")
        faults = len(list(self.faults.iterdir()))
        print(f"{self.tried.total()} inputs, {time.process_time():.0f} s of CPU, {faults} faults", flush=True)


def place_of(frame: FrameType | None) -> str:
    """The innermost function of ours, or else the line of the check that failed."""
    frames = [each for each, _ in traceback.walk_stack(frame)] if frame else []
    for code in (each.f_code for each in frames):
        if code.co_filename.startswith(OURS) and not code.co_qualname.startswith("Phrase."):
            return ".".join(
                (*Path(code.co_filename).relative_to(OURS).with_suffix("").parts, code.co_name.strip("<>"))
            )
    return "-".join(f"{each.f_code.co_name}.{each.f_lineno}" for each in frames[:2])


def peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def joined(name: str, body: bytes) -> bytes:
    return name.encode() + b"\n" + body


def parted(data: bytes) -> tuple[str, bytes]:
    name, _, body = data.partition(b"\n")
    return name.decode(errors="replace"), body


def seeds_in(folder: Path) -> dict[str, list[bytes]]:
    from tests.fuzzing.seeds import SEEDS
    from tests.fuzzing.wrapping import flat

    seeds = {name: list(own) for name, own in SEEDS.items()}
    for path in sorted(folder.glob("seeds/*")):
        body = path.read_bytes()
        name, body = ("members.zip", flat(body)) if body.startswith(b"PK") else (f"a{path.suffix}", body)
        if len(body) < LONGEST:
            seeds.setdefault(name, []).append(body)
    return seeds


def loaded(folder: Path, instrumented: bool) -> dict:
    """Load all the code and run a seed of each kind, so that no input pays for it. Gives the patterns."""
    if instrumented:
        from atheris.import_hook import HookManager

    # `instrument_imports` would also trace every comparison, which is slow and of no use on text.
    hooks = (
        HookManager({"rules_index"}, set(), False, trace_dataflow=False) if instrumented else nullcontext()
    )
    with patterns.recorded(OURS) as found:
        with hooks:
            for package in map(importlib.import_module, GUIDES):
                for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                    importlib.import_module(module.name)
        from tests.fuzzing.seeds import SEEDS
        from tests.fuzzing.targets import attempt, watching

        with watching():
            for name, seeds in SEEDS.items():
                for seed in seeds[:5]:
                    attempt(name, seed)
    return found


def search(folder: Path, trial: Trial, found: dict, seconds: int) -> None:
    import atheris

    from tests.fuzzing.mutations import mutated

    seeds, random = seeds_in(folder), Random()
    phrases = [text.encode() for pattern in found for text in patterns.examples(pattern, random, 30)]
    if not any((inputs := folder / "inputs").iterdir()):
        for name, bodies in seeds.items():
            for at, body in enumerate(bodies):
                (inputs / f"seed-{name}-{at}").write_bytes(joined(name, body))

    kept = defaultdict(list)
    for name, body in (parted(path.read_bytes()) for path in inputs.iterdir()):
        kept[name].append(body)

    def run(data: bytes) -> None:
        if time.process_time() > seconds:  # libFuzzer's own limit is on wall time, and it never returns
            trial.report()
            os._exit(0)
        trial.run(*parted(data))

    def mutate(data: bytes, longest: int, _: int) -> bytes:
        name, body = parted(data)
        if name not in seeds or random.random() < 0.4:  # libFuzzer favours the formats that are quick to read
            name = random.choice([*seeds, *["members.zip"] * 5])  # which holds five formats
            body = random.choice(random.choice((seeds[name], kept[name] or seeds[name])))
        # An input takes far longer than a change, so each gets several.
        for _ in range(random.choice((1, 2, 4, 8))):
            if random.random() < 0.05:
                body = atheris.Mutate(body or b" ", len(body) + 20)
            else:
                body = mutated(name, body, random, seeds, phrases)[:longest]
        return joined(name, body)[:longest]

    flags = [f"-max_len={LONGEST}", f"-artifact_prefix={trial.faults}/", "-timeout=600", "-rss_limit_mb=0"]
    flags += ["-entropic_scale_per_exec_time=1", "-mutate_depth=1", "-cross_over=0", "-reload=0"]
    atheris.Setup([sys.argv[0], str(inputs), *flags], run, custom_mutator=mutate)
    atheris.Fuzz()


def compare(trial: Trial, name: str, grown: Callable[[int], bytes]) -> None:
    """Keep an input that takes over three times as long when it is twice the size."""
    if trial.run(name, body := grown(GROWN)) or trial.seconds < SLOW / 4:
        return
    seconds, place = trial.seconds, trial.busiest
    if not trial.run(name, grown(GROWN // 2)) and seconds > 3 * trial.seconds:
        trial.keep(f"slow-{place}", name, body)


def grow(folder: Path, trial: Trial, found: dict, seconds: int) -> None:
    from tests.fuzzing.mutations import repeated

    seeds, random = seeds_in(folder), Random()
    inputs = [parted(path.read_bytes()) for path in folder.glob("inputs/*")]
    while time.process_time() < seconds:
        name = random.choice(list(seeds))
        name, body = random.choice([(name, random.choice(seeds[name])), *random.sample(inputs, bool(inputs))])
        compare(trial, name, repeated(body, random))


def try_patterns(folder: Path, trial: Trial, found: dict, seconds: int) -> None:
    """A slow pattern is a fault only if a document can bring it so much text."""
    random = Random()
    slow = {text: place for each, place in found.items() if (text := patterns.slow_text(each, random))}
    print(f"{len(found)} patterns, {len(slow)} texts that one is slow on")
    for (opening, piece), place in slow.items():
        print(place, repr(opening), repr(piece), flush=True)
        for name, before, after in settings(place):
            if time.process_time() < seconds:
                compare(
                    trial,
                    name,
                    lambda length: f"{before}{opening}{piece * (length // len(piece))}~{after}".encode(),  # noqa: B023
                )


def settings(place: str) -> Iterator[tuple[str, str, str]]:
    """Inputs, as their name and what stands before and after a text, that may bring it to a pattern there."""
    if place.startswith("sequence"):
        yield "a.md", "# 1.0 Sequence of Play\n\n1. Tide Phase: ", "\n2. Towing Phase\n3. Toll Phase"
    elif place.startswith("charts"):
        yield "a.md", "# 1.0 Fog Table\n\n|Die|Fog|\n|-|-|\n|1-3|Thick|\n|4-6|Thin|\n\n", ""
    elif place.startswith("read/html"):
        yield "a.html", "<html><p>1.1 Row<p style='", "'>Tow"
    elif place.startswith("read/markdown"):
        yield "a.md", "# 1.0 Towing\n\n", ""
    else:
        yield "a.txt", "1.0 TOWING\n\n1.1 A barge may tow.\n\n", "\n\n1.2 Row."
        yield "sheet.txt", "Errata\n\n3.1 ", ""


def replay(folder: Path, trial: Trial, found: dict, seconds: int) -> None:
    faults = {}
    for path in sorted(trial.faults.iterdir()):
        faults[path.name] = trial.fault_in(*parted(path.read_bytes()))
        print(f"{path.name}: {faults[path.name] or 'passes'}, in {trial.seconds:.2f} s")
    sys.exit(any(faults.values()))


def main() -> None:
    modes = {"search": search, "grow": grow, "patterns": try_patterns, "replay": replay}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("mode", choices=modes, nargs="?", default="search")
    parser.add_argument("--seconds", type=int, default=1800, help="of CPU")
    options = parser.parse_args()
    for name in ("inputs", "faults"):
        (options.folder / name).mkdir(parents=True, exist_ok=True)
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    found = loaded(options.folder, instrumented=options.mode == "search")
    from tests.fuzzing.targets import watching

    with watching():
        modes[options.mode](options.folder, trial := Trial(options.folder), found, options.seconds)
    trial.report()


if __name__ == "__main__":
    main()

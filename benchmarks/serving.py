"""The served page's speed, alone and with eight phones asking at once, and what killing the server loses.

    python benchmarks/serving.py [--game GAME] [--rounds 3]

It plays in a scratch copy of the library, with the models unless UMPIRE_MODELS=off. Each figure is given
as time on the clock, which wants an idle machine, and as the server's CPU time.
"""

import argparse
import html
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import mean, median
from urllib.parse import quote

import httpx2
import psutil
from speed import QUESTIONS

from assistant.session import GameSession
from assistant.views.answer import preview_view
from assistant.views.case import case_view
from assistant.views.presenter import Presenter
from assistant.views.reply import case_behind, reply_view
from rules_index.library import Library

PHONES = 8
KILLS = 5
PAUSE = 0.04
"""Between lookups. All of these phones have one address, and must keep within its rate."""


class Phone:
    def __init__(self, url: str, game: str) -> None:
        self._client = httpx2.Client(
            base_url=url, headers={"Origin": url.rstrip("/")}, trust_env=False, timeout=300
        )
        self._game = f"/g/{game}"

    def get(self, path: str) -> str:
        return self._client.get(f"{self._game}/{path}").raise_for_status().text

    def ask(self, question: str) -> str:
        outcome = self._client.post(f"{self._game}/ask", data={"q": question}).raise_for_status().json()
        return self._client.get(outcome["go"]).raise_for_status().text

    def write_in_log(self, words: str) -> None:
        self._client.post(f"{self._game}/log", data={"text": words}).raise_for_status()

    def step(self) -> None:
        """Next, or the first choice."""
        page = self.get("turn")
        button = re.search(r'data-post="([^"]+)">Next', page) or re.search(r'data-post="([^"]+)"', page)
        assert button
        self._client.post(html.unescape(button[1])).raise_for_status()


@contextmanager
def served(game: str) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "assistant", "serve", "--port", "0", "--json", "--game", game]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert process.stdout
            yield json.loads(process.stdout.readline())["url"], psutil.Process(process.pid)
        finally:
            process.kill()


def timed(work: Callable[[], object], process: psutil.Process) -> tuple[float, float]:
    """Milliseconds on the clock, and of the process's CPU."""
    start, used = time.perf_counter(), sum(process.cpu_times()[:2])
    work()
    return 1000 * (time.perf_counter() - start), 1000 * (sum(process.cpu_times()[:2]) - used)


def report(name: str, times: Sequence[tuple[float, float]]) -> None:
    clock = sorted(each for each, _ in times)
    spread = f"median {median(clock):.0f} ms, 95% {clock[len(clock) * 95 // 100]:.0f}, worst {clock[-1]:.0f}"
    print(f"{name} ({len(clock)}): {spread}; mean CPU {mean(cpu for _, cpu in times):.1f} ms", flush=True)


def as_the_tui_answers(session: GameSession) -> Callable[[str], None]:
    """What the TUI's worker does for a question, short of painting the terminal."""
    conversation, presenter = session.conversation(), Presenter(session.game.title, session.rules.book())

    def answer(question: str) -> None:
        if session.has_models and (preview := conversation.preview(question)):
            preview_view(presenter, preview)
        reply_view(presenter, reply := conversation.say(question))
        if (case := case_behind(reply)) and case in presenter.rulebook.by_id:
            case_view(presenter, session.rules.case(case))

    return answer


def speed(session: GameSession, rounds: int) -> None:
    game, in_tui = session.game.slug, as_the_tui_answers(session)
    cases = [f"case/{quote(case.id, safe='')}" for case in session.rules.book().cases]
    cases = random.Random(1).sample(cases, min(len(cases), 150))
    print(f"{session.game.title}, {'with the models' if session.has_models else 'on keywords'}")
    with served(game) as (url, server):
        phones = [Phone(url, game) for _ in range(PHONES + 1)]
        reader = phones.pop()
        while session.has_models and "keywords only" in reader.ask(QUESTIONS[0]):
            time.sleep(1)
        for question in QUESTIONS:
            reader.ask(question)
            in_tui(question)

        def look_up(case: str) -> tuple[float, float]:
            time.sleep(PAUSE)
            return timed(partial(reader.get, case), server)

        report("A case", [look_up(case) for case in cases])
        pairs = [
            (timed(partial(reader.ask, each), server), timed(partial(in_tui, each), psutil.Process()))
            for each in QUESTIONS * rounds
        ]
        report("An answer on the page", [page for page, _ in pairs])
        report("An answer in the TUI", [tui for _, tui in pairs])

        def keep_asking(phone: Phone) -> None:
            for question in QUESTIONS:
                phone.ask(question)
                time.sleep(PHONES * PAUSE * 2)

        with ThreadPoolExecutor(PHONES) as pool:
            asking, times = [pool.submit(keep_asking, phone) for phone in phones], []
            while not all(each.done() for each in asking):
                times.append(look_up(cases[len(times) % len(cases)]))
        report(f"A case while {PHONES} phones ask; the CPU is theirs too", times)
        print(
            f"Phones that met a failure: {sum(each.exception() is not None for each in asking)} of {PHONES}"
        )


def sharing(session: GameSession, rounds: int) -> None:
    """From a move on one phone until another has the new page."""
    session.play.start()
    with served(session.game.slug) as (url, server), ThreadPoolExecutor(1) as pool:
        mover, watcher, times = Phone(url, session.game.slug), Phone(url, session.game.slug), []
        for _ in range(5 * rounds):
            time.sleep(0.3)
            version = re.findall(r'data-version="([^"]+)"', watcher.get("turn"))[0]
            waiting = pool.submit(watcher.get, f"changes?since={version}")
            times.append(timed(lambda w=waiting: (mover.step(), w.result(), watcher.get("turn")), server))
        report("A move, until another phone has it", times)


def durability(session: GameSession) -> None:
    """Step and write numbered lines in the log until the server is killed, at a random moment."""
    session.play.start()
    confirmed: list[str] = []
    for kill in range(KILLS):
        with served(session.game.slug) as (url, server), suppress(httpx2.TransportError):
            phone = Phone(url, session.game.slug)
            phone.step()
            threading.Timer(random.Random(kill).uniform(0.5, 1.5), server.kill).start()
            while True:
                phone.write_in_log(line := f"move {kill}.{len(confirmed)}")
                confirmed.append(line)
                phone.step()
    lost = set(confirmed) - {entry.text for entry in session.play.log()}
    print(f"Killed {KILLS} times: {len(lost)} of {len(confirmed)} confirmed moves lost")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--game", default="sarne")
    parser.add_argument("--rounds", type=int, default=3, help="how often each question is timed")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if (home := Library().home).exists():
            shutil.copytree(home, scratch, dirs_exist_ok=True)
        os.environ["UMPIRE_HOME"] = scratch
        library = Library(Path(scratch))
        session = GameSession(library, library.open(options.game))
        session.prepare()
        speed(session, options.rounds)
        if session.play.outline().steps:
            sharing(session, options.rounds)
            durability(session)


if __name__ == "__main__":
    main()

"""The one progress bar for getting the models."""

import io
import re
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant.cli.common import progress_bar
from assistant.tui.app import UmpireApp
from rules_index.errors import UmpireError
from rules_index.library import Library
from rules_index.progress import silent
from rules_index.search.models import fetch_models, fetching
from rules_index.search.models.bar import STEPS, TASK


def assert_one_bar(reports):
    assert {(task, total) for task, _, total in reports} == {(TASK, STEPS)}
    steps = [done for _, done, _ in reports]
    assert steps == sorted(steps)
    assert steps[-1] == STEPS


@pytest.fixture
def crashing_once(cache, monkeypatch):
    """A builder that repeats a download, crashes, and starts over."""
    runs = iter([([0, 200, 100, 700], -11), ([0, 300, 800], 0)])

    def run_builder(progress, *arguments):
        steps, code = next(runs)
        for step in steps:
            progress(TASK, step, STEPS)
            time.sleep(0.15)  # the TUI draws ten times a second at most
        return code

    monkeypatch.setattr(fetching, "_run_builder", run_builder)


def test_downloads_and_preparing_fill_one_bar_even_when_a_file_is_fetched_twice(hub, published, tmp_path):
    hub.root = published
    weights = tmp_path / "hub-cache" / "models--tiny--reranker" / "snapshots" / ("5eed" * 10)
    weights.mkdir(parents=True)
    (weights / "model.safetensors").write_bytes(b"damaged")
    reports = []
    fetch_models(lambda *report: reports.append(report))
    assert_one_bar(reports)
    tenths = {10 * done // STEPS for _, done, _ in reports}
    assert tenths >= {0, 3, 6, 7, 8, 9, 10}


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_command_line_draws_one_bar_through_a_retry(crashing_once, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress_bar() as progress:
        fetching.fetch(progress, 1)
    shown = [int(share) for share in re.findall(r"(\d+)%", terminal.getvalue())]
    assert shown == sorted(shown)
    assert (shown[0], shown[-1]) == (0, 100)
    assert terminal.getvalue().count(TASK) == len(shown)


async def test_the_tui_draws_one_bar_through_a_retry(ford, crashing_once):
    app, drawn = UmpireApp(Library(), "Alder Ford"), []
    finished = threading.Event()

    def watch(message):
        if type(message).__name__ == "Progressed" and (drawn or message.task == TASK):
            drawn.append((message.task, message.done))
            if not message.task:
                finished.set()

    async with app.run_test(message_hook=watch) as pilot:
        subtitles = set()
        for _ in range(1200):
            await pilot.pause(0.05)
            subtitles |= {str(each.border_subtitle) for each in app.screen.query("Input")}
            if finished.is_set():
                break
    steps = [done for task, done in drawn if task]
    assert {task for task, _ in drawn} == {TASK, ""}
    assert steps == sorted(steps)
    assert 800 in steps
    assert any(TASK in each and "%" in each for each in subtitles)


def test_a_second_game_follows_the_bar_of_the_first(cache, monkeypatch):
    halfway, watched, reports = threading.Event(), threading.Event(), []

    def run_builder(progress, *arguments):
        progress(TASK, 0 if halfway.is_set() else 500, STEPS)
        halfway.set()
        watched.wait(60)
        return 0

    def watch(*report):
        reports.append(report)
        watched.set()

    monkeypatch.setattr(fetching, "_run_builder", run_builder)
    with ThreadPoolExecutor() as first:
        first.submit(fetching.fetch, silent, 1)
        halfway.wait(60)
        fetching.fetch(watch, 1)
    assert_one_bar(reports)
    assert reports[0][1] == 500


def test_a_failure_never_shows_a_full_bar(hub):
    hub.state, reports = "down", []
    with pytest.raises(UmpireError):
        fetch_models(lambda *report: reports.append(report))
    assert set(reports) == {(TASK, 0, STEPS)}

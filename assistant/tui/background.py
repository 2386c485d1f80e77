"""Slow work, kept off the thread that draws. Whatever goes wrong in it becomes a message."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from textual.dom import DOMNode

from assistant.tui.keys import advice
from assistant.tui.messages import Progressed
from assistant.wording import failure, plain, with_advice
from rules_index.progress import Progress

Result = TypeVar("Result")

WATCH_SECONDS = 0.5

_THREAD = "umpire-background"
_SECONDS_BETWEEN_REPORTS = 0.1


async def in_thread(work: Callable[[], Result]) -> Result:
    """Textual's own threads would hold up quitting until a download had finished; these do not."""
    future: Future[Result] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, name=_THREAD, daemon=True).start()
    return await asyncio.wrap_future(future)


def still_working(after: float) -> bool:
    """Whether any work is left once each piece has had this many seconds to finish."""
    threads = [thread for thread in threading.enumerate() if thread.name == _THREAD]
    for thread in threads:
        thread.join(after)
    return any(thread.is_alive() for thread in threads)


def start(node: DOMNode, task: Callable[[], Awaitable[object]], latest: str = "") -> None:
    """Run a task for as long as the node lives. Of those with one `latest` name, only the last goes on."""

    async def guarded() -> None:
        try:
            await task()
        except Exception as error:
            report(node, error)

    work: Callable[[], object] = guarded
    node.run_worker(work, group=latest or "tasks", exclusive=bool(latest))


async def run_to_end(node: DOMNode, work: Callable[[], Awaitable[Result]]) -> Result:
    """Wait for work that goes on for as long as the node lives, even if its caller is cancelled."""
    done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()

    async def run() -> None:
        try:
            result = await work()
            if not done.cancelled():
                done.set_result(result)
        except Exception as error:
            if done.cancelled():
                raise
            done.set_exception(error)
        finally:
            done.cancel()

    start(node, run)
    return await done


def keep_doing(node: DOMNode, look: Callable[[], Awaitable[object]]) -> None:
    """Look again and again, with a pause after each. A fault is reported once, not every time."""

    async def watch() -> None:
        reported = ""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                await look()
            except Exception as error:
                if reported != (reported := explain(node, error)):
                    report(node, error)

    start(node, watch)


def report(node: DOMNode, error: Exception) -> None:
    node.app.notify(explain(node, error), severity="error", timeout=10, markup=False)


async def with_progress(post: Callable[[Progressed], object], work: Callable[[Progress], Result]) -> Result:
    last, wanted = time.monotonic(), True

    def tell(task: str, done: int, total: int) -> None:
        nonlocal last
        if wanted and (not done or time.monotonic() - last > _SECONDS_BETWEEN_REPORTS):
            last = time.monotonic()
            post(Progressed(task, done, total))

    try:
        return await in_thread(partial(work, tell))
    finally:
        wanted = False
        post(Progressed())


def explain(node: DOMNode, error: Exception) -> str:
    return plain(with_advice(failure(error), advice(node)))

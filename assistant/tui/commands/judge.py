"""Showing the judge's marks, and setting one up."""

from collections.abc import Awaitable, Callable
from functools import partial

from assistant.judge import setting_up
from assistant.judge.exam_questions import FEWEST_QUESTIONS, find_exam
from assistant.judge.reranker import SUGGESTED
from assistant.judge.results import JudgeSetup
from assistant.judge.servers import find_servers
from assistant.judge.stored import usable_setup
from assistant.tui.background import in_thread, with_progress
from assistant.tui.commands.base import BaseScreen
from assistant.tui.dialogs.dialog import Words, tick_box
from assistant.views.blocks import GAP, Block, Prose, Row, spaced
from assistant.views.judge import before_exam_notice, examined_view, judge_view
from assistant.views.text import text

Step = Callable[[], Awaitable[None]]


async def judge(screen: BaseScreen) -> None:
    home = screen.session.library.home

    def view(_: object) -> list[Block]:
        if not (setup := usable_setup(home)):
            return judge_view(None)
        boxes = [tick_box("In use", setup.on, partial(setting_up.switch, home, "on", not setup.on))]
        if setup.endpoint:
            toggle = partial(setting_up.switch, home, "prose", not setup.prose)
            boxes.append(tick_box("Add a generated line", setup.prose, toggle))
        return [*judge_view(setup), GAP, Row(boxes, "   ")]

    if not await screen.sheet("The judge", view, confirm="Set one up"):
        return
    steps: list[tuple[str, Step]] = [
        ("Look for Ollama, LM Studio or llama.cpp on this machine", partial(_find, screen)),
        ("Name a server, here or hosted", partial(_name_server, screen)),
        ("Download a large reranker, which needs no server", partial(_pick_reranker, screen)),
    ]
    if stored := await in_thread(partial(usable_setup, home)):
        steps.append((f"Examine {stored.model} again", partial(_examine, screen, stored)))
        steps.append((f"Forget {stored.model}", partial(in_thread, partial(setting_up.forget, home))))
    if step := await screen.choose("Set up a judge", steps):
        await step()


async def _find(screen: BaseScreen) -> None:
    offers = await in_thread(find_servers)
    if not offers:
        screen.tell("No model is running at this machine's usual ports. Start its server, or name it.")
    elif offer := await screen.choose("Which model?", [(f"{o.model}, at {o.url}", o) for o in offers]):
        await _examine_server(screen, offer.url, offer.model)


async def _name_server(screen: BaseScreen) -> None:
    if not (url := await screen.words("A server", "Its address, such as localhost:11434", confirm="Next")):
        return
    url = setting_up.server_url(url)
    if not (model := await screen.words("A server", "The model's name", confirm="Next")):
        return
    needs_key = await screen.choose("Does it need a key?", [("No", False), ("Yes", True)])
    asking = Words("A server", "The key, to be kept in the system's keyring", confirm="Next", secret=True)
    key = await screen.app.push_screen_wait(asking) if needs_key else ""
    if needs_key is not None and key is not None:
        await _examine_server(screen, url, model, key)


async def _pick_reranker(screen: BaseScreen) -> None:
    if name := await screen.choose("Which reranker? The smallest is first", [(n, n) for n in SUGGESTED]):
        await _examine(screen, setting_up.describe_reranker(name))


async def _examine_server(screen: BaseScreen, url: str, model: str, key: str = "") -> None:
    home = screen.session.library.home
    await _examine(screen, await in_thread(partial(setting_up.describe_server, home, url, model, key)), key)


async def _examine(screen: BaseScreen, setup: JudgeSetup, key: str = "") -> None:
    """The exam runs behind the screen, so questions can be asked meanwhile."""
    total = len((await in_thread(find_exam))[1])
    lengths = [
        (f"All {total} questions", total),
        (f"{FEWEST_QUESTIONS}, for a slow or costly model", FEWEST_QUESTIONS),
    ]
    if not (questions := await screen.choose("How long an exam?", lengths)):
        return
    notice = spaced([Prose(text(line))] for line in before_exam_notice(setup, questions))
    if await screen.sheet("The exam", lambda _: notice, confirm="Begin"):
        examine = partial(setting_up.examine_and_store, screen.session.library.home, setup, key, questions)
        outcome = await with_progress(screen.post_message, examine)
        await screen.sheet("The exam", lambda _: examined_view(outcome))

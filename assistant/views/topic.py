"""A section at a glance, under its general rule: its steps, its cases a line each, and its chart."""

from assistant import wording
from assistant.answer.results import CaseLine, Topic
from assistant.views.blocks import Block, Brief, Prose, section, spaced
from assistant.views.presenter import Presenter
from assistant.views.text import text


def topic_view(presenter: Presenter, topic: Topic, shown: str) -> list[Block]:
    """Sentences in `shown` are on the screen already, and are not printed again."""
    steps = [Prose(presenter.prose(step)) for step in topic.steps if step not in shown]
    cases = [_line(presenter, each, shown) for each in topic.cases]
    chart = [presenter.grid(topic.table)] if topic.table else []
    title = text("More in ", "muted") + presenter.case(topic.id)
    return spaced([steps, section(title, cases), chart])


def _line(presenter: Presenter, line: CaseLine, shown: str) -> Block:
    name = presenter.case(line.id, wording.label(line.case, line.title))
    return Brief(name + text("" if line.opening in shown else f"  {line.opening}"))

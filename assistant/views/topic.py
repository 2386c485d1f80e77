"""A section at a glance, under its general rule: its steps, its cases a line each, and its chart."""

from assistant import wording
from assistant.answer.results import CaseLine, Topic
from assistant.views.blocks import Block, Brief, Prose, section, spaced
from assistant.views.presenter import Presenter
from assistant.views.text import text


def topic_view(presenter: Presenter, topic: Topic, shown: str) -> list[Block]:
    """Sentences in `shown` are on the screen already, and are not printed again."""
    steps = [block for step in topic.steps if step not in shown for block in presenter.running(step)]
    lines = [each for each in topic.cases if each.title or not each.opening or each.opening not in shown]
    cases = [block for each in lines for block in _line(presenter, each, shown)]
    chart = [presenter.grid(topic.table)] if topic.table else []
    title = text("More in ", "muted") + presenter.case(topic.id)
    return spaced([steps, section(title, cases), chart])


def _line(presenter: Presenter, line: CaseLine, shown: str) -> list[Block]:
    name = presenter.case(line.id, wording.label(line.case, line.title))
    opening = "" if line.opening in shown else line.opening
    if errata := presenter.errata_on(opening):  # a line that is cut short would lose its mark
        return [*errata, Prose(name + "  " + presenter.with_superseded(text(opening)))]
    return [Brief(name + text(opening and f"  {opening}"))]

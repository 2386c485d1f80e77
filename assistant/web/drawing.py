"""A page as HTML: its parts, inside the frame that every page has."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from assistant.render.html import HtmlRenderer
from assistant.session.table import Shown
from assistant.views.blocks import Block
from assistant.views.text import text
from assistant.views.walk import state_items
from assistant.web.forms import Form
from assistant.web.targets import target_of
from assistant.web.visit import Page, Part, Picture, Visit
from rules_index.cache import stamp_of

TABS = {"": "Ask", "rules": "Rules", "turn": "Turn", "charts": "Charts", "more": "More"}

_NEWS_SECONDS = 120
"""For how long a roll or a shown answer is announced on every page."""
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters["stamp"] = lambda html: stamp_of(str(html))


def draw_blocks(visit: Visit, page: Page, blocks: Sequence[Block]) -> Markup:
    return Markup(HtmlRenderer(partial(target_of, visit, page), heading="h2").blocks(blocks))


def draw_page(visit: Visit, page: Page, version: str) -> str:
    """`version` is the game's from before the page was made, so that no change can slip between the two."""

    def draw(part: Part) -> Markup:
        if isinstance(part, Form):
            return Markup(_templates.get_template("form.html").render(form=part))
        if isinstance(part, Picture):
            picture = Markup('<div class="picture" tabindex="0"><img src="{}" alt="{}"></div>')
            return picture.format(part.address, part.description)
        return draw_blocks(visit, page, part)

    position = visit.position
    return _templates.get_template("page.html").render(
        page=page,
        at=visit.at,
        game=visit.session.game.title,
        version=version,
        tabs=TABS,
        parts=list(map(draw, page.parts)),
        side=draw(page.after or page.beside),
        controls=draw(page.controls),
        position=position,
        state=text(" · ").join(state_items(position, brief=True)).plain if position else "",
        news=_news(visit),
    )


def _news(visit: Visit) -> Shown | None:
    """What someone else has just shown to the table."""
    latest = next(iter(visit.session.table.shown()), None)
    is_news = latest and latest.by != visit.player_name and time.time() - latest.time < _NEWS_SECONDS
    return latest if is_news else None

"""Every address that the server answers, and how a request becomes a call of its function."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

import msgspec
from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from assistant.render.html import STYLE_SHEET
from assistant.session.table import acting_as
from assistant.views.blocks import Block, Prose
from assistant.views.text import text
from assistant.web.addresses import GAME_PREFIX
from assistant.web.advice import ADVICE
from assistant.web.drawing import draw_blocks, draw_page
from assistant.web.games import LOOK_SECONDS, OpenGames
from assistant.web.limits import Limits
from assistant.web.pages import asking, buttons, charts, conflicts, library, notes, printed, rules, turn
from assistant.web.visit import Outcome, Page, Visit
from assistant.wording import failure, plain, with_advice
from rules_index.errors import UmpireError

Handler = Callable[[Visit], Page | Outcome | list[Block] | bytes]
"""It gives a page, a change's outcome, a piece of a page, or a PNG picture."""

READS: dict[str, Handler] = {
    "": asking.home,
    "/answer/{id}": asking.answer,
    "/suggest": asking.suggestions,
    "/table": asking.table,
    "/rules": rules.contents,
    "/case/{id:path}": rules.case,
    "/terms": rules.terms,
    "/term": rules.term,
    "/editions": rules.editions,
    "/page": printed.page,
    "/page.png": printed.picture,
    "/conflicts": conflicts.known,
    "/conflict": conflicts.verdict,
    "/notes": notes.listed,
    "/note": notes.form,
    "/turn": turn.now,
    "/start": turn.start_form,
    "/state": turn.state_form,
    "/reminders": turn.reminders,
    "/saves": turn.saves,
    "/log": turn.log,
    "/charts": charts.listed,
    "/chart/{id:path}": charts.chart,
    "/chances/{id:path}": charts.chances,
    "/more": library.more,
    "/layers": library.layers,
    "/games": library.games,
}
CHANGES: dict[str, Handler] = {
    "/ask": asking.ask,
    "/show/{id}": asking.show,
    "/note": notes.write,
    "/start": turn.start,
    "/state": turn.set_state,
    "/reminders": turn.pin,
    "/log": turn.write_in_log,
    "/chart/{id:path}": charts.roll,
    "/layers": library.switch,
    "/do/{token}": buttons.press,
}

_STATIC = {file.name: file for file in (STYLE_SHEET, *Path(__file__).with_name("static").iterdir())}
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HOLD_SECONDS = 4
"""How long a request for the next change is held. The page takes a longer silence for a lost network."""
_SLOW = (asking.ask, asking.suggestions, printed.page, printed.picture)
"""Each of these runs one request at a time, so that many phones cannot crowd out a lookup."""


def build_app(games: OpenGames, limits: Limits) -> Starlette:
    dispatcher = _Dispatcher(games, limits)
    within = GAME_PREFIX + "/{game}"
    return Starlette(
        routes=[
            Route("/", dispatcher.endpoint(asking.home)),
            Route("/static/{name}", _static),
            Route(within + "/changes", dispatcher.next_change),
            *(Route(within + path, dispatcher.endpoint(each)) for path, each in READS.items()),
            *(
                Route(within + path, dispatcher.endpoint(each), methods=["POST"])
                for path, each in CHANGES.items()
            ),
        ]
    )


async def _static(request: Request) -> Response:
    if file := _STATIC.get(request.path_params["name"]):
        return Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix])
    return PlainTextResponse("Not Found", 404)


class _Dispatcher:
    def __init__(self, games: OpenGames, limits: Limits) -> None:
        self._games = games
        self._limits = limits
        self._queues: dict[Handler, CapacityLimiter] = {handler: CapacityLimiter(1) for handler in _SLOW}
        self._run = os.urandom(4).hex()
        """Part of every version, so that each page is drawn again when the server has started anew."""

    def endpoint(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            queue = self._queues.get(handler)
            if queue and queue.statistics().tasks_waiting >= self._limits.waiting_questions:
                return PlainTextResponse("Umpire is busy. Try again in a moment.", 503)
            return await to_thread.run_sync(partial(self._respond, handler, request), limiter=queue)

        return respond

    async def next_change(self, request: Request) -> Response:
        """The game's version, once it is no longer `since` or after a few seconds."""
        slug, until = request.path_params["game"], time.monotonic() + _HOLD_SECONDS
        try:
            game = self._games.opened.get(slug) or await to_thread.run_sync(self._games.open, slug)
        except UmpireError as error:
            return PlainTextResponse(error.message, 404)
        while True:
            await asyncio.sleep(LOOK_SECONDS)  # first, so that the version is not older than the asker's
            version = self._run + game.version_for(request.state.player)
            if (
                version != request.query_params.get("since")
                or time.monotonic() > until
                or self._games.closing
            ):
                return PlainTextResponse(version)

    def _respond(self, handler: Handler, request: Request) -> Response:
        try:
            game = self._games.open(request.path_params.get("game", self._games.first))
        except UmpireError as error:
            return PlainTextResponse(error.message, 404)
        fields = (request.query_params.multi_items(), QueryParams(request.state.body).multi_items())
        values = QueryParams([*fields[0], *fields[1], *request.path_params.items()])
        visit = Visit(game, request.state.player, values)
        version = self._run + game.version_for(visit.player_name)
        try:
            with acting_as(visit.player_name):
                return _response(visit, handler(visit), version)
        except Exception as error:
            said, status = plain(with_advice(failure(error), ADVICE)), _status(error)
        if request.method == "POST":
            return PlainTextResponse(said, status)
        title = "Not found" if status == 404 else "That cannot be shown"
        return _response(visit, Page(title, "", [[Prose(text(said, "remark"))]], status=status), version)


def _response(visit: Visit, result: Page | Outcome | list[Block] | bytes, version: str) -> Response:
    if isinstance(result, Page):
        return HTMLResponse(draw_page(visit, result, version), result.status)
    if isinstance(result, Outcome):
        return Response(msgspec.json.encode(result), media_type="application/json")
    if isinstance(result, bytes):
        return Response(result, media_type="image/png")
    return HTMLResponse(draw_blocks(visit, Page("", "", ()), result))


def _status(error: Exception) -> int:
    if not isinstance(error, UmpireError):
        return 500
    return 404 if error.code.startswith("unknown-") else 400

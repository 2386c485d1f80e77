"""What every request must pass before it reaches a page, and the headers that every response carries."""

import asyncio
import secrets
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant.web.limits import Limits, RateLimiter

KEY_COOKIE, PLAYER_COOKIE = "umpire-key", "umpire-player"

_COOKIE_SECONDS = 180 * 24 * 3600
_LONGEST_PLAYER = 32
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_FROM_THIS_SITE = ("same-origin", "none")
"""The values of Sec-Fetch-Site for the page's own requests, and for an address that was typed or scanned."""


class Guard:
    """`hosts` are the values of the Host header that mean this server. With no `key`, none is asked for.

    A request that passes has its player's name in `state.player`, and its whole body in `state.body`.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], key: str | None, limits: Limits) -> None:
        self._app = app
        self._hosts = hosts
        self._key = key
        self._limits = limits
        self._rate = RateLimiter(limits)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, cookies = Request(scope, receive), dict[str, str]()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                for name, value in cookies.items():
                    lasting = f"Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", f"{name}={value}; {lasting}")
            await send(message)

        try:
            self._check_size_and_rate(request)
            self._check_sender(request)
            request.state.body = await self._body(request)
        except HTTPException as refusal:
            response = PlainTextResponse(refusal.detail, refusal.status_code, {"Connection": "close"})
            await response(scope, receive, send_with_headers)
        except ClientDisconnect:
            return
        else:
            player = request.cookies.get(PLAYER_COOKIE, "")[:_LONGEST_PLAYER]
            request.state.player = player or cookies.setdefault(PLAYER_COOKIE, secrets.token_urlsafe(12))
            if self._key and not self._is_key(request.cookies.get(KEY_COOKIE)):
                cookies[KEY_COOKIE] = self._key
            await self._app(scope, receive, send_with_headers)

    def _check_size_and_rate(self, request: Request) -> None:
        if not self._rate.allows(request.client.host if request.client else ""):
            raise HTTPException(429, "That is too many requests. Wait a moment.")
        parts = (
            request.scope["raw_path"],
            request.scope["query_string"],
            *map(b"".join, request.headers.raw),
        )
        if sum(map(len, parts)) > self._limits.head_bytes:
            raise HTTPException(431, "That request is too long.")
        if int(request.headers.get("content-length", 0)) > self._limits.body_bytes:
            raise HTTPException(413, "That is too long.")

    def _check_sender(self, request: Request) -> None:
        """Another site can make a browser send its cookies here, but it cannot put the key in the address."""
        headers = request.headers
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            raise HTTPException(421, "Umpire does not answer to that name. Use the address that it printed.")
        scanned = self._is_key(request.query_params.get("key"))
        origin, own = headers.get("origin"), f"http://{host}"
        if origin != own and (origin or request.method not in ("GET", "HEAD")):
            raise HTTPException(403, "Umpire takes requests only from its own page.")
        if headers.get("sec-fetch-site", "none") not in _FROM_THIS_SITE and not scanned:
            raise HTTPException(403, "Umpire cannot be opened from another site. Type its address.")
        if self._key and not (scanned or self._is_key(request.cookies.get(KEY_COOKIE))):
            raise HTTPException(403, "To join this table, scan the code that Umpire shows on the computer.")

    def _is_key(self, given: str | None) -> bool:
        return bool(self._key and given and secrets.compare_digest(given.encode(), self._key.encode()))

    async def _body(self, request: Request) -> bytes:
        body = b""
        try:
            async with asyncio.timeout(self._limits.seconds_to_send):
                async for chunk in request.stream():
                    if len(body := body + chunk) > self._limits.body_bytes:
                        raise HTTPException(413, "That is too long.")
        except TimeoutError:
            raise HTTPException(408, "That request took too long to arrive.") from None
        return body

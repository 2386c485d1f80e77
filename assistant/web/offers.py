"""The changes that pages have offered as buttons. A browser names one by its token, and can ask no other."""

import threading

from assistant.views.actions import Action
from rules_index.cache import stamp_of
from rules_index.errors import UmpireError

_MOST_OFFERS = 4096


class Offers:
    def __init__(self) -> None:
        self._offers: dict[str, tuple[Action, str]] = {}
        self._lock = threading.Lock()

    def add(self, action: Action, at: str) -> str:
        """`at` is the stamp of the position on the page. The same offer always gets the same token."""
        token = stamp_of(repr(action), at)
        with self._lock:
            self._offers[token] = self._offers.pop(token, (action, at))
            if len(self._offers) > _MOST_OFFERS:
                del self._offers[next(iter(self._offers))]
        return token

    def get(self, token: str) -> tuple[Action, str]:
        with self._lock:
            if offer := self._offers.get(token):
                return offer
        raise UmpireError("stale-button", "That button was out of date, so nothing was done. Try it again.")

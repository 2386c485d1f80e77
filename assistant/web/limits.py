"""How much the server takes before it refuses. docs/phone.md states the same figures."""

import time
from dataclasses import dataclass

_MOST_CLIENTS = 1024


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 32 * 1024
    head_bytes: int = 16 * 1024
    """Of the address and the headers together."""
    seconds_to_send: float = 10
    """For a request to arrive whole."""
    connections: int = 128
    requests_a_second: float = 40
    """From one address, once it has used up `burst`."""
    burst: int = 200
    waiting_questions: int = 16


class RateLimiter:
    """A token bucket for each client's address."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, client: str) -> bool:
        now, limits = time.monotonic(), self._limits
        tokens, then = self._buckets.pop(client, (limits.burst, now))
        tokens = min(limits.burst, tokens + (now - then) * limits.requests_a_second)
        self._buckets[client] = (tokens - 1 if tokens >= 1 else tokens), now
        if len(self._buckets) > _MOST_CLIENTS:
            del self._buckets[next(iter(self._buckets))]
        return tokens >= 1

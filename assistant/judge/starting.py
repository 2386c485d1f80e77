"""From a judge's stored setup to a judge that can be asked."""

from functools import cache, lru_cache

import msgspec

from assistant.judge.language_model import LanguageModelJudge
from assistant.judge.opinion import Judge
from assistant.judge.reranker import RerankerJudge
from assistant.judge.results import JudgeSetup
from assistant.judge.servers import find_context
from assistant.reason.chat import Chat
from assistant.reason.endpoint import key_for


def start_judge(setup: JudgeSetup) -> Judge:
    """It makes no request, and loads nothing, until it is asked a question."""
    if not (endpoint := setup.endpoint):
        return RerankerJudge(setup.model)

    @cache
    def context() -> int | None:
        """Asked afresh, since the server may have been started with other settings."""
        told = find_context(endpoint, key_for(endpoint), setup.context_from) if setup.context_from else None
        return told[1] if told else setup.context

    return LanguageModelJudge(setup.model, Chat(endpoint).reply, endpoint, context)


def shared_judge(setup: JudgeSetup) -> Judge:
    """One for the whole process, which keeps its model loaded, or what it has learnt of its server."""
    return _started(msgspec.json.encode(setup), setup.endpoint)


@lru_cache(maxsize=1)
def _started(setup: bytes, endpoint: object) -> Judge:
    """`endpoint` is part of the key because the environment may change its timeout."""
    return start_judge(msgspec.json.decode(setup, type=JudgeSetup))

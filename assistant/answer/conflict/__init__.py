"""The conflict resolver: which of two rules wins, on what basis, and in whose words."""

from assistant.answer.conflict.known import known_conflicts
from assistant.answer.conflict.question import settle_question
from assistant.answer.conflict.resolver import settle

__all__ = ["known_conflicts", "settle", "settle_question"]

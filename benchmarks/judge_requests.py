"""Measuring any language model as the judge, anywhere: its requests go to a file, and its replies come back.

A request is a line of {"id", "messages", "schema"}, and holds nothing of the question's label. A reply is a
line of {"id", "reply"}, with the model's text or the JSON in it. An id is made from the request's text, so a
reply to a request that has since changed is never marked. The model is taken at its word: its choice comes
first, and is an Answer when it says that it is sure.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from question_sets import HEADER, Marks, Question, mark, summary

from assistant.answer.ask import to_answer
from assistant.answer.results import Answer
from assistant.judge.answers import failed_answer, judged_answer
from assistant.judge.calibration import AT_ITS_WORD
from assistant.judge.language_model import LanguageModelJudge
from assistant.judge.opinion import PASSAGES, Search
from assistant.judge.request import as_sent
from assistant.reason.chat import Cancelled, Message, ModelError, without_thinking
from rules_index.cache import stamp_of
from rules_index.library import Game
from rules_index.model.rulebook import Rulebook
from rules_index.search.searcher import Searcher
from rules_index.search.windows import text_of


class ReplyFile:
    """Stands in for a server. It keeps the requests that it has no reply to."""

    def __init__(self, path: Path | None) -> None:
        self.replies: dict[str, str] = {}
        self.waiting: dict[str, dict[str, object]] = {}
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n") if path else (), 1):
            try:
                if line.strip():
                    row = json.loads(line)
                    reply = row["reply"]
                    self.replies[row["id"]] = reply if isinstance(reply, str) else json.dumps(reply)
            except (ValueError, KeyError, TypeError):
                raise SystemExit(f'{path}, line {number}: write it as {{"id": ..., "reply": ...}}.') from None

    def send(self, messages: Sequence[Message], schema: Mapping[str, object], cancelled: Cancelled) -> str:
        id_ = f"r{stamp_of(messages)[:8]}"
        if id_ not in self.replies:
            sent = [{"role": role, "content": content} for role, content in messages]
            self.waiting[id_] = {"id": id_, "messages": sent, "schema": schema}
            raise ModelError("unreachable", "there is no reply in the file")
        return without_thinking(self.replies[id_])

    def write_waiting(self, path: Path) -> None:
        """In the order of their ids, since a set's own order may tell which questions have no answer."""
        lines = (json.dumps(self.waiting[id_], ensure_ascii=False) + "\n" for id_ in sorted(self.waiting))
        path.write_text("".join(lines), encoding="utf-8")


def measure_judge(
    games: Sequence[tuple[Game, list[Question]]],
    requests: Path | None,
    replies: Path | None,
    keywords_only: bool = False,
    misses: bool = False,
) -> None:
    """Marks the replies, if there are any, and writes the requests that still need one."""
    file = ReplyFile(replies)
    judge = LanguageModelJudge("the model", file.send)
    marked: dict[str, list[Marks]] = defaultdict(list)
    sent: dict[str, list[bool]] = defaultdict(list)
    outcomes: Counter[str] = Counter()
    for game, questions in games:
        rulebook, searcher = game.rulebook(), Searcher(game.cache)
        if not keywords_only:
            searcher.prepare(rulebook)
        search = partial(searcher.search, rulebook, wanted=PASSAGES)
        for question in questions:
            offline, judged, texts = _answers(question.question, rulebook, search, judge)
            marked[f"{question.set}, offline"].append(mark(question, offline))
            if replies:
                marked[f"{question.set}, judged"].append(marks := mark(question, judged))
                outcomes[(judged.judged.fault or judged.judged.outcome) if judged.judged else "unasked"] += 1
                if misses and not all(marks.values()):
                    quote = judged.passages[0].quote if judged.passages else ""
                    print(f"{question.id}: {question.question}\n    {judged.status}: {quote!r}")
            if question.evidence:
                sent[question.set].append(any(map(question.shown_by, texts)))
    print(HEADER)
    for name, each in marked.items():
        print(summary(name, each))
    for name, held in sent.items():
        print(f"{name}: the first request holds the answer for {sum(held)} of {len(held)} answerable.")
    if replies:
        print("Outcomes: " + ", ".join(f"{name} {count}" for name, count in outcomes.most_common()) + ".")
    if requests:
        file.write_waiting(requests)
    print(f"{len(file.waiting)} requests have no reply" + (f", and are in {requests}." if requests else "."))


def _answers(
    question: str, rulebook: Rulebook, search: Search, judge: LanguageModelJudge
) -> tuple[Answer, Answer, list[str]]:
    """The offline answer, the judged one, and the passages of the first request."""
    found = search(question)
    offline = to_answer(question, rulebook, found)
    texts = [text_of(each.entry, each.excerpt) for each in as_sent(found)]
    if not texts:
        return offline, offline, texts
    try:
        opinion = judge.consider(question, found, search)
    except ModelError as error:
        return offline, failed_answer(offline, judge, error), texts
    return offline, judged_answer(question, rulebook, found, judge, opinion, AT_ITS_WORD), texts

"""A chat server on loopback, whose replies a test scripts."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from assistant.judge.calibration import AT_ITS_WORD
from assistant.judge.exam_questions import find_exam
from assistant.judge.results import ExamResult, JudgeSetup, Marks
from assistant.judge.stored import write_setup


class Handler(BaseHTTPRequestHandler):
    """Gives the next of `replies`, or else what `answer` makes of the request.

    A reply is text or JSON to stream, a status with or without a body, or the name of a fault.
    """

    def do_GET(self):
        self.server.gets.append({"path": self.path, "headers": self.headers})
        page = self.server.pages.get(self.path)
        self.start(404 if page is None else 200, json.dumps(page))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            {**request, "headers": self.headers, "key": self.headers["Authorization"]}
        )
        reply = self.server.replies.pop(0) if self.server.replies else self.server.answer(request)
        if isinstance(reply, int):
            self.start(reply, json.dumps({"error": {"message": self.headers["Authorization"]}}))
        elif isinstance(reply, tuple):
            self.start(*reply)
        elif reply == "hang":
            self.server.done.wait()
        elif reply == "garble":
            self.start(200, "data: {not json\n\n")
        else:
            self.start(200, "")
            self.stream(reply if isinstance(reply, str) else json.dumps(reply))

    def start(self, status, body, headers=()):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode())

    def stream(self, text):
        with suppress(OSError):
            while text == "trickle" and not self.server.done.wait(0.02):
                self.wfile.write(b": still here\n\n")
            for piece in re.findall(r"\S*\s*", text):
                self.chunk({"content": piece})
            if text != "break":
                self.chunk({}, {"refuse": "content_filter", "cut": "length"}.get(text, "stop"))
                self.wfile.write(b"data: [DONE]\n\n")

    def chunk(self, delta, finish=None):
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\n".encode())

    def log_message(self, *_):
        pass


@contextmanager
def chat_server():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.gets, server.replies, server.done = [], [], [], threading.Event()
    server.pages = {"/v1/models": {"data": [{"id": "tiny"}, {"id": "tiny-embedder"}]}}
    server.answer = lambda request: "ready"
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.done.set()
        server.shutdown()
        server.server_close()


def sentences_of(request):
    """By number."""
    text = request["messages"][-1]["content"]
    return {int(number): line for number, line in re.findall(r"^\[(\d+)\] (.*)", text, re.MULTILINE)}


def appoint(home, server, **settings):
    """Makes the server's model the judge, as if it had passed its exam with full marks."""
    marks = Marks(1, 1, 1, 1)
    exam = ExamResult(True, 200, False, marks, marks, 1, {}, 0.1, "keywords", AT_ITS_WORD)
    write_setup(home, JudgeSetup("server", "tiny", server.url, exam=exam, **settings))


def examinee(request):
    """An `answer` that knows the exam by heart."""
    asked = request["messages"][-1]["content"].partition("\n")[0].removeprefix("Question: ")
    known = [each for each in _exam_questions() if each.question == asked]
    numbers = [n for n, line in sentences_of(request).items() if any(q.answered_by(line) for q in known)]
    return {"sentences": numbers[:1], "sure": bool(numbers)}


@cache
def _exam_questions():
    return find_exam()[1]


def choosing(*phrases, sure=True, search=""):
    """An `answer` that chooses the sentences that hold these phrases, in their order."""

    def answer(request):
        numbers = [n for phrase in phrases for n, line in sentences_of(request).items() if phrase in line]
        return {"sentences": numbers, "sure": sure, "search": "" if numbers else search}

    return answer

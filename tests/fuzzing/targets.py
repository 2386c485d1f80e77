"""What is done with an input, and what must hold. An input's name says how it is made into a file."""

import re
import subprocess
import traceback
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

import msgspec
import spellchecker

import rules_index
from rules_index.charts import finding
from rules_index.compile.book import compile_rulebook
from rules_index.compile.check import check
from rules_index.compile.diff import diff_editions
from rules_index.errors import UmpireError
from rules_index.library import Upload
from rules_index.library.unpacking import unpacked
from rules_index.parse.as_markdown import as_markdown
from rules_index.parse.document import parse_document
from rules_index.printed.matching import find_passage
from rules_index.read import read_document
from rules_index.read.pdf import damage
from rules_index.read.photographs import Photographs
from rules_index.read.scan import tesseract
from rules_index.search.entries import to_entries
from rules_index.sequence.finding import find_sequence
from tests.fuzzing import wrapping

OURS = str(Path(rules_index.__file__).parent)
BOOK = (Path(__file__).parents[1] / "errata" / "fixtures" / "book.md").read_text(encoding="utf-8")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SLIPS = (TypeError, AttributeError, LookupError, ArithmeticError, NameError, RecursionError)
"""What a mistake raises."""


class Hidden(BaseException):
    """A mistake in our code that a catch-all would have called a damaged file or an odd table."""


def attempt(name, body):
    """What is made of the input, or None if it is refused. Anything that is raised is a fault."""
    try:
        return TARGETS.get(name, _document)(name, body)
    except UmpireError as error:
        assert "\n" not in error.message, "a refusal of several lines"
        if error.__cause__ and _is_our_slip(error.__cause__):
            raise Hidden from error.__cause__
        return None


@contextmanager
def watching():
    """For the time of the attempts: Tesseract is never run, and the catch-alls hide nothing of ours."""
    read, is_sound = finding._Reader._read, damage._is_sound
    with (
        patch.object(tesseract, "engine", lambda: None),
        patch.object(spellchecker, "SpellChecker", _english),
        patch.object(finding._Reader, "_read", _uncaught(lambda *given: list(read(*given)), bool)),
        patch.object(damage, "_is_sound", _uncaught(is_sound, _is_our_slip)),
    ):
        yield


_english = cache(spellchecker.SpellChecker)


def _uncaught(function, is_fault):
    def call(*given):
        try:
            return function(*given)
        except Exception as error:
            if is_fault(error):
                raise Hidden from error
            raise

    return call


def _is_our_slip(error):
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return isinstance(error, _SLIPS) and frame.f_code.co_filename.startswith(OURS)


def _cached(value):
    """Each stage's result must come back from the cache."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=type(value))


def _parsed(name, content):
    reading = _cached(read_document(content, name))
    assert not any(_CONTROL.search(block.text) for block in reading.blocks), "a control character"
    document = _cached(parse_document(reading, name))
    as_markdown(document).encode()
    return document


def _compiled(*documents):
    book = _cached(compile_rulebook(documents))
    ids = {case.id for case in book.cases}
    assert len(ids) == len(book.cases), "two cases with one id"
    assert all(case.parent in ids for case in book.cases if case.parent), "a case whose parent is missing"
    check(book, documents)
    to_entries(book)
    _cached(finding.charts_in(book))
    _cached(find_sequence(book))
    return book


@cache
def _book():
    return _parsed("book.md", BOOK.encode())


def _document(name, content):
    return _compiled(_parsed(name, content))


def _sheets(name, body):
    """Errata or Q&A for a book that stays as it is. A form feed starts another sheet."""
    return _compiled(_book(), *(_parsed(f"{at}{name}", each) for at, each in enumerate(body.split(b"\f", 2))))


def _game(name, body):
    """A book, and after a form feed its errata or its next edition."""
    documents = [_parsed(f"{at}{name}", each) for at, each in enumerate(body.split(b"\f", 2))]
    diff_editions(documents[0], documents[-1])
    return _compiled(*documents)


def _scan(name, body):
    """The first page is photographed. The last is what Tesseract makes of the cuttings, read again."""
    pages = wrapping.pages_of(body)

    def run(command, **_):
        lines = pages[-1 if tesseract.Mode.BLOCK.value in command else 0]
        return subprocess.CompletedProcess(command, 0, wrapping.hocr(lines))

    with patch.object(tesseract, "engine", lambda: "tesseract"), patch.object(subprocess, "run", run):
        return _document(name, wrapping.photograph(pages[0]))


def _wrapped(wrap, run=_document):
    return lambda name, body: run(name, wrap(body))


def _offered(name, content):
    return unpacked([Upload(name, content)])


TARGETS = {
    "sheet.txt": _sheets,
    "game.md": _game,
    "members.zip": _wrapped(wrapping.zipped),
    "lines.pdf": _wrapped(wrapping.typeset),
    "lines.html": _wrapped(wrapping.positioned),
    "lines.png": _scan,
    "members.vmod": _wrapped(wrapping.zipped, _offered),
    "archive": _offered,
    "picture": lambda name, body: list(Photographs(body, name)),
    "words on a page": lambda _, body: find_passage(BOOK, body.decode("latin-1").split()),
}
"""An input of any other name is a file as it stands."""

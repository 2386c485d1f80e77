from pathlib import Path

import pytest

from rules_index.parse.document import parse_document
from rules_index.read import read_document


@pytest.fixture(scope="session")
def parse():
    def parsed(text, name="sheet.txt", kind=None):
        content = text.encode() if isinstance(text, str) else text
        return parse_document(read_document(content, name), name, kind)

    return parsed


@pytest.fixture(scope="session")
def book(parse):
    return parse((Path(__file__).parent / "fixtures" / "book.md").read_bytes(), "book.md")

import pytest

from rules_index.compile.book import compile_rulebook
from tests.errata.examples import examples


def changed(*documents):
    cases = compile_rulebook(documents).cases
    return [f"{case.number} {case.text}".strip() for case in cases if case.paragraphs != case.printed]


@pytest.mark.parametrize(("entry", "expected"), examples("merged.txt"))
def test_an_entry_changes_exactly_what_it_should(parse, book, entry, expected):
    errata = parse(f"Errata\n\n{entry}\n")
    assert errata.amendments or errata.rulings
    assert changed(book, errata) == expected

import random
import re
import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_index.compile.book import compile_rulebook
from rules_index.model.blocks import Block, Reading
from rules_index.model.text import plain_text
from rules_index.parse.document import parse_document
from tests.compile.books import rules
from tests.errata.examples import examples

ENTRIES = [example.values[0] for example in examples("merged.txt")]
SHEETS = [example.values[0] for name in ("rulings.txt", "entries.txt") for example in examples(name)]


def check_merges(book, errata):
    aimed_at = {entry.case or entry.subject for entry in errata.amendments}
    for case in compile_rulebook([book, errata]).cases:
        if not case.amendments:
            assert case.paragraphs == case.printed
            assert case.number not in aimed_at
        if case.redline:
            assert "".join(s.text for s in case.redline if s.change != "added") == plain_text(
                case.printed or ()
            )
            assert "".join(s.text for s in case.redline if s.change != "removed") == case.text
            assert {s.amendment for s in case.redline} - {None} <= {
                a.id for a in case.amendments if a.applied
            }
        else:
            assert case.paragraphs == case.printed
        assert all(bool(entry.reason) == (entry.partly or not entry.applied) for entry in case.amendments)


@settings(max_examples=80)
@given(st.lists(st.sampled_from(ENTRIES), min_size=1, max_size=12))
def test_merging_alters_no_other_case_and_the_redline_spells_both_texts(parse, book, entries):
    check_merges(book, parse("Errata\n\n" + "\n\n".join(entries)))


SENTENCE = (
    "When a reeve is outvoted he must pay two marks at once, may not leave town before dusk, "
    "and passes the chain of office to the eldest alderman."
)


@settings(max_examples=150)
@given(st.data())
def test_a_loose_quotation_loses_no_figure_denial_or_clause_and_doubles_nothing(parse, data):
    words = SENTENCE.split()
    start = data.draw(st.integers(0, len(words) - 8))
    quoted = words[start : data.draw(st.integers(start + 8, len(words)))]
    dots = "... " * bool(start), " ..." * (quoted[-1] != words[-1])
    gap = data.draw(st.integers(2, len(quoted) - 3))
    quoted[gap : gap + data.draw(st.integers(0, 5))] = data.draw(st.sampled_from([[], ["..."]]))
    quoted.insert(1, data.draw(st.sampled_from(["quietly", "QUIETLY"])))
    explanation = data.draw(st.sampled_from(["", ' The word "quietly" was left out.', " Our mistake."]))
    sheet = f'Errata\n\n1.1 The first sentence should read: "{" ".join(quoted).join(dots)}"{explanation}\n'
    case = compile_rulebook([rules({"1.1": f"{SENTENCE} He may stand again."}), parse(sheet)]).cases[0]
    merged = re.findall(r"\w+", case.text)
    assert {"two", "not", "again"} <= set(merged)
    assert len(merged) > len(case.printed[0].text.split()) - 3
    assert set(map(str.lower, merged)) <= {*re.findall(r"\w+", case.printed[0].text.lower()), "quietly"}
    assert "..." not in case.text
    assert all(first != second for first, second in pairwise(merged))


@pytest.mark.parametrize("seed", range(10))
def test_scrambled_sheets_never_crash(book, seed):
    dice = random.Random(seed)
    lines = "\n".join(ENTRIES + SHEETS).split("\n")
    noise = [
        '"',
        "“",
        "(",
        "]",
        ":",
        "?",
        "...",
        "\ue000",
        "\ue801",
        "İ",
        "ſ",
        "²",
        "٣",
        "0.0",
        "Errata",
        "-",
        " ",
    ]

    def scrambled():
        words = dice.choice(lines).split(" ")
        for _ in range(dice.randrange(3)):
            at = dice.randrange(len(words) + 1)
            words[at : at + dice.randrange(2)] = dice.choice(
                [[], [dice.choice(noise)], dice.choice(lines).split()[-4:]]
            )
        form = dice.choice(["paragraph"] * 6 + ["item", "heading"])
        return Block(" ".join(words).strip() or "x", form, level=1, bold=dice.choice([0, 0, 0, 9]))

    for _ in range(12):
        reading = Reading(tuple(scrambled() for _ in range(dice.randrange(1, 25))), "text")
        kind = dice.choice([None, "errata", "errata", "qa", "variant", "house", "optional"])
        errata = parse_document(reading, "sheet.txt", kind)
        ids = [each.id for each in (*errata.amendments, *errata.rulings)]
        assert len(ids) == len(set(ids))
        if not any(section.number for section in errata.sections):
            check_merges(book, errata)


SHEET = """River of Salt Errata and Q&A

Revised March 4, 2009

Questions

Q: Case 4.2 says "Guns cross only by bridge." Does the Sultan's artillery train have to stop there too?

A: Yes, it stops like any other gun, and it may move on again in the following turn if it is in supply.

Errata

[3.1] (correction) In the first sentence, the words "three units" should read "four units" (as on the box).

[5.3] (addition) Guns never pursue, and a lone leader who pursues is captured by any unit that enters his hex.
"""
SAVED = {
    "utf-16": SHEET.encode("utf-16"),
    "byte order mark": SHEET.encode("utf-8-sig"),
    "windows": SHEET.replace('"G', "“G")
    .replace('"t', "“t")
    .replace('"f', "“f")
    .replace('"', "”")
    .encode("cp1252"),
    "crlf": SHEET.replace("\n", "\r\n"),
    "no blank lines": SHEET.replace("\n\n", "\n"),
    "wrapped": "\n".join(textwrap.fill(line, 48) for line in SHEET.split("\n")),
    "tabs": SHEET.replace("] ", "]\t").replace(": ", ":\t"),
    "non-breaking spaces": SHEET.replace("] ", "]\u00a0").replace("Case ", "Case\u00a0"),
    "capitals": SHEET.replace("Errata", "ERRATA").replace("Questions", "QUESTIONS"),
    "title block": "The Saltworks Press\nPrinted for the club\n\n" + SHEET,
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_the_result_is_the_same_however_the_file_was_saved(parse, saved):
    def findings(document):
        return (
            document.kind,
            document.date,
            [(a.case, a.kind, [(e.action, e.old, e.new) for e in a.edits]) for a in document.amendments],
            [(r.cases, r.answer) for r in document.rulings],
            [(q.case, q.text) for q in document.quotations],
        )

    expected = findings(parse(SHEET))
    assert [len(part) for part in expected[2:]] == [2, 1, 1]
    assert findings(parse(saved)) == expected

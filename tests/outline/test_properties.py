import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_index.model.blocks import Block
from rules_index.model.number import Scheme, infer_scheme, loose_key, normalise
from rules_index.parse.as_markdown import as_markdown
from rules_index.parse.terms import find_terms
from tests.outline.books import blocks_of, document_of, outline_of

QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)
MARKERS = [
    "",
    "",
    "",
    "1.0 ",
    "1.1 ",
    "[1.2] ",
    "{1.3] ",
    "2.11 ",
    "2.1a ",
    "A1.1 ",
    "1. ",
    "2. ",
    "3. ",
    "(a) ",
    "(b) ",
    "i. ",
    "iii. ",
    "II. ",
    "A. ",
    "- ",
    "Note: ",
    "Example: ",
    "# ",
    "> ",
]
ENDINGS = [
    "",
    "",
    ".",
    ".",
    ":",
    ",",
    " see",
    " (1.1)",
    " ..... 4",
    "\t7",
    " *",
    " <b>",
    " | 2",
    " &amp;",
    "\\",
]


def random_lines(seed):
    """Lines in which every word is unique, and begins with "zq"."""
    rng = random.Random(seed)
    words = (f"zq{''.join(chr(ord('a') + int(digit)) for digit in str(n))}" for n in range(10_000))
    for _ in range(rng.randrange(1, 40)):
        if rng.random() < 0.15:
            yield rng.choice(["", "3", "1.4", "Contents", "Index", "Glossary", "\f", "---"])
        else:
            text = " ".join(next(words) for _ in range(rng.choice([1, 2, 3, 9, 25])))
            cased = rng.choice([str.lower, str.title, str.upper, str.capitalize, str.capitalize])
            yield rng.choice(MARKERS) + cased(text) + rng.choice(ENDINGS)


def random_blocks(seed):
    rng = random.Random(seed)
    return [
        Block(
            " ".join(line.split()),
            rng.choice(["paragraph"] * 4 + ["heading", "item"]),
            rng.choice(["body"] * 8 + ["sidebar", "caption", "furniture"]),
            page=1 + at // 6,
            level=rng.randrange(1, 5),
            bold=rng.choice([0, 0, 0, len(line.partition(" ")[0]), len(line)]),
            italic=rng.random() < 0.2,
        )
        for at, line in enumerate(random_lines(seed))
        if line.strip()
    ]


def words_in(texts):
    return Counter(re.findall(r"zq[a-j]+", " ".join(texts).lower()))


def kept_words(blocks):
    outline = outline_of(blocks)
    texts = [
        block.text for block in (*outline.left_out, *(each for each in blocks if each.place == "furniture"))
    ]
    for section in outline.sections:
        texts.append(section.title)
        # A table repeats a group's label in each of its rows.
        texts += [
            " ".join(set(each.text.split())) if each.table else each.text for each in section.paragraphs
        ]
    return words_in(texts)


SEEDS = range(250)


def test_no_text_is_lost_or_doubled():
    for seed in SEEDS:
        text = "\n".join(random_lines(seed))
        assert kept_words(blocks_of("Rules\n" + text)) == words_in([text]), seed
        assert kept_words(blocks_of("# Rules\n" + text)) == words_in([text]), seed
        blocks = random_blocks(seed)
        assert kept_words(blocks) == words_in(block.text for block in blocks), seed


def test_ids_are_unique_and_parents_come_first():
    for seed in SEEDS:
        seen = {None}
        for section in outline_of(random_blocks(seed)).sections:
            assert section.id not in seen and section.parent in seen, seed
            seen.add(section.id)


def test_markdown_reads_back_to_the_same_cases():
    for seed in SEEDS:
        for content in (random_blocks(seed), "Rules\n" + "\n".join(random_lines(seed))):
            document = document_of(content)
            assert outline_of(as_markdown(document)).sections == document.sections, seed


@pytest.mark.parametrize("joint", [".", ""], ids=["dotted", "decimal"])
def test_a_book_survives_cross_references_at_line_starts(joint):
    for seed in range(40):
        rng = random.Random(seed)
        numbers = [
            number
            for chapter in range(1, 5)
            for case in range(1, rng.randrange(3, 6))
            for number in (
                f"{chapter}.{case}",
                *(f"{chapter}.{case}{joint}{n}" for n in range(1, rng.randrange(1, 5))),
            )
        ]
        lines = []
        for number in numbers:
            lines.append(f"{number} A barge pays one coin at every lock, as it says in")
            lines.append(
                rng.choice(numbers)
                + rng.choice([". It waits a turn.", " and elsewhere.", " Tolls and Fees."])
            )
        assert [section.number for section in outline_of("\n".join(lines)).sections] == numbers, seed


@QUICK
@given(st.text("0123456789.()[] abivxAIV§", max_size=14))
def test_normalising_a_number_twice_changes_nothing(typed):
    if number := normalise(typed):
        assert normalise(number) == number
        assert loose_key(number) == loose_key(number.upper())


@QUICK
@given(st.lists(st.text("0123.ab()AI", min_size=1, max_size=9), max_size=8))
def test_ancestors_sort_before_their_descendants(typed):
    numbers = list(filter(None, map(normalise, typed)))
    for scheme in (infer_scheme(numbers), Scheme("decimal"), Scheme("mixed")):
        for number in numbers:
            assert number not in scheme.ancestors(number)
            assert all(
                scheme.sort_key(each) <= scheme.sort_key(number)
                for each in scheme.ancestors(number)
                if each != "I"
            )


@QUICK
@given(st.text(max_size=200))
def test_any_text_gives_terms_in_its_own_words(text):
    blocks = [
        Block("Glossary", "heading", level=1),
        *(Block(line) for line in text.split("\n") if line.strip() == line),
    ]
    for term in find_terms(outline_of(blocks).sections):
        assert term.term in text

"""Words, the lexicon, and how texts are cut."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_index.model.source import Source
from rules_index.model.text import Paragraph, Table
from rules_index.search.entries import Entry
from rules_index.search.keywords import Keywords, build_keywords
from rules_index.search.lexicon import NEAR, SAME, Lexicon
from rules_index.search.lines import to_lines
from rules_index.search.quotes import choose_quote
from rules_index.search.spelling import repair
from rules_index.search.windows import excerpt_around, reading_of, text_of, to_windows
from rules_index.search.words import stems


def entry_of(*paragraphs):
    return Entry("case", "1", "1", ("Weather",), tuple(to_lines(paragraphs)), Source("rules", "rules"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("armoured", "armored"),
        ("motorised", "Motorized"),
        ("defence", "defenses"),
        ("Führer", "fuhrer"),
        ("MPs", "mp"),
        ("mps", "MP's"),
        ("LCUs", "LCU"),
        ("2MP", "2 MP"),
    ],
)
def test_spellings_of_one_word_are_one(one, other):
    assert stems(one) == stems(other)


def test_a_raised_mark_is_no_part_of_the_word_before_it():
    assert stems("pay 2¹ coinsᵃ") == stems("pay 2 1 coins a")


def test_a_case_number_matches_only_itself():
    texts = ["See 9.1.", "See 9.1.1.2 and 4.9.1.", "Move 9. 1 more."]
    keywords = Keywords(build_keywords(((), stems(text)) for text in texts), len(texts))
    assert list(keywords.find(stems("9.1"))) == [0]


def test_a_word_that_most_windows_have_still_counts():
    keywords = Keywords(build_keywords(((), ("unit", "move")) for _ in range(4)), 4)
    assert keywords.find(("unit",)) == pytest.approx(dict.fromkeys(range(4), 1.0))


@pytest.mark.parametrize(
    ("typed", "meant"), [("suply", "supply"), ("retraet", "retreat"), ("planes", "planes"), ("hxe", "hxe")]
)
def test_repair(typed, meant):
    assert repair(typed, {"supply": 3, "retreat": 1, "places": 9, "hex": 9}) == meant


def test_each_kind_of_lexicon_line():
    lexicon = Lexicon()
    lexicon.read("jeep = car  # a remark\nfog ~ mist\nnag, hack > horse\nred | blue, navy\nnonsense")
    assert lexicon.other_wordings(("car",)) == {("jeep",): SAME}
    assert lexicon.other_wordings(("mist",)) == {("fog",): NEAR}
    assert lexicon.other_wordings(("nag",)) == {stems("horse"): NEAR}
    assert lexicon.other_wordings(stems("horse")) == {}
    assert lexicon.rivals[("red",)] == {("blue",), stems("navy")}


def test_a_late_row_keeps_its_headers():
    table = Table(("Roll", "Sky"), tuple((str(roll), "grey with some drizzle") for roll in range(100)))
    entry = entry_of(Paragraph(table.text, "table", table=table))
    assert reading_of(entry, [81]) == "Weather: Roll: 80, Sky: grey with some drizzle."
    assert text_of(entry, excerpt_around(entry, range(81, 82))).startswith("Roll | Sky\n…\n")


def test_a_list_is_quoted_with_its_introduction():
    items = [Paragraph(text, "item", depth=1) for text in ("a. Fog.", "b. Hail.")]
    entry = entry_of(Paragraph("These ground all kites:"), *items, Paragraph("Balloons are another matter."))
    assert choose_quote(entry, {0: 0.97, 1: 0.01, 2: 0.01, 3: 0.001}) == range(3)


SENTENCES = st.lists(
    st.integers(1, 150).map(lambda n: "Word " + "word " * n + "end."), min_size=1, max_size=5
)
PARAGRAPHS = st.builds(
    Paragraph,
    SENTENCES.map(" ".join),
    st.sampled_from(["rule", "item", "example", "subheading"]),
    depth=st.integers(1, 5),
)


@given(st.lists(PARAGRAPHS, min_size=1, max_size=8))
def test_windows_hold_every_line_once_and_fit_their_excerpts(paragraphs):
    entry = entry_of(*paragraphs)
    windows = to_windows([entry])
    assert [at for window in windows for at in window.lines] == list(range(len(entry.lines)))
    for window in windows:
        excerpt = excerpt_around(entry, window.lines)
        text = text_of(entry, excerpt)
        quote = text_of(entry, choose_quote(entry, dict.fromkeys(excerpt, 1 / len(excerpt))))
        assert set(window.lines) <= set(excerpt)
        assert len(text.split()) <= 180
        assert 0 < len(quote.split()) <= 60
        assert quote in text


@pytest.mark.parametrize(
    ("likeliest", "quote"), [(0, range(1)), (1, range(1, 3)), (3, range(3, 4)), (4, range(3, 5))]
)
def test_a_quote_takes_only_the_neighbour_that_completes_it(likeliest, quote):
    text = "Kites are cheap. Kites fly high. However, rain grounds them. Fog comes at dawn. It lifts by noon."
    chances = {at: 0.8 if at == likeliest else 0.05 for at in range(5)}
    assert choose_quote(entry_of(Paragraph(text)), chances) == quote

import pytest

from rules_index.compile.book import compile_rulebook
from rules_index.compile.merge import same_amendment


@pytest.fixture
def amended(parse, book):
    def case(number, *sheets, base=(book,)):
        errata = [parse(f"Errata\n\n{sheet}\n", f"sheet-{at}.txt") for at, sheet in enumerate(sheets)]
        return compile_rulebook([*base, *errata]).numbered(number)[0]

    return case


def marked(case):
    shapes = {"kept": "{}", "added": "[+{}]", "removed": "[-{}]"}
    return "".join(shapes[stretch.change].format(stretch.text) for stretch in case.redline)


def test_the_redline_shows_only_the_words_that_differ(amended):
    case = amended("5.3", '5.3 Change "Cavalry may pursue" to "Cavalry must pursue".')
    assert marked(case) == "Cavalry [-may][+must] pursue into the vacated hex."


def test_a_later_sheet_builds_on_an_earlier_one(amended):
    first = 'As of May 1990\n\n5.3 Change "the vacated hex" to "any adjacent hex".'
    second = 'As of May 1992\n\n5.3 Change "adjacent" to "empty".'
    case = amended("5.3", second, first)
    assert marked(case) == "Cavalry may pursue into [-the vacated][+any ][+empty] hex."
    assert [entry.source.date for entry in case.amendments] == ["1990-05", "1992-05"]


@pytest.mark.parametrize(
    ("entry", "reason", "missing"),
    [
        ('5.2 Change "two" to "three".', "“two” occurs twice.", ()),
        ('5.2 Change "four hexes" to "six hexes".', "“four hexes” is not in the case.", ("four hexes",)),
        ('5.2 Change "one hex" to "two hexes".', "The case already reads so.", ()),
        ('5.2 added "at once".', "It does not say exactly which words go where.", ()),
        ("5.2 Delete the fifth sentence.", "The sentence that it names was not found.", ()),
    ],
)
def test_an_entry_that_is_not_merged_says_why(amended, entry, reason, missing):
    (outcome,) = amended("5.2", entry).amendments
    assert (outcome.applied, outcome.reason, outcome.missing) == (False, reason, missing)


def test_an_entry_merged_in_part_names_the_rest(amended):
    case = amended("5.2", '5.2 Change "surrenders" to "is lost". Change "two" to "three".')
    (outcome,) = case.amendments
    assert (outcome.applied, outcome.partly) == (True, True)
    assert outcome.reason == 'Not merged: Change "two" to "three" (“two” occurs twice).'
    assert "or is lost." in case.text


def test_without_the_rulebook_an_addition_is_not_passed_off_as_the_case(amended):
    case = amended("5.3", "[5.3] (addition) Guns never pursue.", base=())
    assert (case.text, case.amendments[0].reason) == (None, "The printed case is not in the library.")


def test_a_case_replaced_whole_needs_no_rulebook(amended):
    case = amended("5.3", '5.3 Replace the entire rule with "Nobody ever pursues."', base=())
    assert (case.text, case.printed) == ("Nobody ever pursues.", None)


def test_a_new_case_takes_its_title_from_the_entry(amended):
    assert amended("5.4", "[5.4] NIGHTFALL (addition) Night ends all pursuit.").title == "NIGHTFALL"
    assert (
        amended("5.4", 'pg 6 5.4 added "5.4 NIGHTFALL: Night ends all pursuit."').text
        == "Night ends all pursuit."
    )


def test_a_title_is_corrected(amended):
    case = amended("5.3", '5.3 Change "Pursuit" to "Advance".')
    assert (case.title, case.text) == ("Advance", "Cavalry may pursue into the vacated hex.")


def test_a_corrected_chart_is_still_a_table(amended):
    (paragraph,) = amended("4.4", '4.4 Change "1L" to "None".').paragraphs
    assert paragraph.table.rows == (("Marsh", "3", "None"), ("Dune", "2", "2L"))


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("The reference to 4.3 should read 4.4.", "The reference should read 4.4 (not 4.3).", True),
        ("The reference to 4.3 should read 4.4.", "The reference to 4.3 should read 4.2.", False),
        ("Armoured wagons pay the road rate.", "The Armored Wagons pay the Road Rate.", True),
        ("Wagons pay the road rate.", "Wagons do not pay the road rate.", False),
        ("Wagons pay the road rate.", "Guns pay the road rate.", False),
        ("Wagons pay 2 MP on roads.", "Wagons pay 3 MP on roads.", False),
    ],
)
def test_two_entries_that_say_the_same(parse, first, second, same):
    entries = [parse(f"[4.1] (clarification) {words}").amendments[0] for words in (first, second)]
    assert same_amendment(*entries) is same


@pytest.mark.parametrize(("page", "amended_case"), [(4, "Pursuit"), (30, "Glossary")])
def test_a_page_tells_a_case_from_the_glossary_s_entry_of_its_name(parse, page, amended_case):
    book = parse(
        "<!-- page 4 -->\n\n## Pursuit\n\nOnly cavalry may pursue.\n\n"
        "<!-- page 30 -->\n\n## Glossary\n\nPursuit: a move that cavalry makes after a battle.\n",
        "book.md",
    )
    errata = parse(f'pg {page} Pursuit changed "cavalry" to "horse".')
    assert [case.title for case in compile_rulebook([book, errata]).cases if case.amendments] == [
        amended_case
    ]

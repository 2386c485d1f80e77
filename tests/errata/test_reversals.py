from pathlib import Path

import pytest

from rules_index.compile.book import compile_rulebook
from tests.compile.books import book, faq

AMBUSH = "Can bandits ambush a wagon on a bridge?"


def two(first, second, dates=("2005", "2009"), **choices):
    return book(faq(first, name="old", date=dates[0]), faq(second, name="new", date=dates[1]), **choices)


def reversed_in(rulebook):
    return [ruling.source.document for ruling in rulebook.rulings if ruling.reversed_by]


@pytest.mark.parametrize(
    ("question", "earlier", "later"),
    [
        (AMBUSH.upper(), "No.", "yes"),
        ("May a bandit ambush wagons that are on a bridge?", "Yes, always.", "No. Bridges are safe."),
        ("Are bandits allowed to ambush a wagon on a bridge?", "They can.", "Never."),
        (AMBUSH, "Only two bandits may.", "Only three bandits may."),
        (AMBUSH, "Bandits may ambush there.", "Bandits may not ambush there."),
        ("Can bandits ambush a wagon crossing a bridge?", "No.", "Yes. This reverses our earlier ruling."),
    ],
)
def test_the_later_answer_reverses_the_earlier(question, earlier, later):
    rulebook = two((AMBUSH, earlier, "2.1"), (question, later))
    assert [(r.answer, r.stands) for r in rulebook.by_id["2.1"].rulings] == [(later, True), (earlier, False)]


@pytest.mark.parametrize(
    ("question", "later"),
    [
        (AMBUSH, "No, never."),
        (AMBUSH, "No bandit may do so."),
        ("Can guards ambush a wagon on a bridge?", "Yes."),
        ("Can a wagon ambush bandits on a bridge?", "Yes."),
        ("Can bandits ambush a wagon on a stone bridge?", "Yes."),
        ("Can bandits ambush a wagon from a bridge?", "Yes."),
    ],
)
def test_another_question_or_the_same_answer_reverses_nothing(question, later):
    assert not reversed_in(two((AMBUSH, "No.", "2.1"), (question, later, "2.1")))


def test_a_short_question_is_known_by_its_case():
    assert not two(("May it retreat?", "No.", "2.1"), ("May it retreat?", "Yes.", "4.4")).disputes
    assert reversed_in(two(("May it retreat?", "No.", "2.1"), ("May it retreat?", "Yes.", "2.1"))) == ["old"]


def test_without_dates_the_two_are_in_dispute_until_the_player_orders_them():
    answers = (AMBUSH, "No.", "2.1"), (AMBUSH, "Yes.", "2.1")
    undated = two(*answers, dates=(None, None))
    assert (len(undated.disputes), reversed_in(undated)) == (1, [])
    assert reversed_in(two(*answers, order=["old", "new"])) == ["new"]
    assert not two(*answers, switches={"new": False}).disputes


def test_one_sheet_may_reverse_itself_under_a_later_date(parse):
    sheet = parse(
        f"Toll Roads FAQ\n\nAdded 3 March 2005\n\nQ: {AMBUSH}\n\nA: No.\n\n"
        f"Added 9 June 2009\n\nQ: {AMBUSH}\n\nA: Yes.\n"
    )
    assert [(r.source.date, r.stands) for r in compile_rulebook([sheet]).rulings] == [
        ("2005-03-03", False),
        ("2009-06-09", True),
    ]


@pytest.mark.parametrize(
    ("answer", "author", "date"),
    [
        ("A: No. (The designer, 14 March 2006)", "The designer", "2006-03-14"),
        ("A (Saltworks, 2006-03-14): No.", "Saltworks", "2006-03-14"),
        ("A: No. -- Saltworks Press", "Saltworks Press", None),
        ("A: No.", "", None),
    ],
)
def test_an_answer_has_its_own_author_and_date(parse, answer, author, date):
    filler = "Q: May lancers ford?\n\nA: Yes.\n\n" * 8
    ruling = parse(f"FAQ\n\n{filler}Q: May guns ford?\n\n{answer}\n\n{filler}").rulings[1]
    assert (ruling.answer, ruling.author, ruling.source.date) == ("No.", author, date)


def test_a_readers_remark_is_kept_apart(parse):
    (ruling,) = parse("FAQ\n\nQ: May guns ford?\n\nA: No.\n\n[They ought to, as wagons do.]\n").rulings
    assert (ruling.answer, ruling.remarks) == ("No.", ("[They ought to, as wagons do.]",))


def test_a_thread_printed_to_pdf_reads_like_one_saved_as_text(parse):
    printed = parse((Path(__file__).parent / "fixtures" / "forum.pdf").read_bytes(), "forum.pdf")
    assert [(r.cases, r.answer, r.author, r.source.date) for r in printed.rulings] == [
        (("4.2", "5.2"), "Yes. Hunger (5.2) only stops attacks.", "the_designer", "2019-03-04"),
        (("3.3",), "No, they stack for free.", "the_designer", "2019-03-05"),
    ]
    assert not printed.doubts

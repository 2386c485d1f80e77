import pytest

from tests.errata.examples import examples


@pytest.mark.parametrize(("sheet", "expected"), examples("rulings.txt"))
def test_a_sheet_gives_its_rulings(parse, sheet, expected):
    rulings = parse(f"Questions and Answers\n\n{sheet}\n").rulings
    written = [
        f"{'^' * bool(r.follows)}{' '.join(r.cases)} | {r.question} | {r.answer}".strip() for r in rulings
    ]
    assert written == expected


def test_a_definition_list_is_filed_by_its_headings(parse):
    faq = (
        "# Salt FAQ\n\n## 4.2 The Rivers\n\nMay guns ford?\n: No.\n: They need a bridge.\n\nMay"
        " lancers?\n: Yes.\n"
    )
    document = parse(faq, "salt.md")
    assert [(r.cases, r.heading, r.question, r.answer) for r in document.rulings] == [
        (("4.2",), "The Rivers", "May guns ford?", "No.\nThey need a bridge."),
        (("4.2",), "The Rivers", "May lancers?", "Yes."),
    ]
    assert not document.amendments
    assert not [section for section in document.sections if section.number]


@pytest.mark.parametrize(
    "question", ["### May guns ford?", "**May guns ford?**", "**Q:** May guns ford?", "*May guns ford?*"]
)
def test_markup_may_mark_the_question(parse, question):
    (ruling,) = parse(f"# FAQ\n\n## Rivers\n\n{question}\n\nOnly in summer.\n", "salt.md").rulings
    assert (ruling.heading, ruling.question, ruling.answer) == ("Rivers", "May guns ford?", "Only in summer.")


def test_a_question_without_an_answer_is_reported_and_is_no_rule(parse):
    document = parse("Q&A\n\nQ: Guns ford freely, do they not?\n\nQ: May lancers?\n\nA: Yes.\n")
    assert document.doubts == ("No answer was found to 1 question.",)
    assert not [p for section in document.sections for p in section.paragraphs if p.role == "rule"]


def test_a_saved_mail_gives_its_date_and_ruling(parse):
    mail = (
        "From: designer@example.org\r\nTo: player@example.org\r\nSubject: Re: River of Salt\r\n"
        "Date: Tue, 14 Mar 2006 09:30:00 +0000\r\nMIME-Version: 1.0\r\n"
        "Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        "On Monday, a player wrote:\r\n> May the Sultan=E2=80=99s guns cross at a ford, or does 4.2"
        " for=\r\nbid it?\r\n"
        "No. They need a bridge.\r\n\r\n-- \r\nThe designer\r\n"
    )
    document = parse(mail, "reply.eml")
    assert (document.kind, document.date) == ("qa", "2006-03-14")
    assert [(r.cases, r.question, r.answer) for r in document.rulings] == [
        (("4.2",), "May the Sultan’s guns cross at a ford, or does 4.2 forbid it?", "No. They need a bridge.")
    ]


@pytest.mark.parametrize(
    ("said", "quoted"),
    [
        ('Case 4.2 says "Guns cross only by bridge." Is that so?', "Guns cross only by bridge."),
        ("4.2 reads: “Guns cross only by bridge”. Is that so?", "Guns cross only by bridge"),
        ('I see "Guns cross only by bridge" (4.2). Is that so?', "Guns cross only by bridge"),
        ("Rule 4.2 states that guns need a bridge. Is that so?", "4.2 states that guns need a bridge."),
        ('4.2 reads "Guns cross only by bridge" which puzzles me. Why?', "Guns cross only by bridge"),
        ("I think 4.2 says that guns may ford. Is that so?", None),
        ("4.2 says nothing of wagons at all. May they ford?", None),
        ('Case 4.2 is titled "Of Rivers and Their Fords". Why?', None),
    ],
)
def test_what_a_question_quotes_of_a_case_is_kept(parse, said, quoted):
    quotations = parse(f"Q&A\n\nQ: {said}\n\nA: Yes.\n").quotations
    assert [(q.case, q.text) for q in quotations] == ([("4.2", quoted)] if quoted else [])

import pytest


def rulebook(chapters=(1, 2, 3, 4), heading=""):
    return "".join(
        f"{heading}{chapter}.0 {name}\n\n"
        + "".join(
            f"{chapter}.{case} A unit of kind {case} obeys the rules of {name.lower()}.\n\n"
            for case in range(1, 6)
        )
        for chapter in chapters
        for name in [("Supply", "Movement", "Combat", "Weather", "Leaders", "Boats")[chapter - 1]]
    )


def kinds(document):
    return {section.number: section.source.kind for section in document.sections if section.number}


ALL_RULES = {f"{chapter}.{case}": "rules" for chapter in range(1, 5) for case in range(6)}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("River of Salt\n\n" + rulebook(), "errata.txt"),
        ("River of Salt Errata\n\n" + rulebook(), "salt.txt"),
        ("Living Rules, with Errata and FAQ\n\n" + rulebook(), "salt.txt"),
        ("Rules of Play including Optional Rules\n\n" + rulebook(), "salt.txt"),
        ("River of Salt\n\nErrata\n\nCorrections are printed in blue.\n\n" + rulebook(), "salt.txt"),
        ("River of Salt\n\nContents\n\nSupply\n\nOptional Rules\n\nErrata\n\n" + rulebook(), "salt.txt"),
        ("River of Salt\n\nContents\n\nSupply\n\nErrata\n\nOptional Rules\n\n" + rulebook(), "salt.txt"),
        (
            rulebook((1, 2)) + "Questions?\n\nDo you need help? Write to us.\n\n" + rulebook((3, 4)),
            "salt.txt",
        ),
        (rulebook((1, 2)) + "Clarifications\n\nA leader is not a unit.\n\n" + rulebook((3, 4)), "salt.txt"),
        (rulebook((1, 2)) + "FAQ\n\nQ: May guns ford?\n\nA: No.\n\n" + rulebook((3, 4)), "salt.txt"),
        (rulebook((1, 2)) + 'Errata\n\n1.1 Change "obeys" to "ignores".\n\n' + rulebook((3, 4)), "salt.txt"),
        (rulebook().replace("2.3 A", "2.3 (Clarification) A"), "salt.txt"),
        (rulebook() + 'Changes in This Edition\n\n1.1 Changed "A" to "One".\n', "salt.txt"),
    ],
    ids=range(13),
)
def test_a_rulebook_keeps_its_cases(parse, text, name):
    document = parse(text, name)
    assert document.kind == "rules"
    assert kinds(document) == ALL_RULES


def test_errata_and_questions_at_the_back_of_a_book_are_read_as_such(parse):
    back = (
        'ERRATA\n\n2.1 Change "obeys" to "ignores".\n\n3.4 Leaders are exempt.\n\nFAQ\n\nQ: Is 1.2'
        " right?\n\nA: Yes.\n"
    )
    document = parse(rulebook() + back)
    assert (document.kind, kinds(document)) == ("rules", ALL_RULES)
    assert [(a.case, a.source.kind) for a in document.amendments] == [("2.1", "errata"), ("3.4", "errata")]
    assert [(r.cases, r.source.kind) for r in document.rulings] == [(("1.2",), "qa")]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("OPTIONAL RULES\n\n" + rulebook((3,)), "Scenario Rules\n\n"),
        (rulebook((3,)).replace("Combat", "Optional Rules"), ""),
        (rulebook((3,)).replace("Combat", "Variants"), ""),
        (rulebook((3,)).replace("Combat\n", "Combat\n\nThe following rules are optional.\n"), ""),
    ],
    ids=["heading", "chapter", "variants", "sentence"],
)
def test_optional_rules_end_where_the_book_goes_on(parse, before, after):
    found = kinds(parse(rulebook((1, 2)) + before + after + rulebook((4,))))
    assert found == {number: "optional" if number[0] == "3" else "rules" for number in ALL_RULES}


def test_rules_for_an_optional_game_are_optional(parse):
    text = (
        "WEATHER\nRain halves all movement.\nSIEGE GAME RULES\n"
        "Use the following rules when playing with the optional Siege Game.\n"
        "Mines\nA mine takes two turns to dig.\nScenario Rules\nThe Sultan sets up first.\n"
    )
    assert [(s.title, s.source.kind) for s in parse(text).sections] == [
        ("WEATHER", "rules"),
        ("SIEGE GAME RULES", "optional"),
        ("Mines", "optional"),
        ("Scenario Rules", "rules"),
    ]


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("[3.1] (clarification) Leaders are not units.\n", "notes.txt", "errata"),
        ('pg 2 3.1 changed "three" to "four".\n', "notes.txt", "errata"),
        ("Official Addenda\n\n3.1 Leaders are not units.\n\n7.4 Guns never ford.\n", "notes.txt", "errata"),
        ("3.1 Leaders are not units.\n\n7.4 Guns never ford.\n", "salt_errata.txt", "errata"),
        ("Q: May guns ford?\n\nA: No.\n", "notes.txt", "qa"),
        ("River of Salt: A Variant\n\n[3.1] (change) Four units may stack.\n", "notes.txt", "variant"),
        ("Our House Rules\n\n3.1 Four units may stack.\n", "notes.txt", "house"),
        ("Optional Rules\n\n9.1 Fog halves all movement.\n", "notes.txt", "optional"),
        ("Player Aid\n\nRoads cost 1 MP.\n", "notes.txt", "aid"),
        ("Sequence of Play\n\n1. Move\n\n2. Fight\n", "notes.txt", "aid"),
        ("River of Salt\n\n3.1 Three units may stack.\n\n3.2 Guns never ford.\n", "notes.txt", "rules"),
        (
            "Why fight here? The salt was worth it.\n\nMovement\n\nUnits move one at a time.\n",
            "notes.txt",
            "rules",
        ),
    ],
)
def test_a_file_is_known_by_its_title_form_or_name(parse, text, name, kind):
    assert parse(text, name).kind == kind


def test_a_given_kind_overrules(parse):
    text = "Errata\n\n3.1 Leaders are not units.\n\n3.2 Guns never ford.\n"
    as_rules, as_house = parse(text, kind="rules"), parse(text.replace("3.2", "7.4"), kind="house")
    assert (kinds(as_rules), as_rules.amendments) == ({"3.1": "rules", "3.2": "rules"}, ())
    assert [(a.case, a.source.kind) for a in as_house.amendments] == [("3.1", "house"), ("7.4", "house")]


def test_a_variant_may_number_rules_of_its_own(parse):
    text = (
        "Winter Variant\n\n20.1 Rivers freeze on turn 5.\n\n20.2 Guns cross ice.\n\n[4.2] (addition)"
        " Ice is a ford for all.\n"
    )
    document = parse(text)
    assert kinds(document) == {"20.1": "variant", "20.2": "variant"}
    assert [a.case for a in document.amendments] == ["4.2"]


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("Revised March 4, 2009", "2009-03-04"),
        ("As of 4th March 2009", "2009-03-04"),
        ("Last updated: 2009-03-04", "2009-03-04"),
        ("Version 1.2 - 3/14/09", "2009-03-14"),
        ("14.03.2009", "2009-03-14"),
        ("Updated 3/4/2009", "2009"),
        ("Living Rules ~ August 2012", "2012-08"),
        ("Sept. 1981", "1981-09"),
        ("© 1979 Saltworks", "1979"),
        ("Published June 1990; revised May 2, 1993.", "1993-05-02"),
        ("The war began on June 25, 1950, and the game covers its first year.", None),
        ("Crisis in the Gap, August 1985", None),
        ("Updated 13/13/2009", None),
    ],
)
def test_the_date_is_the_document_s_own(parse, line, date):
    document = parse(f"Errata\n\n{line}\n\n[3.1] (clarification) Leaders are not units.\n")
    assert (document.date, document.amendments[0].source.date) == (date, date)


def test_title_and_edition(parse):
    document = parse(
        "River of Salt Errata\n\nThese apply to the Second Edition of the game.\n\n"
        "[3.1] (clarification) Leaders are not units.\n\n[3.2] ADDITION TO BOXED VERSION: Guns go first"
        " in all cases.\n"
    )
    assert (document.title, document.scope) == ("River of Salt Errata", "Second Edition")
    assert [a.scope for a in document.amendments] == ["Second Edition", "BOXED VERSION"]


def test_options_under_headings_of_the_same_rank_are_optional(parse):
    text = (
        "## Movement\n\nUnits move one at a time.\n\n## Optional Rules\n\nThe following rules help."
        "\n\n## For the Sultan\n\nHis guns may ford.\n\n## Credits\n\nMade by the club.\n"
    )
    optional = [s.title for s in parse(text, "salt.md").sections if s.source.kind == "optional"]
    assert optional == ["Optional Rules", "For the Sultan"]


@pytest.mark.parametrize(
    "line", ["1.3 should say three hits, not two.", "There is a typo in 1.3. It is three hits."]
)
def test_one_line_with_no_heading_is_an_erratum(parse, line):
    document = parse(line, "note.txt")
    assert (document.kind, [entry.case for entry in document.amendments]) == ("errata", ["1.3"])


@pytest.mark.parametrize(
    ("head", "title"), [("# RULEBOOK\n\nRiver of Salt", "River of Salt"), ("# Deluxe", "salt")]
)
def test_a_word_that_any_book_may_bear_is_no_title(parse, head, title):
    assert parse(f"{head}\n\n{rulebook()}", "salt.md").title == title


@pytest.mark.parametrize(
    ("table", "kind", "entries"),
    [
        ("Rule,Change\n1.1,Delete the last sentence.\n1.2,Guns pay too.\n", "errata", 2),
        ("Rule;Change\n1,1;Delete the last sentence.\n1,2;Delete the first sentence.\n", "errata", 2),
        ("Question,Answer\nMay guns ford?,No.\nMay carts?,Yes.\n", "qa", 2),
        ("Rule,Description\n1.1,Guns ford.\n1.2,Carts do not.\n", "rules", 0),
    ],
)
def test_a_spreadsheet_is_known_by_its_rows(parse, table, kind, entries):
    document = parse(table, "sheet.csv")
    assert (document.kind, len(document.amendments) + len(document.rulings)) == (kind, entries)

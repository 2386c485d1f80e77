"""The ways in which books print a chart, each read whole or refused."""

import pytest

from assistant.play.chart_questions import Cell, Odds, chart_answer
from assistant.play.charts import charts_of
from assistant.play.results import Known, Throw
from assistant.play.throws import outlook_on, with_known
from rules_index.charts import finding
from rules_index.charts.finding import charts_in
from rules_index.compile.book import compile_rulebook
from rules_index.parse.document import parse_document
from rules_index.progress import silent
from rules_index.read import read_document
from rules_index.search.lexicon import load_lexicon


def grid(*rows):
    cells = [row.split(",") for row in rows]
    lines = [cells[0], ["---"] * len(cells[0]), *cells[1:]]
    return "\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n"


def read(*texts):
    names = ("rules.md", "player-aid.md")
    documents = [
        parse_document(read_document(text.encode(), name, silent), name, kind)
        for text, name, kind in zip(texts, names, ("rules", "aid"), strict=False)
    ]
    return charts_in(compile_rulebook(documents))


def only(text):
    (chart,) = read(f"# 3.0 Luck Table\n\n{text}").charts
    return chart


ODDS = ("Die,1-2,1-1,2-1,3-1", "1-3,AE,AR,EX,DR", "4-6,AR,EX,DR,DE")
ROWS = (("1-3", "AE", "AR", "EX", "DR"), ("4-6", "AR", "EX", "DR", "DE"))


@pytest.mark.parametrize(
    "printed",
    [
        grid(*ODDS),
        grid("Die,1-2,1-1,2-1,3-1,Die", "1-3,AE,AR,EX,DR,1-3", "4-6,AR,EX,DR,DE,4-6"),
        grid("Die,1-2,1-1,Die,2-1,3-1", "1-3,AE,AR,1-3,EX,DR", "4-6,AR,EX,4-6,DR,DE"),
        grid("Die,1-2,1-1", "1-3,AE,AR", "4-6,AR,EX") + grid("Die,2-1,3-1", "1-3,EX,DR", "4-6,DR,DE"),
        grid(",Odds,,,", *ODDS),
        grid("Luck Table,,,,", *ODDS),
        "Roll one die.\n" + grid("Odds,1-3,4-6", "1-2,AE,AR", "1-1,AR,EX", "2-1,EX,DR", "3-1,DR,DE"),
    ],
    ids=["plain", "key twice", "key in the middle", "two halves", "two headers", "title row", "across"],
)
def test_a_combat_table_is_read_whole(printed):
    chart = only(printed)
    assert (chart.kind, chart.headers[1:], chart.rows) == ("combat", ("1-2", "1-1", "2-1", "3-1"), ROWS)


def test_tables_side_by_side_are_parted_and_a_folded_one_is_joined():
    sky, wind = read("# 3.0 Tables\n" + grid("Die,Sky,Die,Wind", "1-3,Dry,1-5,Calm", "4-6,Wet,6,Gale")).charts
    assert (sky.title, wind.title, wind.rows) == ("Sky", "Wind", (("1-5", "Calm"), ("6", "Gale")))
    folded = only(grid("Die,Sky,Die,Sky", "1,a,4,d", "2,b,5,e", "3,c,6,f"))
    assert ["".join(row) for row in folded.rows] == ["1a", "2b", "3c", "4d", "5e", "6f"]


@pytest.mark.parametrize(
    ("printed", "problem"),
    [
        (grid("Die,Sky", "1,a", "2,b", "4,d", "5,e", "6,f"), "no row for 3"),
        (grid("Die,Sky", "1,a", "2,b", "3,c", "4,d"), "no row for 5"),
        (grid("2d6,Sky", "2-4,a", "5-8,b"), "no row for 9"),
        (grid("Die,Sky", "1-4,a", "4-6,b"), "two rows for 4"),
        (grid("Die,1-1,3-1,2-1,4-1", "1-3,a,b,c,d", "4-6,a,b,c,d"), "do not rise"),
        (grid("Die,2-1,4-1,5-1,6-1", "1-3,a,b,c,d", "4-6,a,b,c,d"), "missing after 2-1"),
        (grid("Die,1-4,5-8,13-16,17+", "1-3,a,b,c,d", "4-6,a,b,c,d"), "missing after 5-8"),
        (grid("Die,1-2,1-1,2-1,3-1", "1-3,AE,AR EX,,DR", "4-6,AR,EX,DR,DE"), "run together"),
        (grid("Die,1-2,1-1,Z-l,3-1", "1-3,a,b,c,d", "4-6,a,b,c,d"), "heading"),
        (grid("Die,Sky", "1-3,[unread symbol]", "4-6,Wet"), "could not be read"),
        (grid("Roll,1,2,3,4,5,6", *(f"{n},a,b,c,d,e,f" for n in range(1, 11))), "down it or across"),
        (grid(*ODDS) + "Attacks at greater than 6-1 are treated as 6-1.", "a column 6-1"),
    ],
)
def test_a_chart_that_fails_its_check_is_never_rolled(printed, problem):
    chart = only(printed)
    assert chart.kind == "unparsed" and problem in chart.problem
    assert outlook_on(chart, Throw()).chances == ()


def test_an_untitled_table_takes_the_name_that_the_rule_gives_it():
    table = grid(",1,2,3,4,5,6", "Spring,a,a,b,b,c,c", "Winter,d,d,e,e,f,f")
    (chart,) = read(f"# Fen\n\n## 1.0 Tides\n\n1.1 Roll one die on the Tide Table.\n{table}").charts
    assert (chart.title, chart.headers[1:], chart.rows[0]) == (
        "Tide Table",
        ("Spring", "Winter"),
        ("1", "a", "d"),
    )


def test_each_terrain_with_its_own_row_of_odds_gets_a_chart():
    table = grid("Clear,1-2,1-1,2-1,3-1", "Woods,,2-1,3-1,4-1", "Die,,,,", *ODDS[1:])
    clear, woods = read(f"# 3.0 Combat Results Table\n{table}").charts
    assert (clear.rows, woods.title) == (ROWS, "Combat Results Table: Woods")
    assert (woods.headers[1:], woods.rows[0]) == (("2-1", "3-1", "4-1"), ("1-3", "AR", "EX", "DR"))


def test_one_bad_chart_stops_no_other(monkeypatch):
    def check(chart):
        return 1 / 0 if chart.title == "Fog Table" else ""

    monkeypatch.setattr(finding, "problem_of", check)
    charts = read("# 1.0 Fog Table\n" + grid(*ODDS) + "# 2.0 Fire Table\n" + grid(*ODDS)).charts
    assert [chart.kind for chart in charts] == ["unparsed", "combat"]


def test_a_chart_at_the_back_or_on_an_aid_belongs_to_the_case_that_names_it():
    rules = "# 4.0 Fire\n\nRoll one die on the Fire Table.\n\n# 5.0 Rout\n\nRun.\n\n"
    (back,) = read(rules + "# 9.0 Charts and Tables\n\n**Fire Table**\n" + grid(*ODDS)).charts
    (aid,) = read(rules, "# Fire Table\n" + grid(*ODDS)).charts
    assert (back.case, aid.case, aid.source.document) == ("4.0", "4.0", "player-aid.md")


@pytest.mark.parametrize(
    ("printed", "dice"),
    [
        (grid("d66,Omen", "11-36,Eels", "41-66,Mist"), "d66"),
        (grid("Roll,Omen", "01-50,Eels", "51-00,Mist"), "1d100"),
        (grid("Die,Omen", "0-4,Eels", "5-9,Mist"), "1d10-1"),
        ("Roll a six-sided die.\n" + grid("Die,Omen", "0-4,Eels", "5-9,Mist"), "1d6"),
        ("Roll two dice: 2-e1; 3, 4, 5-e2; 6-11 - e3; 12(or more)-e4.", "2d6"),
    ],
)
def test_a_charts_dice(printed, dice):
    assert only(printed).dice == dice


def test_the_key_the_modifiers_and_the_shifts_below_a_chart():
    below = "AE (or DE) = All are lost.\n\n**Defender**\n\n- +1 if dug in\n- Shift one column left in woods."
    chart = only(grid(*ODDS) + below)
    assert dict(chart.legend) == {"AE": "All are lost.", "DE": "All are lost."}
    assert [(each.value, each.shifts) for each in chart.modifiers] == [(1, False), (-1, True)]
    outlook = outlook_on(chart, Throw(modifiers=(1, 2), column="3-1"))
    assert (chart.headers[outlook.column], outlook.modifier) == ("2-1", 1)
    assert [(each.result, round(each.chance * 6)) for each in outlook.chances] == [("EX", 2), ("DR", 4)]


@pytest.mark.parametrize(
    ("rule", "columns"),
    [
        ("", ["2-1", "2-1", "1-2"]),
        ("Odds are rounded down to the nearest column.", ["2-1", "2-1", "1-2"]),
        ("Round the odds to the nearest column.", ["3-1", "2-1", "1-1"]),
        ("Odds are rounded in favour of the attacker.", ["3-1", "3-1", "1-1"]),
    ],
)
def test_odds_are_rounded_by_the_games_own_rule(rule, columns):
    chart = only(f"{rule}\n{grid(*ODDS)}")
    throws = (Throw(attack=11, defence=4), Throw(attack=9, defence=4), Throw(attack=4, defence=5))
    assert [chart.headers[outlook_on(chart, throw).column] for throw in throws] == columns


def test_an_opposed_roll_is_read_by_its_margin():
    rule = "Each player rolls one die. Subtract the lower total from the higher.\n"
    chart = only(rule + grid("Margin,Result", "0,Draw", "+1 to +3,Retreat", "+4 or more,Rout"))
    chances = {each.result: round(each.chance * 36) for each in outlook_on(chart, Throw()).chances}
    assert (chart.dice, chances["Draw"], chances["Rout (the first side loses)"]) == ("1d6 vs 1d6", 6, 3)


def test_the_saved_games_turn_picks_a_column_of_turns():
    chart = only(grid("Die,Turns 1-4,Turns 5-9", "1-3,Dry,Wet", "4-6,Wet,Snow"))
    assert with_known(chart, Throw(), Known(7, {})).column == "Turns 5-9"


@pytest.mark.parametrize(
    ("rule", "dice"),
    [
        (
            "Roll a die for each step. A hit is scored on a roll equal to or lower than its fire.",
            "on 2 or less",
        ),
        ("Roll two dice for each ship. Each 6 is a hit.", "hitting on 6"),
        ("Each side rolls as many dice as it has armies. The highest single die wins.", "highest"),
        ("A 0 is read as zero. Roll one ten-sided die to rally.", "d0-9"),
    ],
)
def test_the_dice_that_a_book_uses_are_offered(rule, dice):
    assert dice in read(f"# 3.0 Fire\n\n{rule}").uses[0].dice


TERRAIN = grid(
    "Terrain,Foot cost,Horse cost,Effect on combat",
    "Forest,2,3,Defender doubled",
    "Major City,1,1,Defender tripled",
    "Minor City,1,1,None",
)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What does a forest cost for horse?", "3"),
        ("How many movement points do foot pay to enter woods?", "2"),
        ("what is the combat effect of a major city", "Defender tripled"),
        ("Eleven attacking four: which odds?", "2-1"),
        ("twenty-one vs 7", "3-1"),
        ("What does a forest cost?", None),
        ("What does a forest cost for horse in mud?", None),
        ("What is the combat effect of a city?", None),
        ("Can horse enter a forest?", None),
        ("Eleven attacking four across a river: which odds?", None),
        ("Four attacked by eleven: which odds?", None),
        ("Can I attack at 1 to 3?", None),
    ],
)
def test_a_chart_answers_only_what_it_accounts_for(question, answer):
    charts = read(f"# 3.0 Terrain Chart\n{TERRAIN}# 4.0 Combat Results Table\n{grid(*ODDS)}").charts
    found = chart_answer(charts, question, load_lexicon)
    if isinstance(found, Odds):
        found = found.outlook.chart.headers[found.outlook.column]
    assert (found.text if isinstance(found, Cell) else found) == answer


@pytest.mark.parametrize(("headers", "others"), [("Result,Meaning", 0), ("Letters,What befalls", 1)])
def test_the_meanings_of_a_charts_results_do_not_take_its_place(imported, headers, others):
    key = grid(headers, "AE,The attacker is lost.", "DE,The defender is lost.")
    text = f"# 2.0 Battle\n\n## 2.1\n\nThe results on the Clash Table mean this.\n{key}"
    text += f"# 3.0 CLASH TABLE\n{grid(*ODDS)}"
    assert len(read(text).charts) == 1 + others
    (chart,) = charts_of(imported(text))
    assert (chart.id, chart.rolls, dict(chart.legend)["AE"]) == ("clash-table", True, "The attacker is lost.")

from rules_index.model.blocks import Block, Reading
from rules_index.model.unread import Unread, mark, marks_in
from rules_index.parse.document import parse_document


def test_a_mark_reads_back_whatever_its_name_holds():
    text = f"See {mark('attachment', 'map [v2].vmod')} and roll {mark('unclear', '12')} dice \ufffd\ufffd."
    assert list(marks_in(text)) == [
        Unread("attachment", "map v2 .vmod"),
        Unread("unclear", "12"),
        Unread("symbol"),
    ]


def test_marks_are_named_with_their_cases_and_pages():
    blocks = (
        Block(f"1.1 Tolls. A barge pays 2 {mark('symbol')} at each lock.", page=1),
        Block("1.2 Floods. Roll on this chart.", page=2),
        Block(mark("picture"), page=3),
        Block(f"1.3 Weirs. A punt pays 1 {mark('symbol')} at a weir.", page=4),
    )
    document = parse_document(Reading(blocks, "pdf", ("It was odd.",)), "rules.pdf")
    assert [(each.kind, each.case, each.page) for each in document.unread] == [
        ("symbol", "1.1", 1),
        ("picture", "1.2", 3),
        ("symbol", "1.3", 4),
    ]
    assert document.doubts == (
        "It was odd.",
        "A picture was not read, on page 3.",
        "2 symbols could not be read, on pages 1, 4.",
    )


def test_a_mark_reaches_the_report_the_check_and_the_case(cli, tmp_path):
    path = tmp_path / "rules.txt"
    path.write_text(f"1.1 Tolls. A barge pays {mark('picture', 'coin')} here.\n\n1.2 Weirs. A punt is free.")
    [report] = cli.json("add", path, "--game", "Millrace")
    assert report["doubts"] == ["A picture was not read (“coin”)."]
    assert [(each["kind"], each["case"]) for each in cli.json("check")] == [("unread", "1.1")]
    assert "[unread picture: coin]" in cli.json("show", "1.1")["text"]

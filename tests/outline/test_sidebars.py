from rules_index.model.blocks import Block
from tests.outline.books import drawn, outline_of


def sidebar(title, text):
    return [
        Block(title, "heading", "sidebar", 1, 1, bold=len(title), beside=True),
        Block(text, place="sidebar", page=1, beside=True),
    ]


def test_a_sidebar_goes_with_its_subject_or_stands_alone():
    blocks = [
        Block("1.1 Towing. A barge may tow one raft.", page=1),
        Block("1.2 Locks. A barge pays one coin.", page=1),
        Block("1.3 Weirs. No barge may cross a weir.", page=1),
        *sidebar("Tow Example", "The Miller tows a raft to the mill."),
        *sidebar("Thrift", "Few will pay the toll (1.2) twice in one day."),
        *sidebar("Event Cards", "You may play a Flood card at any time."),
        *sidebar("The Old Canal", "It was dug by hand, and had nine locks."),
        Block("A punt may be carried round it.", page=2),
    ]
    assert (
        drawn(outline_of(blocks).sections)
        == """\
1.1 Towing
  rule: A barge may tow one raft.
  sidebar: Tow Example
  sidebar: The Miller tows a raft to the mill.
1.2 Locks
  rule: A barge pays one coin.
  sidebar: Thrift
  sidebar: Few will pay the toll (1.2) twice in one day.
1.3 Weirs
  rule: No barge may cross a weir.
  rule: A punt may be carried round it.
event-cards Event Cards
  rule: You may play a Flood card at any time.
the-old-canal The Old Canal
  commentary: It was dug by hand, and had nine locks.
"""
    )


def test_a_box_within_a_list_does_not_part_it_from_its_lead():
    blocks = [
        Block("1.1 A drifting barge must obey these limits:"),
        Block("It never drifts upstream.", "item", level=1),
        Block("The Miller's barge drifts to the weir.", place="sidebar"),
        Block("It stops at a lock.", "item", level=1),
    ]
    [section] = outline_of(blocks).sections
    assert [each.role for each in section.paragraphs] == ["rule", "item", "item", "sidebar"]

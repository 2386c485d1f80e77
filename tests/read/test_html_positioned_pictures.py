"""Pictures in HTML that was converted from a PDF are marked or named."""

import pytest

from tests.read.files import doubts, texts

CHART = "left:50pt;top:200pt;width:300pt;height:150pt"
BACKDROP = "background-image:url('page.jpg')"


def page(extra="", style="", announced="Roll on the Flood Table below:"):
    lines = {
        100: "<b>1.1 Tolls</b>",
        114: "A barge that comes to a lock must wait for the keeper, and pays",
        126: "him one sack of flour before it goes on, or two before dawn.",
        166: "<b>1.2 Floods</b>",
        180: announced,
        380: "<b>1.3 Fog</b>",
        394: "No barge may leave its mooring in fog, unless a pilot is aboard.",
    }
    placed = "".join(f'<p style="top:{top}pt;left:50pt">{text}</p>' for top, text in lines.items())
    return f'<div style="width:612pt;height:792pt;{style}">{extra}{placed}</div>'


def book(*pages):
    return f"<html><style>p,img{{position:absolute;font-size:10pt}}</style>{''.join(pages)}"


@pytest.mark.parametrize(
    "pictured",
    [
        page(f'<img src="a.png" style="{CHART}">'),
        page('<img src="a.png" width="400" height="200" style="left:50pt;bottom:442pt">'),
        page(f'<svg style="{CHART}"></svg>'),
        page(f'<div style="{CHART};background:url(a.png)"></div>'),
        page(f'<div style="{CHART}"><img src="a.png" width="400" height="200"></div>'),
        page(style=BACKDROP),
        page('<img src="page.png" width="816" height="1056">'),
    ],
)
def test_a_picture_that_is_announced_as_a_chart_is_marked(pictured):
    assert texts(book(pictured))[3:6] == ["Roll on the Flood Table below:", "[unread picture]", "1.3 Fog"]


def test_a_gap_on_a_page_with_no_picture_is_only_a_gap():
    assert "[unread picture]" not in texts(book(page()))
    assert not doubts(book(page()))


def test_any_other_large_picture_is_marked_and_a_backdrop_is_named():
    plain = "The river rises in spring."
    placed = book(page(f'<img src="a.png" style="{CHART}">', announced=plain))
    assert "[unread picture]" in texts(placed)
    assert "The artwork of page 2 is a picture" in doubts(book(page(), page(style=BACKDROP, announced=plain)))


def test_a_page_that_is_only_a_picture_is_marked_unless_it_is_the_cover():
    bare = f'<div style="width:612pt;height:792pt;{BACKDROP}"></div>'
    assert [text for text in texts(book(bare, page(), bare)) if "unread" in text] == ["[unread page: 3]"]


@pytest.mark.parametrize(
    ("icon", "read"),
    [('<img alt="sacks" src="s.png">', "sacks"), ('<img src="s.png">', "[unread picture: s.png]")],
)
def test_an_icon_within_a_line_keeps_its_place(icon, read):
    assert f"Pay 2 {read} to pass." in texts(book(page(announced=f"Pay 2{icon}to pass.")))

"""A view says the same in every renderer."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from assistant.cli.render import print_blocks
from assistant.render.html import HtmlRenderer
from assistant.render.markdown import blocks_as_markdown
from assistant.session import GameSession
from assistant.tui.render import lay_out
from assistant.views import blocks as b
from assistant.views.actions import OpenCase, Say
from assistant.views.case import case_view
from assistant.views.presenter import Presenter
from assistant.views.text import button, link, text
from assistant.views.verdict import verdict_view
from rules_index.library import Library, Upload

BOOK = """\
# Marsh

## 1.0 Boats

Boats move by water alone.

### 1.1 Loads

Each boat carries its load, as 1.0 allows.

| Boat | Load |
|---|---|
| Punt | two men |
| Barge | nine men |
"""
ERRATA = 'Errata\n\n[1.1] (correction) Change "nine men" to "twelve men".\n'
EVERY_BLOCK = [
    b.Prose(text("w1"), text("w2 "), 1, text(" w3")),
    b.Brief(link("w4", OpenCase("1.1"))),
    b.Ends(text("w5"), text("w6")),
    b.Row([text("w7"), button("unwired", Say("more"))]),
    b.Heading(text("w8")),
    b.Grid([text("w9")], [[text("w10")]], text("w11"), [0]),
    b.Group([b.Panel([b.Prose(text("w12"))], "good", "firm")]),
    b.Columns([b.Card(text("w13"), [b.Prose(text("w14"))])]),
]


@pytest.fixture
def marsh():
    library = Library()
    game, _ = library.add([Upload("rules.md", BOOK.encode()), Upload("errata.txt", ERRATA.encode())], "Marsh")
    library.remember(game)
    return GameSession(library, game)


def presenter(session):
    return Presenter("Marsh", session.rules.book())


def as_html(blocks):
    renderer = HtmlRenderer(lambda action: f"#{action.id}" if isinstance(action, OpenCase) else None)
    return html.fragment_fromstring(renderer.blocks(blocks), create_parent=True)


def structure(page):
    return [(element.tag, set(element.attrib) - {"class"}) for element in page.iter()]


def test_every_renderer_draws_every_block(capsys):
    assert {type(block) for block in EVERY_BLOCK} | {b.Panel, b.Card, b.DigestNotice} == set(b.Block.__args__)
    print_blocks(EVERY_BLOCK)
    without_buttons = [
        capsys.readouterr().out,
        " ".join(as_html(EVERY_BLOCK).itertext()),
        blocks_as_markdown("Title", EVERY_BLOCK),
    ]
    for drawn in (*without_buttons, "\n".join(line.plain for line in lay_out(EVERY_BLOCK, 60))):
        assert set(re.findall(r"w\d+", drawn)) == {f"w{number}" for number in range(1, 15)}
    assert not any("unwired" in drawn for drawn in without_buttons)


def test_an_amended_table_is_still_a_table_with_the_change_in_its_cell(marsh, cli):
    blocks = case_view(presenter(marsh), marsh.rules.case("1.1"))
    page = as_html(blocks)
    assert "nine" in page.xpath("string(//tr[2]/td[2]/del)")
    assert "twelve" in page.xpath("string(//tr[2]/td[2]/ins[@title='errata.txt'])")
    assert page.xpath("//p//a[.='1.0']/@href") == ["#1.0"]
    for drawn in (cli("show", "1.1").out, "\n".join(line.plain for line in lay_out(blocks, 70))):
        assert re.search(r"│ Barge +│ \[-nine.*twelve.*│", drawn)


def test_a_convention_never_looks_like_a_firm_verdict(marsh, cli, monkeypatch):
    marsh.library.add([Upload("rules.md", BOOK.replace(", as 1.0 allows", "").encode())], "Marsh")
    verdict = marsh.rules.conflict(["1.0", "1.1"])
    assert verdict.basis == "specific"
    assert not as_html(verdict_view(presenter(marsh), verdict)).xpath("//*[contains(@class, 'good')]")
    for name, value in {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    assert "\x1b[33m[~ Settled by convention only]" in cli("conflict", "1.0", "1.1").out


@given(st.text(st.sampled_from("<>&\"'/ab= \n"), min_size=1, max_size=30))
def test_any_text_stays_text_in_html(words):
    marked = text(f"x{words}", "added", action=OpenCase(words), hint=words)
    page = as_html([b.Row([marked]), b.Grid([marked], [])])
    harmless = text("x", "added", action=OpenCase("x"), hint="x")
    assert structure(page) == structure(as_html([b.Row([harmless]), b.Grid([harmless], [])]))
    assert page.xpath("string(//p)") == f"x{words}"

"""The living rules, exported. The page is tested in a real Chromium, if one is on the PATH."""

import re
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

from rules_index.search.words import stems
from tests.browser import DESKTOP, HOSTILE, NARROW, PHONE, chromium, layout_faults, serious_findings

PROCEDURE = """\
format: 1
steps:
  - title: Weather
    ask: weather
    choose: [good, mud]
  - title: Reinforcements
    when: turn is 2 to 3
  - title: Cavalry Raid
    when: weather is good
    cases: ["3.2"]
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def opened(cli, browser, tmp_path):
    """Exports a game and opens the page, which may load nothing else and raise no error."""
    context, requests, errors = browser.new_context(offline=True), [], []

    def open_page(game="alder", viewport=PHONE):
        page = context.new_page()
        page.set_viewport_size(viewport)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(Path(cli.json("export", tmp_path / "out.html", "--game", game)["file"]).as_uri())
        return page

    yield open_page
    context.close()
    assert set(requests) == {(tmp_path / "out.html").as_uri()}
    assert errors == []


def test_search_finds_the_rule_as_it_stands_and_its_references_lead_on(ford, opened):
    page = opened(viewport=DESKTOP)
    page.fill("#search", "three")
    expect(page.locator("#results")).to_have_text("Nothing in these rules matches.")
    page.fill("#search", "how far does a beaten unit withdraw?")
    expect(page.locator("#results a")).to_contain_text(["retreats two hexes"])
    page.fill("#search", "[3.1]")
    page.press("#search", "Enter")
    case = page.locator(":target")
    expect(case).to_be_in_viewport()
    expect(case.locator("del")).to_contain_text("three")
    expect(case.locator("ins")).to_have_attribute("title", "errata.txt (1984-03)")
    case.get_by_role("link", name="2.1").click()
    expect(page.locator(":target")).to_contain_text("cross a river")
    assert serious_findings(page) == []


def test_search_has_the_stems_of_ask_and_repairs_spelling(ford, opened):
    page = opened()
    for question, case in (
        ("retreating units", "3.1"),
        ("can artilery enter marshes?", "2.2"),
        ("ponto", "2.3"),
    ):
        page.fill("#search", question)
        expect(page.locator("#results a").first).to_contain_text(case)
    words = "The unit's crossings, retreated; 2.1 Pontoons, 3rd hexes"
    assert page.evaluate("words => ranker.spaced(words)", words).split() == list(stems(words))


def test_a_result_opens_at_its_match_and_back_retraces_each_step(cli, opened, tmp_path):
    filler = "".join(f"The barges of guild {n} drift on.\n\n" for n in range(60))
    (path := tmp_path / "rules.txt").write_text(f"1.1 Pass.\n\n1.2 Locks\n\n{filler}A ferry pays no toll.\n")
    cli.json("add", path, "--game", "Alder")
    page = opened()
    page.evaluate("scrollTo(0, 300)")
    page.locator("#search").evaluate("field => field.focus({ preventScroll: true })")
    page.keyboard.type("ferries tolls?")
    page.locator("#results a").first.click()
    expect(page.locator(".match")).to_have_text("A ferry pays no toll.")
    expect(page.locator(".match")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#results a")).to_be_visible()
    page.go_back()
    expect(page.locator("#results")).to_be_hidden()
    assert page.evaluate("scrollY") == 300


def test_it_lists_verdicts_and_amended_cases_and_explains_what_is_left_out(opened):
    page = opened("kessel")
    page.fill("#search", "9.1.1.2 vs 10.2.2")
    page.press("#search", "Enter")
    expect(page.locator(".verdict:target")).to_contain_text("by a ruling")
    expect(page.locator("#amended a").first).to_have_attribute("href", re.compile("#c-"))
    page.fill("#search", "19.4")
    expect(page.locator("#results a").first).to_contain_text("an optional rule that was not in play")


def test_the_checklist_knows_the_turn_and_its_choices_and_prints_without_ticks(ford, opened):
    def printed():
        page.evaluate("document.body.classList.add('aid')")
        return pypdfium2.PdfDocument(page.pdf())[0].render().to_pil()

    (ford.folder / "procedure.yaml").write_text(PROCEDURE)
    page = opened()
    idle, blank = page.locator("#steps .idle"), printed()
    expect(idle).to_contain_text(["Reinforcements"])
    page.click("#next")
    expect(idle).to_have_count(0)
    page.get_by_role("radio", name="mud").check()
    page.get_by_label("Reinforcements").check()
    page.reload()
    expect(idle).to_contain_text(["Cavalry Raid"])
    expect(page.locator("#steps :checked")).to_have_count(2)
    assert printed() == blank
    page.click("#clear")
    expect(page.locator("#steps :checked")).to_have_count(0)


@pytest.mark.parametrize("game", ["edelweiss", "leningrad"])
def test_a_bundled_game_fits_a_phone_and_its_checklist_one_page(opened, game):
    page = opened(game, NARROW)
    assert layout_faults(page) == []
    assert re.findall(r"`umpire|\w~\d|cited by \w+-\w+", page.inner_text("body")) == []
    expect(page.locator("#front")).to_contain_text("A digest of")
    page.evaluate("window.print = () => {}")
    page.click("#aid")
    assert len(pypdfium2.PdfDocument(page.pdf(format="Letter"))) == 1


def test_document_text_stays_text(cli, opened, tmp_path):
    (path := tmp_path / "rules.txt").write_text(f"1.1 Write {HOSTILE} here.\n\n1.2 Pass.")
    cli.json("add", path, "--game", f"Alder {HOSTILE}", "--as", f"{HOSTILE}.txt")
    cli.json("house", "add", "1.2", HOSTILE)
    page = opened()
    expect(page.locator("main")).to_contain_text(f"Write {HOSTILE} here.")
    page.fill("#search", "img")
    expect(page.locator("#results a")).to_have_count(2)
    assert page.evaluate("[window.ran, document.images.length, document.scripts.length]") == [None, 0, 2]


def test_the_export_follows_the_layers(cli, ford, tmp_path):
    cli.json("layers", "off", "errata")
    for name in ("out.html", "out.md"):
        text = Path(cli.json("export", tmp_path / name)["file"]).read_text(encoding="utf-8")
        assert "retreats three hexes" in text
        assert "two hexes" not in text


@pytest.mark.parametrize("game", ["alder", "barbarossa", "edelweiss", "kessel", "leningrad", "pgg"])
def test_markdown_imports_again_to_the_same_cases(cli, ford, tmp_path, game):
    def cases(name):
        found = [c for c in cli.json("cases", "--game", name) if c["text"] or c["rulings"]]
        return [(c["case"], c["text"], c["in_play"], [r["answer"] for r in c["rulings"]]) for c in found]

    cli.json("add", cli.json("export", tmp_path / "out.md", "--game", game)["file"], "--game", "Again")
    assert cases("Again") == cases(game)


def test_only_an_earlier_export_is_written_over(cli, ford, ford_files, tmp_path):
    assert cli("export", ford_files.rules).code == 1
    assert ford_files.rules.read_text().startswith("1.0")
    assert cli.json("export", tmp_path) == cli.json("export", tmp_path)

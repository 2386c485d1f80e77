"""The living rules, exported. The page is tested in a real Chromium, if one is on the PATH."""

import shutil
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect, sync_playwright

PHONE, DESKTOP = {"width": 375, "height": 667}, {"width": 1280, "height": 800}
HOSTILE = '<img src=x onerror="window.ran=1"> </script><script>window.ran=1</script> {{ 7*7 }}'


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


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


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_search_finds_the_rule_as_it_stands_and_its_references_lead_on(ford, opened, viewport):
    page = opened(viewport=viewport)
    page.fill("#search", "three hexes")
    expect(page.locator("#results a")).to_have_count(0)
    page.fill("#search", "beaten depot")
    expect(page.locator("#results a")).to_contain_text(["retreats two hexes"])
    page.fill("#search", "[3.1]")
    page.press("#search", "Enter")
    case = page.locator(":target")
    expect(case).to_be_in_viewport()
    expect(case.locator("del")).to_contain_text("three")
    expect(case.locator("ins")).to_have_attribute("title", "errata.txt (1984-03)")
    case.get_by_role("link", name="2.1").click()
    expect(page.locator(":target")).to_contain_text("cross a river")


def test_the_checklist_remembers_its_ticks(ford, opened):
    page = opened()
    page.get_by_label("Movement Phase").check()
    page.reload()
    expect(page.locator("#sequence :checked + span")).to_contain_text(["Movement Phase"])
    page.click("#clear")
    page.reload()
    expect(page.locator("#sequence :checked")).to_have_count(0)


@pytest.mark.parametrize("game", ["edelweiss", "leningrad"])
def test_a_bundled_game_fits_a_phone_and_its_checklist_one_page(opened, game):
    page = opened(game)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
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
    assert page.evaluate("[window.ran, document.images.length, document.scripts.length]") == [None, 0, 1]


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

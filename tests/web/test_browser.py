"""The page in a real Chromium, if one is on the PATH."""

import pytest
from playwright.sync_api import expect

from tests.browser import DESKTOP, HOSTILE, NARROW, PHONE, chromium, layout_faults, serious_findings

KEY = "k" * 22


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def phone(browser):
    """Opens an address in a browser of its own. The page may ask no other server, and raise no error."""
    contexts, strays, errors = [], [], []

    def opened(url):
        contexts.append(browser.new_context(viewport=PHONE))
        page, origin = contexts[-1].new_page(), url.rpartition("/")[0]
        page.on("request", lambda request: request.url.startswith(origin) or strays.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert (strays, errors) == ([], [])


def leave(page, act):
    """Do what leads to another page, and wait for that."""
    before = page.url
    act()
    page.wait_for_url(lambda url: url != before)


def ask(page, line):
    page.fill("#ask input", line)
    leave(page, lambda: page.press("#ask input", "Enter"))


def follow(page, *names):
    for name in names:
        leave(page, page.locator("a:visible", has_text=name).last.click)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_every_kind_of_page_fits_each_screen_and_passes_axe(serve, phone):
    page, faults = phone(serve("sarne").url), []

    def check(axe_in=None):
        for size in (NARROW, DESKTOP, PHONE):
            page.set_viewport_size(size)
            faults.extend((page.url, size, each) for each in layout_faults(page))
        if axe_in:
            page.emulate_media(color_scheme=axe_in)
            faults.extend((page.url, axe_in, each) for each in serious_findings(page))

    check("light")
    for line, scheme in (
        ("can artillery fire over a river?", "dark"),
        ("4.21", "light"),
        ("8.56 vs 11.25", "dark"),
    ):
        ask(page, line)
        check(scheme)
    for names in (["Record a house ruling"], ["Rules"], ["More", "Layers"], ["Turn", "Start a game"]):
        follow(page, *names)
        check()
    for scenario in page.get_by_role("radio").all()[:1]:
        scenario.check()
    leave(page, lambda: press(page, "Start"))
    check("light")
    follow(page, "Charts", "21.1")
    page.get_by_label("Attack", exact=True).fill("9")
    page.get_by_label("Defence", exact=True).fill("3")
    expect(page.locator(".preview")).to_contain_text("Chances")
    page.get_by_label("Real dice").fill("4")
    press(page, "Roll")
    expect(page.locator("td.lit")).to_be_in_viewport()
    expect(page.get_by_label("Attack", exact=True)).to_have_value("9")
    expect(page.get_by_label("Real dice")).to_be_empty()
    check("dark")
    assert faults == []


def test_back_returns_to_the_same_results_and_scroll(ford, serve, phone):
    page = phone(serve(key=KEY).url)
    page.set_viewport_size({"width": 320, "height": 380})
    assert KEY not in page.url
    page.fill("#ask input", "Ponto")
    leave(page, page.locator("#suggestions a", has_text="2.3 Pontoons").click)
    assert page.url.endswith("/g/alder-ford/case/2.3")
    ask(page, "what happens at a river?")
    link = page.locator("#parts a").last
    link.scroll_into_view_if_needed()
    state = "[scrollY, document.querySelector('main').innerText]"
    before = page.evaluate(state)
    assert before[0] > 0
    leave(page, lambda: link.dispatch_event("click"))
    page.go_back()
    expect(page.locator("h1")).to_have_text("what happens at a river?")
    assert page.evaluate(state) == before
    page.reload()
    assert page.evaluate(state) == before


def test_two_phones_share_one_game_and_one_that_was_away_catches_up(ford, cli, serve, phone):
    cli.json("walk", "start")
    url = serve(key=KEY).url
    anna, ben = phone(url), phone(url)
    follow(anna, "Turn")
    follow(ben, "Turn", "Log")
    ben.get_by_label("What happened?").fill("Half a sent")
    press(anna, "Next")
    expect(ben.locator("main")).to_contain_text("Movement Phase")
    expect(ben.get_by_label("What happened?")).to_have_value("Half a sent")

    ben.context.set_offline(True)
    expect(ben.locator("#away")).to_contain_text("Out of touch")
    press(anna, "Next")
    expect(anna.locator("#step")).to_contain_text("Combat Phase")
    follow(anna, "Charts")
    leave(anna, lambda: press(anna, "Roll 2d6"))
    ben.context.set_offline(False)
    expect(ben.locator("#step")).to_contain_text("Combat Phase")
    expect(ben.locator("#news")).to_contain_text("Rolled: 2d6")
    expect(ben.locator("#away")).to_be_hidden()


def test_a_tap_just_after_anothers_move_is_not_a_second_move(ford, cli, serve, phone):
    cli.json("walk", "start")
    page = phone(serve().url)
    follow(page, "Turn")
    page.evaluate(
        """new MutationObserver(() => document.querySelector("#controls .main").click())
        .observe(document.querySelector("header"), { childList: true })"""
    )
    cli.json("walk", "next")
    expect(page.locator("#said")).to_contain_text("just moved the game on")
    assert cli.json("walk", "status")["path"] == ["Movement Phase"]


def test_text_from_documents_and_players_stays_text(cli, serve, phone, tmp_path):
    (path := tmp_path / "rules.txt").write_text(f"1.1 Write {HOSTILE} here.\n\n1.2 Pass.")
    cli.json("add", path, "--game", f"Alder {HOSTILE}", "--as", f"{HOSTILE}.txt")
    page = phone(serve().url)
    page.fill("#ask input", "1.")
    expect(page.locator("#suggestions")).to_contain_text("<img src=x")
    ask(page, f"write {HOSTILE}")
    expect(page.locator("h1")).to_have_text(f"write {HOSTILE}")
    ask(page, "1.2")
    follow(page, "Add a house rule")
    page.fill("textarea", HOSTILE)
    leave(page, lambda: press(page, "Record it"))
    expect(page.locator(".panel")).to_contain_text(HOSTILE)
    press(page, "Copy citation")
    expect(page.locator("#said")).to_have_text("Copied.")
    assert page.evaluate("[window.ran, document.images.length, document.scripts.length]") == [None, 0, 1]

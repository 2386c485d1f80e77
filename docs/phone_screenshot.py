"""Regenerate the README's picture of three phones at one table: python docs/phone_screenshot.py

It plays the invented game in Chromium, with a library of its own and the models.
"""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from assistant.play.results import Throw
from assistant.session import GameSession
from assistant.web.server import Server
from rules_index.library import Library

PICTURE = Path(__file__).with_name("phones.png")
WIDTH, HEIGHT, GAP, SCALE = 390, 720, 20, 1.5
QUESTION = "how far does rain slow mechanized units?"


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        library = Library(Path(home))
        session = GameSession(library, library.open("sarne"))
        session.prepare()
        session.play.start()
        session.play.move("next")
        session.play.move("track_line", "Korvan VP = 3")
        session.play.roll("Combat Results Table", Throw(rolled=4, attack=9, defence=3))
        server = Server(session, port=0)
        server.start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        asking, walking, rolling = phones = [
            browser.new_page(
                viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=SCALE, color_scheme=each
            )
            for each in ("light", "light", "dark")
        ]
        game = f"{server.url}g/{session.game.slug}"
        asking.goto(game)
        asking.fill("#ask input", QUESTION)
        asking.press("#ask input", "Enter")
        asking.wait_for_url("**/answer/**")
        asking.locator("#ask input").blur()
        walking.goto(f"{game}/turn")
        rolling.goto(f"{game}/chart/Combat Results Table?attack=9&defence=3")
        sheet = Image.new(
            "RGB", (round((3 * WIDTH + 4 * GAP) * SCALE), round((HEIGHT + 2 * GAP) * SCALE)), "#8a8578"
        )
        for place, phone in enumerate(phones):
            phone.get_by_label("Dismiss", exact=True).click()
            corner = (round((GAP + place * (WIDTH + GAP)) * SCALE), round(GAP * SCALE))
            sheet.paste(Image.open(BytesIO(phone.screenshot())), corner)
        sheet.quantize(256).save(PICTURE, optimize=True)
        server.stop()


if __name__ == "__main__":
    main()

"""A real Chromium for the tests of the served page and of the export, and what both check in it."""

import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PHONE, NARROW, DESKTOP = ({"width": w, "height": h} for w, h in ((390, 720), (320, 568), (1280, 800)))
HOSTILE = '<img src=x onerror="window.ran=1"> </script><script>window.ran=1</script> {{ 7*7 }}'

# As in WCAG, a link inside a sentence or a table's cell is exempt, and a tick box counts with its label.
_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((each) => each.checkVisibility())
    .filter((each) => !(getComputedStyle(each).display === "inline" && each.closest("p, td, th")))
    .map((each) => [each, (each.closest("label") ?? each).getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.9)
    .map(([each, box]) => `${box.width}x${box.height} ${each.outerHTML.slice(0, 120)}`)"""


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def layout_faults(page):
    """Sideways scrolling, and whatever is too small for a fingertip."""
    over = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    return [f"{over} px too wide"] * (over > 0) + page.evaluate(_SMALL_TARGETS)


def serious_findings(page):
    found = Axe().run(page).response["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in serious]

"""How soon the screens answer: the pages in a slowed browser, and the widgets on the Python side."""

import gzip
import shutil
import tempfile
from functools import partial
from statistics import median

from playwright.sync_api import sync_playwright

import yahtzee as yz
from benchmarks.controls import control
from benchmarks.measure import timed
from yahtzee.present.site.apps import APPS
from yahtzee.present.site.home_screen import HOME_SCREEN_FILES

# From a tap on a roll's last die to the end of the frame that shows the answer, in games that follow the advice.
TIME_ANSWERS = """async () => {
    const keys = () => document.querySelectorAll(".keypad button");
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const times = [];
    for (let random = 1; times.length < 40; random = (random * 48271) % 2147483647) {
        await new Promise((done) => setTimeout(done, 150));  // a quick finger
        const button = document.querySelector(".main") ?? keys()[random % 6];
        const start = performance.now();
        button.click();
        await drawn();
        if (document.querySelector("#best")) times.push(performance.now() - start);
    }
    return times;
}"""

# From choosing another move under "Why not" to the end of the frame that compares it.
TIME_REASONS = """async () => {
    location.hash = "dice=12346&rerolls=2&rules=official";
    const times = [];
    for (let move = 0; move < 40; move++) {
        await new Promise((done) => setTimeout(done, 150));
        const menu = document.querySelector(".why select");
        const start = performance.now();
        menu.selectedIndex = move;
        menu.dispatchEvent(new Event("change"));
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        times.push(performance.now() - start);
    }
    return times;
}"""


def slowest(widget, description, values):
    changes = [partial(setattr, control(widget, description), "value", value) for value in values]
    return max(timed(change, runs=1).wall for change in changes[1:])


def page_rows(site):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(is_mobile=True)
        page.set_viewport_size({"width": 390, "height": 760})
        page.goto((site / "advisor.html").as_uri())
        page.wait_for_selector(".keypad")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        answers, reasons = page.evaluate(TIME_ANSWERS), page.evaluate(TIME_REASONS)
    for measure, times in {"The advisor's answer and its reasons": answers, "Why not another move": reasons}.items():
        yield (
            f"{measure}, CPU slowed 4×, {len(times)} times",
            f"median {median(times):.0f} ms, slowest {max(times):.0f} ms",
        )
    first_load = [*(f"{name}.html" for name in APPS), "offline.js", *site.glob("games/official.*")]
    first_load += HOME_SCREEN_FILES
    size = sum(len(gzip.compress((site / name).read_bytes())) for name in first_load)
    yield "Its first load, with all that is kept for offline use, gzipped", f"{size / 1000:.0f} KB"


def rows():
    with tempfile.TemporaryDirectory() as folder:
        yield from page_rows(yz.report(out=folder, only="advisor").parent)
    odds = yz.widgets.odds()
    sweep = {"Rolls": range(4, 31), "Dice": range(6, 13), "Sides": range(7, 21)}
    seconds = max(slowest(odds, *moves) for moves in sweep.items())
    yield "Odds explorer, slowest answer on the way to 12 dice of 20 sides", f"{1000 * seconds:.0f} ms"
    yield (
        "Weights lab, slowest answer",
        f"{1000 * slowest(yz.widgets.weights(), 'Straight Hold', range(40, 46)):.0f} ms",
    )

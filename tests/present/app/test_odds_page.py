"""The odds explorer: as odds.html, and inside a notebook's page."""

import random
import re
from math import sqrt

import nbformat
import pytest
from playwright.sync_api import expect
from screens import Game, double_tap

import yahtzee as yz
from yahtzee.core.game.boxes import LOWER_BOXES
from yahtzee.present.site.apps import apps_linked_from
from yahtzee.present.site.assembly import About, single_file, site_files
from yahtzee.present.site.notebook_page import make_page
from yahtzee.present.site.page import Page

pytestmark = pytest.mark.slow

READ_EACH = """async (addresses) => {
    const found = [];
    for (const address of addresses) {
        await new Promise((opened) => {
            addEventListener("hashchange", opened, {once: true});
            location.hash = address;
        });
        found.push(["#chance", ".odds-found b"].map((part) => document.querySelector(part)?.textContent));
    }
    return found;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With no value table."""
    folder = tmp_path_factory.mktemp("odds")
    pages, _ = apps_linked_from(Page("mine", "", "", '<a data-to="odds.html">'), [])
    (folder / "odds.html").write_bytes(site_files(About(), pages, [], [])["odds.html"])
    return folder


def explorer(page, site, address=""):
    page.goto(f"{(site / 'odds.html').as_uri()}#{address}")
    return Game(page.locator("#app"))


def expect_chance(app, goal, rolls, keep=""):
    chance = float(yz.goal_odds(goal, rolls, keep=keep).fraction)
    expect(app.root.locator(".odds-found strong")).to_have_text(f"{100 * chance:.4f}%")


def add(app, group, dice):
    for face in dice:
        app.tap(app.root.get_by_role("group", name=group).get_by_label(f"Add a {face}"))


def test_it_equals_the_command_in_200_random_cases(desktop, site):
    rng = random.Random(31)

    def dice(count):
        return "".join(rng.choices("123456", k=count))

    cases = {("yahtzee", "12345", 1000): None, ("full_house", "11223", 100): None, ("Two Pairs", "-", 2): None}
    while len(cases) < 203:
        goal = rng.choice([*LOWER_BOXES, *map(dice, range(1, 6))])
        cases[goal, dice(rng.choice([0, 1, 2, 3, 4, 5, 5])), rng.choice([0, 1, 1, 2, 2, 3, 3, 4, 7, 25])] = None
    explorer(desktop, site).root.locator("#chance").wait_for()
    shown = desktop.evaluate(READ_EACH, [f"goal={goal}&keep={keep}&rolls={rolls}" for goal, keep, rolls in cases])
    for (goal, keep, rolls), (chance, best) in zip(cases, shown, strict=True):
        odds = yz.goal_odds(goal, rolls, keep=keep)
        assert float(chance.removesuffix("%")) == pytest.approx(100 * float(odds.fraction), abs=5.1e-5), odds
        assert best == (odds.best_keep.replace("-", "none") if rolls and odds.keep != "-" else None), odds


def test_by_touch_with_back_and_reload(phone, site):
    app = explorer(phone, site)
    expect(phone.locator("#chance")).to_have_text("4.6029%")
    app.root.get_by_label("Goal").select_option("large_straight")
    add(app, "Dice that you hold", "52343")
    app.root.get_by_role("slider").fill("2")
    expect(phone.locator("#chance")).to_have_text("55.5556%")
    expect(app.root.locator(".marked")).to_have_count(4)
    app.tap(app.dice.first)
    expect_chance(app, "large_straight", 2, "2343")
    expect(app.root).to_contain_text("Best keep: 234, for")
    phone.reload()
    expect_chance(app, "large_straight", 2, "2343")
    phone.go_back()
    expect(phone.locator("#chance")).to_have_text("55.5556%")
    app.root.get_by_label("Goal").select_option("faces")
    expect(phone.locator("#chance")).to_have_count(0)
    add(app, "Faces that you want", "333")
    expect_chance(app, "333", 2, "52343")
    assert phone.url.endswith("#goal=333&keep=52343&rolls=2")
    phone.set_viewport_size({"width": 320, "height": 700})
    assert phone.evaluate("document.documentElement.scrollWidth") == 320


def test_by_keyboard(desktop, site):
    app = explorer(desktop, site)
    expect_chance(app, "yahtzee", 3)
    for key in ["6", "6", "6", "1", "Backspace"]:
        desktop.keyboard.press(key)
    expect_chance(app, "yahtzee", 3, "666")
    app.reach("[type=range]")
    desktop.keyboard.press("ArrowLeft")
    expect_chance(app, "yahtzee", 2, "666")
    app.reach(".trial button")
    expect(app.root.get_by_role("status")).to_contain_text("of 1,000 turns made it")


@pytest.mark.parametrize(("goal", "keep", "rolls"), [("full_house", "", 3), ("large_straight", "116", 2)])
def test_the_count_closes_in_on_the_exact_chance(phone, site, goal, keep, rolls):
    app = explorer(phone, site, f"goal={goal}&keep={keep}&rolls={rolls}")
    count = app.root.locator(".count")
    double_tap(app, app.button("Roll"))
    expect(count).to_contain_text("of 1,000 turns")
    app.tap("Roll 1,000 more")
    expect(count).to_contain_text("of 2,000 turns")
    made, share, error = map(float, re.match(r"(\d+) of .*: (.*)% ± (.*?)%", count.inner_text()).groups())
    chance = float(yz.goal_odds(goal, rolls, keep=keep).fraction)
    assert share == pytest.approx(made / 20)
    assert error == pytest.approx(100 * sqrt(chance * (1 - chance) / 2000), abs=0.005)
    assert abs(share - 100 * chance) < 3 * error
    add(app, "Dice that you hold", "2")
    expect(count).to_have_count(0)


def test_a_bad_address_gets_a_message_and_no_chance(phone, site):
    for address, message in {
        "goal=<b>sixes": "no goal “<b>sixes”",
        "goal=337": "1 to 6, not 7",
        "keep=123456": "123456 has 6",
        "rolls=-1": "0 to 1000, not “-1”",
        "goal=33&rolls=101": "0 to 100, not “101”",
        "dice=6": "five ordinary dice",
    }.items():
        app = explorer(phone, site, address)
        expect(app.root.get_by_role("alert")).to_contain_text(message)
        expect(phone.locator("#chance")).to_have_count(0)
    app.tap(app.root.get_by_role("link", name="Start again"))
    expect_chance(app, "yahtzee", 3)


@pytest.mark.parametrize("is_single", [False, True], ids=["site", "single file"])
def test_a_published_cell_is_live_and_leaves_the_page_its_address_and_keys(phone, tmp_path, is_single):
    calls = ["yz.widgets.odds()", "yz.widgets.odds()", "yz.widgets.odds(dice=6)"]
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(c, metadata={"tags": ["live"]}) for c in calls]
    )
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    pages = [make_page(tmp_path / "mine.ipynb", notebook, "")]
    html = single_file(About(), pages) if is_single else site_files(About(), pages, [], [])["mine.html"]
    (tmp_path / "mine.html").write_bytes(html)
    address = f"{(tmp_path / 'mine.html').as_uri()}#Downloads"
    phone.goto(address)
    expect(phone.locator(".odds-found")).to_have_count(2)  # other dice need JupyterLab
    first, second = map(Game, phone.locator(".yz").all())
    phone.keyboard.press("1")
    add(second, "Dice that you hold", "66")
    phone.keyboard.press("6")
    expect_chance(second, "yahtzee", 3, "666")
    expect_chance(first, "yahtzee", 3)
    assert phone.url == address

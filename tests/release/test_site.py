"""A release's site keeps its settings, its notebook still publishes, and its games in the browser still open."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from screens import Game

import yahtzee as yz

from .pins import DATA, check

pytestmark = pytest.mark.slow

WRITTEN_BY = DATA / "8466f08"  # the first with a site's settings, and with a game
ABOUT = {"title": "Our handheld", "author": "Ann Lee", "intro": "Built at home", "link": "https://example.org/ours"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The release's site, made with ABOUT and `short.toml`, after today's code has renewed only its game."""
    out = shutil.copytree(WRITTEN_BY / "our-site", tmp_path_factory.mktemp("renewed") / "site")
    return yz.report(out=out, only="play", notebooks=WRITTEN_BY / "our-notebooks").parent


def test_a_partial_report_keeps_the_sites_settings_and_pages(site):
    index = (site / "index.html").read_text("utf-8")
    shown = re.sub(r"<script.*?</script>", "", index, flags=re.DOTALL)
    assert all(text in shown for text in [*ABOUT.values(), "01-chances.html", "play.html"])
    assert "347897/7558272" in (site / "01-chances.html").read_text("utf-8")
    assert not list(site.glob("*edited*"))


def test_a_notebook_marked_repeatable_and_large_still_publishes():
    assert json.loads(Path("our-notebooks/01-chances.ipynb").read_bytes())["metadata"].keys() >= {"repeatable", "large"}
    index = yz.report(out="new", only="chances", notebooks="our-notebooks", rules=(), **ABOUT)
    assert all(text in index.read_text("utf-8") for text in ABOUT.values())
    assert "347897/7558272" in Path("new/01-chances.html").read_text("utf-8")


@pytest.mark.parametrize("place", [0, 1], ids=["finished, with the site's house rules", "against the computer"])
def test_a_game_stored_in_the_browser_opens_whole(browser, site, place):
    storage = json.loads((WRITTEN_BY / "browser.json").read_text("utf-8"))
    games = sorted(key.removeprefix("yahtzee.game.") for key in storage if key.startswith("yahtzee.game."))
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "play.html").as_uri())
        items = storage | {"yahtzee.in-play.site": games[place]}
        page.evaluate("items => Object.assign(localStorage, items) && null", items)
        page.reload()
        game = Game(page.locator("#app"), touch=False)
        expect(game.written.first).to_be_visible()
        points = [int(re.search(r"\d+", text)[0]) for text in game.written.all_inner_texts()]
        check(f"stored game {place}", sorted(points))


def test_a_stored_game_of_the_score_pad_opens_whole(browser, site):
    stored = (DATA / "formats" / "pad-game-v2.json").read_text("utf-8")
    name = json.loads(stored)["id"]
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "play.html").as_uri())
        items = {f"yahtzee.game.{name}": stored, "yahtzee.in-play.site": name}
        page.evaluate("items => Object.assign(localStorage, items) && null", items)
        page.reload()
        expect(page.locator(".chip")).to_contain_text(["Michael 236", "Michelle 169", "Michaela 380"])
        assert page.evaluate("key => localStorage[key]", f"yahtzee.game.{name}") == stored


def test_a_backup_of_version_1_imports_whole_and_its_undo_is_known_as_the_later_state(browser, site):
    file = DATA / "formats" / "backup-v1.json"
    backup = json.loads(file.read_bytes())
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "play.html").as_uri())
        page.locator("[type=file]").set_input_files(file)
        expect(page.locator(".outcome")).to_have_text("Added 3 games. Added 1 game that this page cannot open.")
        stored = page.evaluate("({...localStorage})")
        assert [json.loads(stored[f"yahtzee.game.{game['id']}"]) for game in backup["games"]] == backup["games"]
        assert stored[f"yahtzee.game.{backup['unread'][0]['id']}"] == backup["unread"][0]["text"]

        before_the_undo = json.loads((WRITTEN_BY / "browser.json").read_bytes())
        page.evaluate("items => Object.assign(localStorage, items) && null", before_the_undo)
        page.locator("[type=file]").set_input_files([])
        page.locator("[type=file]").set_input_files(file)
        outcome = "Brought 1 game up to date. Skipped 3 games that you already have."
        expect(page.locator(".outcome")).to_have_text(outcome)
        page.locator(".games li", has_text="Michaela 380").get_by_role("button", name="Review").click()
        expect(page.locator(".result")).to_contain_text("Michaela won")


def test_a_backup_of_version_2_imports_with_its_practice_answers(browser, site):
    file = DATA / "formats" / "backup-v2.json"
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "play.html").as_uri())
        page.locator("[type=file]").set_input_files(file)
        expect(page.locator(".outcome")).to_have_text("Added 1 game. Added 2 practice answers.")
        stored = sorted(page.evaluate("Object.entries(localStorage)"))
        answers = [json.loads(text) for key, text in stored if key.startswith("yahtzee.answer.")]
        assert answers == json.loads(file.read_bytes())["answers"]

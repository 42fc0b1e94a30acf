"""play.html, in Chromium and Firefox."""

import json
import re
from urllib.parse import urlsplit

import pytest
from firefox import firefox_at
from helpers import DATA, need
from playwright.sync_api import expect
from screens import Game, double_tap

import yahtzee as yz

pytestmark = pytest.mark.slow

STORED = (DATA / "stored-game-v1.json").read_text()  # two people, with one box left to fill
KEY = f"yahtzee.game.{json.loads(STORED)['id']}"


def visit(page, apps, *, stored=None):
    page.goto((apps / "play.html").as_uri())
    if stored is not None:
        in_play = f"yahtzee.in-play.site {urlsplit(apps.as_uri()).path}/"
        items = {KEY: stored, in_play: KEY.removeprefix("yahtzee.game.")}
        page.evaluate("items => Object.assign(localStorage, items) && null", items)
        page.reload()
    return Game(page.locator("#app"), touch=page.evaluate("navigator.maxTouchPoints > 0"))


def test_a_whole_game_by_touch_and_then_another(phone, apps, tmp_path):
    game = visit(phone, apps)
    game.start(names=["<b>Ann</b>"], Opponent="level-0", Rules="official")
    expect(game.root).to_contain_text("Turn 1 of 13 · Official rules")
    game.turn()
    expect(game.news).to_contain_text(re.compile(r"<b>Ann</b> scored \d+ in Ones.*Normal rolled \d{5}"))
    expect(game.written).to_have_count(2)
    expect(game.offers).to_have_count(0)
    totals = game.totals.all_inner_texts()

    game.tap("Undo")
    expect(game.written).to_have_count(0)
    expect(game.offers).to_have_count(13)
    dice = game.faces()
    phone.reload()
    expect(game.offers).to_have_count(13)
    assert game.faces() == dice
    game.score("Ones")
    phone.reload()  # in the computer's turn
    game.hurry()
    assert game.totals.all_inner_texts() == totals

    for turn in range(12):
        game.turn(turn % 5)
    graded = yz.grade(game.download(tmp_path))
    assert graded.rules.name == "official" and list(graded.cards["player"]) == ["<b>Ann</b>", "Normal"]
    game.check_review(graded)
    worst = graded.decisions.query("player != 'Normal'").nlargest(1, "loss").iloc[0]
    expect(game.root.locator(".mistakes li").first).to_contain_text(f"Best: {worst['best']}.")
    tolerance = yz.levels(win="55,65").players[0].tolerance / 100
    assert graded.decisions.query("player == 'Normal' and kind == 'keep'")["loss"].max() <= tolerance + 0.02
    assert graded.cards["mistakes"][1] > 0 and not game.root.locator("b b, span b:text('Ann')").count()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    game.tap("New game")
    expect(game.root.locator(".history")).to_contain_text(f"<b>Ann</b> {graded.cards['score'][0]} · Normal")
    phone.clock.install()
    game.start(Opponent="optimal", second=True)
    expect(game.totals).to_contain_text(["Optimal", "<b>Ann</b> 0"])
    phone.clock.run_for(10_000)  # the computer's turn is followed, not skipped
    expect(game.prompt).to_have_text("<b>Ann</b>’s turn: roll.")
    expect(game.written).to_have_count(1)


def test_a_whole_game_by_keyboard(desktop, apps, tmp_path):
    game = visit(desktop, apps)
    expect(game.root).to_contain_text("13 boxes")
    game.reach(".switches :nth-child(3)")
    game.reach(".main")
    game.play_by_keyboard(13)
    game.check_review(yz.grade(game.download(tmp_path)))


def test_a_whole_game_in_firefox(apps, tmp_path):
    with firefox_at(need("firefox-esr", "firefox"), tmp_path) as firefox:
        firefox.visit(f"{(apps / 'advisor.html').as_uri()}#dice=11346&rerolls=1")
        assert firefox.text("#best") == "keep 34 and expect 244.57 in all"
        firefox.visit((apps / "play.html").as_uri())
        firefox.click(".switches :nth-child(3)")
        firefox.click(".setup .main")
        for turn in range(13):
            firefox.click(".controls .main")
            firefox.click(".offer")
            if turn == 5:
                total = firefox.text(".chip")
                firefox.click(".controls .once:last-child")
                firefox.visit((apps / "play.html").as_uri())
                assert firefox.text(".rules summary") == "Turn 6 of 13 · Handheld rules"
                firefox.click(".offer")
                assert firefox.text(".chip") == total
        assert firefox.text(".result") == f"You scored {firefox.text('.total td')}."
        firefox.click(".top .main")
        firefox.click(".setup .main")
        assert firefox.text(".chip").split() == ["You", "0"]


def test_a_double_tap_spends_no_reroll_and_undo_brings_the_same_dice(phone, apps):
    game = visit(phone, apps)
    game.start("Alone")
    double_tap(game, game.button("Roll"))
    expect(game.button("Roll")).to_have_text("Roll (2 left)")
    double_tap(game, game.button("Roll"))
    expect(game.button("Roll")).to_have_text("Roll (1 left)")
    dice = game.faces()
    double_tap(game, game.button("Undo"))
    expect(game.button("Roll")).to_have_text("Roll (2 left)")
    game.tap("Roll")
    assert game.faces() == dice


def test_the_review_survives_a_double_tap_and_a_reload_and_undo_leaves_one_true_game(phone, apps, tmp_path):
    game = visit(phone, apps, stored=STORED)
    double_tap(game, game.offers.first)
    expect(game.result).to_be_visible()
    first_result = game.result.inner_text()
    phone.reload()
    expect(game.result).to_have_text(first_result)
    game.tap("Undo")
    game.throw("66666")
    game.score("Chance")
    graded = yz.grade(game.download(tmp_path))
    game.check_review(graded)
    assert game.result.inner_text() != first_result and graded.decisions["dice"].iloc[-1] == "66666"
    game.tap("New game")
    expect(game.root.locator(".games li")).to_have_count(1)
    phone.get_by_text("History", exact=True).tap()
    game.root.get_by_label("Person").select_option("Bob")
    expect(game.root).to_contain_text(f"{graded.cards['mistakes'][1]:.1f} in one game")


def test_new_game_loses_nothing(phone, apps):
    game = visit(phone, apps, stored=STORED)
    game.tap("New game")
    game.tap("Back to the game")
    expect(game.written).to_have_count(25)
    game.tap("New game")
    game.start("Alone")
    expect(game.written).to_have_count(0)
    game.tap("New game")
    game.tap(game.root.locator(".games li", has_text="Bob").get_by_role("button", name="Resume"))
    expect(game.written).to_have_count(25)


def test_a_forced_joker_and_each_bonus_are_explained(phone, apps):
    game = visit(phone, apps)
    game.start("Alone", real=True, Rules="official")
    game.throw("66666")
    game.score("Yahtzee")
    for face, box in [("6", "Sixes"), ("5", "Fives"), ("4", "Fours")]:
        game.throw(face * 5)
        expect(game.news).to_contain_text(f"these dice must go in {box}")
        expect(game.offers).to_have_count(1)
        game.score(box)
        expect(game.news).to_contain_text("The extra Yahtzee earns 100 more.")
    expect(game.news).to_contain_text("have reached 63, which earns 35 bonus points")
    game.throw("44444")
    expect(game.news).to_contain_text("As a joker, five alike may score 25 in Full house")
    expect(game.totals).to_have_text(["You 460"])


def test_six_people_pass_and_play_and_their_names_stay_text_in_the_log(phone, tmp_path):
    rules = yz.load_rules(name='Chance, "only"', rolls=1, boxes=dict.fromkeys(yz.load_rules().boxes[:-1], False))
    names = ["<b>Ann</b>", "=1+1", 'Jo, "B"', "Zoë;🎲", "#5", "Total"]
    game = visit(phone, yz.report(out=tmp_path, only="advisor", rules=rules).parent)
    game.tap("Friends")
    for field in game.root.locator(".names input").all():
        field.fill("Ann")
    game.tap("Start")
    expect(game.root.get_by_role("alert")).to_contain_text("Two players are called Ann")
    game.start("Friends", names=names)
    expect(game.button("Add a player")).to_have_count(0)
    for name in names:
        expect(game.prompt).to_have_text(f"{name}’s turn: roll.")
        game.tap("Roll")
        game.tap(game.offers)
    log = game.download(tmp_path)
    assert list(yz.grade(log, rules=rules).cards["player"]) == names
    assert ",'=1+1," in log.read_text("utf-8")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        (STORED[:500], "is damaged"),
        ("null", "is damaged"),
        (json.dumps(json.loads(STORED) | {"seats": 2}), "is damaged"),
        (json.dumps(json.loads(STORED) | {"version": 2}), "from a newer version"),
        (STORED.replace('"twos"', '"ones"'), "The box ones cannot be filled"),
        (STORED.replace('"handheld"', '"grans"'), "The rules “grans” are not here"),
    ],
    ids=["cut short", "null", "no seats", "newer", "impossible", "other rules"],
)
def test_a_game_that_cannot_be_opened_is_reported_and_left_and_play_goes_on(phone, apps, stored, message):
    game = visit(phone, apps, stored=stored)
    expect(game.root.get_by_role("alert")).to_contain_text(message)
    game.start("Alone")
    game.turn()
    expect(game.written).to_have_count(1)
    assert phone.evaluate("key => localStorage[key]", KEY) == stored


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_the_game_goes_on(phone, apps, fault):
    phone.add_init_script(fault)
    game = visit(phone, apps)
    game.start("Alone")
    game.turn()
    expect(game.written).to_have_count(1)
    expect(game.root.get_by_role("alert")).to_contain_text("a reload would lose")
    game.tap("New game")
    expect(game.root).to_contain_text("reloading this page will lose all of the game of")


def test_two_tabs_share_a_game_until_one_starts_another(phone, apps):
    game = visit(phone, apps, stored=STORED)
    expect(game.written).to_have_count(25)
    other = visit(phone.context.new_page(), apps)
    other.score("Chance")
    expect(game.written).to_have_count(26)
    other.tap("New game")
    other.start("Alone")
    phone.reload()
    expect(game.written).to_have_count(26)
    other.tap("New game")
    other.tap("Review")
    expect(other.result).to_be_visible()
    expect(other.button("Undo")).to_have_count(0)

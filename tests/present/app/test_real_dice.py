"""The game with real dice."""

import pytest
from playwright.sync_api import expect
from screens import Game, double_tap

pytestmark = pytest.mark.slow


@pytest.fixture
def game(phone, apps):
    phone.goto((apps / "play.html").as_uri())
    game = Game(phone.locator("#app"))
    game.start("Alone", real=True, Hints="after")
    return game


def test_a_sixth_die_is_refused_and_a_double_tap_spends_one_roll(game):
    for face in "666123":
        game.tap(f"Add a {face}")
    expect(game.root.get_by_role("alert")).to_contain_text("Five dice are in.")
    expect(game.root.locator(".marked")).to_have_count(0)  # no advice was asked for
    game.tap("Hint")
    double_tap(game, game.button("Roll again"))
    expect(game.prompt).to_contain_text("Roll 2 of 3. Enter the 2 dice that you threw.")
    expect(game.offers).to_have_count(0)
    game.throw("66634")
    expect(game.root.get_by_role("alert")).to_contain_text("not held: 2, not 5")
    game.tap("Add a 1")
    game.tap("Undo")  # takes back what was entered, and no move
    assert game.faces() == "66612"
    expect(game.prompt).to_contain_text("Roll 1 of 3")


def test_a_fix_spends_no_roll_and_reaches_back_to_where_a_held_die_was_entered(game):
    def fix(places, dice):
        game.tap("Fix a die")
        for place in places:
            game.tap(game.dice.nth(place))
        game.throw(dice)

    game.throw("12346")
    fix([4], "1")
    expect(game.prompt).to_contain_text("Roll 1 of 3")
    game.page.keyboard.type("sdfr66")
    assert game.faces() == "62346"
    fix([], "55234")
    expect(game.news).to_contain_text("Last move: keep 234,")
    fix([], "11111")
    expect(game.root.get_by_role("alert")).to_contain_text("You kept 234.")
    game.tap("Undo")
    fix([2], "5")
    game.page.reload()
    expect(game.prompt).to_contain_text("Roll 2 of 3")
    expect(game.news).to_contain_text("Last move: keep 345,")
    game.tap("Undo")
    assert game.faces() == "15341"

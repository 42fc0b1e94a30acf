"""The game with real dice, when a finger slips."""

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


def test_the_question_waits_after_a_double_tap_on_enter(game):
    for dice, prompt in [("66612", "Enter a reroll (2 left), or choose a box."), ("66635", "Which dice did you keep?")]:
        game.root.get_by_label("Type the dice").fill(dice)
        double_tap(game, game.button("Enter"))
        expect(game.prompt).to_have_text(prompt)
        expect(game.root.get_by_role("alert")).to_have_count(0)


def test_a_mistyped_roll_is_replaced_and_spends_no_reroll(game):
    def correct(dice):
        game.throw(dice)
        game.tap("I mistyped")
        assert game.faces() == dice

    game.throw("12346")
    correct("12345")
    expect(game.prompt).to_contain_text("(2 left)")
    game.throw("12366")
    game.tap(game.root.get_by_role("button", name="Kept 123", exact=True))
    correct("12365")  # what was kept still holds
    expect(game.prompt).to_contain_text("(1 left)")
    expect(game.news).to_contain_text("Last move: keep 123,")
    correct("12465")  # now it cannot, so the game asks again
    game.tap(game.root.get_by_role("button", name="Kept 124", exact=True))
    game.page.reload()
    expect(game.prompt).to_contain_text("(1 left)")
    expect(game.news).to_contain_text("Last move: keep 124,")

"""The browser's answer to "why not this?", in Chromium."""

import json
from random import Random

import pytest
from helpers import random_card, random_dice
from playwright.sync_api import expect
from screens import Game, unreadable

import yahtzee as yz
from yahtzee.core.game.dice import spell
from yahtzee.core.game.rules import NAMED_RULES
from yahtzee.present.app import scripts

pytestmark = pytest.mark.slow

# From the page's own modules and tables, without the drawing.
WORK_OUT = """async ([linker, modules, questions]) => {
    const {link} = await import(URL.createObjectURL(new Blob([linker], {type: "text/javascript"})));
    const names = ["rules.js", "address.js", "turn.js", "words.js", "comparison.js"];
    const yz = Object.assign({}, ...(await Promise.all(names.map((name) => link(modules, name)))));
    const rules = await yz.readRules([...document.scripts].find((script) => script.data).data);
    return JSON.stringify(questions.map(([address, ...moves]) => {
        const {card, dice, rerolls} = yz.positionAt(rules, new URLSearchParams(address));
        const turn = new yz.Turn(rules, card);
        const options = turn.options(dice, rerolls);
        const [best, other] = moves.map((text) => options.find((move) => yz.moveText(rules, move) === text));
        const {now, bonus, later} = yz.why(turn, rerolls, best, other).parts;
        return [[now, bonus, later], yz.moveText(rules, yz.tempting(turn, rerolls, options))];
    }));
}"""


def three_parts(why):
    now = why.this_turn[0] - why.this_turn[1]
    return [now, why.parts["upper_bonus"], why.cost - now - why.parts["upper_bonus"]]


def check_shown(root, why):
    expect(root.get_by_role("combobox", name="Why not")).to_have_value(str(why.instead))
    *parts, cost = (float(text.replace("−", "-")) for text in root.locator(".parts li > b").all_inner_texts())
    assert parts == pytest.approx(three_parts(why), abs=0.03) and sum(parts) == pytest.approx(cost)


def check_parts(desktop, apps, name, sizes):
    """On a random card of each size. Returns the most that any part differs from Python's."""
    random = Random(name)
    cards = [random_card(random, name, size) for size in sizes]
    advices = [yz.advise(yz.Position(random_dice(random), random.randint(0, 2), card)) for card in cards]
    whys = [advice.why() for advice in advices if len(advice.options) > 1]
    places = [f"dice={spell(at.dice)}&rerolls={at.rerolls}&card={at.card}" for at in (why.position for why in whys)]
    questions = [[place, str(why.best), str(why.instead)] for place, why in zip(places, whys, strict=True)]
    desktop.goto(f"{(apps / 'advisor.html').as_uri()}#dice=12345&rules={name}")
    expect(desktop.locator("#best")).to_be_visible()
    answers = desktop.evaluate(WORK_OUT, [scripts.source("link.js"), scripts.modules("advisor.js"), questions])
    gaps = []
    for why, (parts, tempting) in zip(whys, json.loads(answers), strict=True):
        gaps.append(max(abs(ours - exact) for ours, exact in zip(parts, three_parts(why), strict=True)))
        assert tempting == str(why.instead) and sum(parts) == pytest.approx(why.cost, abs=0.002), why.position
    # The page's values are rounded, so a later move that nearly ties may fall the other way, which shifts the parts.
    assert sum(gap > 0.02 for gap in gaps) <= len(gaps) // 400
    return max(gaps)


@pytest.mark.parametrize("name", NAMED_RULES)
def test_the_parts_and_the_move_that_tempts_are_pythons(desktop, apps, name):
    check_parts(desktop, apps, name, [*range(2, 13)] * (46 if name == "official" else 2))


@pytest.mark.parametrize("name", NAMED_RULES)
def test_on_cards_that_are_mostly_half_full_or_more_no_part_is_far_off(desktop, apps, name):
    sizes = [*range(8, 13), *[2, 3, 4, 5, 6] * 99] if name == "official" else [2, 3, 4, 5] * 5
    assert check_parts(desktop, apps, name, sizes) < 0.03


def test_the_advisor_answers_for_the_move_that_tempts_for_a_chosen_one_and_for_held_dice(phone, apps):
    phone.goto(f"{(apps / 'advisor.html').as_uri()}#dice=22333")
    game = Game(phone.locator(".yz"))
    advice = yz.advise("22333")
    check_shown(game.root, advice.why("full_house"))
    expect(phone.locator(".reason")).to_contain_text("Taking 25 in Full house pays")
    for move in ("keep 22", "score Chance"):
        phone.get_by_label("Why not").select_option(move)
        check_shown(game.root, advice.why(move))
    game.tap(game.dice.first)
    check_shown(game.root, advice.why("2333"))
    assert not unreadable(game, 390)


def test_a_close_call_hardly_matters_and_a_lone_move_has_no_rival(phone, apps):
    assert 0 < yz.advise("11346", 1).why("11").cost < 0.1
    phone.goto(f"{(apps / 'advisor.html').as_uri()}#dice=11346&rerolls=1")
    phone.get_by_label("Why not").select_option("keep 11")
    expect(phone.locator(".reason")).to_contain_text("It hardly matters")
    phone.goto(f"{(apps / 'advisor.html').as_uri()}#dice=11346&rerolls=0&card={random_card(Random(0), 'handheld', 1)}")
    expect(phone.locator("#best")).to_contain_text("score")
    expect(phone.locator(".why")).to_have_count(0)


def test_a_hint_and_a_reviews_mistake_say_why(phone, apps, tmp_path):
    phone.goto((apps / "play.html").as_uri())
    game = Game(phone.locator(".yz"))
    game.start("Alone", Hints="asked")
    game.tap("Roll")
    game.tap("Hint")
    game.tap(game.root.get_by_text("Why?"))
    check_shown(game.root, yz.advise(game.faces()).why())
    game.tap(game.offers.first)
    expect(phone.locator(".why")).to_have_count(0)
    for _ in range(12):
        game.tap("Roll")
        game.tap(game.offers.first)
    worst = yz.grade(game.download(tmp_path)).decisions.nlargest(1, "loss").iloc[0]
    mistake = game.root.locator(".mistakes li").first
    game.tap(mistake.get_by_text("Why?"))
    expect(mistake.locator(".endings .better small")).to_have_text(worst["best"])
    assert float(mistake.locator(".parts li > b").last.inner_text()) == pytest.approx(worst["loss"], abs=0.01)

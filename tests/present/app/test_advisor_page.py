"""advisor.html, in Chromium."""

import json
import re
from random import Random

import pytest
from helpers import card_with_open, random_card, random_dice
from playwright.sync_api import expect
from screens import Game, think

import yahtzee as yz
from yahtzee.core.game.dice import spell
from yahtzee.core.game.rules import NAMED_RULES
from yahtzee.present.app import scripts
from yahtzee.present.app.game_data import game_id

pytestmark = pytest.mark.slow

READ_RANKINGS = """async addresses => {
    const texts = (selector) => [...document.querySelectorAll(selector)].map((part) => part.textContent);
    const rankings = [];
    for (const address of addresses) {
        history.replaceState(null, "", `#${address}`);
        dispatchEvent(new Event("popstate"));
        await scheduler.yield();
        rankings.push([texts("#best strong, .ranking b"), texts("#best b, .ranking td:nth-child(2)")]);
    }
    return JSON.stringify(rankings);
}"""
# The same, from the page's own modules and table, without the drawing.
WORK_OUT_RANKINGS = """async ([linker, modules, addresses]) => {
    const {link} = await import(URL.createObjectURL(new Blob([linker], {type: "text/javascript"})));
    const names = ["rules.js", "address.js", "turn.js", "words.js"];
    const yz = Object.assign({}, ...(await Promise.all(names.map((name) => link(modules, name)))));
    const rules = await yz.readRules([...document.scripts].find((script) => script.data).data);
    return JSON.stringify(addresses.map((address) => {
        const {card, dice, rerolls} = yz.positionAt(rules, new URLSearchParams(address));
        const options = new yz.Turn(rules, card).options(dice, rerolls);
        return [options.map((option) => yz.moveText(rules, option)), options.map((option) => option.score)];
    }));
}"""
HOUSE_RULES = [
    yz.load_rules("official", name="<i>Gran’s</i>", rolls=4, upper_bonus_threshold=50, boxes={"twos": False}),
    yz.load_rules("official", order="fixed", rolls=2),
    yz.load_rules("kniffel-joker", rolls=1, boxes=dict.fromkeys(yz.load_rules().boxes[:9], False)),
]


def visit(page, site, address=""):
    page.goto(f"{(site / 'advisor.html').as_uri()}#{address}")
    return page.locator("#best")


def tap(page, name):
    think(page)
    page.get_by_role("button", name=name).tap()


def tap_dice(page, dice):
    for face in dice:
        page.get_by_role("button", name=f"Add a {face}").tap()


def random_position(random, rules):
    card = (
        random_card(random, rules)
        if rules.order == "any"
        else card_with_open(*rules.boxes[random.randrange(13) :], rules=rules)
    )
    return yz.Position(random_dice(random), random.randint(0, rules.rerolls), card)


def check_positions(page, site, rules, count, drawn=20):
    random = Random(count)
    positions = [random_position(random, rules) for _ in range(count)]
    game = f"rules={game_id(rules)}"
    addresses = [f"dice={spell(at.dice)}&rerolls={at.rerolls}&card={at.card}&{game}" for at in positions]
    expect(visit(page, site, f"dice=12345&{game}")).to_be_visible()
    page.locator(".answer summary").click()
    expect(page.locator(".ranking")).to_be_visible()
    shown = json.loads(page.evaluate(READ_RANKINGS, addresses[:drawn]))
    worked_out = json.loads(
        page.evaluate(WORK_OUT_RANKINGS, [scripts.source("link.js"), scripts.modules("advisor.js"), addresses])
    )
    for position, (moves, scores) in zip(positions[:drawn] + positions, shown + worked_out, strict=True):
        exact = {str(option): option for option in yz.advise(position).options}
        assert exact[moves[0]].cost <= 0.02 and set(moves) == set(exact), position
        assert (
            max(abs(exact[move].expected_score - float(score)) for move, score in zip(moves, scores, strict=True))
            <= 0.02
        )


@pytest.mark.parametrize("name", NAMED_RULES)
def test_the_page_agrees_with_advise(desktop, apps, name):
    check_positions(desktop, apps, NAMED_RULES[name], 2000)


def test_house_rules_come_first_and_agree_too(desktop, tmp_path):
    site = yz.report(out=tmp_path, only="advisor", rules=HOUSE_RULES).parent
    yz.report(out=tmp_path, only="advisor")  # a partial report keeps them
    visit(desktop, site)
    expect(desktop.get_by_label("Rules").locator(":checked")).to_have_text("<i>Gran’s</i>")
    for rules in HOUSE_RULES:
        desktop.goto("about:blank")
        check_positions(desktop, site, rules, 200)


def test_a_turn_is_followed_by_touch_and_survives_a_reload(phone, apps):
    best = visit(phone, apps, "rules=handheld")
    tap_dice(phone, "11346")
    phone.get_by_role("group", name="Rerolls left").get_by_text("1").tap()
    expect(best).to_have_text("keep 34 and expect 244.57 in all")
    expect(phone.locator(".place.marked")).to_have_count(2)
    advice = yz.advise("11346", 1)
    box, chance = next(iter(advice.endings(advice.best).items()))
    expect(phone.locator(".endings .better li").first).to_have_text(f"{box} {chance:.0%}")
    tap(phone, "Roll again, keeping 34")
    expect(phone.locator(".waiting")).to_have_text("Enter the 3 dice that you threw.")
    tap_dice(phone, "526")
    phone.reload()
    tap(phone, "Write 40 in Large straight")
    expect(phone.locator(".total")).to_contain_text("40")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_the_card_takes_extra_yahtzees_and_clears_in_one_step_that_can_be_undone(phone, apps):
    best = visit(phone, apps, "dice=23456&card=ones=3,yahtzee=50&rules=official")
    phone.get_by_label("Extra Yahtzees").select_option("1")
    with_extra = yz.advise("23456", card="ones=3,yahtzee=50,extra_yahtzees=1", rules="official").best
    expect(best).to_contain_text(f"{with_extra.expected_score:.1f}"[:-2])
    expect(phone.locator(".total")).to_have_text("Total153")
    tap(phone, "Clear the card")
    expect(phone.locator(".total")).to_have_text("Total0")
    tap(phone, "Undo")
    expect(phone.locator(".total")).to_have_text("Total153")
    phone.get_by_label("Rules").select_option("kniffel")
    expect(phone.locator(".total")).to_have_text("Total53")
    expect(phone.locator("main")).to_contain_text("kniffel-championship and kniffel-joker pay 50")


def test_dice_are_typed_anywhere_or_in_their_field(desktop, apps):
    best = visit(desktop, apps)
    expect(desktop.locator(".waiting")).to_be_visible()
    desktop.keyboard.type("11666")
    expect(best).to_contain_text("keep 666")
    desktop.keyboard.type("x")
    desktop.get_by_label("Type the dice").fill("23457")
    expect(desktop.get_by_role("alert")).to_have_text("A die shows 1 to 6, not 7.")
    expect(best).to_have_count(0)
    desktop.get_by_label("Type the dice").fill("2, 3, 4, 5, 6")
    expect(best).to_contain_text("score Large straight")
    desktop.keyboard.press("Enter")
    expect(desktop.locator(".total")).to_have_text("Total40")
    desktop.get_by_label("Chance").focus()  # digits are dice here too, and never points
    desktop.keyboard.type("66612")
    desktop.keyboard.type("ar345")  # the first six is let go
    expect(desktop.locator(".yz [role=status]")).to_contain_text("Roll 2 of 3. Best: score Small straight")
    assert Game(desktop.locator("#app")).faces() == "36645"
    expect(desktop.locator(".total")).to_have_text("Total40")


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("dice=113466", "A roll has five dice"),
        ("dice=11346&before=11", "The roll before needs five dice"),
        ("dice=12&was=11346&held=0123", "leave no die to enter"),
        ("dice=11346&rerolls=3", "Rerolls are 0 to 2, not 3"),
        ("dice=11346&card=fives=12", "Fives cannot hold 12"),
        ("dice=11346&card=<b>x</b>=1", "There is no box “<b>x</b>”"),
        ("dice=11346&card=ones=1,Ones=2", "lists Ones twice"),
        ("dice=11346&card=ones=1,extra_yahtzees=1", "Each extra Yahtzee needs"),
        ("dice=11346&rules=poker", "The rules “poker” are not here"),
    ],
)
def test_a_bad_address_names_its_cause_and_gives_no_advice(desktop, apps, address, cause):
    expect(visit(desktop, apps, "dice=12345")).to_be_visible()
    best = visit(desktop, apps, address)
    expect(desktop.get_by_role("alert")).to_contain_text(cause)
    expect(best).to_have_count(0)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_strategy_card_prints_on_one_sheet(desktop, apps, paper):
    card = yz.strategy_card()
    desktop.goto((apps / "strategy-card.html").as_uri())
    expect(desktop.locator("ol li")).to_have_text([*card.keep_rules, *card.box_rules])
    expect(desktop.locator("main")).to_contain_text(f"averages {card.mean:.2f} points")
    assert len(re.findall(rb"/Type /Page\b", desktop.pdf(format=paper))) == 1

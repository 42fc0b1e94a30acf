"""The score pad on play.html, and its file in `yahtzee scores`."""

import json
import random
import re

import pytest
from playwright.sync_api import expect
from screens import Pad, double_tap

import yahtzee as yz
from yahtzee.core.game.rules import NAMED_RULES
from yahtzee.people.reading.scorecards import read_scorecards

pytestmark = pytest.mark.slow

ALIKE = ["Michael", "Michelle", "Michaela"]
AWKWARD = [
    *["Total", "Best", "Ditto", "7", "=1+1", 'Al "Ace", Jr'],
    *["Roll 1", "Game 2", "Ones", "a;b;c|d", "<b>Bo</b>", "#1"],
    *["Player", "CATEGORY STATS", "-x", "2026-03-01", "Åsa 🎲", "Pad rules"],
]
IS_CUT_SHORT = "parts => parts.some(part => part.scrollWidth > part.clientWidth + 1)"


def visit(page, site, moves=None, names=("Ann",), rules="handheld"):
    """The pad's link, or else a stored game with these entries."""
    if not page.url.startswith("file:"):
        page.goto((site / "play.html").as_uri() + "#pad" * (moves is None))
    if moves is not None:
        game = {"version": 2, "kind": "pad", "id": "a", "started": "2026-12-25 19:30:00", "rules": rules}
        game |= {"seats": [{"name": name} for name in names], "moves": moves}
        items = {"yahtzee.game.a": json.dumps(game), "yahtzee.in-play.site": "a"}
        page.evaluate("items => Object.assign(localStorage, items) && null", items)
        page.reload()
    return Pad(page.locator("#app"))


def entries(seat=0, **points):
    return [{"seat": seat, "box": box, "points": value} for box, value in points.items()]


def random_card(rules, seat, rng):
    """A full card from the package, with many five alike, and its entries."""
    card, moves = yz.Card(rules=rules), []
    while card.open_boxes:
        box = "yahtzee" if "yahtzee" in card.open_boxes else rng.choice(card.open_boxes)
        dice = rng.choices("123456", k=5) if rng.random() < 0.5 else [rng.choice("123456")] * 5
        try:
            before, card = card, card.write(box, "".join(dice))
        except yz.YahtzeeError:  # a forced joker must go elsewhere
            continue
        extra = {"extra": True} if card.extra_yahtzees > before.extra_yahtzees else {}
        moves.append({"seat": seat, "box": box, "points": card.filled[box], **extra})
    return card, moves


def test_three_people_finish_a_game_by_touch(phone, apps, tmp_path):
    upper = {"Ones": (3, 2, 1), "Twos": (6, 4, 8), "Threes": (9, 12, 6), "Fours": (12, 8, 12), "Fives": (15, 10, 20)}
    lower = {"Three of a kind": (22, 17, 25), "Four of a kind": (0, 24, 0), "Full house": (25, 25, 0)}
    lower |= {"Small straight": (30, 30, 30), "Large straight": (40, 0, 40), "Chance": (21, 19, 23)}
    pad = visit(phone, apps)
    pad.begin(ALIKE, "handheld")
    for box, points in {"Yahtzee": (0, 0, 50), **upper}.items():
        for name, value in zip(ALIKE, points, strict=True):
            pad.write(name, box, value)  # the pad turns to each card by itself
    expect(pad.totals).to_contain_text(["18 to the bonus", "27 to the bonus", "16 to the bonus"])
    assert not pad.root.locator(".chip, .chip span, thead th").evaluate_all(IS_CUT_SHORT)
    pad.tap("Michaela 97")  # out of turn
    pad.write("Michaela", "Sixes", 30, extra=True)
    pad.write("Michael", "Sixes", 18)
    pad.write("Michelle", "Sixes", 24)
    phone.reload()
    for box, points in lower.items():
        for seat in (2, 0, 1):
            pad.write(ALIKE[seat], box, points[seat])
    expect(pad.result).to_have_text("Michaela won, 380 to 236.")
    pad.write("Michelle", "Sixes", 18)  # a correction, after the end
    expect(pad.news).to_have_text("Michelle’s Sixes is now 18. It was 24.")
    expect(pad.totals).to_contain_text(["236 bonus earned", "169 bonus missed", "380 bonus earned"])
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    perfect = yz.distribution("optimal")
    expect(pad.root).to_contain_text(f"Perfect play averages {perfect.mean:.0f} points under the Handheld rules.")
    for line in pad.root.locator(".compared li").all_inner_texts():
        score, gap, share = map(int, re.findall(r"\d+", line))
        assert gap == abs(score - round(perfect.mean)) and abs(share - 100 * (1 - perfect.at_least(score))) < 2.5

    read = read_scorecards([pad.download(tmp_path)], None)
    assert [(card.player, card.total) for card in read.cards] == [*zip(ALIKE, [236, 169, 380], strict=True)]
    assert (read.rules.name, read.warnings, read.left_out) == ("handheld", [], [])
    pad.tap("New game")
    pad.tap("Start")  # the same people again
    expect(pad.totals).to_contain_text(["Michael 0", "Michelle 0", "Michaela 0"])
    pad.tap(pad.root.page.get_by_text("History", exact=True).first)
    expect(pad.root.locator(".games").first).to_contain_text("Michaela 380")


def test_scores_reads_the_cards_under_every_game_and_with_any_names(phone, apps, tmp_path):
    rng = random.Random(1)
    for number, rules in enumerate(NAMED_RULES.values()):
        names = AWKWARD[number % 3 * 6 :][:6]
        cards, moves = zip(*(random_card(rules, seat, rng) for seat in range(6)), strict=True)
        pad = visit(phone, apps, [entry for card in moves for entry in card], names, rules.name)
        expect(pad.totals.locator("b")).to_have_text([str(card.total) for card in cards])
        read = read_scorecards([file := pad.download(tmp_path)], None)
        assert [(card.player, card.total) for card in read.cards] == [
            *zip(names, (c.total for c in cards), strict=True)
        ]
        assert (read.rules, read.warnings, read.left_out) == (rules, [], [])
        assert not re.search(r',"?[=+@-]', file.read_text("utf-8"))
    with pytest.raises(yz.YahtzeeError, match="was played under the yacht-dice rules, not under official"):
        read_scorecards([file], NAMED_RULES["official"])


def test_a_tie_and_then_an_unfinished_card(phone, apps, tmp_path):
    card, moves = random_card(NAMED_RULES["handheld"], 0, random.Random(2))
    pad = visit(phone, apps, moves + [entry | {"seat": 1} for entry in moves], ["Ann", "Bo"])
    expect(pad.result).to_have_text(f"Ann and Bo tied at {card.total}.")
    expect(pad.button("Undo")).to_have_count(0)  # one tap must not take an old game out of the history
    pad.tap("Bo’s Chance")
    pad.tap("Clear the box")
    expect(pad.result).to_have_count(0)
    read = read_scorecards([pad.download(tmp_path)], None)
    assert [(kept.player, kept.total) for kept in read.cards] == [("Ann", card.total)]
    assert len(read.warnings) == 1 and "Chance is blank, so the card is unfinished" in read.warnings[0]


def test_a_correction_never_drops_an_extra_yahtzee_in_silence(phone, apps):
    pad = visit(phone, apps, entries(yahtzee=50))
    pad.write("Ann", "Twos", 10, extra=True)
    expect(pad.totals).to_contain_text("Ann 160")
    pad.write("Ann", "Yahtzee", 0)
    expect(pad.totals).to_contain_text("Ann 10 ")
    expect(pad.root.get_by_role("alert")).to_contain_text("Ann has 1 extra Yahtzee, but no Yahtzee in the Yahtzee box.")
    pad.write("Ann", "Yahtzee", 50)
    expect(pad.totals).to_contain_text("Ann 160")
    pad.tap("Ann’s Twos")
    pad.tap("Clear the box")
    expect(pad.news).to_have_text("Ann’s Twos is now open. It was 10 and an extra Yahtzee.")
    expect(pad.totals).to_contain_text("Ann 50")
    pad.tap("Undo")
    expect(pad.totals).to_contain_text("Ann 160")


def test_a_box_offers_what_it_can_hold(phone, apps):
    for rules, box, plain, five_alike in [
        ("handheld", "Full house", "0 25", "0"),
        ("official", "Full house", "0 25", "25"),
        ("kniffel-joker", "Twos", "0 2 4 6 8 10", "10"),
        ("yacht", "Four of a kind", "0 4 8 12 16 20 24", ""),
    ]:
        pad = visit(phone, apps, entries(yahtzee=50), rules=rules)
        pad.tap(f"Ann’s {box}")
        expect(pad.values()).to_have_text(plain.split())
        expect(pad.values(extra=True)).to_have_text(five_alike.split())


def test_a_double_tap_writes_nothing_by_accident(phone, apps):
    pad = visit(phone, apps, entries(ones=3), ["Ann", "Bo"])
    double_tap(pad, pad.button("Bo’s Chance"))  # its points come to lie under the finger
    expect(pad.values()).to_have_count(26)
    double_tap(pad, pad.values().first)  # and then a box does
    expect(pad.totals).to_contain_text(["Ann 3 ", "Bo 5 "])
    expect(pad.values()).to_have_count(0)


def test_advice_is_for_that_persons_card_and_leads_back(phone, apps):
    pad = visit(phone, apps, entries(1, yahtzee=50, ones=2), ["Ann", "Bo"])
    pad.tap("Advice for Ann")
    pad.tap("Back to the pad")
    pad.tap("Advice for Bo")
    pad.root.get_by_label("Type the dice").fill("66666")
    best = yz.advise("66666", 2, "yahtzee=50,ones=2").best
    assert float(pad.root.locator("#best b").inner_text()) == pytest.approx(best.expected_score, abs=0.01)
    pad.tap("Write 30 in Sixes")
    expect(pad.news).to_have_text("Bo scored 30 and an extra Yahtzee in Sixes.")
    expect(pad.totals).to_contain_text(["Ann 0 ", "Bo 182 "])


def test_the_browsers_back_button_leads_from_the_history_to_the_pad(phone, apps):
    pad = visit(phone, apps, entries(ones=3))
    pad.tap("Advice")
    phone.get_by_role("link", name="History").tap()
    expect(pad.button("Back up")).to_be_visible()
    phone.go_back()
    expect(pad.totals).to_contain_text("Ann 3")


def test_alike_names_can_be_told_apart_in_a_game(phone, apps):
    game = visit(phone, apps)
    game.tap("Play a game")
    game.start("Friends", names=ALIKE)
    expect(game.totals).to_contain_text(ALIKE)
    assert not game.root.locator(".chip, .chip span, thead th").evaluate_all(IS_CUT_SHORT)


def test_no_choice_of_a_new_game_is_cut_short_on_a_small_phone(phone, apps):
    phone.set_viewport_size({"width": 320, "height": 600})
    phone.goto((apps / "play.html").as_uri())
    expect(phone.get_by_role("button", name="Computer")).to_be_visible()
    assert not phone.locator(".switches button").evaluate_all(IS_CUT_SHORT)

"""The score pad on play.html, and its file in `yahtzee scores`."""

import json
import random
import re

import pytest
from playwright.sync_api import expect
from screens import Pad, double_tap, think, unreadable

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
SCREENS = {"pad": ".pad", "history": ".past", "setup": ".setup"}
LOW = {  # each box's title, and two scores that it can hold
    box: (box.replace("_", " ").capitalize(), (0, points) if box != "chance" else (5, points))
    for box, points in zip(NAMED_RULES["handheld"].boxes, [1, 2, 3, 4, 5, 6, 20, 21, 25, 30, 40, 50, 22], strict=True)
}
IS_CUT_SHORT = "parts => parts.some(part => part.scrollWidth > part.clientWidth + 1)"


def visit(page, site, moves=None, names=("Ann",), rules="handheld", **fields):
    """The pad's link, or else a stored game with these entries."""
    if not page.url.startswith("file:"):
        page.goto((site / "play.html").as_uri() + "#pad" * (moves is None))
    if moves is not None:
        game = {"version": 2, "kind": "pad", "id": "a", "started": "2026-12-25 19:30:00", "rules": rules}
        game |= {"seats": [{"name": name} for name in names], "moves": moves} | fields
        items = {"yahtzee.game.a": json.dumps(game), "yahtzee.in-play.site": "a"}
        page.evaluate("items => Object.assign(localStorage, items) && null", items)
        page.goto((site / "play.html").as_uri())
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
        for name, value in zip(ALIKE, points, strict=True):
            pad.write(name, box, value)
    expect(pad.result).to_have_text("Michaela won, 380 to 236.")
    pad.tap("Michelle 175")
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


def test_undo_stops_at_the_correction_of_an_old_pad(phone, apps):
    card, moves = random_card(NAMED_RULES["handheld"], 0, random.Random(2))
    pad = visit(phone, apps, moves, results=[{"score": card.total}])
    pad.tap("Ann’s Chance")
    pad.tap("Clear the box")
    pad.write("Ann", "Chance", 6)
    phone.reload()
    pad.tap("Undo")
    expect(pad.prompt).to_have_text("Round 13 of 13")
    pad.tap("Undo")
    expect(pad.result).to_have_text(f"Ann scored {card.total}.")
    expect(pad.button("Undo")).to_have_count(0)


def test_a_pad_with_only_names_waits(phone, apps):
    pad = visit(phone, apps)
    pad.begin(["Ann", "Bo"], "official")
    pad.tap("New game")
    pad.tap("Play a game")
    pad.start("Alone")
    phone.go_back()
    phone.go_back()
    expect(pad.prompt).to_have_text("Round 1 of 13: Ann’s turn")


@pytest.mark.parametrize("names", [ALIKE[1:], ALIKE])
def test_large_text_keeps_the_pads_words_whole(phone, apps, names):
    pad = visit(phone, apps, entries(yahtzee=50, sixes=30, chance=30), names)
    expect(pad.prompt).to_be_visible()
    assert not unreadable(pad, 390) + unreadable(pad, 320)


class QuickPad(Pad):
    """Its taps do not wait for the page to scroll, so that a test can afford many."""

    def tap(self, target):
        target = self.button(target) if isinstance(target, str) else target
        think(self.page)
        target.filter(visible=True).dispatch_event("click")


class Model:
    """What a pad should show. Its scores are too low for a bonus."""

    def __init__(self, names, moves):
        self.names, self.moves = names, moves

    def card(self, seat):
        latest = {move["box"]: move["points"] for move in self.moves if move["seat"] == seat}
        return {box: points for box, points in latest.items() if points is not None}

    def due(self):
        return min((len(self.card(seat)), seat) for seat in range(len(self.names)))

    def check(self, pad):
        filled, seat = self.due()
        cards = {name: self.card(seat) for seat, name in enumerate(self.names)}
        expect(pad.totals.locator("b")).to_have_text([str(sum(card.values())) for card in cards.values()])
        expect(pad.prompt).to_have_text([f"Round {filled + 1} of 13: {self.names[seat]}’s turn"] * (filled < 13))
        assert pad.root.locator(".entry").evaluate_all("cells => cells.map(cell => cell.ariaLabel)") == [
            f"{name}’s {title}: {card.get(box, 'open')}"
            for box, (title, _) in LOW.items()
            for name, card in cards.items()
        ]


@pytest.mark.parametrize(("names", "rounds"), [(["Ann", "Bo"], 0), (["Ann", "Bo", "Cy"], 12)])
def test_random_taps_in_two_tabs_agree_with_a_model(phone, apps, names, rounds):
    rng, seats = random.Random(rounds), range(len(names))
    start = [{"seat": seat, "box": box, "points": LOW[box][1][0]} for box in [*LOW][:rounds] for seat in seats]
    model = Model(names, start)
    pad = QuickPad(visit(phone, apps, start, names).root)
    other = QuickPad(phone.context.new_page().locator("#app"))
    other.page.goto(phone.url.split("#")[0] + "#pad")
    trail, place = ["pad"], 0  # the first tab's screens, and the one that is up; a seat stands for its advice

    def go(screen):
        nonlocal place
        place += 1
        trail[place:] = [screen]

    def enter(tab, seat, box):
        title, values = LOW[box]
        old = model.card(seat).get(box)
        points = rng.choice([value for value in [*values, None] if value != old])
        tab.tap(f"{names[seat]}’s {title}:")
        tab.tap("Clear the box" if points is None else tab.values().get_by_text(str(points), exact=True))
        model.moves.append({"seat": seat, "box": box, "points": points})

    moves = ["turn", "turn", "any box", "other tab", "undo", "cancel", "advice", "history", "setup"]
    for action in [
        action for _ in range(3) for action in rng.sample([*moves, "back", "back", "forward", "reload"], 13)
    ]:
        filled, due = model.due()
        seat = rng.choice(seats)
        if action in moves and trail[place] != "pad":
            pad.tap("Back to the pad" if trail[place] in seats else "Back to the game")
            go("pad")
        if action == "turn" and filled < 13:
            pad.tap(pad.totals.nth(due))
            enter(pad, due, rng.choice([box for box in LOW if box not in model.card(due)]))
        elif action in ("any box", "other tab"):
            tab = pad if action == "any box" else other
            tab.tap(tab.totals.nth(seat))
            enter(tab, seat, rng.choice([*LOW]))
        elif action == "undo" and model.moves:
            pad.tap("Undo")
            model.moves.pop()
        elif action == "cancel":
            pad.tap(pad.totals.nth(seat))
            pad.tap(f"{names[seat]}’s Chance:")
            pad.tap("Cancel")
        elif action == "advice" and filled < 13:
            pad.tap(pad.totals.nth(due))
            pad.tap(f"Advice for {names[due]}")
            go(due)
        elif action in ("history", "setup"):
            pad.tap("New game" if action == "setup" else phone.get_by_role("link", name="History"))
            go(action)
        elif action == "back" and place > 0:
            phone.go_back()
            place -= 1
        elif action == "forward" and place < len(trail) - 1:
            phone.go_forward()
            place += 1
        elif action == "reload":
            phone.reload()
        if trail[place] in seats and len(model.card(trail[place])) == 13:
            trail[place] = "pad"
        expect(pad.root.locator(SCREENS.get(trail[place], ".pad-advice"))).to_be_visible()
        for tab in [other, pad][: 1 + (trail[place] == "pad")]:
            model.check(tab)
        filled, due = model.due()
        if action in ("turn", "any box", "undo") and filled < 13 and model.moves:
            expect(pad.totals.nth(due)).to_have_attribute("aria-current", "true")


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
    expect(pad.root.locator("#best")).to_be_visible()
    phone.go_back()
    expect(pad.prompt).to_have_text("Round 1 of 13: Ann’s turn")
    phone.go_forward()
    phone.reload()
    best = yz.advise("66666", 2, "yahtzee=50,ones=2").best
    assert float(pad.root.locator("#best b").inner_text()) == pytest.approx(best.expected_score, abs=0.01)
    pad.tap("Write 30 in Sixes")
    expect(pad.news).to_have_text("Bo scored 30 and an extra Yahtzee in Sixes.")
    expect(pad.totals).to_contain_text(["Ann 0 ", "Bo 182 "])


def test_the_browsers_back_button_leads_from_the_history_to_the_advice_and_the_pad(phone, apps):
    pad = visit(phone, apps, entries(ones=3))
    pad.tap("Advice")
    phone.get_by_role("link", name="History").tap()
    expect(pad.button("Back up")).to_be_visible()
    phone.go_back()
    expect(pad.button("Back to the pad")).to_be_visible()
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

"""The advisor is told which roll it is, and keeps its game."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect
from screens import Game, double_tap, settle

import yahtzee as yz
from yahtzee.core.game.scoring import dice_points

pytestmark = pytest.mark.slow

# Presses buttons by the start of their names, or dice by place. The click between them parts a double tap.
PRESS = """async names => {
    for (const name of names) {
        const nameOf = (button) => button.ariaLabel ?? button.textContent;
        document.querySelector(".roll").click();
        const buttons = [...document.querySelectorAll(".yz button:not(.place)")];
        const die = typeof name == "number" && document.querySelectorAll(".place")[name];
        (die || buttons.find((button) => nameOf(button).startsWith(name))).click();
        await scheduler.yield();
    }
}"""
READ = """() => {
    const text = (selector) => document.querySelector(selector)?.textContent;
    const dice = [...document.querySelectorAll(".place")].map((die) => die.ariaLabel.match(/^\\d/) ?? "_").join("");
    const points = [...document.querySelectorAll(".box")].map((row) => {
        return [row.cells[0].textContent, row.querySelector("select")?.value ?? row.querySelector("b")?.textContent];
    });
    const card = points.filter(([, value]) => value).map((entry) => entry.join("=").toLowerCase().replaceAll(" ", "_"));
    return [dice, text(".roll"), card.sort().join(), Number(text(".total td"))];
}"""


class Advisor(Game):
    def __init__(self, page, site, address=""):
        super().__init__(page.locator("#app"))
        self.url = (site / "advisor.html").as_uri()
        self.visit(address)

    def visit(self, address=""):
        self.page.goto(f"{self.url}#{address}" if address else self.url)
        self.page.wait_for_selector(".roll")

    def press(self, *names):
        self.page.evaluate(PRESS, names)

    def enter(self, dice):
        self.press(*(f"Add a {face}" for face in dice))

    def edit(self, box, points):
        menu = self.page.get_by_label(box.replace("_", " ").capitalize(), exact=True)
        if not menu.count():
            self.press("Edit the card")
        menu.select_option(str(points))

    def play(self, steps):
        for step in steps.split(", "):
            if step.startswith("left "):
                self.press(step[-1])
            elif step.startswith("die "):
                self.press(int(step[-1]) - 1)
            elif step.isdigit():
                self.enter(step)
            elif "=" in step:
                self.edit(*step.split("="))
            else:
                self.press(step)

    def check(self, dice, roll, card="", extras=0):
        """The screen holds this position, and advice for no other."""
        entries = sorted(filter(None, card.split(",")))
        whole = yz.Card(",".join([*entries, f"extra_yahtzees={extras}"]))
        wanted = [dice.ljust(5, "_"), f"Roll {roll} of 3", ",".join(entries), whole.total]
        if self.page.evaluate(READ) != wanted:  # another tab's news, or a table, may be on its way
            agrees = f"wanted => JSON.stringify(({READ})()) == JSON.stringify(wanted)"
            with suppress(Error):
                self.page.wait_for_function(agrees, arg=wanted, timeout=5000)
            assert self.page.evaluate(READ) == wanted
        best = self.page.locator("#best :is(strong, b)").all_text_contents()
        assert bool(best) == wanted[0].isdigit()
        if best:
            option = {str(option): option for option in yz.advise(dice, 3 - roll, whole).options}[best[0]]
            assert option.cost < 0.005 and float(best[1]) == pytest.approx(option.expected_score, abs=0.008)


SEQUENCES = [
    ("66123, left 1, Roll again, 645", "66645", 3),
    ("11346, 34225", "11346", 1),
    ("66612, Roll again, 34, Roll again, 15, left 2, Fix, 33561", "33561", 1),
    ("66661, die 5, 2", "66661", 1),
    ("66661, Roll again, 2", "66662", 2),
    ("66661, Fix, die 5, 2", "66662", 1),
    ("66612, Roll again, die 1, die 5, 3, Take back, 45", "46652", 2),
    ("66612, Roll again, 34, Undo", "66612", 1),
    ("ones=3, 66612, Roll again, 34, ones=, threes=3", "66634", 2, "threes=3"),
    ("66612, Roll again, 3, chance=9, 4", "66634", 2, "chance=9"),
    ("66612, Score 21 in Three", "", 1, "three_of_a_kind=21"),
    ("44444, Write, 66666, Write, sixes=", "", 1, "yahtzee=50"),
    ("ones=3, 44444, Write, 66666, Write, sixes=, 66666, Write", "", 1, "ones=3,sixes=30,yahtzee=50", 1),
]


def test_each_sequence_ends_on_the_right_roll(phone, apps):
    advisor = Advisor(phone, apps)
    for steps, *wanted in SEQUENCES:
        advisor.play(f"Clear the card, {steps}")
        advisor.check(*wanted)


@dataclass(frozen=True)
class Table:
    """What the person at the table knows to be true."""

    dice: str = ""
    roll: int = 1
    card: tuple = ()

    def check(self, advisor):
        advisor.check(self.dice, self.roll, ",".join(f"{box}={points}" for box, points in self.card))


LINK = "dice=22333&rerolls=1&card=twos=4"
LINKED = Table("22333", 2, (("twos", 4),))


class Person:
    """Does one random thing at a time. A game is a list of tables, and the tab's history is a list of games."""

    def __init__(self, tab, other, random):
        self.tab, self.other, self.random = tab, other, random
        self.own = [Table()]
        self.behind, self.game, self.ahead = [], self.own, []
        self.done = Counter()

    def step(self):
        table, is_own = self.game[-1], self.game is self.own
        self.hands = self.random.choice([self.tab, self.other]) if is_own else self.tab
        moves = [self.reroll] * 3 * (table.roll < 3) + [self.fill, self.fill, self.fix, self.sixth_die, self.set_roll]
        things = [*(moves if table.dice else [self.throw] * 8), self.edit, self.undo, self.clear, self.reload]
        things += [self.back] * bool(self.behind) + [self.forward] * 3 * bool(self.ahead)
        if self.is_in_play:
            things += [self.link] if is_own else [self.own_game, self.adopt]
        thing = self.random.choice(things)
        if (after := thing(table)) and after != table:
            self.game.append(after)
            if self.game is not self.own and not self.is_in_play:
                self.own += self.game
                self.game = self.own
        self.done[thing.__name__] += 1
        self.game[-1].check(self.tab)
        self.own[-1].check(self.other)

    @property
    def is_in_play(self):
        return bool(self.own[-1].dice or self.own[-1].card)

    def replaced(self, dice, places):
        """Never five alike: the sequences above try extra Yahtzees."""
        new = "".join(self.random.choice("123456") if place in places else dice[place] for place in range(5))
        if len(set(new)) == 1:
            return self.replaced(dice, places)
        self.hands.enter(new[place] for place in sorted(places))
        return new

    def throw(self, table):
        return replace(table, dice=self.replaced("", range(5)))

    def reroll(self, table):
        self.hands.press("Roll again")
        held = self.hands.dice.evaluate_all("dice => dice.map((die) => die.matches('.marked'))")
        thrown = self.random.sample(range(5), self.random.randint(1, 5))
        let_go = [place for place in thrown if held[place]]
        self.hands.press(*let_go, *(place for place in range(5) if not held[place] and place not in thrown))
        if self.hands is self.tab and self.random.random() < 0.3:
            self.reload(table)
        return replace(table, dice=self.replaced(table.dice, thrown), roll=table.roll + 1)

    def fix(self, table):
        place = self.random.randrange(5)
        self.hands.press("Fix a die", place)
        return replace(table, dice=self.replaced(table.dice, [place]))

    def sixth_die(self, table):
        self.hands.enter("4")

    def set_roll(self, table):
        roll = self.random.randint(1, 3)
        self.hands.press(f"{3 - roll}")
        return replace(table, roll=roll)

    def fill(self, table):
        box = self.random.choice([box for box in yz.load_rules().boxes if box not in dict(table.card)])
        points = dice_points(yz.load_rules(), box, tuple(sorted(map(int, table.dice))))
        if self.hands.button("Done editing").count():
            self.hands.press("Done editing")
        self.hands.press(f"Score {points} in {box.replace('_', ' ').capitalize()}")
        return Table(card=(*table.card, (box, points)))

    def edit(self, table):
        others = tuple(entry for entry in table.card if entry[0] != "chance")
        points = "" if others != table.card else self.random.randint(5, 30)
        self.hands.edit("chance", points)
        return replace(table, card=(*others, ("chance", points)) if points else others)

    def clear(self, table):
        self.hands.press("Clear the card")
        return Table()

    def undo(self, table):
        self.hands.press("Undo")
        del self.game[max(len(self.game) - 1, 1) :]

    def reload(self, table):
        self.tab.page.reload()
        self.tab.page.wait_for_selector(".roll")

    def turn_to(self, game):
        self.behind, self.game, self.ahead = [*self.behind, self.game], game, []

    def link(self, table):
        self.tab.visit(LINK)
        self.turn_to([LINKED])

    def own_game(self, table):
        self.tab.press("Back to my game")
        self.turn_to(self.own)

    def adopt(self, table):
        self.tab.press("Make this my game")
        self.own.append(table)
        self.game = self.own

    def back(self, table):
        self.tab.page.go_back()
        self.ahead.append(self.game)
        self.game = self.behind.pop()

    def forward(self, table):
        self.tab.page.go_forward()
        self.behind.append(self.game)
        self.game = self.ahead.pop()


def test_random_play_in_two_tabs_agrees_with_the_table_and_loses_no_move(phone, apps):
    person = Person(Advisor(phone, apps), Advisor(phone.context.new_page(), apps), Random(29))
    for _ in range(160):
        person.step()
    assert len(person.done) == 15, person.done
    while len(person.own) > 1:
        person.other.press("Undo")
        person.own.pop()
        person.own[-1].check(person.other)


def test_the_game_outlives_other_pages_and_its_tab(phone, apps):
    advisor = Advisor(phone, apps)
    advisor.enter("66612")
    for page in ("Card", "Advisor"):
        phone.get_by_role("link", name=page).tap()
    phone.wait_for_selector(".roll")
    advisor.play("Score 18 in Sixes, 12345, Write")
    phone.go_back()
    phone.go_back()
    advisor.check("", 1, "large_straight=40,sixes=18")
    new = Advisor(phone.context.new_page(), apps)
    phone.close()
    new.press("Undo")
    new.check("12345", 1, "sixes=18")


def test_a_shared_link_shows_half_a_roll_and_where_the_extra_yahtzee_is(phone, apps):
    advisor = Advisor(phone, apps)
    advisor.play("ones=3, 44444, Write, 66666, Write, 55512, Roll again, 3, Share")
    shared = Advisor(phone.context.new_page(), apps, urlsplit(phone.locator(".told small").inner_text()).fragment)
    shared.check("5553", 2, "ones=3,sixes=30,yahtzee=50", 1)
    shared.play("4, sixes=")
    shared.check("55534", 2, "ones=3,yahtzee=50")
    advisor.check("5553", 2, "ones=3,sixes=30,yahtzee=50", 1)


def test_what_version_1_left_in_a_tab_still_shows(phone, apps):
    advisor = Advisor(phone, apps, "dice=34&before=11346&rerolls=1&card=ones=3&rules=handheld")
    advisor.check("11346", 2, "ones=3")
    key = f"yahtzee.advisor {urlsplit(apps.as_uri()).path}/"
    phone.evaluate("key => sessionStorage[key] = 'dice=66612&rerolls=0&card=twos=4&rules=handheld'", key)
    advisor.visit()
    advisor.check("66612", 3, "twos=4")
    Advisor(phone.context.new_page(), apps).check("66612", 3, "twos=4")


@pytest.mark.parametrize("text", ['{"version": 2, "steps": []}', '{"version": 1, "st'])
def test_a_game_that_cannot_be_read_is_left_alone(phone, apps, text):
    advisor = Advisor(phone, apps)
    key = f"yahtzee.advisor.game {urlsplit(apps.as_uri()).path}/"
    phone.evaluate("([key, text]) => localStorage[key] = text", [key, text])
    advisor.visit()
    advisor.enter("66612")
    advisor.check("66612", 1)
    expect(phone.get_by_role("alert")).to_contain_text("cannot keep the game")
    assert phone.evaluate("key => localStorage[key]", key) == text


def test_nothing_leaves_the_card_in_silence_and_undo_is_in_view(phone, apps):
    advisor = Advisor(phone, apps, "dice=66666&card=ones=5,twos=10,yahtzee=50,extra_yahtzees=2&rules=official")
    for change, message in [
        (lambda: phone.get_by_label("Rules").select_option("kniffel"), "That took 2 extra Yahtzees off"),
        (lambda: advisor.edit("twos", ""), "That took 1 extra Yahtzee off"),
        (lambda: advisor.tap("Clear the card"), "The card is cleared."),
    ]:
        change()
        for part in (phone.get_by_text(message), advisor.button("Undo"), phone.locator(".roll")):
            expect(part).to_be_in_viewport()
        advisor.press("Undo")
        expect(phone.locator(".total")).to_have_text("Total265")


def test_the_last_box_gives_the_result_and_a_new_game(phone, apps):
    card = ",".join(f"{box}=0" for box in yz.load_rules().boxes[:-1])
    advisor = Advisor(phone, apps, f"dice=66612&rerolls=0&card={card}")
    double_tap(advisor, advisor.button("Write 21"))
    expect(advisor.result).to_have_text("You scored 21 points.")
    expect(phone.locator(".roll")).to_have_text("Game over")
    advisor.tap("New game")
    advisor.check("", 1)


def test_a_double_tap_makes_one_move_but_undoes_two(phone, apps):
    advisor = Advisor(phone, apps, "dice=66612")
    double_tap(advisor, advisor.button("Roll again"))
    advisor.check("666", 2)
    advisor.play("34, Roll again, 15")
    double_tap(advisor, advisor.button("Undo"))
    advisor.check("66612", 1)
    for count in (1, 0, 1):
        phone.locator(".answer summary").tap()
        settle(phone)  # it used to open again by itself
        expect(phone.locator(".answer details[open] .ranking")).to_have_count(count)
    double_tap(advisor, phone.get_by_role("button", name="keep 12", exact=True))
    advisor.check("___12", 2)
    expect(advisor.dice.first).to_be_in_viewport()


def test_a_quick_tap_elsewhere_is_no_double_tap(phone, apps):
    advisor = Advisor(phone, apps, "dice=66612")
    phone.evaluate("""async () => {
        for (const [clientX, button] of [[0, ".again"], [60, ".keypad button"]]) {
            document.querySelector(button).dispatchEvent(new MouseEvent("click", {clientX, detail: 1}));
            await scheduler.yield();
        }
    }""")
    advisor.check("6661", 2)


@pytest.mark.parametrize(("width", "text"), [(320, 16), (390, 24)])
def test_the_field_never_covers_the_rerolls(phone, apps, width, text):
    phone.set_viewport_size({"width": width, "height": 760})
    advisor = Advisor(phone, apps, "dice=66612")
    phone.add_style_tag(content=f".yz {{ font-size: {text}px }}")
    last = phone.get_by_role("button", name="0", exact=True)
    box = last.bounding_box()
    last.tap(position={"x": box["width"] - 3, "y": box["height"] / 2}, timeout=5000)
    advisor.check("66612", 3)
    assert box["width"] >= 44 and phone.evaluate("document.documentElement.scrollWidth") == width

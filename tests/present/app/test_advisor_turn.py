"""The advisor follows a turn: it knows which roll it is, or asks."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect
from screens import double_tap, settle

import yahtzee as yz

pytestmark = pytest.mark.slow

BOXES = yz.load_rules().boxes
ONLY_FIVES = ",".join(f"{box}={5 if box == 'chance' else 0}" for box in BOXES if box != "fives")
# Presses buttons by the start of their names. The click between them parts what would pass for a double tap.
PRESS = """async names => {
    for (const name of names) {
        const nameOf = (button) => button.ariaLabel ?? button.textContent;
        document.querySelector(".roll").click();
        const buttons = document.querySelectorAll(".yz button:not(.place)");
        [...buttons].find((button) => nameOf(button).startsWith(name)).click();
        await scheduler.yield();
    }
}"""
READ = """() => {
    const text = (selector) => document.querySelector(selector)?.textContent;
    const dice = [...document.querySelectorAll(".place")].map((die) => die.ariaLabel.match(/^\\d?/)[0]).join("");
    const [roll, best, score, total] = [".roll", "#best strong", "#best b", ".total td"].map(text);
    return {dice, roll, best, score, total, asks: Boolean(text(".which")), address: location.hash.slice(1)};
}"""


class Advisor:
    def __init__(self, page, site, address=""):
        self.page = page
        page.goto(f"{(site / 'advisor.html').as_uri()}#{address}")
        page.wait_for_selector(".roll")

    def press(self, *names):
        self.page.evaluate(PRESS, names)

    def enter(self, dice):
        self.press(*(f"Add a {face}" for face in dice))

    def fill(self, box, points):
        self.page.get_by_label(box.replace("_", " ").capitalize(), exact=True).select_option(str(points))

    def follow(self, move=None):
        if move is None:
            return self.press(self.page.locator(".answer .main").inner_text())
        if not self.page.locator(".ranking").count():
            self.page.locator(".answer summary").dispatch_event("click")
            self.page.wait_for_selector(".ranking")
        return self.press(f"{move} ")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector(".roll")

    def play(self, steps):
        for step in steps.split(", "):
            if re.fullmatch(r"\d{2,5}", step):
                self.enter(step)
            elif "=" in step:
                self.fill(*step.split("="))
            elif step.startswith("keep"):
                self.follow(step)
            else:
                {"follow": self.follow, "reload": self.reload}.get(step, lambda name=step: self.press(name))()

    def check(self, dice, roll, card=""):
        """The screen and the address hold this position, and advice for no other. A roll of None is in question."""
        shown = self.page.evaluate(READ)
        address = dict(parse_qsl(shown["address"]))
        assert (shown["dice"], shown["roll"], shown["asks"]) == (dice, f"Roll {roll or '?'} of 3", roll is None)
        assert address.get("dice", "") == dice and set(address.get("card", "").split(",")) == set(card.split(","))
        assert address["rerolls"] == str(3 - roll) if roll else "before" in address
        if roll is None or len(dice) < 5:
            assert shown["best"] is None
            return
        option = {str(option): option for option in yz.advise(dice, 3 - roll, card).options}[shown["best"]]
        assert option.cost < 0.005 and float(shown["score"]) == pytest.approx(option.expected_score, abs=0.008)


SEQUENCES = [
    ("66612, follow, 34, follow, 15, three_of_a_kind=24, 12256", "12256", 1, "three_of_a_kind=24"),
    ("11256, chance=15, 23356", "23356", 1, "chance=15"),
    ("66612, 0, three_of_a_kind=21", "", 1, "three_of_a_kind=21"),
    ("chance=15, 66612, 66634, chance=16", "66634", 2, "chance=16"),
    ("11346, 11256", "11256", 2, ""),
    ("11346, 11256, 11133", "11133", 3, ""),
    ("11346, keep 11, 256, keep 11, 133", "11133", 3, ""),
    ("66612, 1, 66634", "66634", 2, ""),
    ("66612, 1, reload, 66634, 66655", "66655", 3, ""),
    ("66612, 66634, 2, 66655", "66655", 2, ""),
    ("66612, 34665, Take back, Add a 6", "34666", 2, ""),
    ("66612, 66635, Take back, Add a 4", "66634", 2, ""),
    ("66612, Take back, Take back, 34", "66634", None, ""),
    ("66612, 66613", "66613", None, ""),
    ("66612, 66613, reload, A correction", "66613", 1, ""),
    ("66612, 66613, A reroll", "66613", 2, ""),
    ("66612, 66613, A reroll, Undo", "66612", 1, ""),
    ("23456, 11256", "11256", None, ""),
    ("66612, 66634, 66655, 12256", "12256", None, ""),
    ("66612, 66634, 66655, 12256, A new turn", "12256", 1, ""),
    ("66612, 66634, Undo", "66612", 1, ""),
    ("66612, 666, reload, 34, Undo", "66612", 1, ""),
    ("66612, follow, 34, follow, 15, Clear the card, 12256", "12256", 1, ""),
    ("44444, follow, 66666, three_of_a_kind=30", "", 1, "three_of_a_kind=30,yahtzee=50,extra_yahtzees=1"),
    ("ones=3, Clear the card, reload, Undo", "", 1, "ones=3"),
]


def test_each_sequence_ends_on_the_right_roll(phone, apps):
    for steps, *wanted in SEQUENCES:
        advisor = Advisor(phone, apps, "rules=handheld")
        advisor.play(steps)
        try:
            advisor.check(*wanted)
        except AssertionError as error:
            raise AssertionError(steps) from error
    advisor = Advisor(phone, apps, f"card={ONLY_FIVES}")
    for roll, dice in enumerate(["12346", "11236", "22346"], start=1):
        advisor.enter(dice)
        advisor.check(dice, roll, ONLY_FIVES)


def points_for(dice, box):
    """For dice that are not five alike."""
    counts = sorted(Counter(dice).values())
    faces = "".join(sorted(set(dice)))
    pips = sum(map(int, dice))
    upper = {name: face * dice.count(str(face)) for face, name in enumerate(BOXES[:6], start=1)}
    lower = {
        "three_of_a_kind": pips * (counts[-1] >= 3),
        "four_of_a_kind": pips * (counts[-1] >= 4),
        "full_house": 25 * (counts == [2, 3]),
        "small_straight": 30 * any(run in faces for run in ("1234", "2345", "3456")),
        "large_straight": 40 * (faces in ("12345", "23456")),
        "yahtzee": 0,
        "chance": pips,
    }
    return (upper | lower)[box]


@dataclass(frozen=True)
class Table:
    """What the person at the table knows to be true. It knows nothing of when the page asks."""

    dice: str = ""
    roll: int = 1
    card: tuple = ()

    @property
    def text(self):
        return ",".join(f"{box}={points}" for box, points in self.card)


class Person:
    """Does one random thing at a time, and notes the table after each step that Undo should take back."""

    def __init__(self, advisor, random):
        self.advisor = advisor
        self.random = random
        self.tables = [Table()]
        self.done = Counter()

    @property
    def table(self):
        return self.tables[-1]

    def step(self):
        things = [self.throw] * 4
        if len(self.table.dice) == 5:
            things = [self.follow, self.follow, self.fill_by_hand, self.fix_a_die, self.retype]
            things += [self.reroll] * 3 * (self.table.roll < 3)
        thing = self.random.choice([*things, self.undo, self.reload])
        thing()
        self.done[thing.__name__] += 1
        self.advisor.check(self.table.dice, self.table.roll, self.table.text)

    def note(self, table):
        if table != self.table:
            self.tables.append(table)

    def filled_up(self, keep):
        """Never five alike, so that the card needs no rule for extra Yahtzees."""
        dice = keep + "".join(self.random.choices("123456", k=5 - len(keep)))
        return dice if len(set(dice)) > 1 else self.filled_up(keep)

    def changed_at(self, place):
        dice = self.table.dice
        return self.filled_up(dice[:place] + dice[place + 1 :])

    def options(self):
        return yz.advise(self.table.dice, 3 - self.table.roll, self.table.text).options

    def throw(self):
        dice = self.filled_up(self.table.dice)
        self.advisor.enter(dice[len(self.table.dice) :])
        self.note(replace(self.table, dice=dice))

    def enter_all(self, dice, roll, answer):
        self.advisor.enter(dice)
        if self.advisor.page.evaluate(READ)["asks"]:
            if self.random.random() < 0.2:
                self.advisor.reload()
            self.advisor.check(dice, None, self.table.text)
            self.advisor.press(answer)
            self.done[answer] += 1
        self.note(replace(self.table, dice=dice, roll=roll))

    def reroll(self):
        keep = "".join(self.random.sample(self.table.dice, self.random.randrange(5)))
        self.enter_all(self.filled_up(keep), self.table.roll + 1, "A reroll")

    def retype(self):
        place = self.random.randrange(5)
        *others, new = self.changed_at(place)
        self.enter_all("".join([*others[:place], new, *others[place:]]), self.table.roll, "A correction")

    def fix_a_die(self):
        place = self.random.randrange(5)
        dice = self.changed_at(place)
        self.advisor.page.locator(".place").nth(place).dispatch_event("click")
        self.advisor.enter(dice[-1])
        self.note(replace(self.table, dice=dice))

    def follow(self):
        option = self.random.choice(self.options()[:6])
        self.advisor.follow(str(option))
        if option.box:
            self.score(option.box)
        else:
            self.note(replace(self.table, dice=option.keep.strip("-"), roll=self.table.roll + 1))

    def fill_by_hand(self):
        option = self.random.choice([option for option in self.options() if option.box])
        self.advisor.fill(option.box, points_for(self.table.dice, option.box))
        self.score(option.box)

    def score(self, box):
        self.note(Table(card=(*self.table.card, (box, points_for(self.table.dice, box)))))

    def undo(self):
        self.advisor.press("Undo")
        self.tables = self.tables[:-1] or self.tables

    def reload(self):
        self.advisor.reload()


def test_random_play_gets_the_advice_for_the_roll_that_it_is_on(phone, apps):
    person = Person(Advisor(phone, apps), Random(24))
    for _ in range(120):
        if len(person.table.card) == 12:
            person.advisor.press("Clear the card")
            person.note(Table())
        person.step()
    assert len(person.done) == 10 and min(person.done.values()) >= 3, person.done  # eight things, and two answers


def test_nothing_leaves_the_card_in_silence(phone, apps):
    card = "ones=5,twos=10,yahtzee=50,extra_yahtzees=2"
    advisor = Advisor(phone, apps, f"dice=66666&card={card}&rules=official")
    for change, warning in [
        (lambda: phone.get_by_label("Rules").select_option("kniffel"), "These rules cannot keep 2 extra Yahtzees"),
        (lambda: advisor.fill("twos", ""), "This card cannot keep 1 extra Yahtzee."),
        (lambda: advisor.fill("sixes", 18), "No extra Yahtzee was counted, since 66666 cannot score 18 in Sixes"),
    ]:
        change()
        expect(phone.get_by_role("alert")).to_contain_text(warning)
        expect(phone.get_by_role("alert")).to_be_in_viewport()
        advisor.press("Undo")
        expect(phone.locator(".total")).to_have_text("Total265")


def test_keys_choose_a_box_and_then_enter_dice(desktop, apps):
    for choose in [
        lambda box: box.select_option("21"),
        lambda box: box.press_sequentially("21"),
        lambda box: [box.press("ArrowDown") for _ in range(box.locator("option").all_inner_texts().index("21"))],
    ]:
        advisor = Advisor(desktop, apps, "dice=66612")
        box = desktop.get_by_label("Three of a kind")
        box.focus()
        choose(box)
        desktop.keyboard.type("12256")
        advisor.check("12256", 1, "three_of_a_kind=21")
        desktop.keyboard.type("22234")  # in the field, a sixth die starts the next roll too
        advisor.check("22234", 2, "three_of_a_kind=21")
        advisor.press("Undo", "Undo", "Undo")
        advisor.check("66612", 1)


def test_by_touch_a_double_tap_does_one_thing_and_the_ranking_closes(phone, apps):
    advisor = Advisor(phone, apps, "dice=66612")
    advisor.enter("66613")
    double_tap(advisor, phone.get_by_role("button", name="A reroll"))
    advisor.check("66613", 2)
    double_tap(advisor, phone.get_by_role("button", name="Undo"))
    advisor.check("66612", 1)
    for count in (1, 0, 1):
        phone.locator(".answer summary").tap()
        settle(phone)  # it used to open again by itself
        expect(phone.locator(".answer details[open] .ranking")).to_have_count(count)
    double_tap(advisor, phone.get_by_role("button", name=re.compile("^keep 12 ")))
    advisor.check("12", 2)
    expect(phone.locator(".roll")).to_be_in_viewport()


def test_the_address_and_undo_are_there_after_another_page(phone, apps):
    advisor = Advisor(phone, apps, "card=ones=3")
    advisor.play("66612, 66634")
    for page in ("Card", "Advisor"):
        phone.get_by_role("link", name=page).tap()
    phone.wait_for_selector(".roll")
    advisor.check("66634", 2, "ones=3")
    advisor.press("Undo")
    advisor.check("66612", 1, "ones=3")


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

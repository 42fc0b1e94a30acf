"""Using the game as a person does, on the site or in a notebook."""

import re
import time

from playwright.sync_api import expect

# A page knows a double tap by the clicks' times. From now on they are later, by just more than a double tap takes.
A_MOMENT_PASSES = """addEventListener("click", (click) => {
    Object.defineProperty(click, "timeStamp", {value: click.timeStamp + 550, configurable: true});
}, {capture: true})"""
NEXT_FRAME = "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
RUSH = """async (root, turns) => {
    for (let step = 0; step < 2 * turns; step++) {
        const button = step % 2 ? ".offer" : ".controls .main:enabled";
        while (!root.querySelector(button)) await new Promise(requestAnimationFrame);
        root.querySelector(button).click();
    }
}"""
UNREADABLE = """(root, width) => {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), faults = [];
    for (let text; (text = texts.nextNode()); ) {
        const part = text.parentElement;
        if (!part.checkVisibility() || part.closest(".unseen")) continue;
        const cell = part.closest("td, th, button")?.getBoundingClientRect() ?? {left: 0, right: width};
        for (const {0: word, index} of text.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const [{left, right}, broken] = range.getClientRects();
            if (broken || left < cell.left - 1 || right > Math.min(cell.right, width) + 1) faults.push(word);
        }
    }
    return faults;
}"""
SEEDED_DICE = """{
    let number = 1;
    const real = crypto.getRandomValues.bind(crypto);
    const next = () => (number = (number * 48271) % 2147483647);
    crypto.getRandomValues = (array) => (array instanceof Uint32Array ? array.map(next) : real(array));
}"""


def think(page):
    """The next tap is no part of a double tap, and nobody has to wait for that."""
    page.evaluate(A_MOMENT_PASSES)


def settle(page):
    """Until the page has heard every tap and drawn its answer, so that a test can see that nothing happened."""
    page.evaluate(NEXT_FRAME)


def double_tap(game, target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    think(game.page)
    screen = game.page.context.new_cdp_session(game.page)
    start = time.time()  # the taps carry their times, so a busy machine cannot part them
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        fingers = [] if kind == "touchEnd" else [{"x": box["x"] + 20 + step, "y": box["y"] + 20}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": start + step / 15})
    settle(game.page)
    think(game.page)
    think(game.page)  # the taps' own times may still lie ahead


def unreadable(game, width):
    """With large text, the words that are broken, run into their neighbours or leave the screen."""
    game.page.set_viewport_size({"width": width, "height": 700})
    game.page.add_style_tag(content=".yz { font-size: 24px !important }")
    return game.root.evaluate(UNREADABLE, width)


class Game:
    def __init__(self, root, *, touch=True):
        self.root = root
        self.page = root.page
        self.touch = touch
        self.prompt = root.locator(".prompt")
        self.news = root.locator(".news")
        self.dice = root.get_by_role("group", name="The dice").get_by_role("button")
        self.offers = root.locator(".offer")
        self.written = root.locator(".written").filter(has_text=re.compile(r"\d"))
        self.totals = root.locator(".chip")
        self.result = root.locator(".result")

    def button(self, name):
        return self.root.get_by_role("button", name=re.compile(f"^{name}"))

    def tap(self, target):
        target = self.button(target) if isinstance(target, str) else target
        target.evaluate(A_MOMENT_PASSES)  # as think() does, but once the target's page has come
        target.tap() if self.touch else target.click()

    def start(self, company="Computer", *, names=(), real=False, second=False, **menus):
        self.tap(company)
        for _ in names[2:]:
            self.tap("Add a player")
        for field, name in zip(self.root.locator(".names input").all(), names, strict=False):
            field.fill(name)
        for menu, choice in menus.items():
            self.root.get_by_role("combobox", name=menu).select_option(choice)
        self.tap("Real dice" if real else "On screen")
        if second:
            self.tap("Second")
        self.tap("Start")
        expect(self.prompt).to_be_visible()

    def faces(self):
        return "".join(die.get_attribute("aria-label")[0] for die in self.dice.all())

    def throw(self, dice):
        """Real dice: the first roll of a turn, or a reroll of those that are not held."""
        field = self.root.get_by_label("Type the dice")
        field.wait_for()
        if self.root.locator(".keypad.full").count():
            field.press("r")
        field.fill(dice)

    def score(self, box):
        self.tap(self.root.get_by_role("button", name=re.compile(rf"^Score \d+ in {box}$")))

    def turn(self, place=0):
        """Roll, hold a die, roll again and fill a box; then hurry the computer."""
        self.tap("Roll")
        self.tap(self.dice.nth(place))
        self.tap("Roll")
        expect(self.button("Roll")).to_have_text("Roll (1 left)")
        self.tap(self.offers.first)
        expect(self.offers).to_have_count(0)
        self.hurry()

    def rush(self, turns):
        """Alone, put each first roll in a box, to get to the part of the game that a test is about."""
        self.root.evaluate(RUSH, turns)
        expect(self.written).to_have_count(turns)

    def hurry(self):
        """In one step, since the button becomes Roll when the computer is done."""
        self.root.locator(".controls .main, .result").evaluate("part => part.textContent == 'Skip' && part.click()")
        expect(self.button("Skip")).to_have_count(0, timeout=120_000)

    def reach(self, selector):
        """Tab to a control, and press Enter."""
        for _ in range(60):
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {selector}")

    def play_by_keyboard(self, turns):
        keyboard = self.page.keyboard
        for _ in range(turns):
            expect(self.button("Roll")).to_be_focused()
            keyboard.press("Enter")
            keyboard.type("13")
            expect(self.root.locator(".marked")).to_have_count(2)
            before = self.faces()
            think(self.page)
            keyboard.press("Enter")
            expect(self.button("Roll")).to_have_text("Roll (1 left)")
            assert self.faces()[:3:2] == before[:3:2]
            expect(self.root.get_by_role("status")).to_contain_text(" ".join(self.faces()))
            self.reach(".offer")
        expect(self.result).to_be_focused()

    def correct(self, old, name):
        """A person's name, in the history."""
        self.root.get_by_label("Person").select_option(old)
        self.tap("Correct this name")
        self.root.get_by_label("Right name").fill(name)
        self.tap("Correct it")

    def terms(self, name):
        """The optimum, luck, mistakes and score that the review shows."""
        shown = self.root.get_by_role("group", name=name, exact=True).locator("dd").all_inner_texts()
        return [float(text.replace("−", "-").lstrip("= ")) for text in shown]

    def download(self, folder, button="Download the log"):
        with self.page.expect_download() as download:
            self.tap(button)
        download.value.save_as(folder / download.value.suggested_filename)
        return folder / download.value.suggested_filename

    def check_review(self, graded):
        for card in graded.cards.itertuples():
            wanted = [card.optimum, card.luck, -card.mistakes, card.score]
            assert all(abs(a - b) < 0.1 for a, b in zip(self.terms(card.player), wanted, strict=True))


class Pad(Game):
    def begin(self, names, rules):
        for _ in names[1:]:
            self.tap("Add a player")
        for field, name in zip(self.root.locator(".names input").all(), names, strict=True):
            field.fill(name)
        self.root.get_by_role("combobox", name="Rules").select_option(rules)
        self.tap("Start")

    def values(self, *, extra=False):
        group = "With another Yahtzee" if extra else "Points"
        return self.root.get_by_role("group", name=group, exact=True).get_by_role("button")

    def write(self, name, box, points, *, extra=False):
        self.tap(f"{name}’s {box}:")
        self.tap(self.values(extra=extra).get_by_text(str(points), exact=True))

    def download(self, folder, button="Download the (unfinished )?cards"):
        return super().download(folder, button)

"""Practice, as a person uses it. Python's advice says which answers are right."""

import json
import re
from urllib.parse import parse_qsl

import pytest
from helpers import DATA
from playwright.sync_api import expect
from screens import Game, double_tap, unreadable

import yahtzee as yz

pytestmark = pytest.mark.slow

STORED = json.loads((DATA / "stored-game-v1.json").read_text())
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


class Practice(Game):
    def __init__(self, page, apps):
        super().__init__(page.locator("#app"))
        self.apps = apps
        self.due = self.root.locator(".due")
        self.verdict = self.root.locator(".verdict")
        self.title = self.root.locator("h2")

    def visit(self, address="practice.html", *, day=None):
        if day:
            self.page.clock.set_system_time(f"2027-03-{day:02}T12:00:00")
        self.page.goto("about:blank")
        self.page.goto(f"{self.apps.as_uri()}/{address}")
        return self

    def position(self):
        expect(self.offers.first).to_be_visible()
        parts = dict(parse_qsl(self.page.evaluate("history.state.position")))
        assert self.faces() == parts["dice"]
        return parts

    def costs(self):
        """Of each move in the puzzle on screen, the best first."""
        at = self.position()
        return yz.advise(at["dice"], int(at["rerolls"]), at.get("card", ""), rules=at["rules"]).table["cost"]

    def make(self, move):
        verb, what = move.split(" ", 1)
        if verb == "score":
            return self.score(what)
        for die in what.replace("none", ""):
            self.tap(self.root.get_by_role("button", name=die, exact=True).first)
        return self.tap("Roll")

    def solve(self):
        self.make(self.costs().index[0])
        expect(self.verdict).to_contain_text("Right: ")

    def answers(self):
        return [key for key in self.page.evaluate("Object.keys(localStorage)") if key.startswith("yahtzee.answer.")]


def test_a_games_mistakes_are_due_again_on_later_days_after_a_backup_and_an_import(phone, browser, apps, tmp_path):
    here = Practice(phone, apps).visit("play.html", day=1)
    here.start("Alone")
    here.rush(13)
    worst = here.root.locator(".mistakes .cost").first.inner_text().lstrip("−")
    here.tap(here.root.get_by_role("link", name="Puzzle").first)
    first = here.position()
    phone.go_back()
    here.tap(here.root.get_by_role("link", name="Practise these mistakes"))
    assert here.position() == first
    count = int(re.search(r"1 of (\d+)", here.title.inner_text())[1])
    here.solve()
    expect(here.verdict).to_contain_text(f"which cost {worst} points. It comes back tomorrow.")
    double_tap(here, here.button("Next"))
    second = here.position()
    double_tap(here, here.offers.first)  # as in the game
    expect(here.verdict).to_contain_text("Not the best")
    phone.reload()
    expect(here.verdict).to_contain_text("Not the best")
    here.tap("All practice")
    expect(here.due).to_have_text(f"{count - 2} due today, 2 on a later day, 0 learned.")
    backup = here.visit("play.html#history").download(tmp_path, "Back up")

    with browser.new_context(**PHONE) as fresh:
        there = Practice(fresh.new_page(), apps).visit("play.html#history", day=2)
        for news in ["Added 1 game. Added 2 practice answers.", "Skipped 1 game that you already have."]:
            there.root.locator("[type=file]").set_input_files(backup)
            expect(there.root.locator(".outcome")).to_have_text(news)
        there.correct("You", "Ann")
        there.visit().tap(f"Practise {count} mistakes")
        assert there.position() == first
        there.solve()
        expect(there.verdict).to_contain_text("it will not come back")
        there.visit(day=3)
        expect(there.due).to_have_text(f"{count - 1} due today, 0 on a later day, 1 learned.")
        there.tap("Practise")
        assert there.position() == second


def test_a_link_hides_its_answer_and_two_tabs_count_one_answer(phone, apps):
    address = "practice.html#dice=22333&rerolls=2&rules=handheld"
    here, other = (Practice(page, apps).visit(address) for page in (phone, phone.context.new_page()))
    cost = here.costs()["score Full house"]
    assert not re.search(r"keep|best|\d\.\d|marked|hinted", re.sub("<svg.*?</svg>", "", here.root.inner_html()))
    here.score("Full house")
    expect(here.verdict).to_contain_text(f"taking 25 in Full house costs {cost:.2f} points")
    expect(here.verdict).to_contain_text("keep 333")
    expect(here.root.locator(".reason")).to_contain_text("25 in Full house pays")
    other.position()
    assert not unreadable(other, 320)
    other.page.keyboard.type("345r")
    expect(other.verdict).to_contain_text("Right: keeping 333 is best.")
    assert len(other.answers()) == 1


def test_a_move_within_a_tenth_of_a_point_is_right(phone, apps):
    rolls = ["11234", "11235", "11236", "11345", "11346", "11356", "11456", "12236", "12256"]
    dice = next(dice for dice in rolls if 0.01 < yz.advise(dice, 2).table["cost"].iloc[1] < 0.09)
    here = Practice(phone, apps).visit(f"practice.html#dice={dice}")
    here.make(here.costs().index[1])
    expect(here.verdict).to_contain_text(re.compile(r"Right: .* costs only 0\.0"))


def test_five_for_today_depend_on_the_day_alone(phone, desktop, apps):
    here, there = (Practice(page, apps).visit("practice.html#daily", day=1) for page in (phone, desktop))
    first = here.position()
    assert there.position() == first
    assert there.visit("practice.html#daily", day=2).position() != first
    for _ in range(5):
        here.solve()
        here.tap("Next")
    expect(here.prompt).to_have_text("You got 5 of 5 right today.")
    phone.reload()
    expect(here.prompt).to_have_text("You got 5 of 5 right today.")


def test_a_theme_or_a_habit_gives_positions_of_its_kind(phone, apps):
    here = Practice(phone, apps)
    assert here.visit("practice.html#theme=openings", day=1).position().get("card", "").count("=") <= 1
    assert here.visit("practice.html#theme=last-turns").position()["card"].count("=") >= 10
    at = here.visit("practice.html#theme=upper-bonus").position()
    advice = yz.advise(at["dice"], int(at["rerolls"]), at.get("card", ""))
    assert any(advice.why(move).parts["upper_bonus"] >= 1 for move in advice.table.index[1:8])
    costs = here.visit("practice.html#habit=early-full-house&person=Ann").costs()
    assert costs.index[0].startswith("keep") and costs["score Full house"] >= 1


@pytest.mark.parametrize(
    ("address", "message"),
    [("dice=223", "needs five dice"), ("habit=sloth", "no habit “sloth”"), ("game=gone", "not in this browser")],
)
def test_a_wrong_address_says_why_and_offers_the_choices(phone, apps, address, message):
    here = Practice(phone, apps).visit(f"practice.html#{address}")
    expect(here.root.get_by_role("alert")).to_contain_text(message)
    expect(here.button("Five for today")).to_be_visible()


def test_each_person_has_their_own_and_blocked_storage_is_told(phone, apps):
    here = Practice(phone, apps).visit()
    phone.evaluate("game => (localStorage[`yahtzee.game.${game.id}`] = JSON.stringify(game))", STORED)
    here.visit("practice.html#mistakes&person=bob")
    phone.evaluate("void (Storage.prototype.setItem = () => { throw new Error() })")
    here.solve()
    expect(here.root.get_by_role("alert")).to_contain_text("a reload would lose your latest answers")
    here.tap("All practice")
    expect(here.due).to_contain_text("1 on a later day")
    here.root.get_by_label("Person").select_option("Ann")
    expect(here.due).to_contain_text("0 on a later day")

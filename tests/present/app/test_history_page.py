"""The family's history: its figures, and the names of its people."""

import json
import re

import pytest
from helpers import DATA
from playwright.sync_api import expect
from screens import Game, think, unreadable

pytestmark = pytest.mark.slow

UNFINISHED = json.loads((DATA / "stored-game-v1.json").read_text())
# The oldest first. Only the seats and the results are read, so the moves are left out.
EVENINGS = [
    ("played", "handheld", {"Anna": 200, "<b>Bo</b>": 180}),
    ("played", "handheld", {"anna": 150, "<b>Bo</b>": 250, "Cy": 100}),
    ("pad", "handheld", {"<b>Bo</b>": 220, "Anna": 220}),
    ("played", "handheld", {"Anna": 301}),
    ("played", "handheld", {"Anan": 240, "Optimal": 230}),
    ("pad", "yatzy", {"ANNA": 90, "Cy": 80}),
]


def stored_game(day, kind, rules, scores):
    seats = [{"name": name} | ({"opponent": "optimal"} if name == "Optimal" else {}) for name in scores]
    game = {"id": f"2026-01-{day:02}", "started": f"2026-01-{day:02} 19:00:00", "rules": rules, "seats": seats}
    if kind == "pad":
        return game | {"version": 2, "kind": kind, "moves": [], "results": [{"score": n} for n in scores.values()]}
    results = [{"score": score, "mistakes": 10 * day} for score in scores.values()]
    return UNFINISHED | game | {"moves": [], "results": results}


@pytest.fixture
def game(phone, apps):
    """The history, reached from the advisor, while Anan has a game in play."""
    in_play = UNFINISHED | {"seats": [{"name": "Anan"}, {"name": "Di"}]}
    games = [in_play, *(stored_game(day, *evening) for day, evening in enumerate(EVENINGS, 1))]
    items = {f"yahtzee.game.{game['id']}": json.dumps(game) for game in games}
    phone.goto((apps / "advisor.html").as_uri())
    phone.evaluate(
        "items => Object.assign(localStorage, items) && null", items | {"yahtzee.in-play.site": in_play["id"]}
    )
    phone.get_by_role("link", name="History").tap()
    return Game(phone.locator("#app"))


def expect_table(game, title, *rows):
    cells = game.root.get_by_role("table", name=title).locator("tbody :is(th, td)")
    expect(cells).to_have_text([cell for row in rows for cell in row.split()])


def stored(game):
    return game.page.evaluate("({...localStorage})")


def test_a_level_is_one_opponent_under_its_old_title_and_its_new_one(game):
    expect(game.root.locator(".pairs")).to_be_visible()
    for day, title in [(20, "Easy"), (21, "Normal")]:
        played = stored_game(day, "game", "handheld", {"Di": 200, title: 100})
        played["seats"][1]["opponent"] = "level-0"
        game.page.evaluate("game => { localStorage[`yahtzee.game.${game.id}`] = JSON.stringify(game) }", played)
    game.page.reload()
    pair = game.root.locator(".pairs li", has_text="Di")
    expect(pair).to_have_text([re.compile(r"Di\s+2 – 0\s+Normal \(computer\)")])
    expect(game.root.locator(".games li", has_text="Di 200 · Normal 100")).to_have_count(2)


def test_each_person_and_each_pair_have_their_figures_and_rules_are_kept_apart(game):
    rows = ["Anan 1 1 240.0 240 240", "Anna 4 1 217.8 301 150", "<b>Bo</b> 3 1 216.7 250 180", "Cy 1 0 100.0 100 100"]
    expect_table(game, "Handheld rules", *rows)
    expect_table(game, "Yatzy rules", "Anna 1 1 90.0 90 90", "Cy 1 0 80.0 80 80")
    pairs = [" ".join(text.split()) for text in game.root.locator(".pairs li").all_inner_texts()]
    assert pairs[:2] == ["<b>Bo</b> 1 – 1 1 tie Anna", "Anna 2 – 0 Cy"]
    assert sorted(pairs[2:]) == ["<b>Bo</b> 1 – 0 Cy", "Anan 1 – 0 Optimal (computer)"]
    expect(game.root.locator(".scores li")).to_have_text(["200", "150", "220", "301"])
    expect(game.root.locator(".losses li")).to_have_text(["10", "20", "40"])  # the pad's game has none
    expect(game.root.locator(".losses")).to_contain_text("23.3 a game over 3 games")
    game.page.set_viewport_size({"width": 320, "height": 600})
    assert game.page.evaluate("document.documentElement.scrollWidth") == 320

    for _ in range(2):  # the link works again, and a reload stays in the game
        game.tap("Back to the game")
        expect(game.written).to_have_count(25)
        game.page.get_by_role("link", name="History").tap()
    game.tap("Back to the game")
    game.page.reload()
    expect(game.written).to_have_count(25)


@pytest.mark.parametrize("width", [320, 390])
def test_large_text_keeps_numbers_apart_and_words_whole(game, width):
    expect(game.root.locator(".pairs")).to_be_visible()
    assert not unreadable(game, width)


@pytest.mark.parametrize(("text", "rows"), [(16, 1), (24, 2)])
def test_the_links_fit_a_small_phone_beside_a_long_title(phone, apps, text, rows):
    phone.set_viewport_size({"width": 320, "height": 600})
    phone.goto((apps / "strategy-card.html").as_uri())
    phone.add_style_tag(content=f"html {{ font-size: {text}px }}")
    nav = phone.locator("nav")
    nav.locator(".home").evaluate("home => home.append(' evenings of the Featherstonehaugh family')")
    nav.get_by_text("Odds").evaluate("odds => odds.remove()")  # on a whole site, it is among the findings
    nav.evaluate("nav => (nav.innerHTML += '<details><summary>Findings</summary></details>')")
    assert nav.evaluate("nav => [nav.scrollWidth, nav.clientHeight]") == [320, 44 * rows]


def test_a_corrected_name_merges_two_people_unless_they_have_met(game):
    expect(game.root.locator(".pairs li")).to_have_count(4)
    before = stored(game)
    refusals = {"di": "played each other on", "optimal": "played each other", " ": "Type the", '"': "punctuation"}
    game.correct("Anan", "cy")  # they have not met, but the question is answered with no
    for name, message in refusals.items():
        game.root.get_by_label("Right name").fill(name)
        game.page.keyboard.press("Enter")
        expect(game.root.get_by_role("alert")).to_contain_text(message)
        think(game.page)
    assert stored(game) == before

    other_tab = game.page.context.new_page()
    other_tab.goto(game.page.url.removesuffix("#history"))
    expect(other_tab.locator(".chip").first).to_contain_text("Anan")
    game.page.once("dialog", lambda question: question.accept())
    game.correct("Anan", "Anna")
    expect(game.root).to_contain_text("The name is now Anna in 2 games.")
    rows = ["Anna 5 2 222.2 301 150", "<b>Bo</b> 3 1 216.7 250 180", "Cy 1 0 100.0 100 100"]
    expect_table(game, "Handheld rules", *rows)
    changed = [json.loads(text) for key, text in stored(game).items() if text != before.get(key) and "game." in key]
    assert [(found["seats"][0]["name"], found["revision"]) for found in changed] == [("Anna", 1)] * 2
    expect(other_tab.locator(".chip").first).to_contain_text("Anna")

    game.correct("Anna", "Anna")  # one spelling for all her games
    expect(game.root).to_contain_text("The name is now Anna in 2 games.")
    expect(game.root.locator(".games").first).not_to_contain_text("anna")

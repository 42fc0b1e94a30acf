"""The browser names a mistake as Python does, and the history shows each person's costliest habits."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import DATA
from playwright.sync_api import expect
from screens import Game

import yahtzee as yz
from yahtzee.core.game.dice import FIRST_BOX, KEEPS, NOT_ROLLED, ROLLS, parts_of
from yahtzee.core.game.rules import HANDHELD, NAMED_RULES
from yahtzee.core.game.scoring import FORBIDDEN, dice_points, entry_points, playable_boxes, scoring_of
from yahtzee.core.game.state import make_state
from yahtzee.people.judging.move_habits import HABITS, habits_of

pytestmark = pytest.mark.slow

STORED = json.loads((DATA / "stored-game-v1.json").read_text())
HOUSE_RULES = [replace(HANDHELD, order="fixed"), replace(HANDHELD, upper_boxes=("twos", "sixes"), joker="free")]
NAME = """async ([rules, mistakes]) => {
    const { HABITS, habitOf } = await import("/habits.js");
    const kinds = HABITS.map(({ title, played, better }) => [title, played, better]);
    return [kinds, JSON.parse(mistakes).map((mistake) => habitOf(rules, mistake).title)];
}"""


def digits(dice):
    return "".join(map(str, dice))


def random_mistake(rules, random):
    """Any two moves of any position, as Python holds them and as the browser does."""
    scoring = scoring_of(rules)
    boxes = range(len(rules.boxes))
    mask = int(random.integers(1, 1 << len(boxes)))
    state = make_state(mask, 0, bool(random.integers(2)))
    roll = int(random.integers(len(ROLLS)))
    keeps = {KEEPS.index(keep): {"keep": digits(keep)} for keep in sorted(parts_of(roll)) if len(keep) < 5}
    stops = {}
    for box in boxes:
        points = int(entry_points(scoring, state, scoring.entry[roll, box]))
        if playable_boxes(scoring, state) >> box & 1 and points != FORBIDDEN:
            stops[FIRST_BOX + box] = {"box": box, "written": {"points": points}}
    moves = keeps | stops
    played, best = random.choice([*moves], 2, replace=False)
    card = {"points": [None if mask >> box & 1 else 0 for box in boxes]}
    return (state, roll, played, best), {"card": card, "chosen": moves[played], "best": moves[best]}


def test_python_and_the_browser_name_every_mistake_alike(desktop):
    maths = Path(yz.__file__).parent / "present/app/maths"
    desktop.route("http://localhost/", lambda route: route.fulfill(body="<p>", content_type="text/html"))
    desktop.route("**/*.js", lambda route: route.fulfill(path=maths / Path(route.request.url).name))
    desktop.goto("http://localhost/")
    random = np.random.default_rng(1)
    met = set()
    for rules in [*NAMED_RULES.values(), *HOUSE_RULES]:
        numbers, mistakes = zip(*(random_mistake(rules, random) for _ in range(1000)), strict=True)
        described = {
            "boxes": [{"name": box} for box in rules.boxes],
            "points": [[dice_points(rules, box, roll) for box in rules.boxes] for roll in ROLLS],
            "inOrder": rules.order == "fixed",
        }
        kinds, titles = desktop.evaluate(NAME, [described, json.dumps(mistakes)])
        assert kinds == [[*habit] for habit in HABITS]
        assert titles == [HABITS[habit].title for habit in habits_of(rules, *np.array(numbers).T)]
        met.update(titles)
    assert len(met) == len(HABITS)


def stored_games(log, names):
    """The log's cards, dealt to these people in turn. All the games start in the same second."""
    turns = log.turns
    for first in range(0, len(log.cards), len(names)):
        moves = []
        for row in np.column_stack([np.flatnonzero(turns.card == first + seat) for seat in range(len(names))]).flat:
            keep = ()
            for roll, move in zip(turns.rolls[row], turns.moves[row], strict=True):
                if roll != NOT_ROLLED:
                    dice = digits(ROLLS[roll])
                    held = [dice.index(str(die)) + keep[:place].count(die) for place, die in enumerate(keep)]
                    moves.append({"dice": dice, "held": held})
                    keep = KEEPS[move] if move < FIRST_BOX else ()
            moves.append({"box": log.rules.boxes[turns.boxes[row]]})
        seats = [{"name": name} for name in names]
        results = [{"score": 200, "mistakes": 40} for _ in names]
        yield STORED | {"id": f"game-{first}", "rules": "handheld", "seats": seats, "moves": moves, "results": results}


def test_the_history_shows_the_habits_that_grade_finds_in_its_log(phone, apps, tmp_path):
    log = yz.simulate("greedy", 8, seed=1, log=True).log
    items = {f"yahtzee.game.{game['id']}": json.dumps(game) for game in stored_games(log, ["Ann", "<b>Bo</b>"])}
    phone.goto((apps / "advisor.html").as_uri())
    phone.evaluate("items => Object.assign(localStorage, items) && null", items)
    phone.get_by_role("link", name="History").tap()
    game = Game(phone.locator("#app"))
    for seat, name in enumerate(["Ann", "<b>Bo</b>"]):
        phone.get_by_label("Person").select_option(name)
        part = game.root.locator(".habits", has_text=f"{name}’s costliest habits")
        expect(part).to_contain_text("over 4 games")
        graded = yz.grade(game.download(tmp_path, "Download these games as one log"))
        assert graded.cards["mistakes"].tolist() == pytest.approx(yz.grade(log).cards["mistakes"][seat::2].tolist())
        for item, habit in zip(part.locator("li").all_inner_texts(), graded.habits[:3], strict=True):
            assert habit["habit"].lower() in item.lower() and f"{habit['times']} times" in item
            assert f"−{habit['loss_per_game']:.1f} a game" in item
    assert phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"]

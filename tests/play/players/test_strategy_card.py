import re
from functools import cache
from random import Random

import pytest
from helpers import random_card, random_dice

import yahtzee as yz
from yahtzee.core.game.dice import ROLLS

GAMES = ["free-joker", *(pytest.param(name, marks=pytest.mark.slow) for name in ("official", "handheld"))]
NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5}
UPPER = ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"]

card_for = cache(yz.strategy_card)


class Person:
    """Knows how dice score, and takes all else from the printed sheet. A sentence that it cannot read is an error."""

    def __init__(self, sheet):
        unmarked = re.sub(r"\n+(-+ ?|\d+\. )", "\t", sheet).replace("\t\t", "\t")
        _, openings, keeps, boxes, pars, _, terms = (part.split("\t") for part in unmarked.split("\n\n"))
        assert all(lines[0].endswith("that fits. If none fits, reroll all five.") for lines in (openings, keeps))
        assert "take the higher faces. To keep all five is to stop." in sheet
        assert boxes[-1].endswith("rates highest, even with a zero. On a tie, take the first in the table of pars.")
        self.openings = [line.partition(". ")[0] for line in openings[1:]]
        self.keeps = [line.removesuffix(".") for line in keeps[1:]]
        self.doubles = "In Ones to Sixes, double the points first." in boxes[1]
        self.pars = {box: int(par) for box, par in (line.split(": ") for line in pars[1:])}
        self.terms = [line.partition(":")[0] for line in terms[1:]]

    def move(self, dice, rerolls, open_boxes):
        if rerolls:
            lines = self.openings if rerolls == 2 and len(open_boxes) == 13 else self.keeps
            kept = next(filter(None, (self.obey(line, dice, open_boxes) for line in lines)), [])
            if len(kept) < 5:
                return "keep " + ("".join(map(str, kept)) or "none")
        return "score " + self.box(dice, open_boxes)

    def obey(self, line, dice, open_boxes):
        verb, wanted, boxes = re.fullmatch(r"(Keep|Stop with) (.*?)(?:, if (.*) is open)?", line).groups()
        ways = [way for way in self.ways(wanted, dice, open_boxes) if way]
        if not ways or (boxes and not open_boxes & set(re.split(", | or ", boxes))):
            return None
        return max(ways, key=max) if verb == "Keep" else dice

    def ways(self, wanted, dice, open_boxes):
        groups = [[face] * dice.count(face) for face in sorted(set(dice))]
        if "whose own box is open" in wanted:
            groups = [group for group in groups if UPPER[group[0] - 1] in open_boxes]
            wanted = wanted.replace(" whose own box is open", "")
        if wanted == "your highest die, and any like it":
            return groups
        if found := re.fullmatch(r"(\w+) or more alike(?: \((\d)s or higher\))?", wanted):
            return [group for group in groups if len(group) >= NUMBERS[found[1]] and group[0] >= int(found[2] or 1)]
        if found := re.fullmatch(r"(\w+) in a row", wanted):
            runs = [[*range(low, low + NUMBERS[found[1]])] for low in dice]
            return [run for run in runs if set(run) <= set(dice)]
        if re.fullmatch(r"\d(-\d| or \d)+", wanted):
            runs = [[*map(int, run.split("-"))] for run in wanted.split(" or ")]
            return [run for run in runs if set(run) <= set(dice)]
        if wanted.startswith("any "):
            return [[die for die in dice if f"{die}s" in wanted]]
        pairs = [die for group in groups if len(group) > 1 for die in group[:2]]
        return {
            "a full house": [dice] if sorted(map(len, groups)) == [2, 3] else [],
            "two pairs": [pairs] if len(pairs) == 4 else [],
            "one die of each face from 2 to 5 that you have": [[face for face in (2, 3, 4, 5) if face in dice]],
        }[wanted]

    def box(self, dice, open_boxes):
        own_box = UPPER[dice[0] - 1]
        is_extra = len(set(dice)) == 1 and "Yahtzee" not in open_boxes
        if is_extra and "Forced joker" in self.terms:
            open_boxes = open_boxes & {own_box} or open_boxes - set(UPPER) or open_boxes
        points = scores(dice, joker=is_extra and "Joker" in self.terms and own_box not in open_boxes)
        if self.doubles:
            points |= {box: 2 * points[box] for box in UPPER}
        return max((box for box in self.pars if box in open_boxes), key=lambda box: points[box] - self.pars[box])


def scores(dice, joker):
    counts = sorted(map(dice.count, set(dice)))
    longest_run = max(length for length in range(1, 6) for low in dice if set(range(low, low + length)) <= set(dice))
    return {box: face * dice.count(face) for face, box in enumerate(UPPER, 1)} | {
        "Three of a kind": sum(dice) * (counts[-1] >= 3),
        "Four of a kind": sum(dice) * (counts[-1] >= 4),
        "Full house": 25 * (counts == [2, 3] or joker),
        "Small straight": 30 * (longest_run >= 4 or joker),
        "Large straight": 40 * (longest_run == 5 or joker),
        "Yahtzee": 50 * (counts == [5]),
        "Chance": sum(dice),
    }


def test_a_dozen_rules_beat_the_best_card_known():
    card = card_for("free-joker")
    assert 243.5 <= card.mean < card.optimum == pytest.approx(254.5896094820)
    assert re.findall(r"^(\d+)\. ", str(card), re.MULTILINE) == [str(number) for number in range(1, 13)]


@pytest.mark.parametrize("rules", GAMES)
def test_the_player_does_only_what_the_sheet_says(rules):
    card = card_for(rules)
    person = Person(str(card))
    random = Random(14)
    empty = yz.Card(rules=rules)
    positions = [yz.Position(roll, rerolls, empty) for roll in ROLLS for rerolls in range(3)]
    for filled in (random_card(random, rules) for _ in range(1000)):
        positions += [yz.Position(random_dice(random), rerolls, filled) for rerolls in (0, 0, 1, 2)]
    jokers = [each for each in positions if len(set(each.dice)) == 1 and "yahtzee" in each.card.filled]
    assert len(jokers) > 200
    for position in positions:
        open_boxes = {box.replace("_", " ").capitalize() for box in position.card.open_boxes}
        assert str(card.player.choose(position)) == person.move([*position.dice], position.rerolls, open_boxes)


@pytest.mark.parametrize("rules", GAMES)
def test_simulated_games_agree_with_the_exact_mean(rules):
    card = card_for(rules)
    played = yz.simulate(card.player, 200_000, seed=1, threads=1)
    assert played.mean_score == pytest.approx(card.mean, abs=4 * played.standard_error)


@pytest.mark.slow
def test_the_player_can_be_graded_and_duel():
    card = card_for("free-joker")
    found = yz.strength(card.player, 5000, threads=1)
    assert found.mean == pytest.approx(card.mean, abs=4 * found.standard_error)
    match = yz.duel(card.player, "greedy", 500, threads=1)
    assert match.first_wins > match.second_wins


def test_the_openings_are_nearly_the_solvers():
    card = card_for("free-joker")
    best = yz.solve("free-joker").best_moves()["move"]
    differ = [dice for dice in best.index if str(card.player.choose(yz.Position(dice, rules=card.rules))) != best[dice]]
    assert len(differ) <= 1
    assert not {opening.roll for opening in card.openings} & set(differ)


def test_each_opening_settles_its_own_example():
    card = card_for("free-joker")
    person = Person(str(card))
    for opening in card.openings:
        dice = [*map(int, opening.roll)]
        first = next(line for line in person.openings if person.obey(line, dice, set()))
        assert (f"{first}.", person.obey(first, dice, set())) == (opening.words, [*map(int, opening.keep)])


def test_the_worked_example_is_right():
    card = card_for("free-joker")
    example = card.example.replace("−", "-")
    assert f"2-4-4-4-5 rates 2 × 12 - {card.pars['fours']} = {24 - card.pars['fours']} in Fours" in example
    assert f"0 - {card.pars['yahtzee']} = {-card.pars['yahtzee']} in Yahtzee" in example


@pytest.mark.slow
def test_without_a_bonus_nothing_is_doubled():
    card = yz.strategy_card(yz.load_rules("handheld", upper_bonus=0))
    assert "double" not in str(card)
    assert card.optimum - 12 < card.mean < card.optimum


def test_a_notebook_shows_every_rule_and_a_name_stays_text():
    card = yz.strategy_card(yz.load_rules("free-joker", name="<b>Ann</b>"))
    shown = card._repr_html_()
    assert "&lt;b&gt;Ann" in shown and "<b>" not in shown
    assert all(rule in shown for rule in card.keep_rules + card.box_rules)
    assert card.table["par"].to_dict() == card.pars


@pytest.mark.parametrize(
    ("game", "changes", "reason"),
    [
        ("yatzy", {}, "usual 13 boxes"),
        ("kniffel-joker", {}, "top value"),
        ("handheld", {"rolls": 2}, "three rolls"),
        ("handheld", {"order": "fixed"}, "order is fixed"),
        ("handheld", {"straights": "fixed"}, "any run"),
    ],
)
def test_rules_beyond_its_words_are_refused(game, changes, reason):
    with pytest.raises(yz.YahtzeeError, match=reason):
        yz.strategy_card(yz.load_rules(game, **changes))

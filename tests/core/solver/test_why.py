import re
from collections import Counter
from functools import cache
from itertools import product
from math import isnan
from random import Random

import pytest
from helpers import card_with_open, random_card, random_dice, run, run_json

import yahtzee as yz
from yahtzee.core.game.rules import NAMED_RULES
from yahtzee.core.solver.option import tempting

LATE = card_with_open("sixes", "full_house", "yahtzee", fours=20, fives=25)


def test_fours_beats_three_of_a_kind():
    why = yz.advise("23444", 0).why()
    assert (why.best.box, why.instead.box, why.this_turn) == ("fours", "three_of_a_kind", (12, 17))
    found = [why.cost, *(why.parts[line] for line in ("three_of_a_kind", "four_of_a_kind", "upper_bonus"))]
    assert found == pytest.approx([6.374, 4.442, 1.766, 0.625], abs=5e-4)
    assert why.bonus_chance == pytest.approx((0.6671, 0.6492), abs=5e-5)
    assert "gains 4.4 points in Three of a kind (left open, it averages 21.4)" in str(why)


def test_the_full_house_is_what_tempts():
    why = yz.advise("22333").why()
    assert (why.best.keep, why.instead.box, round(why.cost, 2)) == ("333", "full_house", 5.49)
    assert "Full house pays 25 points now" in str(why)
    advice = yz.advise("11666")  # here rolling on brings a little more even in this turn
    assert tempting(advice.position, advice.options).box == "full_house"


def test_a_close_call_hardly_matters():
    why = yz.advise("11346", 1).why()
    assert (why.best.keep, why.instead.keep) == ("34", "11")
    assert str(why).startswith("It hardly matters") and "in Ones 87.5% of the time" in str(why)


@pytest.mark.parametrize("rules", NAMED_RULES)
def test_the_parts_add_up_to_the_cost(rules):
    random = Random(30)
    for _ in range(12):
        card = random_card(random, rules, random.randint(1, 5))
        advice = yz.advise(random_dice(random), random.randint(0, 2), card)
        other = random.choice(advice.options[1:] or advice.options)
        why = advice.why(other)
        assert sum(why.parts.values()) == pytest.approx(advice.best.expected_score - other.expected_score, abs=1e-9)
        assert sum(why.parts.values()) == pytest.approx(why.cost, abs=1e-9)
        assert card.total + sum(best for best, _ in why.means.values()) == pytest.approx(advice.best.expected_score)


def mixed(outcomes):
    """The mean of equally likely outcomes, each given as (the number of ways, its figures)."""
    total, count = Counter(), 0
    for ways, figures in outcomes:
        count += ways
        total.update({name: ways * figure for name, figure in figures.items()})
    return {name: figure / count for name, figure in total.items()}


@cache
def rolls_after(keep):
    return Counter("".join(sorted(keep + "".join(dice))) for dice in product("123456", repeat=5 - len(keep)))


@cache
def brute_force(card, dice, rerolls, keep, box):
    """Write every roll on real cards. Gives the points still to come by line, and those of this turn."""
    if box is None:
        rolls = rolls_after(keep.strip("-")).items()
        return mixed((ways, after_the_best(card, roll, rerolls - 1)) for roll, ways in rolls)
    after = card.write(box, dice)
    bonus = after.upper_bonus - card.upper_bonus
    turn = after.total - card.total - bonus
    figures = Counter({box: after.filled[box], "upper_bonus": bonus, "extra_yahtzees": turn - after.filled[box]})
    if after.open_boxes:
        figures.update(brute_force(after, "", 3, "-", None))
    return {**figures, "turn": turn}


@cache
def after_the_best(card, dice, rerolls):
    best = yz.advise(dice, rerolls, card).best
    return brute_force(card, dice * bool(best.box), rerolls * bool(best.keep), best.keep, best.box)


@pytest.mark.parametrize(
    ("rules", "dice", "rerolls", "boxes", "instead"),
    [
        ("handheld", "22666", 2, ("sixes", "full_house"), "full_house"),
        ("official", "34666", 1, ("sixes", "large_straight"), "346"),
    ],
)
def test_the_parts_agree_with_brute_force(rules, dice, rerolls, boxes, instead):
    card = card_with_open(*boxes, rules=rules, fours=20, fives=20, yahtzee=50)
    why = yz.advise(dice, rerolls, card).why(instead)
    best, other = (brute_force(card, dice, rerolls, move.keep, move.box) for move in (why.best, why.instead))
    assert why.parts == pytest.approx({line: best.get(line, 0) - other.get(line, 0) for line in why.parts}, abs=1e-9)
    assert all(why.parts[line] for line in (*boxes, "upper_bonus", "extra_yahtzees"))
    assert why.this_turn == pytest.approx((best["turn"], other["turn"]))
    assert why.bonus_chance == pytest.approx((best["upper_bonus"] / 35, other["upper_bonus"] / 35))


def test_every_number_in_the_words_is_one_of_the_figures():
    random = Random(3)
    for _ in range(40):
        advice = yz.advise(random_dice(random), random.randint(0, 2), random_card(random, "handheld", 4))
        why = advice.why()
        points = [why.cost, *map(abs, why.parts.values()), *why.this_turn, *sum(why.means.values(), ())]
        chances = [*why.bonus_chance, *advice.endings(why.best).values(), *advice.endings(why.instead).values()]
        words = re.sub(r"eeping (the )?\d+|less than 0.01", "", str(why))
        for number, decimals, percent in re.findall(r"(\d+(?:\.(\d+))?)(%?)", words):
            figures = [100 * chance for chance in chances] if percent else points
            assert any(f"{figure:.{len(decimals)}f}" == number for figure in figures), why


def test_a_settled_bonus_is_certain_or_impossible_or_unknown():
    def chances(card):
        return yz.advise("12345", 1, card).why().bonus_chance

    assert chances(card_with_open("ones", "chance", fours=20, fives=25, sixes=30)) == (1, 1)
    assert chances(card_with_open("ones", "chance")) == (0, 0)
    assert all(map(isnan, chances("ones,twos,threes,fours,fives,sixes,yahtzee=0")))


@pytest.mark.parametrize(
    "aim",
    [
        {"target": 196},
        {"opponent_card": card_with_open(yahtzee=50, chance=30, sixes=30, fives=25, fours=20)},
    ],
)
def test_an_aim_gives_both_chances_and_the_price_in_points(aim):
    why = yz.advise("22266", 1, LATE, **aim).why()
    assert why.instead.cost == 0
    assert why.cost == pytest.approx(sum(why.parts.values())) and why.cost < -1
    for words in (f"{why.best.probability:.2%}", f"{why.instead.probability:.2%}", f"give up {-why.cost:.1f} points"):
        assert words in str(why)


@pytest.mark.parametrize("move", ["66", 66, [6, 6], "6 6", "keep 66"])
def test_a_keep_can_be_written_in_any_way(move):
    assert yz.advise("22666", 1, LATE).why(move).instead.keep == "66"


@pytest.mark.parametrize(
    ("rerolls", "move", "cause"),
    [
        (1, "55", "cannot keep 55 from 12666"),
        (1, "12666", "all five"),
        (0, "66", "no rerolls"),
        (1, "Chance", "Chance is already filled"),
        (1, "ful house", "full_house"),
        (1, "666", "The best move is to keep 666"),
    ],
)
def test_a_move_that_cannot_be_compared_names_its_cause(rerolls, move, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.advise("12666", rerolls, LATE).why(move)


def test_the_only_move_has_no_rival():
    why = yz.advise("12345", 0, card_with_open("chance")).why()
    assert str(why).startswith("There is no choice") and not why.cost and not any(why.parts.values())


def test_the_chart_has_a_bar_for_each_part_that_shows():
    why = yz.advise("22666", 1, LATE).why("-")
    shown = sorted((part for part in why.parts.values() if abs(part) >= 0.05), reverse=True)
    assert re.findall(r">([-+][\d.]+)<", why._repr_html_()) == [f"{part:+.1f}" for part in shown] != []


def test_the_command():
    position = ("advise", "12666", "--card", LATE)
    why = yz.advise("12666", card=LATE).why()
    assert str(why) in run(*position, "--why").stdout
    facts = run_json(*position, "--instead", "Full House")
    assert facts["why"]["best"] == facts["options"][0] and facts["why"]["instead"]["box"] == "full_house"
    assert sum(facts["why"]["parts"].values()) == pytest.approx(facts["why"]["cost"])
    assert facts["why"]["this_turn"][1] == 0 and len(facts["why"]["bonus_chance"]) == 2


def test_one_six_does_not_tempt_while_there_is_a_reroll():
    advice = yz.advise("11346", 1, rules=yz.load_rules(upper_bonus=50))
    assert tempting(advice.position, advice.options).keep == "34"


@pytest.mark.parametrize("dice", ["12666", "11112", "13333", "13335"])
def test_beside_three_alike_it_is_a_box_that_tempts(dice):
    assert yz.advise(dice).why().instead.box

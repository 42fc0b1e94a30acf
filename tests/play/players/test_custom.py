from itertools import count

import numpy as np
import pytest
from helpers import run_json

import yahtzee as yz


def in_order(turn):
    """Chase sixes, then fill the first open box."""
    return [die for die in turn.dice if die == 6] if turn.rerolls else turn.open_boxes[0]


@pytest.mark.slow
def test_a_strategy_is_exact_where_it_can_be():
    scores = yz.distribution(in_order)
    assert scores.exact
    assert scores.table["mean"]["sixes"] == pytest.approx(6 * 5 * (1 - (5 / 6) ** 3))
    played = yz.simulate(in_order, 2000)
    assert played.mean_score == pytest.approx(scores.mean, abs=3 * played.standard_error)


def test_one_that_watches_the_score_or_wavers_is_simulated_and_says_so():
    calls = count()

    def watchful(turn):
        return turn.open_boxes[-1 if turn.total > turn.opponent_total or not turn.upper_needed else 0]

    for strategy in (watchful, lambda turn: turn.open_boxes[next(calls) % len(turn.open_boxes)]):
        scores = yz.distribution(strategy, games=50)
        assert not scores.exact and "simulated, 50 games" in str(scores)


def test_a_strategy_works_wherever_a_built_in_does(tmp_path):
    log = yz.duel(in_order, "optimal", 20, log=True).log
    lost = yz.grade(log).by("player")["loss_per_game"]
    assert lost["optimal"] == 0 and lost["in_order"] > 100
    assert set(yz.grade(yz.simulate(in_order, 20, log=True).log, model=in_order).agreement.values()) == {1}

    (tmp_path / "mine.py").write_text("def first(turn):\n    return turn.open_boxes[0]\n")
    found = run_json("simulate", "mine:first", "--games", 30, "--seed", 5, cwd=tmp_path)
    assert found["mean_score"] == yz.simulate(lambda turn: turn.open_boxes[0], 30, seed=5).mean_score


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda turn: "chance", "already filled"),
        (lambda turn: "pairs", "Unknown box"),
        (lambda turn: "-", "no reroll left"),
        (lambda turn: turn.dice, "no reroll left"),
        (lambda turn: [*turn.dice, 1], "not on the table"),
        (lambda turn: None, "Return the name of a box"),
        (lambda turn: np.zeros((2, 2)), "A die shows 1 to 6"),
        (lambda turn: [np.zeros(2)], "A die shows 1 to 6"),
        (lambda turn: np.array(3.5), "Return the name of a box"),
        (lambda turn: (die / 0 for die in turn.dice), "raised ZeroDivisionError"),
        (lambda turn: count(1), "not on the table"),
        (lambda turn: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_an_illegal_move_names_the_position(strategy, cause):
    with pytest.raises(yz.YahtzeeError, match=cause) as raised:
        yz.simulate(strategy, 5)
    assert raised.match(r"dice \d{5}, \d rerolls left, open boxes ones")


def test_a_missing_module_is_named():
    with pytest.raises(yz.YahtzeeError, match="No module named 'absent'"):
        yz.player("absent:play")


@pytest.mark.parametrize(
    ("card", "rules", "needed", "earns", "total"),
    [
        ("", "handheld", 63, False, 0),
        ("sixes=24,yahtzee=50", "handheld", 39, True, 74),
        ("sixes=24,yahtzee=0", "handheld", 39, False, 24),
        ("fours=20,fives=25,sixes=30,yahtzee=50", "kniffel", 0, False, 160),
    ],
)
def test_a_strategy_sees_the_card(card, rules, needed, earns, total):
    seen = []

    def looking(turn):
        seen.append((turn.upper_needed, turn.earns_extra_yahtzees, turn.total))
        return "chance"

    yz.player(looking, rules=rules).choose(yz.Position("12346", 0, card, rules=rules))
    assert seen == [(needed, earns, total)]


@pytest.mark.parametrize("name", ["optimal", "greedy", "handheld-hard"])
def test_a_strategy_may_ask_a_player(name):
    asked = yz.player(name)
    own, theirs = (yz.duel("dice-rs", who, 30, log=True).log for who in (lambda turn: asked.choose(turn), name))
    assert np.array_equal(own.turns.moves, theirs.turns.moves)


@pytest.mark.parametrize("strategy", [yz.advise, lambda turn: yz.advise(turn).best])
def test_a_strategy_may_ask_the_solver(strategy):
    assert yz.simulate(strategy, 30).mean_score == yz.simulate("optimal", 30).mean_score


def test_a_strategy_may_return_an_array():
    def with_numpy(turn):
        dice = np.array(turn.dice)
        return dice[dice == 6] if turn.rerolls else turn.open_boxes[0]

    assert yz.simulate(with_numpy, 20).mean_score == yz.simulate(in_order, 20).mean_score

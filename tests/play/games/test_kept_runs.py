"""Seeded runs that come from the disk cache."""

import numpy as np
import pytest

import yahtzee as yz
from yahtzee.handheld.v1.model import Handheld
from yahtzee.play.games.throws import seeded

RUNS = {
    "strength": lambda who, **options: yz.strength(who, **options).mean,
    "duel": lambda who, **options: yz.duel(who, "greedy", **options).first_wins,
    "distribution": lambda who, **options: yz.distribution(who, **options).mean,
}


@pytest.fixture
def decisions(monkeypatch, tmp_path):
    """An empty cache, and a list that grows whenever the handheld's model plays."""
    made = []
    moves = Handheld.moves
    monkeypatch.setenv("YAHTZEE_CACHE", str(tmp_path))
    monkeypatch.setattr(Handheld, "moves", lambda self, positions: made.append(1) or moves(self, positions))
    return made


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_a_run_is_played_again_only_if_something_differs(run, decisions):
    first = run("handheld-hard", games=1000)
    decisions.clear()
    assert run("handheld-hard", games=1000) == run("handheld-hard", games=1000, threads=1) == first and not decisions
    with pytest.raises(yz.YahtzeeError, match="Threads"):
        run("handheld-hard", games=1000, threads=0)
    for who, options in [
        ("handheld-hard", {"games": 1001}),
        ("handheld-hard", {"seed": 1}),
        ("handheld-hard", {"rules": "kniffel"}),
        ("handheld-normal", {}),
        (yz.player("handheld-hard", repairs="keep_runs"), {}),
        (yz.player("handheld-hard", weights=yz.Weights.limits()[0]), {}),
    ]:
        decisions.clear()
        run(who, **{"games": 1000} | options)
        assert decisions


def test_a_function_is_never_taken_for_another_of_its_name():
    def strategy(choose):
        def optimal(turn):
            return choose(turn.points, key=turn.points.get)

        return optimal

    assert yz.strength(strategy(max), 1000).mean > yz.strength(strategy(min), 1000).mean + 50


def test_repeated_dice_do_not_depend_on_where_a_batch_starts():
    once = seeded(3).of_roll(0, 0, range(10))
    assert np.array_equal(seeded(3)._replace(repeats=4).of_roll(0, 0, range(7, 30)), once.repeat(4)[7:30])

from functools import cache

import numpy as np
import pytest
from helpers import card_with_open, reroll, run_json, writes

import yahtzee as yz
from yahtzee.core.game.dice import KEEP_NUMBER, parse_dice
from yahtzee.play.winning.matchups import Matchups
from yahtzee.play.winning.rollout import win_chances


def after_each_roll(mover, other):
    return np.array([max(1 - by_brute_force(other, card) for card in cards) for cards in writes(mover)])


@cache
def by_brute_force(mover, other):
    """The mover's chance, searched over whole cards."""
    if not mover.open_boxes:
        return (np.sign(mover.total - other.total) + 1) / 2
    return yz.reference.turn_value(after_each_roll(mover, other), reroll)


@pytest.mark.parametrize(
    ("rules", "own", "theirs"),
    [
        ("handheld", ["chance"], []),
        ("handheld", ["sixes"], ["four_of_a_kind"]),
        ("handheld", ["ones", "yahtzee"], ["full_house"]),
        ("handheld", ["sixes", "small_straight"], ["yahtzee", "full_house"]),
        ("official", ["twos", "large_straight"], ["sixes", "full_house"]),
    ],
)
def test_the_endgame_equals_brute_force(rules, own, theirs):
    upper = {"fours": 20, "fives": 25, "threes": 6, **({} if "yahtzee" in own + theirs else {"yahtzee": 50})}
    mover, other = card_with_open(*own, rules=rules, **upper), card_with_open(*theirs, rules=rules, **upper, ones=2)
    keeps = reroll(after_each_roll(mover, other))
    options = yz.advise("23466", 1, mover, opponent_card=other).options
    for option in options:
        true = (
            keeps[KEEP_NUMBER[parse_dice(option.keep)]]
            if option.keep
            else 1 - by_brute_force(other, mover.write(option.box, "23466"))
        )
        assert option.probability == pytest.approx(true, abs=1e-12)
    assert options[0].probability > options[-1].probability


@pytest.mark.parametrize(("own", "theirs"), [("", ""), ("yahtzee=50,ones=2", "fours=16,sixes=6,chance=9")])
@pytest.mark.slow
def test_the_stored_distributions_give_the_exact_chance(own, theirs):
    own, theirs = yz.Card(own), yz.Card(theirs)
    (stored,) = win_chances(own.rules, Matchups.of(own, theirs))
    assert stored == pytest.approx(yz.win_chance(own, theirs).probability, abs=1e-5)


def test_a_finished_opponent_is_a_target():
    own, theirs = card_with_open("sixes", "chance", "full_house"), card_with_open(chance=30, ones=5)
    tie, win = (yz.advise("12266", 0, own, target=theirs.total + more).table["probability"] for more in (0, 1))
    found = yz.advise("12266", 0, own, opponent_card=theirs).table["probability"]
    assert found.to_dict() == pytest.approx(((tie + win) / 2).to_dict())


@pytest.mark.slow
def test_win_seeker_beats_optimal_from_both_seats_and_stays_under_the_bound():
    second, first = yz.duel("optimal", "win-seeker", 30_000, seed=11), yz.duel("win-seeker", "optimal", 4000, seed=11)
    edge = second.without_luck
    assert 0.518 < edge.mean < yz.win_bound("optimal").probability < 0.55 and edge.standard_error < 0.0005
    assert second.second_wins + second.ties / 2 == pytest.approx(edge.mean, abs=3 * second.standard_error)
    assert 0.512 < first.without_luck.mean < edge.mean


@pytest.mark.slow
def test_win_seeker_works_alone_for_any_threads_and_as_a_model():
    one, many = (yz.simulate("win-seeker", 2500, threads=threads).mean_score for threads in (1, None))
    assert 240 < one == many < 254
    log = yz.duel("win-seeker", "win-seeker", 20, log=True).log
    assert yz.grade(log, model="win-seeker").agreement["keep"] == 1
    with pytest.raises(yz.YahtzeeError, match="both players' turns"):
        yz.grade(yz.recording(), model="win-seeker")


def test_a_win_chance_is_exact_or_simulated():
    def watchful(turn):
        return (
            yz.advise(turn.dice, turn.rerolls, card_with_open(*turn.open_boxes)).best.keep
            or turn.open_boxes[turn.total * 0]
        )

    position, theirs = yz.Position("12456", 1, card_with_open("chance")), card_with_open("large_straight", ones=3)
    exact, played = (
        yz.win_chance(position, theirs),
        yz.win_chance(position, theirs, players=("optimal", watchful), games=1500),
    )
    assert (exact.games, played.games) == (None, 1500)
    assert played.probability == pytest.approx(exact.probability, abs=3 * played.standard_error)
    assert exact.probability == pytest.approx(1 - float(yz.goal_odds("large_straight").probability))


@pytest.mark.slow
def test_the_curve_runs_from_the_odds_to_the_result():
    log = yz.duel("optimal", "greedy", 2, log=True).log
    curve, scores = yz.win_curve(log, 2, players=("optimal", "greedy")), yz.grade(log).cards["score"]
    win, tie, _ = yz.distribution("optimal").against(yz.distribution("greedy"))
    assert curve["probability"][[0, 26]].tolist() == pytest.approx([win + tie / 2, float(scores[2] > scores[3])])
    assert curve.loc[26, ["first's total", "second's total"]].tolist() == scores[2:].tolist()


@pytest.mark.slow
def test_the_command_ranks_by_the_chance_of_winning():
    options = run_json("advise", "11346", "--opponent-card", "yahtzee=50")["options"]
    chances = [option["probability"] for option in options]
    assert chances == sorted(chances, reverse=True) and 0.1 < chances[0] < 0.3

from dataclasses import replace

import numpy as np
import pytest

import yahtzee as yz
from yahtzee._support.estimates import Estimate
from yahtzee.play.players.player import Player


@pytest.mark.parametrize("name", ["optimal", "handheld-hard"])
def test_a_seed_fixes_the_result_for_any_threads(name):
    one, many, other = (yz.simulate(name, 40_000, seed=seed, threads=n) for seed, n in [(7, 1), (7, None), (8, None)])
    assert (one.mean_score, one.standard_error) == (many.mean_score, many.standard_error)
    assert one.mean_score != other.mean_score


def test_players_share_their_dice_and_a_longer_run_extends_a_shorter():
    short, long = yz.simulate("greedy", 10, log=True).log, yz.simulate("dice-rs", 2500, log=True).log
    assert np.array_equal(short.turns.rolls[:, 0], long.turns.rolls[:130, 0])


@pytest.mark.parametrize("name", ["greedy", "dice-rs"])
@pytest.mark.parametrize("rolls", [1, 4])
def test_a_planned_turn_is_played_as_if_each_move_were_asked_for(name, rolls):
    planning = yz.player(name, rules=replace(yz.load_rules("official"), rolls=rolls))
    asked = Player(name, planning.rules)
    asked.moves = planning.moves
    planned, stepwise = (yz.simulate(who, 300, log=True).log.turns for who in (planning, asked))
    assert all(map(np.array_equal, planned, stepwise))


@pytest.mark.parametrize(("rules", "name"), [("handheld", "log.csv"), ("official", "log.csv.gz"), ("yatzy", "log.csv")])
def test_a_saved_log_grades_to_the_simulated_mean(tmp_path, rules, name):
    played = yz.simulate("optimal", 300, rules=rules, log=True)
    graded = yz.grade(played.log.save(tmp_path / name))
    assert (graded.rules.name, graded.games) == (rules, 300)
    assert (graded.mean_score, graded.loss_per_game) == pytest.approx((played.mean_score, 0), abs=1e-9)
    with pytest.raises(yz.YahtzeeError, match="already exists"):
        played.log.save(tmp_path / name)


def test_a_duel_agrees_with_the_exact_odds():
    played = yz.duel("optimal", "greedy", 100_000)
    exact = yz.distribution("optimal").against(yz.distribution("greedy"))
    assert (played.first_wins, played.ties, played.second_wins) == pytest.approx(exact, abs=3.5 * played.standard_error)


def test_common_dice_tie_equal_players():
    assert yz.duel("greedy", "greedy", 500, common_dice=True).ties == 1


def test_a_duels_log_holds_both_cards(tmp_path):
    log = yz.duel("handheld-god", "handheld-god", 50, log=True).log
    again = yz.read_log(log.save(tmp_path / "duel.csv"))
    assert all(map(np.array_equal, log.turns, again.turns))
    assert np.array_equal(again.turns.opponent_total[1::2], (again.turns.total + again.turns.gain)[::2])


def test_taking_out_the_luck_keeps_the_mean_and_shrinks_the_error():
    graded, played = yz.strength("greedy", 10_000), yz.simulate("greedy", 10_000)
    assert graded.mean == pytest.approx(yz.distribution("greedy").mean, abs=3.5 * graded.standard_error)
    assert graded.standard_error < played.standard_error / 2


@pytest.mark.parametrize(
    ("mean", "error", "style", "text"),
    [
        (221.274, 0.31, ".1f", "221.3 ± 0.3"),
        (221.274, 0.04, "+.1f", "+221.27 ± 0.04"),
        (0.51836, 0.00015, ".1%", "51.84% ± 0.01%"),
        (3.0, 0.0, ".1f", "3.0 ± 0.0"),
    ],
)
def test_an_error_is_never_rounded_to_none(mean, error, style, text):
    assert format(Estimate(mean, error, 1000), style) == text

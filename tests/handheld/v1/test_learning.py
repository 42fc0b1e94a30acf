"""The oracles are five real devices for each way of learning."""

import numpy as np
import pytest

import yahtzee as yz
from yahtzee._support.blocks import as_text
from yahtzee.handheld.v1.tuning import Tuning
from yahtzee.handheld.v1.weight_steps import Memory, PlayedGame


@pytest.mark.slow
@pytest.mark.parametrize(("method", "gain", "error"), [("played", 3.18, 0.43), ("train-ai", 3.96, 0.89)])
def test_500_games_gain_what_they_gained_on_the_firmware(method, gain, error):
    means = yz.learning(method, [0, 500]).table["mean_score"]
    assert means[500] - means[0] == pytest.approx(gain, abs=2 * error)


def test_play_drives_five_weights_to_the_limits_that_the_firmware_reached():
    weights = yz.learning("played", [600], devices=9, games=10).devices.median()
    assert weights.drop("mean_score").tolist() == [5, 5, 0.8, 0.8, 30, 8, 35, 0.4]


def test_the_first_updates_by_hand():
    memory = Memory()
    all_patterns = PlayedGame([0] * 8 + [25, 30, 40, 50, 20], won=True, behind_at_turn_ten=False)
    for _ in range(30):
        memory.after_played_game(all_patterns)
    # Game 20 adds 1 to each pattern. Game 30 adds 2, 1 for winning, 3 to the bonus, and 1 for no comebacks.
    assert memory.weights == [25, 25, 20, 18, 30, 80, 35, 53]


def test_train_ai_stays_within_the_devices_ranges():
    memory = Memory()
    memory.train(1000, np.random.default_rng(0))
    assert yz.Weights(*memory.weights).checked() != yz.Weights()


@pytest.mark.slow
def test_tuned_weights_score_220_and_a_half_on_other_dice():
    tuned = yz.tune()
    assert tuned.mean_score >= 220.5
    model = yz.player("handheld-hard", weights=tuned.weights.printed.values())
    assert yz.strength(model, 50_000, seed=99).mean >= 220.5


@pytest.mark.slow
def test_learning_takes_from_tuned_weights_what_it_took_on_the_firmware():
    means = yz.learning("played", [0, 200], weights=yz.tune().weights).table["mean_score"]
    assert means.tolist() == pytest.approx([221.3, 217.5], abs=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("repairs", "phrases"),
    [
        ((), ["tune --repairs right_outlook", "updateAILearning"]),
        (("right_outlook",), ["These weights need that fix", "updateAILearning"]),
        (("right_outlook", "play_on"), ["only in the model: play_on."]),
    ],
)
def test_the_advice_fits_the_repairs_that_were_tuned_for(repairs, phrases):
    advice = as_text(Tuning(yz.load_rules(), yz.Weights(), 220, 0.1, 1000, repairs).blocks())
    assert [phrase for phrase in phrases if phrase not in advice] == []

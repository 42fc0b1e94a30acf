"""The oracles are measurements of the real firmware: its recordings, and runs of 20,000 or 40,000 games."""

from functools import cache

import numpy as np
import pytest

import yahtzee as yz
from yahtzee.core.game.dice import ROLL_NUMBER
from yahtzee.handheld.v1.sight import outlooks

GAMES = 20_000


@cache
def trained():
    (export,) = yz.read_exports(yz.sample_export("v1-hard-trained"))
    return yz.player("handheld-hard", weights=export)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "mean"), [("normal", 212.60), ("hard", 213.06), ("god", 213.24), ("hard-trained", 219.03)]
)
def test_the_model_plays_like_the_firmware(level, mean):
    model = trained() if level == "hard-trained" else f"handheld-{level}"
    agreement = yz.grade(yz.recording(f"v1-{level}"), model=model).agreement
    assert min(agreement["stop"], agreement["box"]) >= 0.998 and agreement["keep"] >= 0.985
    assert yz.strength(model, 2 * GAMES).mean == pytest.approx(mean, abs=1)


def test_agreement_can_tell_weights_apart():
    assert yz.grade(yz.recording("v1-hard-trained"), model="handheld-hard").agreement["keep"] < 0.93


@pytest.mark.slow
@pytest.mark.parametrize(
    ("weight", "at_lowest", "at_highest"),
    [
        ("yahtzee", 0.24, -0.04),
        ("large_straight", -1.16, 4.72),
        ("small_straight", -1.94, 3.99),
        ("full_house", -0.09, -0.13),
        ("low_triple", 3.03, -1.60),
        ("high_triple", 2.47, -0.71),
        ("straight_hold", -2.73, 5.00),
        ("upper_bonus", -0.94, 0.49),
    ],
)
def test_each_weight_has_the_firmwares_effect(weight, at_lowest, at_highest):
    for limit, effect in zip(yz.Weights.limits(), (at_lowest, at_highest), strict=True):
        model = yz.player("handheld-hard", weights=yz.Weights()._replace(**{weight: getattr(limit, weight)}))
        assert yz.strength(model, GAMES, over="handheld-hard").mean == pytest.approx(effect, abs=0.6)


def test_repairing_the_outlook_gains_what_it_gained_on_the_firmware():
    repaired = yz.player("handheld-hard", repairs="right_outlook")
    assert yz.strength(repaired, GAMES, over="handheld-hard").mean == pytest.approx(5.13, abs=0.6)


@pytest.mark.parametrize("repair", yz.REPAIRS)
def test_every_repair_helps(repair):
    gain = yz.strength(yz.player("handheld-hard", repairs=repair), GAMES // 4, over="handheld-hard")
    assert gain.mean > 3 * gain.standard_error > 0


def test_every_hand_with_a_one_is_valued_as_16666():
    outlook = outlooks(repaired=False)[ROLL_NUMBER[1, 2, 3, 4, 5], 1]
    assert np.array_equal(outlook, [1.5, 1.5, 2.5, 3.5, 4, 25, 27.5, 27.5, 4, 4.5, 1, 8.5, 27.5])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weights": [2, 2, 1.6]}, "8 weights, not 3"),
        ({"weights": [20, 2, 1.6, 1.4, 30, 8, 35, 1]}, "Yahtzee Priority runs from 1 to 5"),
        ({"weights": [2.05, 2, 1.6, 1.4, 30, 8, 35, 1]}, "steps of 0.1"),
        ({"weights": yz.Weights(yahtzee=2)}, "from 10 to 50"),
        ({"weights": "my-export.txt"}, "Cannot read my-export.txt"),
        ({"weights": yz.read_exports(yz.sample_export("v2-50-games"))[0]}, "only V1"),
        ({"repairs": "keep_run"}, "Did you mean keep_runs"),
        ({"rules": "yatzy"}, "13 boxes"),
    ],
)
def test_bad_settings_name_their_cause(options, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.player("handheld-hard", **options)

"""The level that learns: the C held to the Python learner, and what a builder is told of it."""

import subprocess
from functools import cache

import numpy as np
import pytest
from helpers import SANITIZERS, STRICT_C, need, run, run_json

import yahtzee as yz
from benchmarks import positions as at
from benchmarks.c_learner import STORED, CLearner, as_player, stored
from yahtzee.core.game.scoring import merged, scoring_of
from yahtzee.core.game.state import make_state
from yahtzee.handheld.levels.onboard_learner import starting_learner
from yahtzee.handheld.levels.player_tables import LEAST_BYTES, budget_beside, tables_for
from yahtzee.play.players.learner.features import features_of, new_mind
from yahtzee.play.players.learner.learner import Learner
from yahtzee.play.players.learner.practice import new_pupil, study

pytestmark = pytest.mark.slow

SCORING = scoring_of(at.RULES)
FEATURES = features_of(at.RULES)


@cache
def trained():
    return starting_learner(yz.train(100))


@cache
def headers():
    return yz.player_headers(win="learn,65,max", weights=trained())


@cache
def played():
    """The positions of its games, and its moves in Python."""
    return at.second_seats(yz.duel("greedy", trained(), 150, seed=7, log=True).log, level=0)


@pytest.fixture(scope="module")
def c(tmp_path_factory):
    need("gcc")
    return CLearner(headers(), tmp_path_factory.mktemp("learner"), [*STRICT_C, *SANITIZERS])


def state_of(position):
    card = position[at.OWN]
    boxes = (card < 0) @ (1 << np.arange(13))
    return merged(SCORING, make_state(boxes, min(card[:6].clip(0).sum(), 63), card[at.YAHTZEE] > 0))


def studied_in_python(learner, position):
    """In 256ths of a point, not rounded."""
    paces = np.array([feature.pace for feature in FEATURES], float)
    pupil = new_pupil(SCORING, new_mind(at.RULES, learner["weights"] / 256), paces)
    pupil.state[0] = state_of(position)
    study(SCORING, pupil, int(learner["games"]))
    return 256 * pupil.mind.weights


@pytest.mark.parametrize("start", ["nothing", "trained", "negative"])
def test_a_card_teaches_both_learners_the_same(c, start):
    numbers = {"nothing": 0, "trained": trained().numbers, "negative": -trained().numbers}[start]
    positions = np.array([at.COSTLIEST, *played()[0][::701], *at.strange_positions(6, seed=len(start))])
    learners = [stored(numbers, games=30), *c.study(stored(numbers, games=30), positions)]
    for before, position, after in zip(learners, positions, learners[1:], strict=False):
        assert after["weights"] == pytest.approx(studied_in_python(before, position), abs=1.5)
        assert after["games"] - before["games"] == ((position[at.OWN] < 0).sum() == 1)
    assert np.abs(learners[-1]["weights"] - learners[0]["weights"]).max() > 100


def test_changes_too_small_to_store_add_up(c):
    old = stored(games=300_000)
    change = studied_in_python(old, at.COSTLIEST) - old["weights"]
    assert 0 < np.abs(change).max() < 0.5  # so rounding to the nearest would change nothing
    # The dither is a hash of the card and the games, so a last turn's card comes between.
    last_turn = played()[0][-1]
    learners = c.study(old, np.array([at.COSTLIEST, last_turn] * 60))
    steps = np.diff([old["weights"], *learners["weights"]], axis=0)[::2]
    assert steps.sum() == pytest.approx(60 * change.sum(), rel=0.15)


def test_the_same_weights_make_the_same_moves_but_for_near_ties(c):
    positions, moves = played()
    theirs = np.array(at.as_moves(positions, c.moves(stored(trained().numbers), positions)))
    assert len(moves) > 5000 and (theirs != moves).mean() < 0.001


def test_guesses_below_zero_change_no_move(c):
    # Every way to end a turn leaves the same number of boxes open, so these weights lower all worths alike.
    positions, _ = played()
    lowered = trained().numbers - 120 * np.array([" box" in f.name and f.name[0].isdigit() for f in FEATURES])
    assert as_player(stored(lowered)).points_to_come(yz.Card(dict.fromkeys(at.RULES.boxes[1:-1], 0))) < -50
    some = positions[::5]
    assert (c.moves(stored(lowered), some) == c.moves(stored(trained().numbers), some)).all()


def test_it_learns_from_all_zero_bytes(c):
    learner = c.play(np.zeros((), STORED), 100, seed=1)[-1]
    assert learner["games"] == 100 and learner["spare"] == 0
    assert yz.strength(as_player(learner), 500).mean > 245  # it begins at 217


@pytest.mark.parametrize("games", [0, 2**32 - 1])
@pytest.mark.parametrize(
    "weights", [[32767], [-32768], [32767, -32768], np.random.default_rng(0).integers(-32768, 32768, 181)]
)
def test_any_stored_bytes_are_safe_under_the_sanitizers(c, weights, games):
    learner = stored(np.resize(weights, 181) / 256, games)
    positions = at.strange_positions(150)
    answers = c.moves(learner, positions).astype(int)
    fills = answers >= 32
    assert (answers[~fills] <= 30).all() and positions[~fills, at.REROLLS].all()
    assert (positions[fills, at.OWN.start + answers[fills] - 32] == -1).all()
    assert c.study(learner, positions)["games"].min() >= games


def test_a_weight_stops_at_its_limit(c):
    learner = stored(np.array([127.0] + [-128.0] * 180))
    ones_only = at.COSTLIEST.copy()
    ones_only[at.OWN] = [-1] + [0] * 12
    assert studied_in_python(learner, ones_only)[0] > 32767 == c.study(learner, ones_only)[0]["weights"][0]


def test_a_full_card_teaches_nothing(c):
    learner = stored(trained().numbers, 5)
    assert c.study(learner, np.zeros(36, np.int32))[0] == learner


@pytest.mark.parametrize("optimisation", ["-Os", "-O3"])
def test_on_the_cortex_it_fits_and_is_quick(c, optimisation, tmp_path):
    need("arm-none-eabi-g++")
    from benchmarks.cortex import LearnerBoard

    board = LearnerBoard(headers(), tmp_path, optimisation)
    assert board.flash + STORED.itemsize <= headers().bytes <= 262_144 and ".data" not in board.sections
    learner = stored(trained().numbers, 100)
    positions = played()[0][::400]
    assert [*map(board.move, positions)] == c.moves(learner, positions).tolist()  # yz_player_move plays the start
    assert board.study(learner, at.COSTLIEST) == c.study(learner, at.COSTLIEST).tobytes()
    assert (
        100_000 < board.count_instructions(lambda position: board.study(learner, position), [at.COSTLIEST]) < 1_000_000
    )
    assert board.stack_used() < 1000


def test_it_compiles_as_cpp_without_warnings(tmp_path):
    headers().save(tmp_path)
    command = [need("g++"), "-std=c++11", *STRICT_C[1:], "-Wconversion", "-fsyntax-only", "-x", "c++", "-"]
    subprocess.run(
        command,
        input='#include "yz_player.h"\nstatic_assert(sizeof(yz_learner) == 368, "");',
        text=True,
        cwd=tmp_path,
        check=True,
    )


def test_the_learner_comes_out_of_a_tight_budget():
    assert budget_beside(7000, 32_768) == 32_768 - 7000
    assert budget_beside(7000, 262_144) == 262_144 >= tables_for(262_144).bytes + 7000
    with pytest.raises(yz.YahtzeeError, match="No player with a level that learns fits"):
        yz.levels(win="learn", max_bytes=LEAST_BYTES)


def test_only_a_level_that_learns_brings_the_learner():
    plain = yz.player_headers()
    assert plain.start is None and plain.levels.outlook == [] and "learner" not in plain.texts["yz_player.h"]
    assert [level.learns for level in headers().levels.levels] == [True, False, False]
    assert headers().start.games == 100 and headers().start.numbers == pytest.approx(yz.train(100).numbers, abs=1 / 512)


def test_levels_says_what_to_expect(tmp_path):
    printed = run_json("levels", "--win", "65,LEARN")
    now, (soon, later) = printed["levels"][1], printed["outlook"]
    assert now["wanted"] == "learn" and now["win_rate"] == pytest.approx(0.5, abs=0.01)  # it plays as greedy does
    # The exact means of other seeds, from the benchmarks.
    assert (soon["games"], later["games"]) == (100, 1000)
    assert (soon["mean_score"], later["mean_score"]) == pytest.approx((251.1, 253.4), abs=0.8)
    assert 0.7 < later["win_rate"] < 0.75 and 0 < later["standard_error"] < 0.005
    done = run("tables", "--firmware", "v1", "--player", "--win", "learn,65,learn", "--out", tmp_path)
    said = " ".join(done.stdout.split())
    assert f"After 1,000 games: wins {later['win_rate']:.1%} ± " in said and "are one learner" in said
    assert "forgets its games" in said and "Use `yahtzee install`" in said


def test_weights_that_cannot_be_used_are_refused_by_name(tmp_path):
    numbers = np.zeros(len(FEATURES))
    numbers[[3, 5]] = 128, -129
    Learner("large", at.RULES, numbers, 1).save(tmp_path / "large.csv")
    for command in (["levels"], ["tables", "--firmware", "v2", "--player", "--out", tmp_path]):
        done = run(*command, "--win", "55,learn,max", "--weights", tmp_path / "large.csv")
        assert done.returncode == 2 and "'Fours is open' in large.csv is 128 points" in done.stderr
        done = run(*command, "--weights", tmp_path / "large.csv")
        assert done.returncode == 2 and "no level learns" in done.stderr

"""The handheld's own player: its strength, its cost on the emulated Cortex-M0+, and the wait for it."""

import tempfile
from functools import partial

import numpy as np

import yahtzee as yz
from benchmarks.c_learner import CLearner, as_player, stored
from benchmarks.cortex import HintBoard, LearnerBoard, PlayerBoard
from benchmarks.learner import SEEDS
from benchmarks.measure import python, timed
from benchmarks.positions import COSTLIEST, LEVEL, strange_positions
from yahtzee.handheld.levels.ladder import onboard_player
from yahtzee.handheld.levels.onboard_player import GOD
from yahtzee.handheld.levels.player_tables import read_budget
from yahtzee.handheld.levels.win_rates import share_against_optimal


def rows():
    with tempfile.TemporaryDirectory() as folder:
        empty = {"YAHTZEE_CACHE": f"{folder}/cache", "NUMBA_CACHE_DIR": f"{folder}/kernels"}
        for name, arguments in [
            (
                "`tables --player` from an empty cache, with compilation",
                ["tables", "--firmware", "v2", "--player", "--out", folder],
            ),
            ("`levels` with a new seed, once the tables are fitted", ["levels", "--seed", 2]),
        ]:
            yield (
                name,
                f"{timed(lambda arguments=arguments: python('-m', 'yahtzee', *arguments, **empty), runs=1).wall:.0f} s",
            )
    for budget in ["32K", "256K"]:
        headers = yz.player_headers(max_bytes=budget)
        with tempfile.TemporaryDirectory() as folder:
            boards = [PlayerBoard(headers, folder, level) for level in ("-Os", "-O3")]
        instructions = max(board.most_instructions([COSTLIEST]) for board in boards)
        flash, ram, stack = map(
            max, zip(*((board.flash, board.ram, board.stack_used()) for board in boards), strict=True)
        )
        yield (
            f"God Mode in {budget}, against `optimal`",
            f"{share_against_optimal(onboard_player(read_budget(budget), GOD), 8000, seed=0):.2%}",
        )
        yield (
            "Its flash, RAM, stack and costliest decision",
            f"{flash:,}, {ram:,} and {stack} bytes; {instructions:,} instructions",
        )
    with tempfile.TemporaryDirectory() as folder:
        yield from hint_rows(folder)
        yield from learning_rows(folder)


def hint_rows(folder, games=4000):
    loss = yz.grade(yz.simulate(onboard_player(read_budget("256K"), tolerance=0), games, log=True).log).loss
    yield f"The dice hint's loss against `advise`, in {games:,} games", f"{loss:.4f} points a game"
    boards = [HintBoard(yz.player_headers(), folder, level) for level in ("-Os", "-O3")]
    yield "Its costliest decision", f"{max(board.most_instructions([COSTLIEST]) for board in boards):,} instructions"


def learning_rows(folder):
    c = CLearner(yz.player_headers(win="learn,65,max"), folder)
    runs = [c.play(stored(), 10_000, seed) for seed in SEEDS]
    for games in (100, 1000, 10_000):
        means = np.array([as_player(run[games - 1]).mean_score for run in runs])
        spread = f"{len(means)} seeds, from {means.min():.2f} to {means.max():.2f}"
        yield f"The C learner's exact mean after {games:,} games", f"{means.mean():.2f}; {spread}"
    largest = max(np.abs(run["weights"]).max() for run in runs) / 256
    yield "Its largest weight in those games, of the 128 points that fit", f"{largest:.1f} points"

    learner = runs[0][999]
    headers = yz.player_headers(win="learn,65,max", weights=as_player(learner))
    boards = [LearnerBoard(headers, folder, level) for level in ("-Os", "-O3")]
    positions = np.array([COSTLIEST, *strange_positions(20)])
    positions[:, LEVEL] = 0
    move = max(board.most_instructions(positions) for board in boards)
    study = max(board.count_instructions(partial(board.study, learner), positions) for board in boards)
    yield "Its costliest decision, and its costliest study", f"{move:,} and {study:,} instructions"
    flash, ram, stack = map(max, zip(*((board.flash, board.ram, board.stack_used()) for board in boards), strict=True))
    yield "The player in 256K with the learner: flash, RAM and stack", f"{flash:,}, {ram:,} and {stack} bytes"
    yield "A `yz_learner`", f"{learner.nbytes} bytes"

"""yz_player.h, compiled for this machine and for the Cortex-M0+."""

import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from helpers import SANITIZERS, STRICT_C, need

import yahtzee as yz
from benchmarks import positions as at
from yahtzee.handheld.levels.ladder import onboard_player
from yahtzee.handheld.levels.onboard_player import GOD
from yahtzee.handheld.levels.player_tables import read_budget
from yahtzee.handheld.levels.win_rates import share_against_optimal

pytestmark = pytest.mark.slow

BUDGETS = {"256K": 262_144, "32K": 32_768}


@cache
def headers(budget="256K"):
    return yz.player_headers(max_bytes=budget)


def ask(budget, positions, folder, options=("-O2",)):
    headers(budget).save(folder)
    source = Path(__file__).with_name("ask.c")
    subprocess.run([need("gcc"), *STRICT_C, *options, "-I", folder, source, "-o", folder / "ask"], check=True)
    done = subprocess.run([folder / "ask"], input=positions.tobytes(), stdout=subprocess.PIPE, check=True)
    return np.frombuffer(done.stdout, np.uint8)


@pytest.mark.parametrize(
    ("budget", "level", "games"), [("256K", 0, 2500), ("256K", 1, 1500), ("256K", 2, 5000), ("32K", 2, 1000)]
)
def test_c_and_python_make_the_same_moves(budget, level, games, tmp_path):
    log = yz.duel("optimal", headers(budget).levels.players[level], games, seed=7, log=True).log
    positions, moves = at.second_seats(log, level)
    assert len(moves) > 30 * games and at.as_moves(positions, ask(budget, positions, tmp_path)) == moves.tolist()


@pytest.mark.parametrize("budget", BUDGETS)
def test_any_legal_position_gets_a_legal_move_under_the_sanitizers(budget, tmp_path):
    positions = at.strange_positions(20_000)
    own, other = (positions[:, card].clip(0).sum(axis=1) + 100 * positions[:, card.stop] for card in (at.OWN, at.OTHER))
    assert (own - other).min() <= -1500 and (own - other).max() >= 1400 and positions[:, at.OTHER_EXTRAS].max() == 12
    answers = ask(budget, positions, tmp_path, SANITIZERS).astype(int)
    fills = answers >= 32
    assert (answers[~fills] <= 30).all() and positions[~fills, at.REROLLS].all()
    assert (positions[fills, at.OWN.start + answers[fills] - 32] == -1).all()


@pytest.mark.parametrize("optimisation", ["-Os", "-O3"])
@pytest.mark.parametrize("budget", BUDGETS)
def test_on_the_cortex_it_fits_and_is_quick(budget, optimisation, tmp_path):
    need("arm-none-eabi-g++")
    from benchmarks.cortex import PlayerBoard

    board = PlayerBoard(headers(budget), tmp_path, optimisation)
    assert board.flash <= headers(budget).bytes <= BUDGETS[budget] and board.ram < 16_000
    assert ".data" not in board.sections
    positions = at.strange_positions(300)
    assert [*map(board.move, positions)] == ask(budget, positions, tmp_path).tolist()
    assert board.stack_used() < 1000
    assert 100_000 < board.most_instructions([at.COSTLIEST]) < 1_000_000


@pytest.mark.parametrize(("budget", "least"), [("256K", 0.516), ("32K", 0.511)])
def test_god_mode_beats_optimal_play_and_the_header_says_by_how_much(budget, least):
    share = share_against_optimal(onboard_player(read_budget(budget), GOD), 8000, seed=0)
    assert least <= share.mean < 0.519 and share.standard_error <= 0.0003
    stated = headers(budget).against_optimal
    assert abs(stated.mean - share.mean) < 3 * stated.standard_error < 0.002
    assert f"wins {stated:.2%}".replace("±", "+-") in headers(budget).texts["yz_player.h"][:500]


def test_two_files_may_include_it(tmp_path):
    headers("32K").save(tmp_path)
    (tmp_path / "other.cpp").write_text('#include "yz_player.h"\n')
    source = Path(__file__).with_name("ask.c")
    subprocess.run([need("gcc"), "-I", tmp_path, source, tmp_path / "other.cpp", "-o", tmp_path / "both"], check=True)

"""The handheld's own player: its strength, its cost on the emulated Cortex-M0+, and the wait for it."""

import tempfile

import yahtzee as yz
from benchmarks.cortex import PlayerBoard
from benchmarks.measure import python, timed
from benchmarks.positions import COSTLIEST
from yahtzee.device.onboard.ladder import onboard_player
from yahtzee.device.onboard.player import GOD
from yahtzee.device.onboard.tables import read_budget
from yahtzee.device.onboard.win_rates import share_against_optimal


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

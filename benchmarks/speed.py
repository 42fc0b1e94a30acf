"""The kernels beside yatzy-solver, and later runs of the commands beside the time that numba takes to import."""

import tempfile

import yahtzee as yz
from benchmarks.installed import COMMANDS, Installed
from benchmarks.measure import peer, timed
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.states import states_by_turns_left
from yahtzee.core.solver.values import fill, solve_values
from yahtzee.play.winning.targets import USUAL_LIMIT, solve_opening


def command_rows(package):
    numba = timed(lambda: package.python("-c", "import numba"), runs=8).wall
    for name in COMMANDS:
        warm = timed(lambda name=name: package.command(name), runs=8).wall
        yield f"A later `{name}`", f"{warm:.2f} s", f"`import numba` {numba:.2f} s", f"{warm / numba:.2f}× as long"


def kernel_rows():
    solver, build = peer()
    theirs = 5000 / timed(lambda: solver.simulate(5000, seed=1), runs=3).cpu
    for name, games in [("optimal", 1_000_000), ("handheld-hard", 200_000)]:
        ours = games / timed(lambda name=name, games=games: yz.simulate(name, games), runs=4).cpu
        measure = f"{games:,} games of `{name}`, per CPU second"
        yield measure, f"{ours:,.0f}", f"peer {theirs:,.0f}", f"{ours / theirs:.0f}×"

    rules = yz.load_rules()
    scoring = scoring_of(rules)
    levels = states_by_turns_left(scoring)[1:]
    values = solve_values(rules).values
    ours = timed(lambda: fill(scoring, levels, values, 2), runs=30).cpu
    yield "Value table, CPU time", f"{ours:.3f} s", f"peer {build.cpu:.2f} s", f"{build.cpu / ours:.0f}× faster"

    solve_opening(rules, 20)  # compile before the clock starts
    ours = timed(lambda: solve_opening(rules, USUAL_LIMIT), runs=1).cpu
    yield (
        "All targets up to 600, CPU time",
        f"{ours:.1f} s",
        f"peer {build.cpu:.2f} s",
        f"{ours / build.cpu:.1f} builds",
    )


def rows():
    yield from kernel_rows()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield from command_rows(Installed(folder))

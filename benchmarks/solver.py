"""The value table and a query, beside yatzy-solver."""

import tempfile

import yahtzee as yz
from benchmarks.measure import peak_megabytes, peer, python, timed
from yahtzee.core.game.scoring import scoring_of
from yahtzee.core.solver.states import states_by_turns_left
from yahtzee.core.solver.values import fill, solve_values

QUERIES = 2000


def first_run():
    with tempfile.TemporaryDirectory() as empty:
        python("-m", "yahtzee", "solve", YAHTZEE_CACHE=empty, NUMBA_CACHE_DIR=empty)


def microseconds(query):
    return timed(lambda: [query() and None for _ in range(QUERIES)], runs=15).wall / QUERIES * 1e6


def rows():
    solver, build = peer()
    solution = solve_values(yz.load_rules(), use_cache=False)
    scoring = scoring_of(yz.load_rules())
    levels = states_by_turns_left(scoring)[1:]
    one, two = (timed(lambda n=n: fill(scoring, levels, solution.values, n), runs=30) for n in (1, 2))
    yield "Value table, two threads", f"{two.wall:.3f} s", f"one thread {one.wall:.3f} s", f"{one.wall / two.wall:.2f}×"
    yield "Value table, memory beyond imports", f"{peak_megabytes('yz.solve(cache=False)', 'yz.solve'):.0f} MB"
    cold = timed(first_run, runs=3).wall
    yield "First `solve`, with compilation", f"{cold:.2f} s", f"peer {build.wall:.2f} s", f"{build.wall / cold:.2f}×"

    position = yz.Position("22356", 2, "twos=8,yahtzee=50")
    query = "dice 2 2 3 5 6 | rolls 2 | upper 8 | filled twos,five_of_a_kind | five_of_a_kind 50"
    theirs = microseconds(lambda: solver.option_values(query))
    for name, ours in [
        ("`advise` on a parsed position", microseconds(lambda: yz.advise(position))),
        ("The same, with an object for each of its 33 options", microseconds(lambda: yz.advise(position).options)),
    ]:
        yield name, f"{ours:.1f} µs", f"peer {theirs:.1f} µs", f"{theirs / ours:.2f}×"
    plain, why = (
        timed(lambda flags=flags: python("-m", "yahtzee", "advise", "11346", *flags)) for flags in ([], ["--why"])
    )
    yield "`advise --why` on an empty card", f"{why.wall:.2f} s", f"without `--why` {plain.wall:.2f} s"
    yield "`yahtzee --help`", f"{timed(lambda: python('-m', 'yahtzee', '--help')).wall:.2f} s"

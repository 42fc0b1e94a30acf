"""The exact distribution and grading, beside yatzy-solver."""

import tempfile
from pathlib import Path

import yahtzee as yz
from benchmarks.measure import peak_megabytes, peer, timed
from yahtzee.play.games.distributions import exact_outcome

DISTRIBUTION = "from yahtzee.play.games.distributions import exact_outcome; exact_outcome(yz.player('optimal'))"


def rows():
    build = peer()[1]
    ours = timed(lambda: exact_outcome(yz.player("optimal")), runs=3).cpu
    yield (
        "Exact optimal distribution, CPU time",
        f"{ours:.2f} s",
        f"peer's table {build.cpu:.2f} s",
        f"{build.cpu / ours:.1f}×",
    )
    yield "Exact optimal distribution, memory", f"{peak_megabytes(DISTRIBUTION):,.0f} MB"

    with tempfile.TemporaryDirectory() as folder:
        logs = [yz.simulate("handheld-hard", n, log=True).log.save(Path(folder, f"{n}.csv")) for n in (2000, 20_000)]
        small, large = (timed(lambda log=log: yz.grade(log).table, runs=3).wall for log in logs)
    yield (
        "Reading and grading 2,000 games",
        f"{small:.2f} s",
        f"20,000 games {large:.2f} s",
        f"{large / small:.1f}× as long",
    )

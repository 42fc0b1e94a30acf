"""How well the learner learns, on seeds that had no part in choosing its features and paces, and how quickly."""

import numpy as np

import yahtzee as yz
from benchmarks.measure import peer, timed

SEEDS = range(1001, 1009)


def rows():
    runs = [yz.train(10_000, seed=seed) for seed in SEEDS]
    for games in (0, 100, 1000, 10_000):
        means = np.array([run.after(games).mean_score for run in runs])
        spread = f"{len(means)} seeds, from {means.min():.2f} to {means.max():.2f}"
        yield f"The learner's exact mean after {games:,} games", f"{means.mean():.2f}", spread
    took, (_, build) = timed(lambda: yz.train(1000)), peer()
    beside = f"peer's table {build.cpu:.2f} s"
    yield (
        "Playing and learning 1,000 games, CPU time",
        f"{took.cpu:.2f} s",
        beside,
        f"{took.cpu / build.cpu:.3f} builds",
    )

"""The commands that a builder waits for, with a warm cache."""

import tempfile

import yahtzee as yz
from benchmarks.measure import python, timed


def rows():
    for name in ("v1-200-games", "v2-50-games"):
        took = timed(lambda name=name: python("-m", "yahtzee", "stats", yz.sample_export(name)), runs=4).wall
        yield f"`stats` on {name}", f"{took:.1f} s"
    with tempfile.TemporaryDirectory() as out:
        arguments = ["report", yz.sample_export(), "--only", "my-device", "--out", out]
        yield (
            "`report EXPORT --only my-device`",
            f"{timed(lambda: python('-m', 'yahtzee', *arguments), runs=2).wall:.1f} s",
        )

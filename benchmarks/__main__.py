import importlib
import os
import sys
import tempfile

PARTS = [
    "release",
    "speed",
    "solver",
    "data",
    "players",
    "learner",
    "records",
    "firmware",
    "player",
    "winning",
    "workbench",
]

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
    os.environ["YAHTZEE_CACHE"] = cache
    print("| Measure | yahtzee | Beside it | Ratio |\n|---|---|---|---|")
    for part in sys.argv[1:] or PARTS:
        for row in importlib.import_module(f"benchmarks.{part}").rows():
            print("|", " | ".join([*row, "", ""][:4]), "|", flush=True)

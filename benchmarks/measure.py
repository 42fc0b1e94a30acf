"""Timing and memory. A time is the best of several runs, since other work on a machine only adds to it."""

import os
import subprocess
import sys
import time
from functools import cache
from typing import NamedTuple

import yatzy_solver


class Time(NamedTuple):
    cpu: float
    wall: float


def timed(work, runs=5):
    times = []
    for _ in range(runs):
        cpu, wall = time.process_time(), time.perf_counter()
        work()
        times.append((time.process_time() - cpu, time.perf_counter() - wall))
    return Time(*map(min, zip(*times, strict=True)))


def python(*arguments, **environment):
    """Run a fresh Python, and return what it printed."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, check=True, capture_output=True, text=True).stdout


def peak_megabytes(work, setup="pass"):
    """The most memory that `work` holds beyond `setup`, in a fresh process. Linux only."""
    peak = "int(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1]) / 1024"
    return float(python("-c", f"import yahtzee as yz; {setup}; before = {peak}; {work}; print({peak} - before)"))


@cache
def peer():
    """The peer's solver for the handheld's rules, and the time that its table takes."""
    built = []
    took = timed(lambda: built.append(yatzy_solver.Solver.build(yatzy_solver.Variant("american+no-joker"))), runs=3)
    return built[0], took

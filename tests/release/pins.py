"""Comparing today's answers with those that each release gave. New keys and columns are no break."""

import json
import os
from collections.abc import Mapping
from numbers import Rational
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sympy

RELEASES = [Path(__file__).parent / "data" / commit for commit in ["55c7852", "8466f08"]]  # the oldest first
LATE = "ones=3,twos=6,threes=9,fours=12,fives=15,sixes=18,three_of_a_kind=20,four_of_a_kind=0,full_house=25"
TWO_OPEN = f"{LATE},small_straight=30,large_straight=40"
ONE_OPEN = f"{TWO_OPEN},yahtzee=0"
FULL = f"{ONE_OPEN},chance=22"

# The rerolls left were 2 by default, and are now all that the rules allow: the same, under any rules of 55c7852.
ALL_REROLLS = None


def plain(value):
    """As JSON holds it. A table is pinned by its columns and first rows, and a sentence only as being one."""
    if isinstance(value, np.ndarray | np.generic | sympy.MatrixBase):
        value = value.tolist()
    if isinstance(value, pd.DataFrame | pd.Series):
        return plain(value.head(3).to_dict())
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if value is None or value is pd.NA or value != value:
        return None
    if isinstance(value, int | float):
        return value
    if isinstance(value, Path):
        return value.name
    if isinstance(value, str):
        return "(prose)" if len(value.split()) > 4 else value
    if isinstance(value, Rational | sympy.Expr):
        return str(value)
    return value.name  # rules, or a player


def shape(value):
    """For what may vary, such as a time or a search's result: the keys, and the kind of each value."""
    if isinstance(value, dict):
        return {key: shape(item) for key, item in value.items()}
    if isinstance(value, list):
        return [shape(item) for item in value[:1]]
    if isinstance(value, str):
        return "(text)"
    return None if value is None else "(number)"


def recorded(file):
    """By name, what each release recorded, the oldest first."""
    found = {}
    for release in RELEASES:
        for name, answer in _read(release / file).items():
            found.setdefault(name, []).append(answer)
    return found


def listed(file):
    """What any release has in this list."""
    return {item for release in RELEASES for item in _read(release / file)}


def check(file, name, answer):
    record(file, name, answer)
    for then in recorded(file)[name]:
        _compare(answer, then, name)


def record(file, name, answer):
    """Add what the earlier releases lack to the newest one's pins. Only ever run with that release's own code."""
    if not os.environ.get("YAHTZEE_RECORD_PINS"):
        return
    earlier = recorded(file).get(name, [])
    if isinstance(answer, dict):
        answer = {key: item for key, item in answer.items() if not any((key, item) in then.items() for then in earlier)}
    if earlier and (answer == {} or answer in earlier):
        return
    answers = _read(RELEASES[-1] / file)
    answers.setdefault(name, answer)
    lines = [f"{json.dumps(key)}: {json.dumps(item)}" for key, item in answers.items()]
    (RELEASES[-1] / file).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def _read(path):
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


def _compare(now, then, where):
    if isinstance(then, dict):
        for key in then:
            assert key in now, f"{where} has lost {key}"
            _compare(now[key], then[key], f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for place, item in enumerate(then):
            _compare(now[place], item, f"{where}[{place}]")
    elif isinstance(then, float):
        assert now == pytest.approx(then, rel=1e-6, abs=1e-5), where  # win chances are in single precision
    else:
        assert now == then, where

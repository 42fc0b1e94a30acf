"""Comparing today's answers with those that the releases gave. New keys and columns are no break."""

import json
import os
from collections.abc import Mapping
from datetime import date
from functools import cache
from numbers import Rational
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sympy

DATA = Path(__file__).parent / "data"
PINS = DATA / "pins.json"
LATE = "ones=3,twos=6,threes=9,fours=12,fives=15,sixes=18,three_of_a_kind=20,four_of_a_kind=0,full_house=25"
TWO_OPEN = f"{LATE},small_straight=30,large_straight=40"
ONE_OPEN = f"{TWO_OPEN},yahtzee=0"
FULL = f"{ONE_OPEN},chance=22"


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
    if isinstance(value, Rational | sympy.Expr | date):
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


def check(name, answer):
    if os.environ.get("YAHTZEE_RECORD_PINS"):
        _add({name: answer}, _pins())
        lines = [f"{json.dumps(key)}: {json.dumps(pin)}" for key, pin in sorted(_pins().items())]
        PINS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    _compare(answer, _pins()[name], name)


@cache
def _pins():
    return json.loads(PINS.read_text("utf-8"))


def _add(answer, pins):
    """Add the keys that the pins lack. What an earlier release answered is never replaced."""
    for key, item in answer.items():
        pinned = pins.setdefault(key, item)
        if isinstance(item, dict) and isinstance(pinned, dict):
            _add(item, pinned)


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

"""A fingerprint of the code behind a result, so that nothing stale is ever loaded."""

import hashlib
from functools import cache
from pathlib import Path

from yahtzee._support.version import __version__

PACKAGE = Path(__file__).parents[1]
_LAYERS = ("_support", "game", "odds", "solver", "players", "analysis", "device", "firmware")


@cache
def fingerprint(layer: str) -> str:
    """Changes with the version, and with any edit to `layer` or a folder that it may import."""
    digest = hashlib.sha256(__version__.encode())
    for folder in _LAYERS[: _LAYERS.index(layer) + 1]:
        for source in sorted((PACKAGE / folder).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def fingerprint_of(function: object) -> str:
    return fingerprint(function.__module__.split(".")[1])

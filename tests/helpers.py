import io
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import chdir, suppress
from functools import cache
from pathlib import Path
from unittest import mock

import pytest

import yahtzee as yz
from yahtzee.cli import main
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.dice import ROLLS

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
STRICT_C = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wshadow", "-Werror"]
SANITIZERS = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def need(*programs):
    """The path of a system tool. A user may lack it; CI may not."""
    path = next(filter(None, map(shutil.which, programs)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{programs[0]} is not installed")
    return path


def run(*arguments, env=None, cwd=None, input=""):
    """The command line in this process, which saves a second of imports each time."""
    stdin = io.TextIOWrapper(io.BytesIO(input.encode() if isinstance(input, str) else input))
    streams = {"stdin": stdin, "stdout": io.StringIO(), "stderr": io.StringIO()}
    digits = sys.get_int_max_str_digits()
    with (
        mock.patch.multiple(sys, **streams),
        mock.patch.dict(os.environ, env or {}),
        chdir(cwd or "."),
        pytest.raises(SystemExit) as ending,
    ):
        main([*map(str, arguments)])
    sys.set_int_max_str_digits(digits)
    for path in Path(cwd).glob("*.py") if cwd else ():  # a strategy that the command may have loaded
        sys.modules.pop(path.stem, None)
    printed = (streams[name].getvalue() for name in ("stdout", "stderr"))
    return subprocess.CompletedProcess(arguments, ending.value.code or 0, *printed)


def run_process(*arguments, env=None, **options):
    """The command line in a new process, for what only that can show."""
    command = [sys.executable, "-m", "yahtzee", *map(str, arguments)]
    options = {"text": True, "capture_output": True, "timeout": 900} | options
    return subprocess.run(command, env=os.environ | (env or {}), **options)


def run_json(*arguments, **options):
    done = run(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def card_with_open(*boxes, rules="handheld", **points):
    """A card whose other boxes hold `points`, or else as little as they can."""
    rules = yz.load_rules(rules)
    least = {box: possible_points(rules, box)[0] for box in rules.boxes if box not in boxes}
    return yz.Card(least | points, rules=rules)


def random_card(random, rules, open_boxes=None):
    rules = yz.load_rules(rules)
    filled = random.sample(rules.boxes, len(rules.boxes) - (open_boxes or random.randint(1, len(rules.boxes))))
    return yz.Card({box: random.choice(possible_points(rules, box)) for box in filled}, rules=rules)


def random_dice(random):
    """Five alike far more often than by chance, since most special rules are about them."""
    return [random.randint(1, 6)] * 5 if random.random() < 0.2 else [random.randint(1, 6) for _ in range(5)]


def reroll(roll_values):
    return yz.reference.reroll_matrix() @ roll_values / 6**5


@cache
def writes(card):
    """For each roll, the cards that it may leave."""

    def allowed(roll):
        for box in card.open_boxes:
            with suppress(yz.YahtzeeError):  # a forced joker
                yield card.write(box, roll)

    return [list(allowed(roll)) for roll in ROLLS]


def hear_ctrl_c():
    """For `preexec_fn`: a test run in the background would pass on an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

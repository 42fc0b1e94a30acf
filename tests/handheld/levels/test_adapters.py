import io
import re
import subprocess
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
from helpers import need, random_card

import yahtzee as yz

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
STRICT = ["-Wall", "-Wextra", "-Werror", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
GAMES = 600

# Reads cells as V2's own player does. It includes the adapter alone, which must bring all that it needs.
READ_CELLS = """
#include "vtable.h"
#include <stdio.h>
int main() {
  int open, upper, earns;
  while (scanf("%d %d %d", &open, &upper, &earns) == 3)
    printf("%f\\n", YZ_VPACK[YZ_VOFFSET[open] + upper * (open & 2048 ? 1 : 2) + earns] / 100.0);
}
"""


def build(source, folder):
    (folder / "sketch.cpp").write_text(source)
    command = [need("g++"), *STRICT, "-I", HERE, "-I", folder, "sketch.cpp", "-o", "sketch"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "sketch"


def output(*command, input=""):
    return subprocess.run([*map(str, command)], input=input, text=True, check=True, stdout=subprocess.PIPE).stdout


def with_the_four_lines(source, adapter):
    """The mock, edited as the comment atop the adapter says."""
    steps = re.findall(r"^//   (\d)\. .*:\n// +(.+)$", adapter, re.MULTILINE)
    assert len(steps) == 4
    for number, line in steps:
        source = source.replace(f"// LINE {number}", line)
    return source


def mock(firmware, folder, **options):
    yz.player_headers(firmware, **options).save(folder)
    source = (HERE / f"mock_{firmware}.cpp").read_text()
    if firmware == "v1":
        source = with_the_four_lines(source, (folder / "yz_v1.h").read_text())
    return build(source, folder)


@pytest.fixture(scope="module", params=["v1", "v2"])
def sketch(request, tmp_path_factory):
    return mock(request.param, tmp_path_factory.mktemp(request.param))


def power_up(sketch, seed, games, lowest_face=1):
    return pd.read_csv(io.StringIO(output(sketch, seed, games, lowest_face)))


@pytest.fixture(scope="module")
def games(sketch):
    return power_up(sketch, 1, GAMES)


def test_every_move_is_the_players_own(games):
    assert games.level.value_counts().to_dict() == dict.fromkeys([0, 1, 2], GAMES // 3)
    assert (games.open == 0).all()
    assert (games.moves == games.throws).all()
    assert games.wrong.sum() == 0


def test_the_watchdog_gets_a_box_when_the_player_would_throw_again(games):
    cut_short = games[games.forced > 0]
    assert len(cut_short) > 50
    assert cut_short.wrong.sum() == 0


def test_an_early_stop_fills_the_box_that_it_stopped_for(sketch):
    # With only fives and sixes, many throws suit several boxes, and a weaker level's pick depends on the rerolls.
    games = power_up(sketch, 2, 210, lowest_face=5)
    assert games.changed_by_zeroing.sum() > 0
    assert games.wrong.sum() == 0


def test_the_levels_score_differently(games):
    scores = games.groupby("level").score
    means = scores.mean()
    assert means[0] < means[1] < means[2]
    assert means[2] - means[0] > 3 * np.hypot(*scores.sem()[[0, 2]])


def test_no_question_is_worked_out_twice(games):
    # Each throw needs a move, and a keep may need a box besides. A turn's last throw needs only the box.
    assert (games.calls <= 2 * games.throws - 13 + games.forced).all()


def test_the_salt_lasts_one_game(games):
    assert games.salt_changes.sum() == 0
    assert games.salt.is_unique


def test_the_salt_differs_between_power_ups(sketch):
    assert len({power_up(sketch, seed, 1).salt[0] for seed in range(5)}) == 5


@pytest.mark.parametrize(("firmware", "win"), [("v1", "learn,65,max"), ("v2", "learn,65,learn")])
def test_a_level_that_learns_studies_once_a_turn_and_no_answer_is_stale(firmware, win, tmp_path):
    # The referee keeps a learner of its own. It counts each move that differs, and any difference in the weights.
    games = power_up(mock(firmware, tmp_path, win=win), 3, 45)
    assert (games.open == 0).all() and (games.moves == games.throws).all() and games.wrong.sum() == 0


def test_a_renamed_v2_sketch_would_read_true_values(tmp_path):
    yz.player_headers("v2").save(tmp_path)
    random = Random(5)
    cards = [random_card(random, "handheld") for _ in range(500)]
    lines = []
    for card in cards:
        open_bits = sum(1 << card.rules.boxes.index(box) for box in card.open_boxes)
        earns = int(card.filled.get("yahtzee") == 50)
        lines.append(f"{open_bits} {min(card.upper_total, 63)} {earns}")
    read = output(build(READ_CELLS, tmp_path), input="\n".join(lines)).split()
    errors = np.abs(np.array(read, float) - [*map(yz.solve().points_to_come, cards)])
    assert errors.mean() < 0.2  # the table is of low rank
    assert errors.max() < 2

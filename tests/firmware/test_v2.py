import subprocess
from pathlib import Path
from random import Random

import numpy as np
import pytest
from helpers import need, random_card

import yahtzee as yz
from yahtzee.firmware.cells import exact_cells, reachable_states


def host_cells(header, folder):
    """[mask, upper, flag], as compiled C++ reads them under the address sanitizer."""
    header.save(folder)
    flags = ["-O1", "-Wall", "-Wextra", "-Werror", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    source = Path(__file__).with_name("read_cells.cpp")
    subprocess.run([need("g++"), *flags, "-I", folder, source, "-o", folder / "read"], check=True)
    printed = subprocess.run([folder / "read"], check=True, stdout=subprocess.PIPE).stdout
    return np.frombuffer(printed, np.int32).reshape(8192, 64, 2)


def test_every_reachable_cell_reads_back(tmp_path):
    header, states = yz.v2_table(), reachable_states()
    cells = host_cells(header, tmp_path)
    assert len(states) == 536_448 - 128  # the published count of reachable states, less the full cards
    assert np.abs(cells[states >> 8, states & 63, states >> 7 & 1] - exact_cells(header.rules)).max() <= 0.5
    assert 0 < 253.9702411898 - header.expected_score < 2e-5

    random, solution = Random(3), yz.solve()
    for card in (random_card(random, "handheld") for _ in range(500)):
        mask = sum(1 << card.rules.boxes.index(box) for box in card.open_boxes)
        cell = cells[mask, min(card.upper_total, 63), int(card.filled.get("yahtzee") == 50)]
        assert cell == round(100 * solution.points_to_come(card))


def test_rules_that_do_not_fit_the_firmware_are_refused():
    with pytest.raises(yz.YahtzeeError, match="13 boxes"):
        yz.v2_table(rules="yatzy")

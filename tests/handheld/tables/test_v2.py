import subprocess
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest
from helpers import need, random_card

import yahtzee as yz
from yahtzee.core.game.scoring import merged, scoring_of, state_count, unmerged
from yahtzee.core.solver.policy import policy_from_values
from yahtzee.core.solver.values import value_table
from yahtzee.handheld.tables import fitting
from yahtzee.handheld.tables.rows import all_rows
from yahtzee.handheld.tables.v2_cells import FLAG, MASK, OFFSETS, STATES, UPPER, exact_cells, reachable
from yahtzee.play.players.player import PolicyPlayer

RULES = yz.load_rules()
OPTIMUM = 253.9702411898
BUDGETS = [fitting.LEAST_BYTES, 4096, 16_384, 65_536, 262_144]
STRICT = ["-Wall", "-Wextra", "-Werror"]
table = cache(yz.v2_table)


@cache
def decoded(budget):
    return fitting.fit(RULES, budget).decode() if budget else np.rint(exact_cells(RULES))


def host_cells(header, folder):
    """Every cell, as compiled C++ reads it under the address sanitizer."""
    header.save(folder)
    checks = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    source = Path(__file__).with_name("read_cells.cpp")
    subprocess.run([need("g++"), *STRICT, *checks, "-I", folder, source, "-o", folder / "read"], check=True)
    return np.frombuffer(subprocess.run([folder / "read"], check=True, stdout=subprocess.PIPE).stdout, np.int32)


@pytest.mark.slow
def test_the_full_table_holds_the_solvers_values(tmp_path):
    cells = host_cells(table(None), tmp_path)
    random = Random(3)
    solution = yz.solve()
    assert reachable().sum() == 536_320
    assert np.abs(cells - 100 * value_table(RULES)[merged(scoring_of(RULES), STATES)])[reachable()].max() <= 0.5
    for card in (random_card(random, RULES) for _ in range(500)):
        mask = sum(1 << RULES.boxes.index(box) for box in card.open_boxes)
        n = 1 if "yahtzee" in card.open_boxes else 2
        flag = 1 if card.filled.get("yahtzee") == 50 else 0
        cell = cells[OFFSETS[mask] + min(card.upper_total, 63) * n + flag]
        assert cell == round(100 * solution.points_to_come(card))


@pytest.mark.slow
@pytest.mark.parametrize("budget", BUDGETS)
def test_the_host_build_equals_the_python_decoder(budget, tmp_path):
    assert np.array_equal(host_cells(table(budget), tmp_path), decoded(budget))
    (tmp_path / "plain.c").write_text('#include "vtable.h"\nint main(void) { return !yz_vtable_lookup(8191, 0, 0); }\n')
    subprocess.run([need("gcc"), "-std=c99", "-pedantic", *STRICT, "plain.c", "-o", "plain"], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "plain"], check=True)


@pytest.mark.slow
@pytest.mark.parametrize("optimisation", ["-Os", "-O3"])
@pytest.mark.parametrize("budget", [*BUDGETS, None])
def test_the_arm_build_fits_and_equals_the_python_decoder(budget, optimisation, tmp_path):
    need("arm-none-eabi-g++")
    from benchmarks.cortex import Board  # its emulator does not install everywhere

    board = Board(table(budget), tmp_path, optimisation)
    assert board.sections == {".text", ".rodata"}  # no RAM and no start-up code
    assert not budget or board.flash <= table(budget).bytes <= budget
    sample = np.random.default_rng(0).choice(len(MASK), 20_000)
    positions = np.column_stack([MASK, UPPER, FLAG])[sample].tolist()
    assert [board.cell(*position) for position in positions] == decoded(budget)[sample].tolist()
    assert 10 < board.most_instructions(positions[:300]) <= 300


@pytest.mark.slow
@pytest.mark.parametrize(
    ("budget", "loss"), [(4096, 0.2), (16_384, 0.003), (65_536, 0.0003), (262_144, 2e-5), (None, 2e-5)]
)
def test_the_exact_loss(budget, loss):
    assert 0 < OPTIMUM - table(budget).expected_score < loss


@pytest.mark.slow
@pytest.mark.parametrize(("size", "budget"), [("16K", 16_384), ("0.25M", 262_144)])
def test_a_size_may_have_a_unit(size, budget):
    assert table(size).text == table(budget).text


@pytest.mark.slow
def test_the_stated_strength_is_what_a_player_gets():
    scoring = unmerged(scoring_of(RULES))
    values = np.zeros(state_count(scoring))
    values[STATES] = np.where(MASK > 0, decoded(4096) / 100, 0)
    played = yz.strength(PolicyPlayer("4K", RULES, scoring, policy_from_values(scoring, values)), 20_000)
    assert played.mean == pytest.approx(table(4096).expected_score, abs=4 * played.standard_error)
    assert played.standard_error < 0.005


@pytest.mark.slow
def test_with_enough_room_it_is_lossless():
    assert np.array_equal(decoded(262_144)[reachable()], decoded(None)[reachable()])
    assert "Lossless" in table(262_144).text and "Lossless" not in table(65_536).text


@pytest.mark.slow
def test_a_header_is_the_same_on_every_run(tmp_path, monkeypatch):
    first = table(4096).text
    monkeypatch.setenv("YAHTZEE_CACHE", str(tmp_path))
    all_rows.cache_clear()
    assert yz.v2_table("4 KiB").text == first
    assert first.startswith("// yahtzee tables --firmware v2 --max-bytes 4096\n// Rules: handheld. Flash: 4,0")


@pytest.mark.slow
def test_other_rules_compile_whatever_their_name(tmp_path):
    rules = yz.load_rules("kniffel", name="*/ #error ours ??/", upper_bonus=50)
    header = yz.v2_table("8K", rules=rules)
    assert np.array_equal(host_cells(header, tmp_path), fitting.fit(rules, 8192).decode())
    assert 0 < yz.solve(rules).expected_score - header.expected_score < 0.05


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "yatzy"}, "13 boxes"),
        ({"rules": yz.load_rules(extra_yahtzee_bonus=500, boxes={"chance": 400})}, "at most 655.35"),
        ({"max_bytes": fitting.LEAST_BYTES - 1}, f"The least is {fitting.LEAST_BYTES}"),
        ({"max_bytes": -5}, "as a size"),
    ],
)
def test_what_cannot_be_made_is_refused(options, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.v2_table(**options)

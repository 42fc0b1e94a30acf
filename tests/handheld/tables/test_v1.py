import json
import subprocess
from itertools import product

import numpy as np
import pytest
from helpers import ROOT, need

import yahtzee as yz
from yahtzee.handheld.tables.v1_tables import exact_tables

SHIPPED = ROOT.parent / "shared" / "handheld" / "v1-tables.json"


@pytest.fixture
def shipped():
    if not SHIPPED.exists():
        pytest.skip("the firmware's own tables are not part of this project")
    return json.loads(SHIPPED.read_text("utf-8"))


def test_the_large_tables_equal_the_shipped_ones(shipped):
    exact = exact_tables()
    shipped_shapes = {name: table["shape"] for name, table in shipped.items()}
    assert {name: list(cells.shape) for name, cells in exact.items()} == shipped_shapes
    assert np.array_equal(exact["EV_STATES"], shipped["EV_STATES"]["values"])
    differing = exact["EV_TABLE"][np.rint(exact["EV_TABLE"]) != shipped["EV_TABLE"]["values"]]
    assert (differing % 1 == 0.5).all()


def test_the_audit_of_the_shipped_tables(shipped):
    sketch = "".join(
        f"{table['c_type']} {name}{''.join(f'[{n}]' for n in table['shape'])} = "
        f"{json.dumps(table['values']).replace('[', '{').replace(']', '}')};\n"
        for name, table in shipped.items()
    )
    wrong = yz.audit(sketch).table["wrong"]
    assert wrong[wrong > 0].to_dict() == {"PROB_OF_KIND": 25, "PROB_LARGE_2D": 4, "PROB_SMALL_2D": 3}
    assert "They cost nothing" in str(yz.audit(sketch))


def test_of_a_kind_equals_brute_force():
    for alike, rerolled in product(range(1, 6), range(6)):
        hands = [(1,) * (5 - rerolled) + throw for throw in product(range(1, 7), repeat=rerolled)]
        chance = np.mean([max(map(hand.count, hand)) >= alike for hand in hands])
        assert exact_tables()["PROB_OF_KIND"][alike - 1, rerolled] == pytest.approx(chance)


def test_the_straights_have_their_known_chances():
    large, small = (exact_tables()[name].round(4) for name in ("PROB_LARGE_2D", "PROB_SMALL_2D"))
    assert large.T.tolist() == [
        [1, 0, 0, 0, 0, 0],
        [1, 0.3333, 0.1111, 0.0556, 0.037, 0.0309],
        [1, 0.5556, 0.2778, 0.1842, 0.1457, 0.1297],
    ]
    assert small.T.tolist() == [[1, 0, 0, 0, 0], [1, 0.5556, 0.25, 0.213, 0.1543], [1, 0.8025, 0.515, 0.492, 0.4118]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("compiler", "target"), [("g++", []), ("arm-none-eabi-g++", ["-mcpu=cortex-m0plus", "-mthumb", "-ffreestanding"])]
)
def test_the_header_compiles(compiler, target, tmp_path):
    yz.v1_tables().save(tmp_path)
    (tmp_path / "use.cpp").write_text('#include "v1_tables.h"\nstatic_assert(sizeof EV_TABLE == 252 * 13 * 3, "");\n')
    subprocess.run([need(compiler), *target, "-Wall", "-Wextra", "-Werror", "-c", "use.cpp"], cwd=tmp_path, check=True)

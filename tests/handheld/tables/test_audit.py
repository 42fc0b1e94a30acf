import re

import numpy as np
import pytest
from helpers import run_json

import yahtzee as yz
from yahtzee.core.game.rules import HANDHELD, NAMED_RULES
from yahtzee.handheld.tables import v2_cells
from yahtzee.handheld.tables.v2_cells import exact_cells

SMALL = """
// const float PROB_SMALL_2D[5][3] = {{9}};
const char *note = "PROB_SMALL_2D[5][3] = {8}; // no comment";
extern const float PROB_SMALL_2D[5][3];
#if 0
const float PROB_SMALL_2D[5][3] = {{7}};
#endif
static const float PROB_SMALL_2D[][ROLLS] PROGMEM = {
  {0x1, 1.F, 1e0},  /* made; {so} certain */
  {0, 20.0f / 36, 0.8025f},
  {0.0f, .25f, 0.5055f},  // too low
  {0, 0.2130, 0.4920,},
  {0, 0.1543},
};
void loop() { if (PROB_SMALL_2D[1][2]) { return; } }
"""


def test_a_long_sketch_as_people_write_it(tmp_path):
    filler = "int x = 1; // caf\xe9's\n" * 7500
    (tmp_path / "sketch.ino").write_bytes((filler + SMALL + filler).replace("\n", "\r\n").encode("cp1252"))
    assert yz.audit(tmp_path / "sketch.ino").wrong_cells[["cell", "found"]].values.tolist() == [
        ["[2][2]", 0.5055],
        ["[4][2]", 0],
    ]


def test_our_own_tables_pass_also_in_hex_and_unused_ones_are_never_wrong():
    text = re.sub(r"(?<=[{,])\d+(?=[,}])", lambda cell: f"0x{int(cell[0]):02X}u", yz.v1_tables().text)
    table = yz.audit(text.replace("  0.333333f,", "  0.9f,")).table
    assert (len(table), table["wrong"].sum(), table["unused"].sum()) == (7, 0, 2)


SEARCH = """
const float PROB_LARGE_2D[6][3] = {
  {1, 1, 1}, {0, 0.3333, 0.5556}, {0, 0.1111, 0.2670}, {0, 0.0556, 0.1749}, {0, 0.0370, 0.1457}, {0, 0.0309, 0.1297}};
int row_of(const int *hand) {
  for (int first = 0, last = 251; first <= last;) {
    int row = (first + last) / 2;
    bool same = true, before = false;
    for (int die = 0; die < 5; ++die) {
      int face = EV_STATES[row][die];
      if (hand[die] < face) {
        before = true;  // same = false;
        break;
      } else if (hand[die] > face) {
        same = false;
        break;
      }
    }
    if (same) return row;
    if (before) last = row - 1; else first = row + 1;
  }
}
"""


@pytest.mark.slow
def test_the_row_fault_is_worth_what_it_was_in_the_real_sketch():
    found = yz.audit(SEARCH)
    gain = float(re.search(r"gains \+([\d.]+)", str(found))[1])
    assert found.row_search_fault and gain == pytest.approx(5.07, abs=0.6)
    assert "tune --repairs right_outlook" in str(found)


@pytest.mark.parametrize(
    ("faulty", "repaired"),
    [
        ("// same = false;", "same = false;"),
        ("before = true;", "same = 0; before = 1;"),
        ("if (same)", "if (same && !before)"),
    ],
)
def test_a_repaired_row_search_passes(faulty, repaired):
    found = yz.audit(SEARCH.replace(faulty, repaired))
    assert not found.row_search_fault and "row search" not in str(found)


def test_only_cells_known_to_be_harmless_are_said_to_cost_nothing():
    repaired = SEARCH.replace("// same", "same")
    assert "2 of 18 cells" in str(yz.audit(repaired)) and "They cost nothing" in str(yz.audit(repaired))
    assert "Of those, 1 cost nothing" in str(yz.audit(repaired.replace("0.2670", "0.9670")))


def test_v2_does_not_read_the_odds_unless_it_was_changed_to():
    v2 = SEARCH.replace("// same", "same") + "int value(int cell) { return YZ_VPACK[cell]; }"
    found = yz.audit(v2)
    assert found.table.loc["PROB_LARGE_2D"].tolist() == [18, 0, True] and "V2 never reads PROB_LARGE_2D" in str(found)
    assert len(yz.audit(v2 + "float odds = PROB_LARGE_2D[2][2];").wrong_cells) == 2


@pytest.mark.parametrize("rules", [name for name, rules in NAMED_RULES.items() if rules.boxes == HANDHELD.boxes])
@pytest.mark.slow
def test_a_full_tables_rules_are_found_without_solving_the_others(rules, monkeypatch):
    solved = []
    monkeypatch.setattr(v2_cells, "exact_cells", lambda rules: solved.append(rules.name) or exact_cells(rules))
    assert v2_cells.closest_rules(np.rint(exact_cells(NAMED_RULES[rules]))).name == rules
    assert solved == [rules]


@pytest.mark.slow
def test_a_table_is_held_to_the_rules_given(tmp_path):
    path = yz.v2_table("16K").save(tmp_path)
    found = run_json("audit", path, "--rules", "kniffel")
    assert found["rules"] == "kniffel" and found["expected_score"] < yz.solve("kniffel").expected_score
    with pytest.raises(yz.YahtzeeError, match="13 boxes"):
        yz.audit(path, rules="yatzy")
    with pytest.raises(yz.YahtzeeError, match="no YZ_VPACK"):
        yz.audit(SMALL, rules="kniffel")


@pytest.mark.slow
def test_one_changed_cell_is_found_in_a_full_table():
    header = yz.v2_table()
    start, cells = header.text.split("YZ_VPACK[786432] = {")
    found = yz.audit(start + "YZ_VPACK[786432] = {" + cells.replace("25397,", "25399,"))
    assert found.wrong_cells["cell"].tolist().count("mask 8191, upper 0, flag 0") == 1
    assert len(found.wrong_cells) == cells.count("25397,") and found.rules.name == "handheld"
    assert found.expected_score == pytest.approx(header.expected_score, abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["official", "free-joker", "kniffel"])
def test_the_rules_of_a_table_are_named(rules):
    found = yz.audit(yz.v2_table(rules=rules).text)
    assert (found.rules.name, len(found.wrong_cells)) == (rules, 0) and "on the handheld" in str(found)


@pytest.mark.slow
def test_a_compact_table_is_decoded():
    header = yz.v2_table("16K")
    found = yz.audit(header.text)
    assert (found.rules.name, found.expected_score) == ("handheld", header.expected_score)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("void setup() { int x; }", "none of the firmware's tables"),
        ("int x; float PROB_OF_KIND[6][6] = {{1, 2", "cut off"),
        ("float PROB_OF_KIND[5][6] = {{1}};", r"declared \[5\]\[6\]"),
        ("float PROB_OF_KIND[6][6] = {{1, 2, 3, 4, 5, 6, 7}};", "7 cells where 6 fit"),
        ("float PROB_OF_KIND[6][6] = {{SIXTH}};", "Cannot read 'sixth'"),
        ("float PROB_OF_KIND[6][6] = {{1} {2}};", "braces or commas"),
        ("float PROB_OF_KIND[6][6] = {1}, {2};", "braces or commas"),
        ("uint16_t YZ_VPACK[] = {1};", "YZ_VOFFSET is missing"),
        ("int YZ_VOFFSET[8192] = {0}; int YZ_VPACK[] = {1};", "points outside"),
        ("int yz_vtable_row_starts[] = {1};", "damaged"),
    ],
)
def test_what_cannot_be_audited_says_why(code, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.audit(code)


def test_an_audit_shows_its_tables_and_its_wrong_cells():
    _, tables, wrong = yz.audit(yz.v1_tables().text.replace("{1,1,1,1,1}", "{1,1,1,1,2}")).blocks()
    assert "EV_TABLE" in tables.columns["table"] and wrong.columns["cell"] == ["[0][4]"]

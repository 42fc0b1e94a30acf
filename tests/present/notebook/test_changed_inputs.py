"""The page on perfect play, after a reader has changed its rules."""

import pytest
from changed_inputs import said_with

import yahtzee as yz

pytestmark = pytest.mark.slow

# Published for Yahtzee without the bonus for extra Yahtzees, which is our Kniffel.
MEAN, SPREAD = 245.8707745141, 39.8208


def test_other_rules_give_one_page_about_those_rules(tmp_path):
    said = said_with("02-optimal-play", tmp_path, rules='"kniffel"')
    assert f"scores **{MEAN:.2f} points** a game on average (kniffel rules)" in said
    assert f"empty card is **{MEAN:.4f}**" in said
    assert f"It begins {MEAN:.7f}" in said
    assert f"standard deviation is {SPREAD:.2f} points" in said
    in_order = yz.solve(yz.load_rules("kniffel", order="fixed")).expected_score
    assert f"would take away {MEAN - in_order:.1f} points" in said
    assert said.count("(kniffel rules)") == 4  # the answer, and the three explained moves
    assert "handheld rules" not in said
    assert said.count("253.97") == 1  # in the table of all the named games

"""Every result says the same in a terminal, in Jupyter and to a program."""

import json
from html import escape

import pytest
from helpers import DATA, card_with_open

import yahtzee as yz
from yahtzee._support.blocks import as_text
from yahtzee._support.result import plain

LAST_TURN = card_with_open("chance")
RESULTS = {
    "solve": yz.solve,
    "odds": yz.goal_odds,
    "chain": yz.matching_chain,
    "advise": lambda: yz.advise("11346"),
    "why": lambda: yz.advise("11346", 1, LAST_TURN).why(),
    "target": lambda: yz.target(40, LAST_TURN),
    "win_chance": lambda: yz.win_chance(LAST_TURN, LAST_TURN),
    "simulate": lambda: yz.simulate("greedy", 1),
    "duel": lambda: yz.duel("greedy", "optimal", 5),
    "distribution": lambda: yz.distribution("greedy", card=LAST_TURN),
    "strength": lambda: yz.strength("greedy", 5),
    "grade": lambda: yz.grade(DATA / "log.csv", model="greedy"),
    "scores": lambda: yz.scores(DATA / "log.csv"),
    "standing": lambda: next(iter(yz.scores(DATA / "log.csv").players.values())),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_opens_with_its_finding_and_has_facts(name):
    result = RESULTS[name]()
    opening = result.blocks()[0]
    assert str(result).startswith(opening) and as_text(result.blocks(full=False)).startswith(opening)
    assert result._repr_html_().startswith(f"<p>{escape(opening)}")
    assert json.loads(json.dumps(plain(result.facts()), allow_nan=False))

"""A public call that is given a plausible wrong thing answers, or says what it needs."""

import numpy as np
import pandas as pd
import pytest
import sympy

import yahtzee as yz

TABLE = pd.DataFrame({"Ann": [200, 250]})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: yz.distribution("greedy", card=yz.Position("11346")), "A card must be .* Position"),
        (lambda: yz.Card(["ones", "twos"]), "A card must be .* list"),
        (lambda: yz.Card({1: 3}), "Unknown box"),
        (lambda: yz.advise(yz.Card()), "Dice must be .* Card"),
        (lambda: yz.advise("11346", rules={"upper_bonus": 50}), "The rules must be .* dict"),
        (lambda: yz.grade(TABLE), "its path, .* DataFrame"),
        (lambda: yz.scores(TABLE), "its path, .* DataFrame"),
        (lambda: yz.audit(TABLE), "its path, .* DataFrame"),
        (lambda: yz.train(1, start=TABLE.to_numpy()), "its path, .* ndarray"),
        (lambda: yz.train(1, features=3), "The features must be"),
        (lambda: yz.plot.heatmap(yz.matching_chain(), "", ""), "a table of numbers.* Chain"),
        (lambda: yz.plot.heatmap(yz.matching_chain().fractions(), "", ""), "holds the text '5/54'"),
        (lambda: yz.plot.slider({1: TABLE}, ""), "a figure for each"),
    ],
)
def test_the_error_says_what_is_needed(call, message):
    with pytest.raises(yz.YahtzeeError, match=message):
        call()


@pytest.mark.parametrize("form", [np.array, list, sympy.ImmutableMatrix])
def test_a_matrix_is_plotted(form):
    rows = [[0.25, 0.75], [0, 1]]
    assert yz.plot.heatmap(form(rows), "", "").data[0].z.tolist() == rows


def test_a_dict_is_plotted():
    (bars,) = yz.plot.bars({"Ann": 200, "Bo": 250}, "", "").data
    assert ([*bars.y], [*bars.x]) == (["Ann", "Bo"], [200, 250])

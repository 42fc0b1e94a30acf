import io
import json

import pytest
from helpers import DATA

import yahtzee as yz

TRUTH = json.loads((DATA / "truth.json").read_text("utf-8"))


@pytest.mark.parametrize(("name", "truth"), TRUTH.items())
def test_every_sample_reads_as_its_truth(name, truth):
    (export,) = yz.read_exports(yz.sample_export(name.removesuffix(".txt")))
    assert (export.firmware, export.games, export.wins) == (name[:2], truth["games"], truth["wins"])
    assert export.training_games == truth["self_play_games"]
    assert (export.weights and export.weights.printed) == truth.get("weights_as_exported")
    assert len(export.tables) == {"v1": 12, "v2": 5}[export.firmware]
    assert export.warnings == ()


def test_sources_may_come_as_a_list():
    paths = [yz.sample_export("v1-12-games"), yz.sample_export("v1-50-games")]
    assert [export.games for export in yz.read_exports(paths, iter(paths[:1]))] == [12, 50, 12]
    assert len(yz.history(paths).diagnoses) == 2


@pytest.mark.parametrize("source", [None, 3, [[]], {"a": 1}, io.StringIO("text")])
def test_other_sources_are_refused(source):
    with pytest.raises(yz.YahtzeeError, match="An export comes from a path"):
        yz.read_exports(source)

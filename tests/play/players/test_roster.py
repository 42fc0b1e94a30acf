"""Players by name, and the key by which the cache knows each."""

import shutil
import subprocess
import sys

import pytest
from helpers import ROOT, run_json

import yahtzee as yz
from yahtzee.handheld.levels import levels
from yahtzee.play.games.loop import cached_run
from yahtzee.play.players.catalogue import PLAYERS


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAYERS)
def test_every_name_works_in_python_as_on_the_command_line(name):
    spelled = name.upper().replace("-", "_")
    assert yz.player(spelled).name == name
    assert yz.simulate(spelled, 5).mean_score == run_json("simulate", spelled, "--games", 5)["mean_score"]
    played = yz.duel(name, "greedy", 3, log=True)
    assert 0 < yz.grade(played.log, model=name).agreement["box"] <= 1
    assert yz.strength(name, 5).games == yz.distribution(name, exact=False, games=5).games == 5


@pytest.mark.slow
def test_a_level_by_name_is_the_default_one_and_is_found_alone(monkeypatch):
    found = yz.levels().players
    assert [yz.player(level.name).key for level in found] == [level.key for level in found]
    assert len({level.key for level in found}) == 3
    assert yz.levels("Level_0", "60").against == "level-0"
    runs = []
    monkeypatch.setattr(levels, "cached_run", lambda *run: runs.append(run) or cached_run(*run))
    yz.player("level-2")
    assert not runs
    yz.player("level-0")
    assert len(runs) == 1


def test_a_level_plays_only_the_handhelds_rules():
    with pytest.raises(yz.YahtzeeError, match="level-1 was made for the handheld rules, not for yatzy"):
        yz.player("level-1", rules="yatzy")


def test_weights_come_in_every_form_that_the_command_line_takes():
    path = yz.sample_export("v1-hard-trained")
    (export,) = yz.read_exports(path)
    numbers = [*export.weights.printed.values()]

    def key(weights):
        return yz.player("handheld-hard", weights=weights).key

    assert key(path) == key(str(path)) == key(path.read_text()) == key(path.read_bytes()) == key(export) != key(None)
    assert key(", ".join(map(str, numbers))) == key(numbers) == key(export.weights) != key(None)
    with pytest.raises(yz.YahtzeeError, match="8 weights, not 3"):
        key("2 2 1.6")
    with pytest.warns(yz.YahtzeeWarning, match="neither firmware prints"):
        key(path.read_text().replace("Total Wins", "Novelty,2\nTotal Wins"))


def test_a_key_tells_players_and_rules_apart_and_a_function_has_none():
    names = ["optimal", "greedy", "dice-rs", "win-seeker", "handheld-hard", "handheld-god"]
    keys = {repr(yz.player(name, rules=rules).key) for name in names for rules in ("handheld", "kniffel")}
    assert len(keys) == 2 * len(names)
    assert yz.player("greedy", rules=yz.load_rules(name="mine")).key == yz.player("greedy").key
    assert yz.player(lambda turn: "chance").key is None


def test_a_key_changes_with_the_code_that_plays(tmp_path):
    def keys():
        code = "import yahtzee as yz; print(yz.player('dice-rs').key); print(yz.player('greedy').key)"
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).splitlines()

    shutil.copytree(ROOT / "yahtzee", tmp_path / "yahtzee", ignore=shutil.ignore_patterns("__pycache__"))
    dice_rs, greedy = keys()
    with (tmp_path / "yahtzee" / "play" / "players" / "dice_rs.py").open("a") as source:
        source.write("_HOLDS = 30\n")
    edited, untouched = keys()
    assert edited != dice_rs and untouched == greedy

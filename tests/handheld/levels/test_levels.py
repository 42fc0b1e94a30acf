from functools import cache

import numpy as np
import pytest
from helpers import card_with_open, run, run_json

import yahtzee as yz
from yahtzee.core.game.dice import FIRST_BOX, FIVE_ALIKE, ROLL_NUMBER
from yahtzee.core.game.state import is_open

levels = cache(yz.levels)


def share(duel):
    return duel.second_wins + duel.ties / 2


@pytest.mark.slow
def test_the_default_levels_win_as_asked_on_other_dice():
    printed = run_json("levels")["levels"]
    assert [(level["wanted"], level["reachable"]) for level in printed] == [(0.55, True), (0.65, True), ("max", True)]
    theirs = yz.distribution("greedy")
    for level, playing in zip(printed[:2], levels().players, strict=False):
        win, tie, _ = yz.distribution(playing, games=12_000, seed=99).against(theirs)
        assert win + tie / 2 == pytest.approx(level["wanted"], abs=0.01) == level["win_rate"]


@pytest.mark.slow
def test_people_read_the_names_of_the_handhelds_menu():
    said = run("levels").stdout
    assert "level-" not in said and list(levels().table.index) == ["Normal", "Hard", "God Mode"]
    assert f"God Mode wins {levels().levels[2].win_rate:.1%}" in said
    assert levels().table.loc["Hard", "wins"] in said


@pytest.mark.slow
def test_god_mode_wins_more_than_optimal_play_against_weak_players():
    win, tie, _ = yz.distribution("optimal").against(yz.distribution("greedy"))
    god = levels().levels[2]
    assert god.win_rate > win + tie / 2 + 3 * god.standard_error
    own, optimal = (share(yz.duel("handheld-hard", who, 6000, seed=5)) for who in (god.player, "optimal"))
    assert own > optimal


@pytest.mark.slow
def test_what_cannot_be_reached_gets_the_best_and_a_reason():
    found = yz.levels(win=[90])
    (level,) = found.levels
    assert not level.reachable and level.win_rate == levels().levels[2].win_rate
    assert "No level wins 90%" in str(found) and f"averages about {found.weak_enough(0.9):.0f}" in str(found)
    assert 0.895 <= found.by_opponent([found.weak_enough(0.9)], 4000)["win_rate"][0] < 0.92


@pytest.mark.slow
def test_an_owner_is_known_by_a_mean_a_log_or_an_export(tmp_path):
    log = yz.simulate("greedy", 50, log=True)
    found = yz.levels(log.log.save(tmp_path / "mine.csv"), "0.01", max_bytes="32K")
    assert "50 cards of mine.csv" in found.against and found.against.endswith(f"averages {log.mean_score:.0f} points")
    assert f"{log.interval:.0f} points, we are 95% sure" in found.against
    # The script that the device played averages 229, and the device won 76 of 200.
    owner = yz.levels(yz.sample_export("v1-200-games"), "0.01", max_bytes="32K").against
    assert int(owner.split()[-2]) == pytest.approx(229, abs=8)
    with pytest.raises(yz.YahtzeeError, match="tells of no games"):
        yz.levels(yz.sample_export("v1-factory"))
    with pytest.raises(yz.YahtzeeError, match="A mean score must be from"):
        yz.levels(300)


@pytest.mark.slow
@pytest.mark.parametrize("totals", [[210], [150, 270], [209, 210, 211], [*range(90, 115, 5), *range(310, 335, 5)]])
def test_cards_that_tell_too_little_get_a_warning_and_no_interval(totals, tmp_path):
    (tmp_path / "few.csv").write_text("player,total\n" + "".join(f"Kim,{total}\n" for total in totals))
    with pytest.warns(yz.YahtzeeWarning, match="cannot tell how well this person plays"):
        against = yz.levels(tmp_path / "few.csv", "0.01", max_bytes="32K").against
    assert against.endswith("of few.csv, who averages 210 points")


@pytest.mark.slow
def test_a_weak_level_errs_a_little_and_steadily():
    playing = levels().players[0]
    log = yz.duel("greedy", playing, 1500, log=True).log
    own = yz.grade(log).decisions.query("player == 'level-0'")
    assert own["loss"].quantile(0.999) < playing.tolerance / 100 + 0.1
    turns = log.turns.take(log.turns.card % 2 == 1)
    leads = np.repeat(turns.total - turns.opponent_total, (turns.rolls >= 0).sum(axis=1))
    assert own["loss"][leads > 0].mean() == pytest.approx(own["loss"][leads < -40].mean(), rel=0.15)


@pytest.mark.slow
def test_even_the_weakest_level_keeps_made_hands_and_zeroes_only_when_that_is_best():
    (weakest,) = yz.levels(win="0.001").players
    log = yz.simulate(weakest, 3000, log=True).log
    turns = log.turns
    straights = (
        np.isin(turns.rolls, [ROLL_NUMBER[1, 2, 3, 4, 5], ROLL_NUMBER[2, 3, 4, 5, 6]])
        & (is_open(turns.state, 10) == 1)[:, None]
    )
    yahtzees = (FIVE_ALIKE[turns.rolls] > 0) & (turns.rolls >= 0) & (is_open(turns.state, 11) == 1)[:, None]
    assert yahtzees.sum() > 20 and (turns.moves[straights | yahtzees] >= FIRST_BOX).all()
    boxes = yz.grade(log).decisions.query("kind == 'box'")
    assert boxes["loss"].mean() > 3 and boxes["loss"][turns.points == 0].quantile(0.999) < 0.3


@pytest.mark.slow
@pytest.mark.parametrize("extras", [0, 10])
def test_in_a_decided_game_god_mode_plays_for_points(extras):
    own = card_with_open("chance", "sixes", **({"yahtzee": 50, "extra_yahtzees": extras} if extras else {}))
    other = card_with_open("ones", **({} if extras else {"yahtzee": 50, "extra_yahtzees": 10}))
    for dice in ("12366", "11456", "23455"):
        position = yz.Position(dice, 2, own)
        assert str(levels().players[2].choose(position, other)) == str(yz.advise(position).best)


@pytest.mark.slow
def test_the_commands(tmp_path):
    for firmware, adapter in [("v1", "yz_v1.h"), ("v2", "vtable.h")]:
        printed = run_json("tables", "--firmware", firmware, "--player", "--out", tmp_path / firmware)
        assert {path.name for path in (tmp_path / firmware).iterdir()} == {"yz_player.h", adapter}
        assert printed["bytes"] <= 262_144 and printed["levels"] == run_json("levels")["levels"]
    assert run_json("duel", "level-0", "level-2", "--games", 300)["second_wins"] > 0.6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("levels --win 55,lots", "not 'lots'"),
        ("levels --win 150", "up to 100"),
        ("levels --max-bytes 4K", "The least is"),
        ("tables --firmware v2 --player --win 55,65 --out .", "has 3 levels"),
        ("tables --firmware v2 --win 55,65,max --out .", "need --player"),
        ("tables --firmware v2 --player --rules official --out .", "for the handheld rules"),
        ("tables --firmware v2 --player --out mine", "already exists"),
    ],
)
def test_bad_input_is_refused_at_once(arguments, cause, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "vtable.h").write_text("mine")
    done = run(*arguments.split(), cwd=tmp_path, env={"YAHTZEE_CACHE": str(tmp_path / "cache")})
    assert done.returncode == 2 and cause in done.stderr and not (tmp_path / "cache").exists()

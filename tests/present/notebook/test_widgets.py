"""The widgets' logic, without a browser."""

import sys

import pytest

import yahtzee as yz
from benchmarks.controls import control, parts, text
from yahtzee.play.players.catalogue import PLAYERS
from yahtzee.present.notebook.widgets.exports import ExportInput


def ask(widget, question, **details):
    """As the browser does."""
    replies = []
    widget.send = replies.append
    widget._handle_custom_msg({"id": 1, "question": question, "details": details}, [])  # noqa: SLF001
    return replies[0].get("error") or replies[0]["answer"]


def give(widget, files):
    """Upload these texts, by name, as the browser does."""
    contents = [memoryview(content.encode()) for content in files.values()]
    taker = next(part for part in parts(widget) if isinstance(part, ExportInput))
    taker._handle_custom_msg({"names": list(files), "size": sum(map(len, contents))}, contents)  # noqa: SLF001
    return text(widget)


def sample(name, up_to=None):
    whole = yz.sample_export(name).read_text()
    return whole[: whole.index(up_to)] if up_to else whole


def test_the_odds_follow_every_control_and_errors_show():
    odds = yz.widgets.odds()
    assert "347897/7558272" in text(odds) and "10/27" in text(odds)
    control(odds, "Goal").value = "large_straight"
    control(odds, "Kept").value = "2345"
    control(odds, "Rerolls").value = 2
    assert "55.5556 % chance within 2 rerolls, starting from 2345" in text(odds) and "is 5/9." in text(odds)
    control(odds, "Kept").value = "<b>"
    assert "Cannot read &#x27;&lt;b&gt;" in text(odds) and "<circle" not in text(odds)


def test_the_odds_take_faces_and_loaded_dice():
    odds = yz.widgets.odds("333")
    assert "35.485 %" in text(odds)
    control(odds, "Sides").value = 8
    control(odds, "Faces").value = "22222"
    control(odds, "Rolls").value = 1
    control(odds, "Loaded").value = "1,2"
    assert "2 sides loaded 1:2." in text(odds) and "is 32/243." in text(odds) and "no such matrix" in text(odds)
    control(odds, "Loaded").value = ""
    assert "8 sides." in text(odds) and "is 1/32768." in text(odds)
    assert "loaded 1:0:2" in text(yz.widgets.odds("two pairs", loaded=[0.5, 0, 1]))


def test_the_odds_write_the_matrix_in_every_form():
    odds = yz.widgets.odds()
    control(odds, "Unreduced").value = True
    assert "<td>120/1296</td>" in text(odds)
    control(odds, "Matrix").value = "LaTeX"
    assert r"\frac{120}{1296}" in text(odds)
    control(odds, "Matrix").value = "CSV"
    assert "1 alike,120/1296," in text(odds)


def test_the_advisor_opens_on_its_arguments():
    advisor = yz.widgets.advisor("53245", 1, "ones=3", rules="official")
    assert advisor.address == "dice=23455&rerolls=1&card=ones=3&rules=official"
    with pytest.raises(yz.YahtzeeError, match="give the score in Chance"):
        yz.widgets.advisor(card="chance")


def test_practice_opens_on_its_choices_or_on_one_puzzle():
    assert yz.widgets.practice().address == ""
    assert yz.widgets.practice("32323", rules="official").address == "dice=22333&rerolls=2&card=&rules=official"
    with pytest.raises(yz.YahtzeeError, match="needs its dice"):
        yz.widgets.practice(card="ones=3")


def test_the_weights_lab_agrees_with_strength():
    export = yz.read_exports(yz.sample_export())[0]
    lab = yz.widgets.weights(export)
    assert control(lab, "Straight Hold").value == 39
    assert f"averages {yz.strength(yz.player('handheld-hard', weights=export), 4000):.1f}" in text(lab)
    control(lab, "Factory weights").click()
    assert "the same as with the factory weights" in text(lab)


def test_each_upload_replaces_the_last_and_no_warning_is_dropped():
    device = yz.widgets.device()
    assert "200 games and won 76" in give(device, {"a.txt": sample("v1-200-games")})
    shown = give(device, {"<i>.txt": sample("v2-50-games")})
    assert "&lt;i&gt;.txt: This handheld averages" in shown and "won 76" not in shown
    for cut, whole in [("v1-12-games", "v1-200-games"), ("v1-200-games", "v1-12-games")]:
        shown = give(device, {"cut.txt": sample(cut)[:-900], "whole.txt": sample(whole)})
        assert shown.count("The export is cut off") == 1
    assert "these 2 files together is over the limit of 8 MB" in give(device, dict.fromkeys("ab", "x" * 5_000_000))
    assert "This V1 device" not in text(device)


def test_the_weights_lab_takes_the_newest_weights_and_keeps_its_answer_if_there_are_none():
    lab = yz.widgets.weights(games=10)
    files = {"a.txt": sample("v1-200-games"), "b.txt": sample("v1-12-games"), "c.txt": sample("v2-50-games")}
    assert "the weights of a.txt, made after 200 games" in give(lab, files)
    shown = give(lab, {"cut.txt": sample("v1-12-games", up_to="Straight Hold")})
    assert "The sliders have not moved" in shown and "cut.txt: The export is cut off" in shown
    assert "the weights of a.txt" in shown and control(lab, "Straight Hold").value == 39


def test_a_fault_of_any_kind_takes_the_old_answer_away(monkeypatch):
    odds = yz.widgets.odds()
    monkeypatch.setattr(sys.modules[yz.widgets.odds.__module__], "goal_odds", lambda **_: 1 / 0)
    control(odds, "Dice").value = 4
    assert "division by zero" in text(odds) and "347897" not in text(odds)


def test_a_named_opponent_moves_as_its_player_does():
    game = yz.widgets.play("handheld-god", real_dice=True)
    assert game.site["settings"]["seats"][1]["opponent"] == "handheld-god" and game.site["settings"]["realDice"]
    position = {"opponent": "handheld-god", "rules": "handheld", "card": "", "other": "chance=20"}
    assert ask(game, "move", dice="23455", rerolls=2, **position) == {"keep": "55"}
    assert ask(game, "move", dice="23456", rerolls=2, **position) == {"box": "large_straight"}


def test_the_game_offers_every_named_player_in_any_spelling():
    game = yz.widgets.play(" Dice_RS")
    assert [opponent["id"] for opponent in game.site["opponents"]] == list(PLAYERS)
    assert game.site["settings"]["seats"][1]["opponent"] == "dice-rs"


def learners_move(game):
    """11246 on the first turn's last roll. A player that has learned nothing spends Chance on it."""
    position = {"rules": "handheld", "dice": "11246", "rerolls": 0, "card": "", "other": ""}
    return ask(game, "move", opponent=game.site["settings"]["seats"][1]["opponent"], **position)["box"]


@pytest.mark.slow
def test_a_file_of_learned_weights_is_an_opponent(tmp_path):
    yz.train(100).save(tmp_path / "learner.csv")
    game = yz.widgets.play(str(tmp_path / "learner.csv"))
    assert (game.site["settings"]["seats"][1]["name"], learners_move(game)) == ("learner.csv", "ones")


@pytest.mark.slow
def test_the_trainer_shows_and_plays_only_the_learner_of_the_games_chosen():
    trainer = yz.widgets.train(0)
    table = trainer.children[-1]
    places = set()
    for games, box in [(0, "chance"), (100, "ones")]:
        control(trainer, "Games").value = games
        assert "averages" not in text(trainer) and not table.children
        control(trainer, "Train").click()
        (game,) = table.children
        control(trainer, "Train").click()
        assert table.children == (game,) and learners_move(game) == box
        assert f"After {games} games the learner averages {yz.train(games).mean_score:.2f}" in text(trainer)
        places.add(game.site["place"])
    assert len(places) == 2


def test_the_trainer_refuses_bad_games_and_shows_a_failure(monkeypatch):
    with pytest.raises(yz.YahtzeeError, match="number of games"):
        yz.widgets.train(-1)
    monkeypatch.setattr("yahtzee.play.games.training.train", lambda *_, **__: 1 / 0)
    trainer = yz.widgets.train(7)
    control(trainer, "Train").click()
    assert "division by zero" in text(trainer)
    assert not control(trainer, "Train").disabled and not control(trainer, "Games").disabled


def test_each_game_takes_the_seed_after_the_last():
    first, second = (yz.widgets.play(seed=seed) for seed in (1, 2))
    wanted = {"rules": "handheld", "seats": 2}
    assert (
        ask(first, "throws", after="1", **wanted) == ask(second, "throws", **wanted) != ask(first, "throws", **wanted)
    )


def test_the_fault_of_ones_own_strategy_reaches_the_browser():
    game = yz.widgets.play(lambda turn: 1 / 0)
    position = {"rules": "handheld", "dice": "12345", "rerolls": 2, "card": "", "other": ""}
    assert "division by zero" in ask(game, "move", opponent=game.site["opponents"][0]["id"], **position)


def test_a_log_is_withdrawn_only_if_it_is_as_it_was_written(tmp_path):
    game = yz.widgets.play(None, folder=tmp_path)
    names = [ask(game, "save_log", text="turns") for _ in range(2)]
    (tmp_path / names[0]).write_text("turns, and my notes")
    (tmp_path / "mine.csv").write_text("turns")
    for name in [*names, "mine.csv"]:
        ask(game, "withdraw_log", name=name, text="turns")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.csv", "yahtzee-game-1.csv"]

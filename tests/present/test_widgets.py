"""The widgets' logic, without a browser."""

from datetime import datetime

import pytest

import yahtzee as yz
from benchmarks.controls import control, text
from yahtzee.players.catalogue import PLAYERS


def ask(widget, question, **details):
    """As the browser does."""
    replies = []
    widget.send = replies.append
    widget._handle_custom_msg({"id": 1, "question": question, "details": details}, [])  # noqa: SLF001
    return replies[0].get("error") or replies[0]["answer"]


def test_the_odds_follow_every_control_and_errors_show():
    odds = yz.widgets.odds()
    assert "347897/7558272" in text(odds) and "10/27" in text(odds)
    control(odds, "Goal").value = "large_straight"
    control(odds, "Kept").value = "2345"
    control(odds, "Rolls").value = 2
    assert "5/9 = 55.5556" in text(odds)
    control(odds, "Kept").value = "<b>"
    assert "Cannot read &#x27;&lt;b&gt;" in text(odds) and "<circle" not in text(odds)


def test_the_odds_take_faces_and_loaded_dice():
    odds = yz.widgets.odds("333")
    assert "35.485 %" in text(odds)
    control(odds, "Sides").value = 8
    control(odds, "Faces").value = "22222"
    control(odds, "Rolls").value = 1
    control(odds, "Loaded").value = "1,2"
    assert "2 sides loaded 1:2: 32/243" in text(odds) and "no such matrix" in text(odds)
    control(odds, "Loaded").value = ""
    assert "8 sides: 1/32768" in text(odds) and not control(odds, "Sides").disabled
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


def test_the_weights_lab_agrees_with_strength():
    export = yz.read_exports(yz.sample_export())[0]
    lab = yz.widgets.weights(export)
    assert control(lab, "Straight Hold").value == 39
    assert f"averages {yz.strength(yz.player('handheld-hard', weights=export), 4000):.1f}" in text(lab)
    control(lab, "Factory weights").click()
    assert "the same as with the factory weights" in text(lab)


def test_an_export_is_diagnosed_from_a_paste_or_an_upload():
    widget = yz.widgets.device()
    upload, paste = widget.children[1].children
    paste.value = yz.sample_export().read_text()
    assert "200 games and won 76" in text(widget)
    content = memoryview(yz.sample_export("v2-50-games").read_bytes())
    upload.value = [{"name": "<i>.txt", "type": "", "size": 1, "last_modified": datetime.now(), "content": content}]
    assert "&lt;i&gt;.txt: This V2 device" in text(widget)
    paste.value = "hello"
    assert "There is no export" in text(widget)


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

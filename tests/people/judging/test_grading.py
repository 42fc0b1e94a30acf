import pytest
from helpers import DATA

import yahtzee as yz


@pytest.mark.parametrize(
    ("name", "mean", "loss"),
    [
        ("v1-normal", 213.5100, 40.49599),
        ("v1-hard", 213.8615, 40.73499),
        ("v1-god", 213.6050, 39.79189),
        ("v1-hard-trained", 220.3260, 34.90151),
        ("v2", 256.3895, 0.00001),
    ],
)
def test_the_measured_losses(name, mean, loss):
    graded = yz.grade(yz.recording(name))
    assert (graded.games, graded.mean_score, graded.loss_per_game) == pytest.approx((2000, mean, loss), abs=1e-5)


def test_every_total_adds_up_to_the_same_loss():
    graded = yz.grade(yz.recording("v1-god"), model="handheld-god")
    for what in ("kind", "turn", "box", "rule"):
        assert graded.by(what)["loss_per_game"].sum() == pytest.approx(graded.loss_per_game)


def test_an_unfinished_game_does_not_lower_the_totals():
    graded = yz.grade(DATA / "log.csv")
    assert graded.by("turn")["loss_per_game"].sum() == pytest.approx(graded.cards["mistakes"][0])


def test_a_score_is_optimum_plus_luck_minus_mistakes():
    cards = yz.grade(DATA / "log.csv").cards
    assert cards["finished"].tolist() == [True, False]
    assert cards.eval("score + to_come").tolist() == pytest.approx(cards.eval("optimum + luck - mistakes").tolist())


def test_each_loss_is_the_cost_that_advise_gives():
    card = yz.Card()
    for decision in yz.grade(DATA / "log.csv").decisions.query("game == '1'").itertuples():
        advice = yz.advise(decision.dice, decision.rerolls, card)
        assert decision.loss == pytest.approx(advice.table["cost"][decision.move])
        assert advice.table["cost"][decision.best] == 0
        card = card.write(decision.box, decision.dice) if decision.kind == "box" else card
    assert not card.open_boxes


def test_a_wasted_roll_is_a_mistake_and_not_luck(tmp_path):
    (tmp_path / "log.csv").write_text("roll1,keep1,roll2,keep2,roll3,box\n11666,11666,11666,666,66666,yahtzee\n")
    wasted = yz.advise("11666", 2).best.expected_score - yz.advise("11666", 1).best.expected_score
    assert yz.grade(tmp_path / "log.csv").decisions["loss"][0] == pytest.approx(wasted)
    assert yz.grade(tmp_path / "log.csv").worst()["why"][0].startswith("Played: keep all, which spends a roll")

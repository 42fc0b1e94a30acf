import shutil
from collections import defaultdict

import pytest
from helpers import DATA, run, run_json

import yahtzee as yz
from yahtzee.people.judging.move_habits import HABITS

CATCH_ALLS = {habit.title for habit in HABITS[-2:]}
FULL_HOUSE = "took a full house instead of rolling for more"
PAIR = "kept a pair when a straight was open"
CHANCE = "used Chance early"


@pytest.mark.parametrize("name", ["greedy", "handheld-normal", "handheld-god", "card"])
def test_the_named_habits_hold_nine_tenths_of_the_loss(name):
    player = yz.strategy_card().player if name == "card" else name
    graded = yz.grade(yz.simulate(player, 500, seed=1, log=True).log)
    losses = {habit["habit"]: habit["loss_per_game"] for habit in graded.habits}
    assert sum(losses.values()) == pytest.approx(graded.loss_per_game)
    assert sum(losses[habit] for habit in losses.keys() - CATCH_ALLS) > 0.9 * graded.loss_per_game


def test_planted_habits_come_out_first_with_their_true_cost():
    costs = defaultdict(list)

    def planted(turn, best):
        pairs = [str(face) * 2 for face in turn.dice if turn.dice.count(face) == 2]
        if best.keep is not None and turn.points.get("full_house"):
            return FULL_HOUSE, "full_house"
        if best.keep in ("234", "345", "2345") and "large_straight" in turn.open_boxes and pairs:
            return PAIR, pairs[0]
        if best.box in ("ones", "twos", "threes") and "chance" in turn.open_boxes:
            return CHANCE, "chance"
        return None, best

    def play(turn):
        advice = yz.advise(turn)
        habit, move = planted(turn, advice.best)
        if habit:
            [option] = [option for option in advice.options if move in (option.box, option.keep)]
            costs[habit].append(advice.best.expected_score - option.expected_score)
        return move

    graded = yz.grade(yz.simulate(play, 30, seed=1, log=True).log)
    assert len(costs) == 3
    assert graded.habits == [
        {"habit": habit, "times": len(costs[habit]), "loss_per_game": pytest.approx(sum(costs[habit]) / 30)}
        for habit in sorted(costs, key=lambda habit: -sum(costs[habit]))
    ]


@pytest.mark.parametrize(
    ("rules", "turn", "habit"),
    [
        ("handheld", "22333,,,,,full_house", FULL_HOUSE),
        ("handheld", "23345,33,33336,3333,33333,yahtzee", PAIR),
        ("handheld", "23456,,,,,chance", CHANCE),
        ("handheld", "11666,11666,11666,666,66666,yahtzee", "kept the wrong dice in some other way"),
        ("yatzy", "23345,33,33336,3333,33333,yahtzee", PAIR),
    ],
)
def test_a_mistake_has_its_name(tmp_path, rules, turn, habit):
    (tmp_path / "log.csv").write_text(f"roll1,keep1,roll2,keep2,roll3,box\n{turn}\n")
    assert [found["habit"] for found in yz.grade(tmp_path / "log.csv", rules=rules).habits] == [habit]


def test_each_person_has_their_own_habits_before_any_table(tmp_path):
    rows = ["player,roll1,keep1,roll2,keep2,roll3,box", "Ann,22333,,,,,full_house", "Bo,23456,,,,,chance"]
    (tmp_path / "log.csv").write_text("\n".join(rows))
    opening = run("grade", tmp_path / "log.csv").stdout.split("The points lost")[0]
    _, anns, bos = opening.split("The costliest habits: ")
    assert anns.startswith("Ann") and "Took a full house instead of rolling for more: 5.49 points a game" in anns
    assert "22333 with 2 rerolls left. Played: score Full house. Best: keep 333" in anns
    assert bos.startswith("Bo") and "Used Chance early" in bos and "full house" not in bos


def test_games_of_different_files_stay_apart_and_a_copy_counts_once(tmp_path):
    logs = [yz.simulate("greedy", 3, seed=seed, log=True).log for seed in (1, 2)]
    first, second = (log.save(tmp_path / f"{number}.csv") for number, log in enumerate(logs))
    copy = shutil.copy(first, tmp_path / "copy.csv")
    (tmp_path / "begun.csv").write_text("\n".join(first.read_text().splitlines()[:5]))
    graded = run_json("grade", tmp_path / "begun.csv", first, second, copy, first)
    assert (graded["games"], graded["unfinished"]) == (6, 0)
    assert graded["left_out"] == ["4 scorecards that another file also holds"]
    assert graded["loss_per_game"] == pytest.approx(sum(yz.grade(log).loss_per_game for log in logs) / 2)
    assert graded["habits"] == yz.grade(logs).habits


def test_a_player_is_left_out_of_a_log_that_is_read_already():
    log = yz.duel("greedy", "optimal", 1, log=True).log
    assert yz.grade(log, ignore="Greedy").cards["player"].tolist() == ["optimal"]


def test_logs_under_different_rules_are_refused(tmp_path):
    other = yz.simulate("greedy", 1, rules="official", log=True).log.save(tmp_path / "other.csv")
    with pytest.raises(yz.YahtzeeError, match=r"handheld rules, and .*other\.csv under the official rules"):
        yz.grade([DATA / "log.csv", other])
    with pytest.raises(yz.YahtzeeError, match="at least one log"):
        yz.grade([])

"""The Gymnasium environment, held to Gymnasium's checker, the card, the advisor and the optimum."""

import pickle
import subprocess
import sys
from itertools import compress

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import ROOT

import yahtzee as yz
from yahtzee.core.game.rules import NAMED_RULES

NAME = "yahtzee.environment:Yahtzee-v0"
LOWER = dict.fromkeys(["three_of_a_kind", "four_of_a_kind", "small_straight", "large_straight", "chance"], False)
# Short cards are solved at once, and six rolls make five alike, and so jokers, common.
JOKERS = yz.load_rules("official", rolls=6, upper_bonus_threshold=45, boxes={**LOWER, "ones": False, "twos": False})
IN_ORDER = yz.load_rules(JOKERS, rolls=2, order="fixed")
ONE_ROLL = yz.load_rules(JOKERS, rolls=1)
HOUSE = {"jokers": JOKERS, "in order": IN_ORDER, "one roll": ONE_ROLL}
GAMES = {**NAMED_RULES, **HOUSE}


def make(rules="handheld", **more):
    return gymnasium.make(NAME, rules=rules, **more)


def at_random(seen, mask, random):
    legal = np.flatnonzero(mask)
    return legal[random.integers(len(legal))]


def chaser(seen, mask, random):
    """Chase five alike. They go in the last box allowed, and other dice in the first."""
    dice = seen["dice"].tolist()
    face = max(reversed(dice), key=dice.count)
    keep = sum(1 << place for place, die in enumerate(dice) if die == face)
    return keep if mask[keep] else 32 + np.flatnonzero(mask[32:])[-1 if keep == 31 else 0]


def upper_first(seen, mask, random):
    """On the usual card: chase five alike, and put other dice in their own upper box or else in the lower section."""
    action = chaser(seen, mask, random)
    if action < 32 or len(set(seen["dice"])) == 1:
        return action
    own_box = 31 + np.bincount(seen["dice"]).argmax()
    return own_box if mask[own_box] else next(box for box in (38, 39, 44, 40, 41, 42, action) if mask[box])


def steps(env, policy, seed):
    """One game: what was seen, the mask, the action, its reward and its cost."""
    random = np.random.default_rng([seed, 1])
    seen, info = env.reset(seed=seed)
    over = False
    while not over:
        mask = info["action_mask"]
        action = policy(seen, mask, random)
        after, reward, over, cut_short, info = env.step(action)
        assert not cut_short
        yield seen, mask, action, reward, info["cost"]
        seen = after


def move_of(action, dice, rules):
    """As the advisor names it: the keep and the box."""
    if action >= 32:
        return None, rules.boxes[action - 32]
    return "".join(str(die) for place, die in enumerate(dice) if action >> place & 1) or "-", None


def follow_on_a_card(rules, policy, seed):
    """Check every step of a game against a card and the advisor, and return the card."""
    env, card, rerolls = make(rules), yz.Card(rules=rules), rules.rolls - 1
    for seen, mask, action, reward, cost in steps(env, policy, seed):
        dice = seen["dice"].tolist()
        assert seen in env.observation_space
        assert tuple(compress(rules.boxes, seen["open_boxes"])) == card.open_boxes
        assert (seen["rerolls"], seen["upper_total"]) == (rerolls, min(card.upper_total, rules.upper_bonus_threshold))
        assert seen["earns_extras"] == (card.filled.get("yahtzee", 0) > 0 and rules.rewards_extras)
        costs = {(option.keep, option.box): option.cost for option in yz.advise(dice, rerolls, card).options}
        assert mask.tolist() == [move_of(each, dice, rules) in costs for each in range(32 + len(rules.boxes))]
        _, box = move = move_of(action, dice, rules)
        assert cost == pytest.approx(costs[move], abs=1e-9)
        before = card.total
        card, rerolls = (card.write(box, dice), rules.rolls - 1) if box else (card, rerolls - 1)
        assert reward == card.total - before
    assert not card.open_boxes
    return card


@pytest.mark.parametrize("name", GAMES)
def test_every_step_agrees_with_the_card_and_the_advisor(name):
    assert follow_on_a_card(GAMES[name], at_random, 0).total != follow_on_a_card(GAMES[name], chaser, 1).total


def test_so_do_jokers_and_both_bonuses():
    cards = [follow_on_a_card(JOKERS, chaser, seed) for seed in range(20)]
    assert any(card.extra_yahtzees for card in cards) and any(card.upper_bonus for card in cards)


@pytest.mark.parametrize(
    ("rules", "policy", "games", "widest"),
    [("handheld", at_random, 300, 5), ("handheld", upper_first, 300, 10), (JOKERS, chaser, 500, 16)],
    ids=["random", "better", "jokers"],
)
def test_points_and_costs_sum_to_the_optimum(rules, policy, games, widest):
    env = make(rules)
    both = yz.estimate([sum(step[-2] + step[-1] for step in steps(env, policy, seed)) for seed in range(games)])
    assert abs(both.mean - yz.solve(rules).expected_score) < 3 * both.standard_error < widest


@pytest.mark.filterwarnings("error", "ignore:.*different from the unwrapped version")
@pytest.mark.parametrize("name", ["handheld", *HOUSE])
def test_gymnasiums_checker_passes(name):
    for seed in range(10):
        env = make(GAMES[name], render_mode="ansi")
        env.action_space.seed(seed)
        check_env(env.unwrapped if seed % 2 else env)


def test_a_sample_is_legal_unless_it_is_told_otherwise():
    env = make()
    env.action_space.seed(0)
    assert all(mask[action] for _, mask, action, *_ in steps(env, lambda *_: env.action_space.sample(), 0))
    only = np.arange(45) == 31
    assert env.action_space.sample(only.astype(np.int8)) == env.action_space.sample(probability=only * 1.0) == 31


@pytest.mark.parametrize(
    ("rules", "before", "action", "cause"),
    [
        ("handheld", [], 31, "Action 31 is not legal. To keep all five dice, fill a box"),
        ("handheld", [0, 0], 3, "Action 3 is not legal. No rerolls are left"),
        ("handheld", [32], 32, "Action 32 is not legal. Ones is already filled"),
        (IN_ORDER, [], 33, "from the top down, and Fours is not next"),
        *[("handheld", [], bad, "a whole number from 0 to 44") for bad in (-1, 45, 3.0, "3", None, True, [3])],
        *[("handheld", [], np.array(bad), "a whole number from 0 to 44") for bad in (3.0, [3])],
    ],
)
def test_an_illegal_action_is_explained_and_changes_nothing(rules, before, action, cause):
    env, twin = make(rules), make(rules)
    for each in (env, twin):
        each.reset(seed=0)
        for earlier in before:
            each.step(earlier)
    with pytest.raises(yz.YahtzeeError, match=cause):
        env.step(action)
    legal = env.action_space.sample()
    np.testing.assert_equal(env.step(np.array(legal)), twin.step(legal))


def test_a_forced_joker_is_explained():
    env, refused = make(JOKERS), []

    def trying_every_open_box(seen, mask, random):
        for box in np.flatnonzero(seen["open_boxes"] > mask[32:]):
            with pytest.raises(yz.YahtzeeError, match=r"The forced joker does not allow (\d)\1{4} in"):
                env.step(32 + box)
            refused.append(box)
        return chaser(seen, mask, random)

    for seed in range(10):
        list(steps(env, trying_every_open_box, seed))
    assert refused


def test_a_step_needs_a_game():
    env = make().unwrapped
    with pytest.raises(yz.YahtzeeError, match=r"No game has started. Call reset"):
        env.step(0)
    total = sum(reward for *_, reward, _ in steps(env, chaser, 0))
    assert not env.action_masks().any()
    with pytest.raises(yz.YahtzeeError, match=f"The game is over, with {total} points. Call reset"):
        env.step(0)


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_bad_settings_are_named():
    with pytest.raises(yz.YahtzeeError, match="Did you mean official"):
        make("oficial")
    with pytest.raises(yz.YahtzeeError, match="The only render_mode"):
        make(render_mode="rgb_array")
    with pytest.raises(yz.YahtzeeError, match=r"no options.*card"):
        make().reset(options={"card": "ones=3"})


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_stable_baselines_can_make_it_from_its_id():
    try:  # as its make_vec_env and its agents do
        env = gymnasium.make(NAME, render_mode="rgb_array")
    except TypeError:
        env = gymnasium.make(NAME)
    env.reset(seed=0)
    assert env.render_mode is None and env.get_wrapper_attr("action_masks")().any()


def test_a_seed_repeats_a_game():
    env = make()
    first, other, again = ([step[0]["dice"].tolist() for step in steps(env, chaser, seed)] for seed in (5, 6, 5))
    assert first == again != other


def test_a_copy_plays_on_alone():
    env = make().unwrapped
    env.reset(seed=0)
    copy = pickle.loads(pickle.dumps(env))
    result = copy.step(32)
    assert env.action_masks()[32] and not copy.action_masks()[32]
    np.testing.assert_equal(env.step(32), result)


def test_many_games_at_once():
    envs = gymnasium.make_vec(NAME, 3, rules=JOKERS)
    envs.action_space.seed(0)
    _, info = envs.reset(seed=0)
    ended = np.zeros(3)
    for _ in range(100):
        seen, _, over, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        assert seen in envs.observation_space and info["cost"].dtype == float
        assert (over == ~info["action_mask"].any(axis=1)).all()
        ended += over
    assert ended.min() >= 2


def test_the_card_as_text():
    env = make(render_mode="ansi")
    first, _ = env.reset(seed=0)
    seen, *_ = env.step(44)
    lines = [" ".join(line.split()) for line in env.render().splitlines()]
    points, dice = first["dice"].sum(), "".join(map(str, seen["dice"]))
    assert lines[-4:] == ["Yahtzee -", f"Chance {points}", f"Total {points}", f"Dice {dice}, with 2 rerolls left."]


def test_only_the_environment_needs_gymnasium():
    script = (
        "import sys; sys.modules['gymnasium'] = None; import yahtzee;"
        "print(yahtzee.Card('ones=3').total); import yahtzee.environment"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert result.stdout == "3\n"
    assert result.stderr.rstrip().endswith('pip install ".[gym]"')

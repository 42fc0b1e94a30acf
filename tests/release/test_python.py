"""Every public name of every release still takes its arguments and gives its answers."""

import inspect
import re
from collections import Counter
from collections.abc import Mapping
from functools import cache, reduce
from pathlib import Path

import gymnasium
import pytest

import yahtzee as yz

from .calls import CALLS, NEWER_SETTINGS, SETTINGS, TABLE, ResultOf
from .pins import check, plain, shape

MODULES = ["plot", "reference", "widgets"]

# The names that a row of CALLS cannot test. They are called below, or in test_files.py.
CALLED_ELSEWHERE = ["capture", "clear_cache", "lab", "say", "serial_ports", "show", "solve.save"]


def read(value, path):
    def step(value, name):
        if name.isdigit():
            return value[int(name)]
        return value[name] if isinstance(value, Mapping) else getattr(value, name)

    return reduce(step, filter(None, path.split(".")), value)


def function_named(name):
    owner, _, method = name.rpartition(".")
    if owner and owner not in MODULES:
        return getattr(result_of(owner), method)
    return read(yz, name)


@cache
def result_of(name):
    if name == "reroll":
        return lambda roll_values: yz.reference.reroll_matrix() @ roll_values / 6**5
    for call in CALLS:
        if call.name == name:
            return make(call)
    return function_named(name)  # an attribute of a result


def resolved(value):
    if isinstance(value, ResultOf):
        return result_of(value.name)
    if isinstance(value, dict):
        return {key: resolved(item) for key, item in value.items()}
    if isinstance(value, list):
        return [resolved(item) for item in value]
    return value


def make(call):
    function, keywords = function_named(call.name), resolved(call.arguments)
    return function(*keywords.pop("_", ()), **keywords)


def answers(result, reads):
    found = {}
    for path in reads.split():
        value = read(result, path.lstrip("?!"))
        if path.startswith("!"):
            found[path] = "(exists)"
        else:
            found[path] = shape(plain(value)) if path.startswith("?") else plain(value)
    return found


def parameters(function):
    """The place and any default of each, by its name. One that callers cannot name goes by its place."""
    found = {}
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        pin = {} if each.default is each.empty else {"default": plain(each.default)}
        match each.kind:
            case each.POSITIONAL_ONLY:
                found[str(place)] = pin
            case each.VAR_POSITIONAL:
                found[f"*{place}"] = pin
            case each.POSITIONAL_OR_KEYWORD:
                found[each.name] = {"place": place} | pin
            case each.KEYWORD_ONLY:
                found[each.name] = pin
    return found


def cases():
    seen = Counter()
    for call in CALLS:
        seen[call.name] += 1
        label = f"{call.name} {seen[call.name]}"
        yield pytest.param(call, label, id=label, marks=[pytest.mark.slow] if call.slow else [])


def names():
    """A method is slow to reach if the call that it belongs to is slow."""
    slow = {call.name for call in CALLS if call.slow and "." in call.name and call.name.split(".")[0] not in MODULES}
    for name in dict.fromkeys([*(call.name for call in CALLS), *CALLED_ELSEWHERE]):
        yield pytest.param(name, marks=[pytest.mark.slow] if name in slow else [])


@pytest.mark.parametrize("name", list(names()))
def test_the_arguments_keep_their_order_and_defaults(name):
    check(f"arguments of {name}", parameters(function_named(name)))


@pytest.mark.parametrize(("call", "label"), list(cases()))
def test_a_call_gives_the_releases_answer(call, label):
    check(label, answers(make(call), call.reads))
    if not call.reads:
        heading = Path(call.arguments["path"]).read_text("utf-8").split("\n")[0]
        check(f"{label} columns", dict.fromkeys(heading.split(",")))


def test_every_name_is_still_listed():
    inner = [f"{module}.{name}" for module in MODULES for name in read(yz, module).__all__]
    check("names", dict.fromkeys([*yz.__all__, *inner]))


def test_the_constants_and_errors():
    check("REPAIRS", shape(plain(yz.REPAIRS)))
    check("HANDHELD_RULES", shape(plain(yz.HANDHELD_RULES)))
    assert yz.__version__[0].isdigit()
    assert issubclass(yz.YahtzeeWarning, UserWarning)
    assert issubclass(yz.YahtzeeError, ValueError)
    with pytest.raises(yz.YahtzeeError):
        yz.advise("12347")


def test_rules_take_their_changes_as_keywords():
    rules = yz.load_rules(
        "official",
        name="Grandma's",
        upper_bonus=50,
        upper_bonus_threshold=60,
        extra_yahtzee_bonus=50,
        joker="free",
        straights="any",
        boxes={"full_house": "sum", "large_straight": 45},
    )
    assert rules == yz.load_rules("house.toml")
    assert yz.Card(rules=rules).write("full_house", "22333").write("large_straight", "12345").total == 13 + 45
    fixed = yz.load_rules(name="From the top", rolls=2, order="fixed", five_alike_is_full_house=True)
    assert fixed == yz.load_rules("fixed.toml")


@pytest.mark.parametrize(
    "name",
    [
        "handheld",
        "official",
        "free-joker",
        "kniffel",
        "kniffel-championship",
        "kniffel-joker",
        "yatzy",
        "yacht",
        "yacht-dice",
    ],
)
def test_a_games_name_keeps_its_meaning(name):
    check(f"rules {name}", answers(yz.load_rules(name), f"{SETTINGS} {NEWER_SETTINGS}"))


def test_a_strategy_sees_every_field_of_its_turn():
    fields = "dice rerolls open_boxes points upper_needed earns_extra_yahtzees total opponent_total"
    seen = []

    def play(turn):
        seen.append(answers(turn, fields))
        if turn.rerolls:
            return [die for die in turn.dice if die > 4]
        return max(turn.points, key=turn.points.get)

    yz.duel("greedy", play, games=1, seed=1)
    check("turn", seen[::9])


def test_a_strategy_may_return_what_the_solver_or_a_player_gives():
    optimal = yz.simulate("optimal", 1, seed=1).mean_score
    assert yz.simulate(lambda turn: yz.advise(turn), 1, seed=1).mean_score == optimal
    assert yz.simulate(lambda turn: yz.player("optimal").choose(turn), 1, seed=1).mean_score == optimal


def test_a_seed_gives_an_agent_the_same_game():
    env = gymnasium.make("yahtzee.environment:Yahtzee-v0", rules="official", render_mode="ansi")
    steps = [env.reset(seed=1), *(env.step(action) for action in [12, 0, 44])]
    check("environment", plain([*steps, env.unwrapped.action_masks()]))
    assert "Chance" in env.render()


def test_prose_and_tables_are_shown():
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.capture import capture_output

    InteractiveShell.instance()
    try:
        with capture_output() as shown:
            yz.say("**one**")
            yz.say(markdown="**one**")
            yz.show(TABLE)
            yz.show(thing=TABLE, percent=["mine"])
    finally:
        InteractiveShell.clear_instance()
    assert [output.data["text/markdown"] for output in shown.outputs[:2]] == ["**one**"] * 2
    assert ["yours" in output.data["text/html"] for output in shown.outputs[2:]] == [True] * 2
    assert re.search(r"10(\.0+)?\s?%", shown.outputs[3].data["text/html"])


def test_capture(port):
    assert isinstance(yz.serial_ports(), dict)
    assert yz.diagnose(yz.capture(port, out="one.txt")).export.games == 50
    assert yz.diagnose(yz.capture(port=port, out="two.txt", timeout=30)).export.games == 50


def test_lab():
    assert yz.lab("--version", folder="mine") == 0
    assert list(Path("mine").glob("*.ipynb"))


def test_clear_cache(empty_cache):
    assert yz.clear_cache() == 0

"""Every public name of every release still takes its arguments and gives its answers."""

import inspect
import re
from collections import Counter
from collections.abc import Mapping
from functools import cache, reduce
from pathlib import Path

import pytest

import yahtzee as yz

from .calls import CALLS, NEWER_SETTINGS, SETTINGS, TABLE, ResultOf
from .pins import ALL_REROLLS, check, listed, plain, record, recorded, shape

MODULES = ["plot", "reference", "widgets"]
PARAMETER = inspect.Parameter

# The names that a row of CALLS cannot test, with the arguments that the tests below give them.
TESTED_BELOW = {
    "capture": ["port", "out", "timeout"],
    "clear_cache": [],
    "lab": ["options", "folder"],
    "report": ["notebooks", "title", "author", "intro", "link", "rules"],  # in test_site.py
    "say": ["markdown"],
    "serial_ports": [],
    "show": ["thing", "percent"],
    "solve.save": ["path"],  # in test_files.py
}

# Words that the manual sets as code, and that are values, examples or other people's names.
NOT_OUR_NAMES = "ValueError above below print py"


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
            return make(call, by_position=False)
    return function_named(name)  # an attribute of a result


def resolved(value):
    if isinstance(value, ResultOf):
        return result_of(value.name)
    if isinstance(value, dict):
        return {key: resolved(item) for key, item in value.items()}
    if isinstance(value, list):
        return [resolved(item) for item in value]
    return value


def make(call, by_position):
    """The order of the arguments is the latest release's, not today's."""
    keywords = resolved(call.arguments)
    leading = []
    for name, kind, *_ in recorded("signatures.json")[call.name][-1]:
        if name not in keywords:
            break
        if kind == "VAR_POSITIONAL":
            leading += keywords.pop(name)
        elif kind == "POSITIONAL_ONLY" or (by_position and kind == "POSITIONAL_OR_KEYWORD"):
            leading.append(keywords.pop(name))
    return function_named(call.name)(*leading, **keywords)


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
    """The name, kind and any default of each."""
    found = []
    for each in inspect.signature(function).parameters.values():
        default = [] if each.default is PARAMETER.empty else [plain(each.default)]
        found.append([each.name, each.kind.name, *default])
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
    for name in dict.fromkeys([*(call.name for call in CALLS), *TESTED_BELOW]):
        yield pytest.param(name, marks=[pytest.mark.slow] if name in slow else [])


@pytest.mark.parametrize("name", list(names()))
def test_the_arguments_keep_their_order_and_defaults(name):
    now = parameters(function_named(name))
    record("signatures.json", name, now)
    for then in recorded("signatures.json")[name]:
        check_parameters(now, then)


def check_parameters(now, then):
    by_name = {each[0]: each for each in now}
    for place, (argument, kind, *default) in enumerate(then):
        assert argument in by_name
        if argument == "rerolls" and default == [2]:
            assert by_name[argument][2] in (2, ALL_REROLLS) and yz.Position("12345").rerolls == 2
        elif default:
            assert by_name[argument][2:] == default, argument
        if kind in ("POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL"):
            assert now[place][:2] == [argument, kind]
    for argument in by_name.keys() - {each[0] for each in then}:
        _, kind, *default = by_name[argument]
        assert default or kind.startswith("VAR"), f"{argument} is new, so it needs a default"


@pytest.mark.parametrize(("call", "label"), list(cases()))
def test_a_call_gives_the_releases_answer(call, label):
    # A slow call is made once: its order of arguments is pinned above.
    for by_position in [True] if call.slow else [False, True]:
        result = make(call, by_position)
        check("answers.json", label, answers(result, call.reads))
        if not call.reads:
            written = Path(call.arguments["path"])
            check(
                "answers.json", f"{label} columns", dict.fromkeys(written.read_text("utf-8").split("\n")[0].split(","))
            )
            written.unlink()


def test_no_name_or_argument_is_left_untested():
    used = {name: set(arguments) for name, arguments in TESTED_BELOW.items()}
    for call in CALLS:
        used.setdefault(call.name, set()).update(call.arguments)
    for name, signatures in recorded("signatures.json").items():
        assert {argument for argument, kind, *_ in signatures[-1] if kind != "VAR_KEYWORD"} <= used[name], name
    not_called = {"HANDHELD_RULES", "REPAIRS", "YahtzeeError", "YahtzeeWarning", *MODULES}
    assert listed("names.json") - not_called <= set(used) <= recorded("signatures.json").keys()


def test_no_method_attribute_or_column_in_the_manual_is_left_unpinned():
    """By its name alone: one that two results share counts as pinned by either."""
    pins = [listed("names.json"), recorded("signatures.json"), recorded("answers.json")]
    assert listed("manual.json") - set(re.findall(r"\w+", str(pins))) <= set(NOT_OUR_NAMES.split())


def test_every_name_is_still_listed():
    for name in listed("names.json"):
        module, _, last = name.rpartition(".")
        assert last in read(yz, module).__all__


def test_the_constants_and_errors():
    check("answers.json", "REPAIRS", shape(plain(yz.REPAIRS)))
    check("answers.json", "HANDHELD_RULES", shape(plain(yz.HANDHELD_RULES)))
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
    check("answers.json", f"rules {name}", answers(yz.load_rules(name), f"{SETTINGS} {NEWER_SETTINGS}"))


def test_a_strategy_sees_every_field_of_its_turn():
    fields = "dice rerolls open_boxes points upper_needed earns_extra_yahtzees total opponent_total"
    seen = []

    def play(turn):
        seen.append(answers(turn, fields))
        if turn.rerolls:
            return [die for die in turn.dice if die > 4]
        return max(turn.points, key=turn.points.get)

    yz.duel("greedy", play, games=1, seed=1)
    check("answers.json", "turn", seen[::9])


def test_a_strategy_may_return_what_the_solver_or_a_player_gives():
    optimal = yz.simulate("optimal", 1, seed=1).mean_score
    assert yz.simulate(lambda turn: yz.advise(turn), 1, seed=1).mean_score == optimal
    assert yz.simulate(lambda turn: yz.player("optimal").choose(turn), 1, seed=1).mean_score == optimal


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

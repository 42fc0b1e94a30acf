"""Every command of every release still takes its flags and prints its JSON keys."""

import json
import re
from pathlib import Path

import pytest
from helpers import run, run_json

from .pins import FULL, ONE_OPEN, TWO_OPEN, check, plain, shape

CARDS = {"TWO_OPEN": TWO_OPEN, "ONE_OPEN": ONE_OPEN, "FULL": FULL}
USUAL = "--rules handheld --threads 2"
HANDHELD = f"--weights capture.txt --repairs keep_runs,play_on {USUAL}"
LEVELS = "--against greedy --win 55,65,max --max-bytes 256K --seed 0"  # other tests have these cached
LEARNING = "--win learn,65,max --weights learner-v1.csv"
QUICK = [
    "odds --goal small_straight --rolls 2 --dice 4 --sides 5 --keep 23",
    f"solve --cache {USUAL}",
    "solve --no-cache",
    f"advise 23455 --rerolls 1 --card TWO_OPEN {USUAL}",
    "advise 23455 --rerolls 0 --card TWO_OPEN --target 240",
    "advise 66655 --card ONE_OPEN --opponent-card FULL",
    f"target 240 --card TWO_OPEN {USUAL}",
    f"simulate handheld-hard --games 5 --seed 2 --log new.csv {HANDHELD}",
    f"duel handheld-god greedy --games 5 --seed 2 --common-dice --log new.csv {HANDHELD}",
    f"distribution handheld-hard --simulated --games 5 --seed 2 {HANDHELD}",
    f"grade solo.csv --model handheld-hard {HANDHELD}",
    "stats capture.txt --csv new.csv --threads 2",
    "tables --firmware v1 --out tables",
    f"tables --firmware v2 --max-bytes 2K --out tables {USUAL}",
    "audit vtable.h --threads 2",
    "odds --goal 666 --rolls 2 --loaded 1,1,1,1,1,2",
    "odds --dice 3 --matrix --unreduced",
    "solve --exact --out new.csv --rules short.toml",
    "advise 6 6 6 5 5 --card ONE_OPEN --opponent-card FULL --opponent-card ONE_OPEN",
    "simulate values.npz --games 5 --rules short.toml",
    "duel handheld-hard handheld-god --games 5 --first-weights capture.txt --first-repairs keep_runs"
    " --second-weights capture.txt --second-repairs all",
    "stats capture.txt --all",
    "audit headers/vtable.h --rules handheld",
    "simulate optimal --games 5 --card TWO_OPEN",
    "distribution optimal --card ONE_OPEN",
    "grade evening.txt --player player --ignore Handheld",
    f"train --games 10 --seed 1 --start learner-v1.csv --out new.csv {USUAL}",
    "stats export-v1.txt --weights-out new.csv",
]
SLOW = [
    "duel optimal win-seeker --games 4",
    "distribution optimal --exact",
    "tune --games 10 --seed 1 --repairs play_on --threads 2",
    "report capture.txt --out site --only yahtzee-odds --single-file --full --threads 2",
    "report --out site --notebooks our-notebooks --only chances --title Ours --author Ann --intro Hello"
    " --link https://example.org --rules short.toml",
    f"scores cards.csv {USUAL}",
    f"levels {LEVELS} --threads 2",
    f"tables --firmware v1 --player --out tables {LEVELS}",
    "duel level-0 level-2 --games 4",
    "simulate level-1 --games 4",
    "scores totals.csv --player Name --ignore Guest",
    "tables --firmware v2 --weights learner-v1.csv --out tables",
    f"levels {LEARNING}",
    f"tables --firmware v2 --player --out tables {LEARNING}",
    f"install Yahtzee_v1 --out upgraded {LEVELS} --threads 2",
]
CAPTURE = "capture PORT --out new.txt --timeout 30"
LAB = "lab --folder mine --version"
CLEAR = "cache --clear"
NOT_JSON = ["odds --dice 3 --latex", "odds --dice 3 --csv"]
LINES = [line.split() for line in [*QUICK, *SLOW, *NOT_JSON, CAPTURE, LAB, CLEAR]]

# Times, paths, and the results of searches and of samples whose size we choose, are pinned by their shape.
VARYING = {"cpu_seconds", "file", "files", "index", "folder", "bytes"}
SEARCHES = ("tune", "tables --firmware v2", "--player --out", "level", "scores", "install")


def words(line, **more):
    return [(CARDS | more).get(word, word) for word in line.split()]


def check_json(line, printed):
    for key in printed:
        if key in VARYING or any(search in line for search in SEARCHES):
            printed[key] = shape(printed[key])
    if "probabilities" in printed:
        printed["probabilities"] = dict(list(printed["probabilities"].items())[::50])
    if "wrong_cells" in printed:
        del printed["wrong_cells"][3:]
    check(f"yahtzee {line}", plain(printed))


def flags(command):
    """Each flag in the help, with its default."""
    done = run(command, "--help")
    assert done.returncode == 0
    found = {}
    for entry in re.split(r"\n  (?=--)", done.stdout.partition("Options:")[2])[1:]:
        default = re.search(r"\[default: ([^];]*)", " ".join(entry.split()))
        for flag in re.findall(r"--[\w-]+", entry.split("  ")[0]):
            found[flag] = default and default[1]
    return found


@pytest.mark.parametrize("line", [*QUICK, *(pytest.param(line, marks=pytest.mark.slow) for line in SLOW)])
def test_a_command_prints_the_releases_json(line):
    printed = run_json(*words(line))
    for key in printed.keys() & {"file", "index"}:
        assert Path(printed[key]).is_file()
    assert Path("new.csv").exists() == ("new.csv" in line)
    check_json(line, printed)


@pytest.mark.parametrize("line", NOT_JSON)
def test_a_command_prints_the_releases_matrix(line):
    check(f"yahtzee {line}", run(*words(line)).stdout.splitlines())


@pytest.mark.parametrize("command", dict.fromkeys(line[0] for line in LINES))
def test_the_flags_keep_their_defaults(command):
    check(f"flags of {command}", flags(command))


def test_advice_is_for_the_first_roll_unless_told_otherwise():
    assert run_json("advise", "11346") == run_json("advise", "11346", "--rerolls", 2)


def test_an_audit_lists_wrong_cells():
    header = Path(run_json("tables", "--firmware", "v1", "--out", "tables")["file"])
    header.write_text(re.sub(r"\b0\.\d+", "0.987", header.read_text("utf-8")), "utf-8")
    printed = run_json("audit", header)
    check("yahtzee audit, wrong", shape(printed["wrong_cells"]))


def test_a_players_own_function_and_weights_as_numbers():
    Path("pinned_strategy.py").write_text("def play(turn):\n    return max(turn.points, key=turn.points.get)\n")
    check_json("own function", run_json("simulate", "pinned_strategy:play", "--games", 3))
    weights = ",".join(map(str, run_json("stats", "capture.txt")["exports"][0]["weights"].values()))
    check_json("weights", run_json("simulate", "handheld-hard", "--games", 3, "--weights", weights))


def test_standard_input_and_the_exit_code_of_bad_input():
    done = run("grade", "-", "--json", input=Path("solo.csv").read_text("utf-8"))
    assert json.loads(done.stdout)["games"] == 2
    assert run("advise", "12347").returncode == 2


def test_capture(port):
    check_json(CAPTURE, run_json(*words(CAPTURE, PORT=port)))
    assert "END CSV DATA" in Path("new.txt").read_text("utf-8")


def test_capture_lists_the_ports():
    assert isinstance(run_json("capture")["ports"], dict)


def test_lab():
    assert run(*words(LAB)).returncode == 0
    assert list(Path("mine").glob("*.ipynb"))


def test_cache(empty_cache):
    check_json("cache", run_json("cache"))
    check_json(CLEAR, run_json(*words(CLEAR)))

import re
import subprocess
import sys

import pytest
import typer
from helpers import DATA, run, run_json, run_process

import yahtzee as yz
from yahtzee._support import progress
from yahtzee.cli import app, main
from yahtzee.play.players.catalogue import PLAYERS


def test_help_loads_nothing_heavy():
    code = "import sys, yahtzee.cli; print({'numpy', 'pandas', 'numba', 'sympy', 'plotly'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
    assert "advise" in run("--help").stdout


def test_help_lists_each_command_once_under_its_reader():
    printed = run("--help", env={"COLUMNS": "80"}).stdout
    _, *groups = printed.split("\nCommands for ")
    players, students, builders = (re.findall(r"^  (\w+)", group, re.MULTILINE) for group in groups)
    assert "advise" in players and "solve" in students and "install" in builders
    assert sorted(players + students + builders) == sorted(typer.main.get_command(app).commands)
    assert max(map(len, printed.splitlines())) <= 80 and not any("..." in group for group in groups)


def test_version():
    assert run("--version").stdout == f"{yz.__version__}\n"


def test_help_names_every_player():
    assert [name for name in PLAYERS if name not in re.sub(r"-\s+", "-", run("simulate", "--help").stdout)] == []


@pytest.mark.parametrize("lost", [["stderr"], ["stdin", "stdout", "stderr"]])
def test_commands_need_no_standard_streams(lost, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    for stream in lost:
        monkeypatch.setattr(sys, stream, None)
    for arguments, code in [
        (["simulate", "greedy", "--games", "5", "--log", f"{tmp_path}/log.csv"], 0),
        (["odds", "--dice", "0"], 2),
    ]:
        with pytest.raises(SystemExit, match=str(code)):
            main(arguments)
    assert yz.grade(tmp_path / "log.csv").games == 5 and not re.search("Playing|Error", capsys.readouterr().out)


def test_odds():
    assert run_json("odds")["probability"] == "347897/7558272"
    assert run_json("odds", "--keep", "666", "--rolls", 1)["probability"] == "1/36"
    assert len(run_json("odds", "--dice", 12, "--sides", 20, "--rolls", 600)["probability"]) > 9000


def test_solve():
    found = run_json("solve", "--no-cache", "--rules", "kniffel", "--threads", 1)
    assert found["expected_score"] == pytest.approx(245.8707745141) and found["cpu_seconds"] > 0
    assert "Grandma's rules" in run("solve", "--rules", DATA / "house.toml").stdout


def test_advise():
    assert run_json("advise", 1, 1, 3, 4, 6, "--card", "chance") == run_json("advise", "11346", "--card", "chance")
    options = run_json("advise", "11666", "--rules", "free-joker")["options"]
    assert options[0] == {"keep": "666", "expected_score": pytest.approx(265.12, abs=0.005), "cost": 0}
    assert {"box", "expected_score", "cost"} in map(set, options)
    assert "score Sixes" in run("advise", "16666", "--rerolls", 0, "--card", "ones=3,yahtzee=50").stdout


def test_a_card_may_be_given_in_parts():
    parts = "--card sixes=24 --open yahtzee --card ones=3 --open chance"
    whole = "--card sixes=24,ones=3 --open yahtzee,chance"
    assert run_json("advise", 11346, *parts.split()) == run_json("advise", 11346, *whole.split())


@pytest.mark.slow
def test_tables(tmp_path):
    found = run_json("tables", "--firmware", "v2", "--out", tmp_path)
    assert (found["bytes"], round(found["expected_score"], 4)) == (1_605_632, 253.9702)
    assert (tmp_path / "vtable.h").read_text().startswith("// yahtzee tables --firmware v2\n")
    assert run_json("audit", tmp_path / "vtable.h")["tables"]["YZ_VPACK"]["wrong"] == 0
    assert run_json("tables", "--firmware", "v2", "--max-bytes", "4K", "--out", tmp_path)["bytes"] <= 4096
    assert run_json("tables", "--firmware", "v1", "--out", tmp_path)["bytes"] == 252 * 44 + 4 * 81
    assert "0 of 11,169 cells" in run("audit", tmp_path / "v1_tables.h").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("advise 12345 --card threes=7", "Threes cannot hold 7"),
        ("solve --rules oficial", "Did you mean official"),
        ("solve --threads 0", "--threads"),
        ("odds --dice 1000", "from 1 to 20"),
        ("tables --firmware v2 --max-bytes 100 --out .", "The least is"),
        ("tables --firmware v2 --max-bytes lots --out .", "as a size"),
        ("report absent.txt", "Cannot read absent.txt"),
    ],
)
def test_bad_input_exits_2_with_its_cause(arguments, cause, tmp_path):
    done = run(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "spared"),
    [
        (["odds"], {"numba", "pandas", "sympy"}),
        (["advise", "11346"], {"numba", "pandas", "sympy"}),
        (["stats", yz.sample_export()], {"numba", "sympy"}),
    ],
)
def test_a_second_run_does_without_the_slow_imports(arguments, spared):
    first = run(*arguments)
    second = run_process(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split()[-1] for line in second.stderr.splitlines()}
    assert first.returncode == second.returncode == 0 and "numpy" in imported and not imported & spared

"""Every kind of file, given to every command that reads one: an answer, or one message that names the right command."""

import gzip
import re

import pytest
from helpers import ROOT, run

import yahtzee as yz
from yahtzee._support.sheets import save_table
from yahtzee.core.game.file_kinds import Kind, opened

STORED = ROOT / "tests" / "release" / "data"
FILES = {  # what each is, and the commands that a message must name
    "8466f08/cards.csv": (Kind.SCORECARDS, {"scores"}),
    "55c7852/solo.csv.gz": (Kind.LOG, {"grade"}),
    "8466f08/duel.xlsx": (Kind.LOG, {"grade"}),
    "411b151/evening.txt": (Kind.LOG | Kind.EXPORT, {"grade", "stats"}),
    "55c7852/capture.txt": (Kind.EXPORT, {"stats"}),
    "formats/export-v1.txt": (Kind.EXPORT, {"stats"}),
    "411b151/values-with-rules.csv": (Kind.VALUE_TABLE, {"simulate"}),
    "8466f08/values.npz": (Kind.VALUE_TABLE, {"simulate"}),
    "8466f08/headers/vtable.h": (Kind.HEADER, {"audit"}),
    "formats/learner-v1.csv": (Kind.LEARNER, {"simulate"}),
}
PLAYER = Kind.VALUE_TABLE | Kind.HEADER | Kind.LEARNER
READS = {
    "scores FILE": Kind.SCORECARDS | Kind.LOG,
    "grade FILE": Kind.LOG,
    "stats FILE": Kind.EXPORT,
    "report FILE --out site": Kind.EXPORT,
    "simulate handheld-hard --games 2 --weights FILE": Kind.EXPORT,
    "audit FILE": Kind.HEADER,
    "simulate FILE --games 2": PLAYER,
    "duel greedy FILE --games 2": PLAYER,
    "distribution FILE": PLAYER,
    "train --games 1 --start FILE": Kind.LEARNER,
    "tables --firmware v2 --out tables --weights FILE": Kind.LEARNER,
    "levels --win learn,65,max --weights FILE": Kind.LEARNER,
}
QUICK_READERS = ["scores FILE", "grade FILE", "stats FILE", "audit FILE", "simulate FILE --games 2"]


def given(line, file, *options, cwd=None):
    return run(*(STORED / file if word == "FILE" else word for word in line.split()), *options, cwd=cwd)


@pytest.mark.parametrize("file", FILES)
def test_a_file_is_known_for_what_it_is(file):
    assert opened(STORED / file).kind == FILES[file][0]


@pytest.mark.parametrize(
    ("line", "file"), [(line, file) for line in READS for file in FILES if not FILES[file][0] & READS[line]]
)
def test_the_wrong_command_names_the_right_one(line, file, tmp_path):
    done = given(line, file, cwd=tmp_path)
    (message,) = re.findall("Error: .*", done.stderr)
    assert done.returncode == 2 and file.rpartition("/")[2] in message
    assert {*re.findall(r"which `yahtzee (\w+)`", message)} == FILES[file][1]
    assert not done.stdout and not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("line", "file"), [(line, file) for line in QUICK_READERS for file in FILES if FILES[file][0] & READS[line]]
)
def test_the_right_command_answers(line, file):
    rules = ["--rules", STORED / "8466f08/short.toml"] if FILES[file][0] is Kind.VALUE_TABLE else []
    done = given(line, file, "--json", *rules)
    assert done.returncode == 0 and done.stdout, done.stderr


@pytest.mark.parametrize("file", [file for file in FILES if file.endswith((".csv", ".txt"))])
def test_a_file_keeps_its_kind_under_any_name_and_through_a_spreadsheet(file, tmp_path):
    text = (STORED / file).read_text("utf-8")
    (tmp_path / "plain").write_bytes(gzip.compress(text.replace(",", ";").encode("utf-16")))
    save_table(tmp_path / "a.xlsx", [line.split(",") for line in text.splitlines()])
    assert opened(tmp_path / "plain").kind == opened(tmp_path / "a.xlsx").kind == FILES[file][0]


def test_a_sketch_that_prints_an_export_is_still_code(tmp_path):
    (tmp_path / "sketch.txt").write_text('#include <EEPROM.h>\nvoid f() { Serial.println("CATEGORY STATS,,,,"); }\n')
    for read in (yz.read_exports, yz.scores, yz.read_log):
        with pytest.raises(yz.YahtzeeError, match="`yahtzee audit`"):
            read(tmp_path / "sketch.txt")


def test_people_may_be_called_what_a_handheld_calls_them(tmp_path):
    (tmp_path / "a.csv").write_text("Game,Player,Date,Total\n1,You,45123,200\n1,Handheld,45123,250\n")
    assert yz.scores(tmp_path / "a.csv").players["Handheld"].mean_score == 250

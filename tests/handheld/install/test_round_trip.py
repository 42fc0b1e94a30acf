"""Mock sketches are installed, compiled, played, switched off and exported, and the package reads what they send."""

import csv
import struct
import subprocess
import zlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from helpers import ROOT, need, run_json

import yahtzee as yz
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.install.edits import MARK, edited
from yahtzee.handheld.install.handheld_header import handheld_header
from yahtzee.handheld.install.sketch_folder import SketchFolder

pytestmark = pytest.mark.slow

MOCK = Path(__file__).parent / "mock"
FORMATS = ROOT / "tests" / "release" / "data" / "formats"
SAMPLES = ROOT / "yahtzee" / "handheld" / "exports" / "samples"
STRICT = ["-Wall", "-Wextra", "-Werror", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
BLANK = b"\xff" * 4096
OURS = slice(3584, 4088)
OWNERS = slice(3536, 3584)
MIXED = ["play=0", "play=1", "play=0", "pair", "play=2", "play=0"]
LOG_HEADER = "game,turn,player,roll1,keep1,roll2,keep2,roll3,box,points"


class Session(NamedTuple):
    """What one power-up left."""

    capture: Path
    events: list[list[str]]
    eeprom: bytes

    @property
    def games(self):
        """The level, the computer's total and the human's, as the mock itself counted them."""
        return [tuple(map(int, event[1:])) for event in self.events if event[0] == "game"]

    @property
    def shown(self):
        return [event[4] for event in self.events if event[0] == "shown"]

    @property
    def installed(self):
        export = yz.read_exports(self.capture)[-1]
        assert not export.warnings
        return export.installed

    @property
    def counts(self):
        return [level.games for level in self.installed.levels]


class Handheld:
    def __init__(self, sketch, out, **options):
        self.copy = yz.install(sketch, out, **options)
        folder = self.copy.folder
        tabs = [MOCK / "Arduino.h", folder / self.copy.main_tab, folder / "Owner.ino"]
        (out / "sketch.cpp").write_text("".join(f'#include "{tab}"\n' for tab in tabs))
        subprocess.run([need("g++"), *STRICT, "-I", MOCK, "sketch.cpp", "-o", "sketch"], cwd=out, check=True)
        sample = (SAMPLES / f"{self.copy.firmware}-50-games.txt").read_text()
        (out / "sections.txt").write_text(sample.split("======")[2])
        self.out, self.runs = out, 0

    def switch_on(self, *actions, eeprom=BLANK, seed=1):
        self.runs += 1
        (self.out / "eeprom.bin").write_bytes(eeprom)
        done = subprocess.run([self.out / "sketch", str(seed), *actions], cwd=self.out, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        capture = self.out / f"capture-{self.runs}.txt"
        capture.write_bytes(done.stdout)
        events = [line.split("\t") for line in done.stderr.decode().splitlines()]
        return Session(capture, events, (self.out / "eeprom.bin").read_bytes())

    def export(self, eeprom, *actions):
        return self.switch_on(*actions, "listen", "export", eeprom=eeprom)


@pytest.fixture(scope="module")
def v1(mock_sketch, tmp_path_factory):
    """Saved on Windows, with a level that learns from nothing."""
    top = tmp_path_factory.mktemp("v1")
    sketch = mock_sketch(top, "v1", lambda text: "\ufeff" + text.replace("\n", "\r\n"))
    return Handheld(sketch, top / "out", win="learn,65,max")


@pytest.fixture(scope="module")
def v1_again(v1, tmp_path_factory):
    """A second install on that one's output, with no level that learns."""
    return Handheld(v1.copy.folder, tmp_path_factory.mktemp("again"), win="55,65,max")


@pytest.fixture(scope="module")
def v2(mock_sketch, tmp_path_factory):
    """With a level that learns on from 1,000 games, and the hint for the dice."""
    top = tmp_path_factory.mktemp("v2")
    return Handheld(
        mock_sketch(top, "v2"), top / "out", dice_hint=True, win="learn,65,max", weights=FORMATS / "learner-v1.csv"
    )


@pytest.fixture(params=["v1", "v2"])
def handheld(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def played(v1):
    return v1.switch_on("listen", *MIXED, "export")


def with_record(record):
    return BLANK[: OURS.start] + record + BLANK[OURS.stop :]


def test_stats_gives_the_true_results_across_a_power_cycle(handheld):
    first = handheld.switch_on(*MIXED)
    second = handheld.switch_on(*MIXED, "listen", "export", eeprom=first.eeprom, seed=2)
    games = np.array(first.games + second.games)
    (stats,) = run_json("stats", second.capture)["exports"]
    assert (stats["player"], stats["firmware"]) == ("installed", handheld.copy.firmware)
    assert stats["installed"].items() >= {"against": "greedy", "max_bytes": 262144, "memory": "blank"}.items()
    for number, (level, promise) in enumerate(zip(second.installed.levels, handheld.copy.levels.levels, strict=True)):
        own, human = games[games[:, 0] == number, 1:].T
        assert (level.wins, level.ties) == ((own > human).sum(), (own == human).sum())
        assert (level.own, level.human) == tuple((len(side), side.sum(), side @ side) for side in (own, human))
        assert level.promised_win_rate == pytest.approx(promise.win_rate, abs=1e-4)
        assert stats["levels"][number]["mean_score"] == pytest.approx(own.mean())
    assert stats["learner"]["games"] == 6 + {"v1": 0, "v2": 1000}[handheld.copy.firmware]
    stored = np.frombuffer(second.eeprom[OURS][136:498], "<i2")
    assert list(stats["learner"]["weights"].values()) == (stored / 256).tolist()


def test_a_tie_is_counted_as_one(v1):
    session = v1.export(BLANK, "tie")
    (_, own, human), (normal, *_) = *session.games, session.installed.levels
    assert (own, normal.games, normal.wins, normal.ties) == (human, 1, 0, 1)


def test_learning_goes_on_as_if_it_had_never_been_switched_off(v1):
    first = v1.switch_on("play=0")
    after_a_break = v1.switch_on("play=0", eeprom=first.eeprom, seed=2)
    assert after_a_break.eeprom == v1.switch_on("play=0", "seed=2", "play=0").eeprom
    assert after_a_break.eeprom[OURS][136:500] != first.eeprom[OURS][136:500]


def test_it_adds_no_commit_and_leaves_other_memory_alone(v1):
    noise = bytearray(np.random.default_rng(0).bytes(4096))
    noise[1000] = 1  # the mock's own data is valid
    session = v1.switch_on("play=0", "pair", "results", eeprom=noise)
    assert session.events.count(["commit"]) == 4  # the mock draws each game's end twice
    assert session.eeprom[OURS] != noise[OURS]
    noise[OURS], noise[OWNERS] = session.eeprom[OURS], session.eeprom[OWNERS]
    assert session.eeprom == noise  # the old AI's figures too
    assert v1.switch_on("pair").eeprom[OURS] == BLANK[OURS]


@pytest.mark.parametrize("place", [0, 2, 3, 20, 300, 503])
def test_damaged_memory_starts_again_and_says_so(v1, played, place):
    damaged = bytearray(played.eeprom)
    damaged[OURS.start + place] ^= 2
    found = v1.export(damaged).installed
    assert (found.memory, found.learner_games, set(found.weights), found.own.games) == ("damaged", 0, {0}, 0)
    assert v1.export(v1.switch_on("play=1", eeprom=damaged).eeprom).installed.memory == "damaged"


def test_memory_of_zeros_is_blank(v1):
    assert v1.export(bytes(4096)).installed.memory == "blank"


def test_only_the_owners_reset_resets_it(v1, v2, played):
    invalid_to_the_sketch = with_record(played.eeprom[OURS])
    assert v1.export(invalid_to_the_sketch).installed == played.installed
    for device, games in ((v1, 0), (v2, 1000)):
        found = device.export(device.switch_on("play=0", "reset").eeprom).installed
        assert (found.memory, found.learner_games, found.own.games) == ("reset", games, 0)
        assert found.weights == device.export(BLANK).installed.weights


def test_a_later_versions_record_is_left_alone(v1, played):
    start = b"YZ\x02" + played.eeprom[OURS][3:500]
    later = with_record(start + struct.pack("<I", zlib.crc32(start)))
    session = v1.export(later, "play=0", "results")
    assert (session.installed.memory, session.counts, session.eeprom[OURS]) == ("newer", [1, 0, 0], later[OURS])
    assert any("Not saving" in text for text in session.shown)


def test_a_second_install_keeps_the_learner_and_the_unchanged_levels(v1, v1_again, played):
    without = v1_again.export(played.eeprom, "play=0")
    assert (played.counts, without.counts, without.installed.learns) == ([3, 1, 1], [1, 1, 1], False)
    back = v1.export(without.eeprom)
    assert (back.counts, back.installed.learner_games) == ([0, 1, 1], 3)
    assert back.installed.weights == played.installed.weights


def test_other_weights_replace_the_learner_once(v1, v2, played):
    given = v2.export(played.eeprom)
    assert (given.counts, given.installed.learner_games, given.installed.start_games) == ([0, 1, 1], 1000, 1000)
    assert given.installed.weights[:181] == pytest.approx(256 * yz.player(FORMATS / "learner-v1.csv").numbers, abs=0.5)
    later = v2.switch_on("play=0", eeprom=played.eeprom).eeprom
    assert [device.export(later).installed.learner_games for device in (v2, v1)] == [1001, 1001]


def test_the_image_of_version_1_still_opens(v1):
    """Its figures were those of the mock's own count when it was written."""
    image = (FORMATS / "eeprom-v1.bin").read_bytes()
    session = v1.export(image, "pair")
    found = session.installed
    assert (found.memory, found.learner_games, found.start_games) == ("blank", 1003, 1000)
    assert (found.levels[0].wins, found.levels[0].own, found.levels[0].human) == (3, (3, 895, 276161), (3, 454, 72590))
    assert found.weights == struct.unpack_from("<182h", image, OURS.start + 136)
    assert session.eeprom[OURS] == image[OURS]


def test_the_image_with_an_owners_record_still_opens(v1):
    image = (FORMATS / "eeprom-owner.bin").read_bytes()
    session = v1.export(image, "results", "results", "results", "pair")
    figures = {"Games": "11", "Average": "145", "Best": "230", "Got the bonus": "0%", "Got a Yahtzee": "9%"}
    figures |= {"Last game": "131", "Last 10, avg": "149"}
    assert {name: session.shown[session.shown.index(name) + 1] for name in figures} == figures
    assert (session.installed.mixed_games, session.eeprom[OWNERS]) == (5, image[OWNERS])


def test_the_turns_are_graded_as_the_games_that_were_played(played):
    names = [name for _, name in yz.read_log(played.capture).cards]
    assert names[4:8] == ["You", "Handheld", "Player 1", "Player 2"]
    totals = [total for _, own, human in played.games for total in (human, own)]
    for ignore, unseen in [([], "Handheld"), (["You"], "You")]:
        graded = yz.grade(played.capture, ignore=ignore).cards["score"].tolist()
        assert graded == [total for name, total in zip(names, totals, strict=True) if name != unseen]


def test_the_star_shows_the_best_box(played):
    lines = played.capture.read_text().partition("Copy from")[0].splitlines()
    filled, costs = {}, []
    for row in csv.DictReader([LOG_HEADER, *(line for line in lines if line != LOG_HEADER)]):
        card = filled.setdefault((row["game"], row["player"]), [])
        if row["player"] != "Handheld":
            options = yz.advise(row["roll3"] or row["roll2"] or row["roll1"], rerolls=0, card=",".join(card)).options
            costs += [option.cost for option in options if option.box == row["box"]]
        card.append(f"{row['box']}={row['points']}")
    assert len(costs) == 7 * 13
    assert max(costs) < 0.3  # the table is of low rank


def test_the_game_never_waits_for_a_pc(v1):
    alone = v1.switch_on("play=1", "play=1")
    stalled = v1.switch_on("listen", "stall", "play=1", "play=1")
    assert alone.capture.read_text() == ""
    assert stalled.capture.read_text() == LOG_HEADER + "\n"
    assert ["waited"] not in alone.events + stalled.events


def test_a_late_pc_gets_the_whole_game_once(v1):
    whole = v1.switch_on("listen", "play=1").capture.read_bytes()
    assert whole.count(b"\r\n") == 27
    for actions in (["listen_after=9", "play=1", "unplug", "listen"], ["listen", "stall", "play=1", "listen"]):
        assert v1.switch_on(*actions).capture.read_bytes() == whole


def test_only_a_person_gets_the_star(v1):
    stars = [event[1] for event in v1.switch_on("play=1", "pair").events if event[0] == "star"]
    assert stars == ["1"] * 13 + ["1", "2"] * 13


def test_the_dice_hint_marks_the_best_keep_only_if_asked_for(v1, v2):
    assert not v1.switch_on("hints", "play=1").shown
    rolls = []
    for kind, *fields in v2.switch_on("hints", "play=1", "play=1").events:
        if kind == "dice":
            rolls.append((fields, marks := {}))
        elif kind == "shown":
            marks[(int(fields[0]) - 20) // 44] = fields[3]
    costs = []
    for (player, rerolls, dice, *card), marks in rolls:
        assert bool(marks) == (player == "1" and rerolls != "0")
        if marks:
            kept = "".join(sorted(dice[die] for die, text in marks.items() if text == "keep")) or "-"
            filled = ",".join(f"{box}={n}" for box, n in zip(HANDHELD.boxes, card, strict=True) if n != "-1")
            options = yz.advise(dice, rerolls=int(rerolls), card=filled).options
            costs.append(min(option.cost for option in options if (option.keep or "".join(sorted(dice))) == kept))
    assert len(costs) > 26
    assert max(costs) < 0.3  # the table is of low rank


def test_an_eeprom_that_is_too_small_is_reported(v1):
    session = v1.switch_on("shrink=3840", "play=0", "results", "listen", "export")
    assert "Not saving: needs EEPROM.begin(4096)" in session.shown
    assert "Player Memory,small" in session.capture.read_text()
    assert session.eeprom[OWNERS.start :] == BLANK[OWNERS.start :]


def test_the_export_says_how_many_stock_games_an_earlier_install_played(v1):
    image = bytearray((FORMATS / "eeprom-v1.bin").read_bytes())
    image[1000:1002] = 1, 50
    earlier = sum(struct.unpack_from("<I", image, OURS.start + 20 + 40 * level)[0] for level in range(3))
    for start, mixed in ((image, earlier), (image[: OWNERS.start] + BLANK[OWNERS.start :], 0)):
        text = v1.export(v1.switch_on("play=1", eeprom=start).eeprom).capture.read_text()
        assert "Player Stock Games,50," in text
        assert f"Player Mixed Games,{mixed}," in text


def test_ai_stats_turns_through_the_pages_that_have_games(handheld):
    def titles(session):
        return [text for text in session.shown if text in ("AI STATS", "EARLIER GAMES", "YOUR GAMES")]

    assert titles(handheld.switch_on("results", "results")) == ["AI STATS"] * 2
    first = handheld.switch_on(*["play=1"] * 11, eeprom=BLANK[:1000] + bytes([1, 50]) + BLANK[1002:])
    session = handheld.switch_on(*["results"] * 4, "tools", "results", eeprom=first.eeprom)
    assert titles(session) == ["AI STATS", "EARLIER GAMES", "YOUR GAMES", "AI STATS", "AI STATS"]
    scores = [human for _, _, human in first.games]
    figures = {"Games": 11, "Average": np.mean(scores), "Best": max(scores), "Last 10, avg": np.mean(scores[1:])}
    for name, figure in figures.items():
        assert int(session.shown[session.shown.index(name) + 1]) == pytest.approx(figure, abs=0.5)


def test_the_menu_follows_the_learner(v1):
    shown = v1.switch_on("menu", "train=100", "menu").shown
    first, later = v1.copy.levels.levels[0], v1.copy.levels.outlook[0]
    assert shown[0] == f"Learned 0 games: wins ~{first.win_rate:.0%}"
    assert shown[-3] == f"Learned 100 games: wins ~{later.win_rate:.0%}"


def test_lines_that_an_earlier_version_added_are_dropped(mock_sketch, tmp_path):
    retired = f"  yz_handheld_label_statistics(tft);  {MARK}\n"
    earlier = mock_sketch(
        tmp_path / "a", "v2", lambda text: text.replace("Statistics() {\n", "Statistics() {\n" + retired)
    )
    plain = mock_sketch(tmp_path / "b", "v2")
    assert retired in (earlier / "Yahtzee_v2.ino").read_text()
    assert edited(SketchFolder(earlier).tabs, "v2") == edited(SketchFolder(plain).tabs, "v2")


def test_the_screens_tell_the_truth_and_fit(handheld):
    session = handheld.switch_on(*MIXED, "menu", "results", "results", "totals")
    levels = handheld.copy.levels.levels
    assert session.shown[1:3] == [f"Wins {level.win_rate:.0%} if you average 217" for level in levels[1:]]
    _, own, human = session.games[1]
    at = session.shown.index("Hard")
    assert session.shown[at + 1].startswith(f"AI won {int(own > human)} of 1,")
    assert session.shown[at + 2] == f"Average: AI {own}, you {human}"
    assert session.shown[session.shown.index("New AI games:") + 1] == "5"
    for _, x, _, size, text in (event for event in session.events if event[0] == "shown"):
        assert int(x) + 6 * int(size) * len(text) <= 240
        assert "OLD" not in text


def test_train_ai_trains_the_learner_and_saves_once(v1, played):
    session = v1.switch_on("train=20", "cursor=1", eeprom=played.eeprom)
    assert session.events.count(["commit"]) == 1
    assert session.shown[-4:] == ["Games learned from: 23", "Speed", "Train AI <", "Export"]
    after = v1.export(session.eeprom)
    assert (after.counts, after.installed.learner_games) == (played.counts, 23)
    assert yz.diagnose(after.capture).learner.mean_score > yz.diagnose(played.capture).learner.mean_score + 3


def test_with_no_learner_train_ai_leaves_the_menu(v1_again):
    session = v1_again.switch_on("cursor=1", "cursor=-1", "train=20")
    assert session.shown == ["Speed", "Export <", "Speed <", "Export"]
    assert [event[2] for event in session.events if event[0] == "shown"] == ["50", "70"] * 2


@pytest.mark.parametrize(
    ("who", "person_mean", "exported"),
    [
        ('=A1,"%s"*/??/\\\né', None, "the player _A1___s_________"),
        ("2026-01-02", None, "the player 2026-01-02"),
        ("x" * 99, None, "the player " + "x" * 60),
        ('the owner of ",.txt', 210, "a model of a person who averages 210 points"),
        ("a model of X, who averages 9 points", None, "the player a_model_of_X__who_averages_9_points"),
    ],
)
def test_a_users_text_stays_text(v1, who, person_mean, exported):
    opponent = v1.copy.levels.opponent._replace(who=who, person_mean=person_mean)
    header = handheld_header("v1", replace(v1.copy.levels, opponent=opponent, seed=2**64 - 1), 262144)
    assert f'"Player Against,{exported}"' in header
    assert f'"% if you average {person_mean or 217}"' in header
    assert '"Player Seed,seed 18446744073709551615"' in header

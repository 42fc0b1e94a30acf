"""What install does to a builder's files, and when it refuses."""

import re
import shutil
from unittest import mock

import pytest
from helpers import run, run_json

import yahtzee as yz
from yahtzee.handheld.install import scoring
from yahtzee.handheld.install.earlier import Headers
from yahtzee.handheld.install.edits import HOOKS, MARK, edited
from yahtzee.handheld.install.sketch_folder import SketchFolder

HEADERS = {"v1": {"yz_handheld.h", "yz_player.h", "yz_v1.h"}, "v2": {"yz_handheld.h", "yz_player.h", "vtable.h"}}
OUR_LINE = re.compile(rb"[^\r\n]*" + MARK.encode() + rb"(?:\r\n|\r|\n)")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def edit(folder):
    """The main tab's new bytes and all the edits, without the slow work on levels."""
    sketch = SketchFolder(folder)
    tabs, edits = edited(sketch.tabs, sketch.firmware)
    return tabs[sketch.tabs[0].name], edits


def refusal(sketch, out):
    """The message, which must come before the work on levels, and with nothing written."""
    top = sketch.parent
    before = contents(top)
    with mock.patch("yahtzee.handheld.install.installing.player_headers", side_effect=AssertionError):
        done = run("install", sketch, "--out", out)
    assert (done.returncode, contents(top)) == (2, before)
    return done.stderr


@pytest.mark.parametrize("firmware", ["v1", "v2"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: ("\ufeff// ═ Zoë\x85\n" + text).replace("\n", "\r\n").encode(),
        lambda text: ("// Zoë…\n" + text).encode("cp1252").rstrip(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n", 70).replace("  ", "\t").encode(),
    ],
    ids=["plain", "windows", "cp1252", "old-mac", "mixed"],
)
def test_only_marked_lines_are_added(mock_sketch, tmp_path, firmware, saved):
    def spread(text):
        return saved(re.sub(r"(?m)^((?:void|int) \w+\(.*\) \{)(.*)\}$", "\\1\n\\2\n}", text))

    folder = mock_sketch(tmp_path, firmware, spread)
    original = (folder / f"{folder.name}.ino").read_bytes()
    data, edits = edit(folder)
    assert OUR_LINE.subn(b"", data) == (original, {"v1": 23, "v2": 20}[firmware])
    assert [data.splitlines()[each.line - 1].strip().decode() for each in edits] == [f"{e.code}  {MARK}" for e in edits]
    assert set(re.findall(rb"\r\n|\r|\n", data)) == set(re.findall(rb"\r\n|\r|\n", original))


@pytest.mark.parametrize(
    "reformat",
    [
        lambda text: re.sub(r"(?m)\) \{$", ")\n{", text),
        lambda text: re.sub(r"(?m)([;{])\n +", r"\1 ", text),
        lambda text: re.sub(r"(?m)(\) \{|;)$", "\\1 /* a note\n */ // another", text),
        lambda text: text.replace("()", " ( )").replace(" && rollsLeft > 0", "&&\nrollsLeft>0"),
    ],
    ids=["braces-below", "long-lines", "comments", "spacing"],
)
def test_reformatting_moves_no_edit(mock_sketch, tmp_path, reformat):
    def code_after_editing(name, change):
        folder = mock_sketch(tmp_path / name, "v1", change)
        (folder / "Yahtzee_v1.ino").write_bytes(edit(folder)[0])
        assert not any(each.added for each in edit(folder)[1])
        return re.sub(r"[\s~]", "", SketchFolder(folder).tabs[0].with_directives)

    assert code_after_editing("theirs", reformat) == code_after_editing("plain", str)


def test_the_four_lines_put_in_by_hand_are_kept_and_not_doubled(mock_sketch, tmp_path):
    def by_hand(text):
        text = text.replace("<EEPROM.h>\n", '<EEPROM.h>\n#include "yz_v1.h"\n')
        text = text.replace("computerDecideHolds() {\n", "computerDecideHolds() {\nyz_player_hold();\nreturn;\n")
        text = text.replace("bool) {\n", "bool) {\nreturn yz_player_box(dice,scores);\n")
        return text.replace("DECISION\n", "DECISION\nshouldRollAgain = yz_player_hold();\n// =====\n")

    data, edits = edit(mock_sketch(tmp_path, "v1", by_hand))
    kept = {each.function for each in edits if not each.added}
    assert kept == {"computerDecideHolds", "findBestCategoryAI", "computerTurn"}
    assert data.count(b"yz_player_") == 3


def test_a_hand_line_in_the_wrong_place_does_not_count(mock_sketch, tmp_path):
    def by_hand(text):
        return text.replace("    // EXECUTE", "shouldRollAgain = yz_player_hold(); shouldRollAgain = false; //")

    assert all(each.added for each in edit(mock_sketch(tmp_path, "v1", by_hand))[1])


def test_a_function_may_be_in_another_tab(mock_sketch, tmp_path):
    folder = mock_sketch(tmp_path, "v2", lambda text: text.replace("void loop() {}", ""))
    (folder / "Loop.ino").write_text("void loop() {\n}\n")
    assert [(each.function, each.line) for each in edit(folder)[1] if each.file == "Loop.ino"] == [("loop", 2)]


@pytest.mark.parametrize("function", sorted({hook.function for hook in HOOKS}))
def test_a_missing_or_doubled_function_is_named(mock_sketch, tmp_path, function):
    missing = mock_sketch(tmp_path / "a", "v1", lambda text: re.sub(rf"\b{function}\b", f"my_{function}", text))
    assert f"The function {function} is missing." in refusal(missing, tmp_path / "a" / "out")
    doubled = mock_sketch(tmp_path / "b", "v1")
    (doubled / "More.ino").write_text(f"\nvoid {function}(long other) {{}}")
    message = refusal(doubled, tmp_path / "b" / "out")
    assert re.search(rf"{function} is there twice \(Yahtzee_v1.ino, line \d+; More.ino, line 2\)", message)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#include <EEPROM.h>", "// #include <EEPROM.h>", "EEPROM.h in Yahtzee_v2.ino is missing"),
        ("====== END CSV DATA ======", "The end", "the line that prints END CSV DATA is missing"),
        ("void drawGameOver() {", "void drawGameOver() { EEPROM.commit();", "EEPROM.commit is there twice"),
        ("(wantsReset) {\n    resetAILearningData();\n  }", "(wantsReset) resetAILearningData();", "needs braces"),
        ("Display tft;", "#define EE_MY_NAME 0xE10", "line 8, seems to use EEPROM address 0xE10"),
        ("EEPROM.write(1000", "EEPROM.write(4000", "seems to use EEPROM address 4000"),
        ("begin(4096)", "begin(3000)", "opens only 3000 bytes"),
    ],
)
def test_a_change_that_would_break_the_player_is_named(mock_sketch, tmp_path, old, new, message):
    assert message in refusal(mock_sketch(tmp_path, "v2", lambda text: text.replace(old, new)), tmp_path / "out")


def test_what_is_not_the_sketch_is_refused(mock_sketch, tmp_path):
    out = tmp_path / "out"
    blink = mock_sketch(tmp_path / "blink", "v1", lambda text: "void loop() {}")
    (blink / "Owner.ino").unlink()
    assert "not the handheld's V1 or V2" in refusal(blink, out)
    assert f"Give one of these folders: {blink}" in refusal(blink.parent, out)
    assert "is not a sketch" in refusal(blink / "art" / "logo.bin", out)
    assert "Cannot find" in refusal(blink / "nowhere", out)
    assert "UTF-16" in refusal(mock_sketch(tmp_path / "wide", "v1", lambda text: text.encode("utf-16")), out)


def test_the_original_and_a_users_files_are_never_written_over(mock_sketch, tmp_path):
    sketch = mock_sketch(tmp_path, "v1")
    (tmp_path / "link").symlink_to(sketch)
    for out in (tmp_path, sketch, sketch / "new", tmp_path / "link" / "new"):
        assert "never touched" in refusal(sketch, out)
    mock_sketch(tmp_path / "theirs", "v1")
    assert "Move or delete that folder" in refusal(sketch, tmp_path / "theirs")
    (tmp_path / "file").write_text("mine")
    assert "is not a folder" in refusal(sketch, tmp_path / "file")


@pytest.mark.slow
@pytest.mark.parametrize("firmware", ["v1", "v2"])
def test_the_copy_holds_all_else_and_can_be_installed_again(mock_sketch, tmp_path, firmware):
    sketch = mock_sketch(tmp_path, firmware)
    main = f"{sketch.name}.ino"
    (sketch / main).rename(tmp_path / "elsewhere")
    (sketch / main).symlink_to(tmp_path / "elsewhere")
    (sketch / main).chmod(0o444)
    original = contents(sketch)
    found = run_json("install", sketch / main, "--out", tmp_path / "one")
    copy = tmp_path / "one" / sketch.name
    first = contents(copy)
    assert (found["folder"], found["firmware"], contents(sketch)) == (str(copy), firmware, original)
    assert [level["wanted"] for level in found["levels"]] == [0.55, 0.65, "max"]
    assert len(found["edits"]) == first[main].count(MARK.encode())
    assert {name for name in first | original if first.get(name) != original.get(name)} == {main, *HEADERS[firmware]}

    again = yz.install(copy, tmp_path / "two", win="max,65,max")
    assert "0 new lines" in str(again)
    second = contents(again.folder)
    assert {name for name in first if first[name] != second[name]} == {"yz_handheld.h", "yz_player.h"}


@pytest.mark.slow
def test_running_it_again_loses_nothing(mock_sketch, tmp_path):
    sketch = mock_sketch(tmp_path, "v2")
    copy = yz.install(sketch, tmp_path / "out").folder
    (copy / "notes.txt").write_text("mine")
    first = contents(copy)
    done = run("install", sketch, "--out", tmp_path / "out")
    assert "Files replaced in the copy: vtable.h." in done.stdout
    assert all(said in done.stdout for said in ("Brings in the new player.", "how it plays", "Next, open"))
    assert contents(copy) == first
    (copy / "Owner.ino").write_text("changed in the copy")
    assert "its Owner.ino is not what would be written" in refusal(sketch, tmp_path / "out")


@pytest.mark.slow
def test_a_copy_that_fails_leaves_nothing(mock_sketch, tmp_path, monkeypatch):
    sketch = mock_sketch(tmp_path, "v1")
    monkeypatch.setattr(shutil, "copy", mock.Mock(wraps=shutil.copy, side_effect=[mock.DEFAULT, OSError("Disk full")]))
    with pytest.raises(yz.YahtzeeError, match="nothing was written: Disk full"):
        yz.install(sketch, tmp_path / "out")
    assert contents(tmp_path / "out") == {}


@pytest.mark.slow
def test_what_arduino_would_refuse_gets_a_warning(mock_sketch, tmp_path):
    sketch = mock_sketch(tmp_path, "v1", lambda text: text[:-20]).rename(tmp_path / "My game")
    done = run("install", sketch, "--out", tmp_path / "out")
    assert "only from a folder called Yahtzee_v1" in done.stderr
    assert "see whether it is cut off" in done.stderr
    assert '#include "yz_handheld.h"' in (tmp_path / "out" / "My game" / "Yahtzee_v1.ino").read_text()


@pytest.mark.slow
def test_installing_again_keeps_the_options_and_names_what_starts_afresh(mock_sketch, tmp_path):
    sketch, out = mock_sketch(tmp_path, "v2"), tmp_path / "out"
    learner = yz.diagnose(yz.sample_export("v2-installed")).learner
    copy = yz.install(sketch, out, win="learn,65,max", weights=learner, dice_hint=True).folder
    first = contents(copy)
    said = " ".join(run("install", sketch, "--out", out).stdout.split())
    assert contents(copy) == first
    assert all(part in said for part in ("--win learn,65,max", "--dice-hint", "--weights", "keeps its results"))

    changed = yz.install(sketch, out, win="55,65,max")
    assert "the results of Normal start afresh" in str(changed) and "--dice-hint" in str(changed)
    yz.install(sketch, out, dice_hint=False)
    assert contents(copy) == contents(yz.install(sketch, tmp_path / "new").folder)
    as_released = {"against": "greedy", "win": "55,65,max", "max_bytes": "256K", "seed": 0}
    assert contents(copy) == contents(yz.install(sketch, tmp_path / "spelt out", **as_released).folder)


def test_the_headers_of_the_first_release_tell_their_options(tmp_path):
    def headers(against):
        return Headers(
            tmp_path,
            f'  {{"God Mode", 302u, 7464, 25215, "Wins 75%"}},\n  Serial.println("Player Against,{against}");\n'
            "// yahtzee tables --player --win 40,learn,max --max-bytes 65536 --seed 7\n",
        )

    earlier = headers("a model of a person who averages 190 points")
    options = {"against": "190", "win": "40,learn,max", "max_bytes": 65536, "seed": 7, "dice_hint": False}
    assert ({name: earlier.option(name) for name in options}, earlier.players) == (options, {"God Mode": "302"})
    assert headers("optimal").option("against") == "optimal"
    with pytest.raises(yz.YahtzeeError, match="which --against"):
        headers("the player mine").option("against")


def test_another_releases_lines_are_replaced_but_not_the_owners(mock_sketch, tmp_path):
    sketch = SketchFolder(mock_sketch(tmp_path, "v1"))
    tabs, _ = edited(sketch.tabs, "v1")
    copy, name = tmp_path / "out" / "Yahtzee_v1", "Yahtzee_v1.ino"
    sketch.write_copy(copy, tabs | {name: tabs[name].replace(b"yz_handheld_note_roll", b"retired")}, {})
    sketch.write_copy(copy, tabs, {})
    assert (copy / name).read_bytes() == tabs[name]
    (copy / name).write_bytes(tabs[name].replace(b"yz_handheld_note_roll", b"// yz_handheld_note_roll"))
    assert "is not what would be written" in refusal(sketch.path, copy.parent)


def test_changed_scoring_is_refused_by_its_functions_name(mock_sketch, tmp_path, monkeypatch):
    def sketch(name, old="", new=""):
        scores = "\nint calculateCategoryScore(int *faces, int box) { return box == 8 ? 25 : faces[0]; }\n"
        return mock_sketch(tmp_path / name, "v2", lambda text: (text + scores).replace(old, new))

    stock = SketchFolder(sketch("stock")).tabs
    monkeypatch.setattr(
        scoring, "FINGERPRINTS", {name: scoring.fingerprint(stock, name) for name in scoring.FINGERPRINTS}
    )
    scoring.check_scoring(
        SketchFolder(sketch("tidied", "return box == 8", "Serial.print(1); // !\nreturn box==8")).tabs
    )
    assert "changed, in calculateCategoryScore, so" in refusal(sketch("house", "? 25", "? 30"), tmp_path / "out")
    doubled = sketch("doubled", "= pointsFor(selectedCategory)", "= 2 * pointsFor(selectedCategory)")
    assert "changed, in selectCategory, so" in refusal(doubled, tmp_path / "out")

import re

import numpy as np
import pandas as pd
import pytest
from helpers import DATA

import yahtzee as yz

CLEAN = (DATA / "log.csv").read_text()
TABLE = pd.read_csv(DATA / "log.csv", dtype=str, keep_default_na=False)


def read(tmp_path, saved, **options):
    (tmp_path / "log.csv").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    return yz.read_log(tmp_path / "log.csv", **options)


FORMS = {
    "unsorted and spaced dice": re.sub(r"\b[1-6]{5}\b", lambda dice: " ".join(dice[0][::-1]), CLEAN),
    "other case and spelling": CLEAN.title().replace("_", " ").replace("Roll", "ROLL "),
    "semicolons, BOM and CRLF": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "a title, blank rows and a total": "My games,,\n\n" + CLEAN.replace("\n", "\n,,,\n") + "Total,,,,,,,,300",
    "comments, and games named #1": "# mine\n" + re.sub(r"(?m)^(?=\d)", "#", CLEAN) + "# more, some, day\n",
    "decimals": re.sub(r"\b\d+\b", r"\g<0>.0", CLEAN),
    "thousands separators": re.sub(r"\b(\d\d)(\d{3})\b", r'"\1,\2"', CLEAN),
    "one cell a line": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "other column order and notes": TABLE.iloc[:, ::-1].assign(note="two\nlines").to_csv(index=False),
    "no game, turn or points": TABLE.drop(columns=["game", "turn", "points"]).to_csv(index=False),
    "the game named once": TABLE.assign(game=TABLE["game"].mask(TABLE["game"].duplicated(), "")).to_csv(index=False),
    "sorted by box": TABLE.sort_values(["game", "box"]).to_csv(index=False),
    "all five kept, to stop": CLEAN.replace("12346,,,,", "12346,12346,12346,,"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_log_reads_however_it_was_saved(tmp_path, form):
    assert all(map(np.array_equal, read(tmp_path, FORMS[form]).turns, yz.read_log(DATA / "log.csv").turns))


def test_a_workbook_reads(tmp_path):
    pd.read_csv(DATA / "log.csv").to_excel(tmp_path / "log.xlsx", index=False)
    assert yz.read_log(tmp_path / "log.xlsx").csv_text() == CLEAN


def test_without_an_opponent_only_the_handheld_model_complains(tmp_path):
    log = read(tmp_path, TABLE.drop(columns="opponent_total").to_csv(index=False))
    assert yz.grade(log).loss_per_game == yz.grade(DATA / "log.csv").loss_per_game
    with pytest.warns(yz.YahtzeeWarning, match="no opponent"):
        yz.grade(log, model="handheld-hard")


def test_a_last_turn_without_a_box_is_left_out(tmp_path):
    with pytest.warns(yz.YahtzeeWarning, match="no box yet"):
        assert read(tmp_path, CLEAN + "2,7,12345").csv_text() == CLEAN


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("23466,66,", "23466,55,", r"game 1, turn 3 \(line 4\): 55 cannot be kept from 23466"),
        ("23466,66,13566", "23466,66,13556", "turn 3 .* cannot follow the keep 66"),
        ("23466,66,", "23466,,", "turn 3 .* no keep is given"),
        ("23466,", "23467,", "turn 3 .* not 7"),
        ("23466,", "2346,", "turn 3 .* five dice"),
        ("sixes,18", "sixes,24", "turn 3 .* scores 18 in Sixes"),
        ("sixes,18", "yahtzee,0", "turn 3 .* already filled"),
        ("sixes,18", ",18", "turn 3 .* No box"),
        ("sixes,18,67", "sixes,18,many", "turn 3 .* whole number"),
        ("1,3,23466", "1,2,23466", "game 1, turn 2 .* twice"),
        ("1,3,23466", "3,1,23466", "game 1, turn 4 .* Turn 3 is missing"),
        ("12346,,,,", "12346,1234,,,", "turn 11 .* followed by no roll"),
        ("keep2", "kept", "no header with the column keep2"),
    ],
)
def test_an_impossible_move_names_its_game_and_turn(tmp_path, old, new, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        read(tmp_path, CLEAN.replace(old, new, 1))


def test_rules_must_agree_with_the_log(tmp_path):
    with pytest.raises(yz.YahtzeeError, match="played under the kniffel rules"):
        read(tmp_path, TABLE.assign(rules="kniffel").to_csv(index=False), rules="official")
    with pytest.raises(yz.YahtzeeError, match="Give their file"):
        read(tmp_path, TABLE.assign(rules="ours").to_csv(index=False))


def test_a_name_is_saved_as_text_and_read_back_whole(tmp_path):
    log = read(tmp_path, TABLE.assign(player=np.where(TABLE["game"] == "1", "=1+1", "Ann")).to_csv(index=False))
    assert ",'=1+1\n" in log.csv_text()
    assert yz.read_log(log.save(tmp_path / "again.csv")).cards == [("1", "=1+1"), ("2", "Ann")]

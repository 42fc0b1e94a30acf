import re
from dataclasses import replace

import pytest
from helpers import DATA, ROOT

import yahtzee as yz

HOUSE = (DATA / "house.toml").read_text()


def test_a_file_sets_every_rule():
    card = yz.Card("fours=20,fives=20,yahtzee=50", rules=DATA / "house.toml")
    assert card.rules.name == "Grandma's"
    assert card.write("full_house", "22333").total - card.total == 13
    assert card.write("large_straight", "44444").total - card.total == 45 + 50
    assert card.write("sixes", "16666").upper_bonus == 50


@pytest.mark.parametrize(
    "saved",
    [
        HOUSE.encode("utf-8-sig"),
        HOUSE.encode("utf-16"),
        HOUSE.replace("45", '"45"').encode(),
        HOUSE.replace("\n", "\r\n").encode(),
        HOUSE.replace("\n", "\r").encode(),
        ("# caf\xe9\n" + HOUSE).encode("cp1252"),
        HOUSE.replace(' "', " “").replace('"', "”").encode(),
        HOUSE.replace("full_house", '"Full House"').replace('joker = "free"', 'Joker = "Free"').encode(),
    ],
)
def test_a_file_reads_however_it_was_saved(tmp_path, saved):
    (tmp_path / "rules.toml").write_bytes(saved)
    assert yz.load_rules(tmp_path / "rules.toml") == yz.load_rules(DATA / "house.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no settings"),
        ("upper_bonus 35", "not valid TOML"),
        ("uper_bonus = 35", "Did you mean upper_bonus"),
        ("upper_bonus = -1", "from 0 to 500"),
        ("upper_bonus = true", "whole number"),
        ("upper_bonus_threshold = 106", "from 1 to 105"),
        ("joker = true", "Unknown joker"),
        ("base = 'poker'", "Unknown base"),
        ("rolls = 7", "from 1 to 6"),
        ("order = 'random'", "Unknown order"),
        ("five_alike_is_full_house = 3", "true or false"),
        ("base = 'official'\n[boxes]\nyahtzee = false", "joker needs the Yahtzee box"),
        ("[boxes]\nthree_pairs = 20", "Unknown box"),
        ("[boxes]\nfull_house = 20\n'Full House' = 30", "given twice"),
        ("[boxes]\n" + "".join(f"{box} = false\n" for box in yz.load_rules().boxes), "at least one box"),
        ("boxes = 3", "must be a table"),
        ("[boxes]\nones = 3", "only the lower boxes"),
        ("[boxes]\nchance = [1]", "value of chance"),
        ("[boxes]\njoker = 'free'", "above the"),
        ("name = 'official'", "not the official rules"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, text, cause):
    (tmp_path / "rules.toml").write_text(text)
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.load_rules(tmp_path / "rules.toml")


def test_a_box_of_no_known_kind_is_refused():
    with pytest.raises(yz.YahtzeeError, match="Unknown kind of box 'three_pairs'"):
        replace(yz.load_rules(), lower_boxes=(("yahtzee", 50), ("three_pairs", 20)))


def test_a_file_can_describe_another_game(tmp_path):
    (tmp_path / "rules.toml").write_text(
        'base = "Free Joker"\nrolls = 4\norder = "Fixed"\nfive_alike_is_full_house = true\njoker = "top"\n'
        "[boxes]\nthree_of_a_kind = false\nones = false\ntwo_pairs = true\n"
    )
    rules = yz.load_rules(tmp_path / "rules.toml")
    assert (rules.rolls, rules.order, rules.five_alike_is_full_house, rules.joker) == (4, "fixed", True, "top")
    assert (rules.boxes[0], rules.boxes[5], rules.boxes[-1]) == ("twos", "four_of_a_kind", "two_pairs")


def test_house_rules_are_not_house_rules_rules():
    for name, title in [("House rules", "House rules"), ("Gran's", "Gran's rules")]:
        assert str(yz.advise("12345", rules=yz.load_rules(name=name))).endswith(f"({title}).")
    sources = [path for path in (ROOT / "yahtzee").rglob("*") if path.suffix in (".py", ".j2", ".js")]
    assert not [path for path in sources if re.search(r"[{.]rules ?}+ rules", path.read_text("utf-8"))]

import pytest

import yahtzee as yz

NAMES = {
    "ones": ["1's", "Ace", "Einser", "Ettor", "Aces (count and add only aces)"],
    "three_of_a_kind": ["threeOfAKind", "3-Kind", "3 kind", "Dreierpasch", "Tretal"],
    "full_house": ["FullHouse", "FH", "Kåk", "KÅK", "Full-House"],
    "small_straight": ["Short", "Sm. Straight", "Kleine Strasse", "Liten stege"],
    "large_straight": ["long straight", "Große Straße", "GROSSE STRASSE", "Stor straight"],
    "two_pairs": ["two pair", "Två par", "To par"],
    "yahtzee": ["Kniffel", "Yatzy"],
}


@pytest.mark.parametrize(("box", "name"), [(box, name) for box, names in NAMES.items() for name in names])
def test_a_name_means_the_same_on_a_card_in_rules_and_in_a_log(box, name, tmp_path):
    assert yz.Card(f"{name}=0", rules="yatzy").filled == {box: 0}
    assert box not in yz.load_rules("yatzy", boxes={name: False}).boxes
    (tmp_path / "log.csv").write_text(f"roll1,keep1,roll2,keep2,roll3,box\n12346,,,,,{name}\n", "utf-8")
    assert f",{box}," in yz.read_log(tmp_path / "log.csv", rules="yatzy").csv_text()


@pytest.mark.parametrize("name", ["Free Joker", "FreeJoker", "free_joker"])
def test_a_games_name_is_spelled_freely(name):
    assert yz.load_rules(name).name == "free-joker"

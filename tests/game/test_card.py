import pytest
from helpers import card_with_open

import yahtzee as yz


@pytest.mark.parametrize(
    ("rules", "dice", "box", "points"),
    [
        ("handheld", "12334", "small_straight", 30),
        ("handheld", "12346", "small_straight", 30),
        ("handheld", "23453", "small_straight", 30),
        ("handheld", "55521", "three_of_a_kind", 18),
        ("handheld", "14444", "full_house", 0),
        ("official", "33333", "four_of_a_kind", 15),
        ("official", "33333", "full_house", 0),
        ("yatzy", "23453", "small_straight", 0),
        ("yatzy", "23456", "small_straight", 0),
        ("yatzy", "66123", "two_pairs", 0),
        ("yatzy", "66661", "two_pairs", 0),
        ("yatzy", "66333", "two_pairs", 18),
        ("yatzy", "66333", "one_pair", 12),
        ("yatzy", "55556", "three_of_a_kind", 15),
        ("yatzy", "22555", "full_house", 19),
    ],
)
def test_cases_that_other_programs_got_wrong(rules, dice, box, points):
    assert yz.Card(rules=rules).write(box, dice).total == points


@pytest.mark.parametrize(
    ("rules", "yahtzee", "gain"),
    [("official", 50, 140), ("free-joker", 50, 140), ("official", 0, 40), ("handheld", 50, 100), ("kniffel", 50, 0)],
)
def test_five_fours_as_a_large_straight(rules, yahtzee, gain):
    card = yz.Card({"fours": 8, "yahtzee": yahtzee}, rules=rules)
    assert card.write("large_straight", "44444").total - card.total == gain


def test_the_forced_joker_takes_its_upper_box_then_a_lower_one():
    def allowed(*open_boxes):
        card = card_with_open(*open_boxes, rules="official")
        return {option.box for option in yz.advise("44444", 0, card).options}

    assert allowed("ones", "fours", "chance") == {"fours"}
    assert allowed("ones", "full_house", "chance") == {"full_house", "chance"}
    assert allowed("ones", "twos") == {"ones", "twos"}
    with pytest.raises(yz.YahtzeeError, match="forced joker"):
        yz.Card("yahtzee=50", rules="official").write("chance", "44444")


def test_the_bonus_starts_at_63():
    card = yz.Card("twos=6,threes=9,fours=12,fives=15,sixes=18")
    assert (card.write("ones", "11234").total, card.write("ones", "11134").total) == (62, 98)


def test_a_card_reads_as_people_type_it_and_as_it_prints():
    card = yz.Card(" Aces = 5; Full House:25, YAHTZEE=50,extra-yahtzees=1,")
    assert (card.total, card) == (180, yz.Card(str(card)))


@pytest.mark.parametrize(
    ("dice", "rerolls", "card", "cause"),
    [
        ("12340", 2, "", "1 to 6, not 0"),
        ("1234", 2, "", "five dice"),
        ("12x45", 2, "", "as dice"),
        ("12345", 3, "", "Rerolls must be"),
        ("12345", 2, "threes=7", "Threes cannot hold 7"),
        ("12345", 2, "chance=0", "Chance cannot hold 0"),
        ("12345", 2, "ones=-1", "Ones must be"),
        ("12345", 2, "ones=1,aces=2", "twice"),
        ("12345", 2, "trees=3", "Did you mean threes"),
        ("12345", 2, "one_pair=2", "Unknown box"),
        ("12345", 2, "ones", "Cannot read"),
        ("12345", 2, "yahtzee=0,ones=5,extra_yahtzees=1", "only once"),
        ("12345", 2, "yahtzee=50,ones=5,extra_yahtzees=2", "fills a box"),
        ("12345", 2, card_with_open(), "card is full"),
    ],
)
def test_an_impossible_position_names_its_cause(dice, rerolls, card, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.Position(dice, rerolls, card)

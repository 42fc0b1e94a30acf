import pytest
from helpers import card_with_open, run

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
        ("12345", 2, "ones 3", "Cannot read"),
        ("12345", 2, "ones", "score in Ones: the upper bonus"),
        ("12345", 2, "yahtzee", "score in Yahtzee, as yahtzee=0 or yahtzee=50"),
        ("12345", 2, "yahtzee=0,ones=5,extra_yahtzees=1", "only once"),
        ("12345", 2, "yahtzee=50,ones=5,extra_yahtzees=2", "fills a box"),
        ("12345", 2, card_with_open(), "card is full"),
    ],
)
def test_an_impossible_position_names_its_cause(dice, rerolls, card, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.Position(dice, rerolls, card)


@pytest.mark.parametrize(
    ("rules", "short", "whole"),
    [
        ("handheld", "chance,full house", "chance=22,full_house=25"),
        ("kniffel", "yahtzee", "yahtzee=50"),
        ("yacht", "sixes", "sixes=24"),
        ("handheld", "ones,fours=20,fives=25,sixes=30", "ones=3,fours=20,fives=25,sixes=30"),
        ("handheld", "ones,fours=0,fives=0,sixes=0", "ones=3,fours=0,fives=0,sixes=0"),
    ],
)
def test_a_score_that_cannot_change_the_move_may_be_left_out(rules, short, whole):
    vague, full = (yz.advise("22346", 1, card, rules=rules) for card in (short, whole))
    assert vague.table["cost"].to_dict() == pytest.approx(full.table["cost"].to_dict())
    assert "not counting your points in" in str(vague)
    card = vague.position.card.write("twos", "22346")
    assert card == yz.Card(str(card), rules=rules) and card.unscored


def test_an_aim_needs_every_score():
    for ask in (
        lambda: yz.advise("12345", card="chance", target=200),
        lambda: yz.advise("12345", opponent_card="chance"),
        lambda: yz.target(200, "chance"),
        lambda: yz.win_chance("", "chance"),
        lambda: yz.player("handheld-hard").choose(yz.Position("12345", 2, "chance")),
    ):
        with pytest.raises(yz.YahtzeeError, match="give the score in Chance"):
            ask()


@pytest.mark.parametrize("open_boxes", ["yahtzee,chance", "Chance; Yahtzee", ["yahtzee", "chance"]])
def test_a_card_can_name_its_open_boxes(open_boxes):
    card = yz.Card("sixes=24", open=open_boxes)
    assert card.open_boxes == ("yahtzee", "chance") and card.total == 24
    assert len(card.unscored) == 10 and "sixes" not in card.unscored and yz.Card(str(card)) == card


@pytest.mark.parametrize(
    ("filled", "open_boxes", "cause"),
    [
        ("sixes=24", "sixes,yahtzee", "Sixes is given as both filled and open"),
        ("chance", "chance,yahtzee", "Chance is given as both filled and open"),
        ("", "yahtzee,chanse", "chance"),
        ("", "chance", "Give the score in Yahtzee"),
        ("", "sixes,yahtzee", "Ones, Twos, Threes, Fours, Fives: the upper bonus"),
        ("", 3, "The open boxes"),
    ],
)
def test_open_boxes_that_cannot_be_right_name_the_cause(filled, open_boxes, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.Card(filled, open=open_boxes)


@pytest.mark.parametrize("command", ["advise 11346", "target 30", "simulate greedy --games 5", "distribution greedy"])
def test_every_command_with_a_card_takes_its_open_boxes(command):
    card = ["--card", str(card_with_open("chance"))]
    assert run(*command.split(), *card, "--open", "chance").stdout == run(*command.split(), *card).stdout != ""
    assert "both filled and open" in run(*command.split(), *card, "--open", "ones").stderr

"""A value table as a player, against the optimum, the headers' own means and a strategy that looks the table up."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers import card_with_open, run, run_json

import yahtzee as yz
from yahtzee.core.game import file_kinds
from yahtzee.play.players.tables import frames

# A short card, on which totals still merge and extra Yahtzees are paid.
GONE = ["ones", "twos", "threes", "three_of_a_kind", "four_of_a_kind", "small_straight", "large_straight"]
SHORT = yz.load_rules("official", upper_bonus_threshold=45, boxes=dict.fromkeys(GONE, False))


@cache
def solved():
    return yz.solve(SHORT)


def noisy(seed):
    table = solved().table
    return table.assign(points_to_come=table["points_to_come"] + np.random.default_rng(seed).normal(0, 5, len(table)))


def mean_of(table):
    return yz.distribution(table, rules=SHORT).mean


@pytest.mark.slow
def test_the_solved_table_plays_the_published_optimum_in_any_order():
    scores = yz.distribution(yz.solve("official").table.sample(frac=1, random_state=1))
    assert (scores.rules.name, scores.exact) == ("official", True)
    assert scores.mean == pytest.approx(254.5877287345, abs=1e-8)


def test_each_table_has_its_own_exact_distribution():
    exact = yz.distribution(noisy(1), rules=SHORT)
    assert exact.mean != mean_of(noisy(2))
    assert exact.mean < solved().expected_score - 1
    graded = yz.strength(noisy(1), 20_000, rules=SHORT)
    assert graded.mean == pytest.approx(exact.mean, abs=3.5 * graded.standard_error)


def test_totals_with_the_same_future_are_told_apart():
    """With Sixes alone left to fill above, neither 0 nor 4 can reach the bonus."""
    table = solved().table
    sixes = 1 << SHORT.boxes.index("sixes")
    lured = (table["open_boxes"] == sixes) & (table["upper_total"] == 4)
    playing = yz.player(table.assign(points_to_come=table["points_to_come"] + 1000 * lured), rules=SHORT)
    hopeless, favoured = (card_with_open("sixes", "chance", rules=SHORT, fours=fours) for fours in (0, 4))
    assert playing.choose(yz.Position("66661", 0, hopeless)).box == "sixes"
    assert playing.choose(yz.Position("66661", 0, favoured)).box == "chance"

    def looked_up(turn):
        return playing.choose(turn) if turn.total >= 0 else None  # to read the total is to be simulated

    rival = card_with_open("sixes", "chance", rules=SHORT, fours=4)
    exact = yz.win_chance(favoured, rival, players=(playing, "optimal"))
    played = yz.win_chance(favoured, rival, players=(looked_up, "optimal"), games=4000)
    assert exact.games is None and played.games == 4000
    assert played.probability == pytest.approx(exact.probability, abs=3.5 * played.standard_error)
    assert exact.probability < 0.5 - 7 * played.standard_error


def test_full_cards_are_not_read_and_the_state_may_be_the_index():
    table = solved().table
    in_play = table["open_boxes"] > 0
    forms = [
        table[in_play],
        table.assign(points_to_come=table["points_to_come"].where(in_play, 99)),
        table.set_index(["open_boxes", "upper_total", "earns_extras"]),
    ]
    assert [*map(mean_of, forms)] == pytest.approx([solved().expected_score] * 3)


@pytest.mark.parametrize("name", ["optimal.csv", "optimal.NPZ"])
def test_a_saved_table_plays_under_its_own_house_rules_alone(tmp_path, name):
    path = str(solved().save(tmp_path / name))
    assert mean_of(path) == pytest.approx(solved().expected_score)
    for rules in (None, yz.load_rules(SHORT, joker="free")):  # the second has the same states
        with pytest.raises(yz.YahtzeeError, match=r"are for 'house rules .* Give their file"):
            yz.player(path, rules=rules)


@pytest.mark.parametrize("name", ["yacht.csv", "yacht.npz"])
def test_a_saved_table_brings_a_named_game(tmp_path, name):
    path = yz.solve("yacht").save(tmp_path / name)
    assert run_json("simulate", path, "--games", 5)["rules"] == "yacht"
    assert run_json("duel", "greedy", path, "--games", 5)["rules"] == "yacht"
    assert yz.duel("greedy", path, 5).first == "greedy"
    assert yz.win_chance(*[card_with_open("chance", rules="yacht").filled] * 2, players=(path, "greedy")).tie > 0
    assert "for the yacht rules, not for handheld" in run("simulate", path, "--rules", "handheld").stderr


def test_the_rules_stay_with_a_table_through_pandas_and_a_spreadsheet(tmp_path):
    table = pd.read_csv(solved().save(tmp_path / "saved.csv")).sample(frac=1, random_state=1)
    table.rename(columns=str.title).to_csv(tmp_path / "again.csv", sep=";", decimal=",")
    table.to_excel(tmp_path / "again.xlsx")
    for form in (table, tmp_path / "again.csv", tmp_path / "again.xlsx"):
        assert mean_of(form) == pytest.approx(solved().expected_score)
        with pytest.raises(yz.YahtzeeError, match="are not those"):
            yz.player(form, rules=yz.load_rules(SHORT, joker="free"))


@pytest.mark.parametrize(
    ("truths", "encoding", "above", "options"),
    [
        (("FALSE", "TRUE"), "utf-8-sig", "", {"index": False}),
        (("FALSCH", "WAHR"), "cp1252", "sep=;\r\n", {"sep": ";", "decimal": ","}),
        ((0, 1), "utf-16", "My values\r\n\r\n", {"sep": "\t", "quoting": 1}),
    ],
)
def test_a_spreadsheet_may_save_it_again(tmp_path, truths, encoding, above, options):
    table = noisy(1)
    saved = table.assign(earns_extras=[truths[earns] for earns in table["earns_extras"].tolist()]).iloc[:, ::-1]
    saved = saved.rename(columns=lambda column: column.replace("_", " ").title())
    text = saved.to_csv(lineterminator="\r\n", float_format="%.10g", **options)
    (tmp_path / "mine.csv").write_bytes((above + text + options.get("sep", ",") * 4 + "\r\n").encode(encoding))
    assert mean_of(tmp_path / "mine.csv") == pytest.approx(mean_of(table))


def changed(column, value):
    def change(table):
        return table.assign(**{column: [value, *table[column][1:]]})

    return change


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda table: table.drop(columns="upper_total"), "lacks upper_total"),
        (lambda table: table.rename(columns={"turn_points": "Points to come"}), "two columns named points_to_come"),
        (lambda table: table[2:], r"no row in .* \(open_boxes .*\) and 1 other,"),
        (lambda table: table[:0], "no row in"),
        (lambda table: table.iloc[[0, *range(len(table))]], r"more than one row .*open_boxes 63, upper_total 0"),
        (changed("points_to_come", np.nan), r"NaN or an empty cell for the state \(open_boxes 63"),
        (changed("points_to_come", np.inf), "has 'inf'"),
        (changed("points_to_come", "lots"), "has 'lots'"),
        (changed("open_boxes", 8191), "from 0 to 63, but .* other rules"),
        (changed("upper_total", 0.5), "whole number"),
        (changed("upper_total", 1), "No game under .* other rules"),
        (changed("earns_extras", "maybe"), "true or false"),
        (lambda table: table.assign(format_version=2), "format_version '2', and this release reads only 1"),
        (lambda table: table.assign(rules="poker"), "names the rules 'poker'"),
        (lambda table: changed("rules", "yatzy")(table.assign(rules="yacht")), "both 'yacht' and 'yatzy'"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(tmp_path, spoil, message):
    table = spoil(solved().table)
    table.to_csv(tmp_path / "mine.csv", index=False)
    for form in (table, tmp_path / "mine.csv"):
        with pytest.raises(yz.YahtzeeError, match=message):
            yz.player(form, rules=SHORT)


def test_a_table_knows_its_rules():
    table = yz.solve("yacht").table
    assert (
        yz.duel("greedy", table, 5).rules.name == yz.win_chance("", "", players=(table, "greedy")).rules.name == "yacht"
    )
    with pytest.raises(yz.YahtzeeError, match="for the yacht rules, not for yacht-dice"):
        yz.player(table, rules="yacht-dice")
    with pytest.raises(yz.YahtzeeError, match="Pass them as rules"):
        yz.player(solved().table)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", None, "Cannot read"),
        ("a.csv", b"", "lacks open_boxes"),
        ("a.csv", b"open_boxes,upper_total,earns_extras,points_to_come\n", "no row in"),
        ("a.csv", b'open_boxes,upper_total,earns_extras,points_to_come\n1,"0', "as CSV"),
        ("a.npz", b"PK\3\4", "not a whole .npz"),
        ("a.h", b"int main() {};", "no value table"),
    ],
)
def test_a_faulty_file_is_refused(tmp_path, name, data, message):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    done = run("simulate", tmp_path / name)
    assert done.returncode == 2 and message in done.stderr


def test_files_past_the_limit_are_refused(tmp_path, monkeypatch):
    for module in (file_kinds, frames):
        monkeypatch.setattr(module, "SIZE_LIMIT", 1 << 20)
    (tmp_path / "a.csv").write_bytes(bytes(2 << 20))
    np.savez_compressed(tmp_path / "a.npz", open_boxes=np.zeros(1 << 18))
    for name in ("a.csv", "a.npz"):
        with pytest.raises(yz.YahtzeeError, match="limit of 1 MB"):
            yz.player(tmp_path / name)


@pytest.mark.slow
@pytest.mark.parametrize("size", [None, 4096])
def test_a_header_plays_to_its_stated_mean(tmp_path, size):
    header = yz.v2_table(size)
    path = header.save(tmp_path)
    assert yz.distribution(header).mean == pytest.approx(header.expected_score, abs=1e-9)
    assert run_json("distribution", path)["mean"] == pytest.approx(header.expected_score, abs=1e-9)
    with pytest.warns(yz.YahtzeeWarning, match="made for the handheld rules"):
        yz.player(path, rules="official")
    with pytest.raises(yz.YahtzeeError, match="not for official"):
        yz.player(header, rules="official")

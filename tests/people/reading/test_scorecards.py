"""Simulated games, written out as people keep them."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, run, run_json

import yahtzee as yz
from yahtzee.people.reading import scorecards
from yahtzee.play.games.loop import play
from yahtzee.play.games.throws import seeded

from .damage import damaged, places_named, with_slips

BOXES = list(yz.load_rules().boxes)
UPPER = BOXES[:6]
GERMAN = ["Einser", "Zweier", "Dreier", "Vierer", "Fünfer", "Sechser", "Dreierpasch", "Viererpasch", "Full-House"]
GERMAN += ["Kleine Straße", "Große Straße", "Kniffel", "Chance"]


def played(who, games, seed=1):
    """A row for each card."""
    (side,) = play([yz.player(who)], [seeded(seed)], range(games))
    return pd.DataFrame(side.sheet.T, columns=[*BOXES, "bonus", "yahtzee bonus"]).assign(total=side.total)


@cache
def twenty():
    ann = played("optimal", 100).sort_values("yahtzee bonus", kind="stable").iloc[[*range(8), -2, -1]]
    cards = pd.concat({"Ann": ann.reset_index(drop=True), "Åke": played("greedy", 10)}, names=["player", "game"])
    assert cards["yahtzee bonus"].any() and cards["bonus"].any()
    return cards.reset_index().assign(game=lambda cards: cards["game"] + 1).sort_values("game", kind="stable")


def long():
    table = twenty().set_index(["game", "player"]).rename_axis(columns="category")
    return table.stack().rename("score").reset_index()


def pad(heading, cards=None):
    cards = twenty() if cards is None else cards
    upper = cards[UPPER].sum(axis=1)
    lines = cards[UPPER].assign(
        **{"TOTAL SCORE": upper, "BONUS": cards["bonus"], "TOTAL of upper section": upper + cards["bonus"]}
    )
    lines = lines.join(cards[[*BOXES[6:], "yahtzee bonus"]]).assign(**{"GRAND TOTAL": cards["total"]})
    rows = [[label, *(text.format(**card) for _, card in cards.iterrows())] for label, text in heading]
    return pd.DataFrame([*rows, *lines.T.reset_index().values.tolist()])


def with_header(table):
    return pd.DataFrame([list(table), *table.values.tolist()])


def printed_pad():
    table = pad([("UPPER SECTION", "Game #{game}"), ("Name", "{player}")]).replace(0, "-")
    table.insert(1, "how", ["HOW TO SCORE", "", *["Count and add only these"] * (len(table) - 2)])
    return table


LAYOUTS = {
    "a row for each box": lambda: with_header(long()),
    "named once": lambda: with_header(
        long().assign(**{c: long()[c].where(long()["category"] == "ones") for c in ("game", "player")})
    ),
    "sorted by box": lambda: with_header(
        long().sort_values("category", kind="stable", key=lambda names: names.map([*twenty()].index))
    ),
    "names typed anew in each row": lambda: with_header(
        long().assign(
            player=lambda rows: rows["player"].mask(rows["category"] == "twos", rows["player"].str.upper() + ".")
        )
    ),
    "boxes with no games": lambda: with_header(long().drop(columns="game")),
    "a row for each card": lambda: with_header(twenty()),
    "cards in German, with no games": lambda: with_header(
        twenty()
        .drop(columns="game")
        .rename(columns=dict(zip(BOXES, GERMAN, strict=True)) | {"player": "Spieler", "total": "Endsumme"})
    ),
    "a pad": lambda: pad([("", "{player}")]),
    "a pad with labelled rows": lambda: pad([("Player", "{player}"), ("Game", "{game}")]),
    "a pad with both in one cell": lambda: pad([("Box", "{player} {game}")]),
    "a printed pad": printed_pad,
    "a pad for each game": lambda: pd.concat(
        pad([(f"Game {game}", "{player}")], cards) for game, cards in twenty().groupby("game")
    ),
}
SAVINGS = {
    "cards.csv": {},
    "excel.csv": {"sep": ";", "encoding": "cp1252", "lineterminator": "\r\n"},
    "unicode.txt": {"sep": "\t", "encoding": "utf-16"},
    "cards.xlsx": {},
}


def save(table, path):
    write = table.to_excel if path.suffix == ".xlsx" else table.to_csv
    write(path, index=False, header=False, **SAVINGS.get(path.name, {}))
    return path


def facts(found):
    return {name: own.scores.tolist() for name, own in found.players.items()}, found.pairs.iloc[:, :5].values.tolist()


def truth():
    ann, ake = (twenty().query("player == @name")["total"].to_numpy() for name in ("Ann", "Åke"))
    return {"Ann": ann.tolist(), "Åke": ake.tolist()}, [
        ["Ann", "Åke", (ann > ake).sum(), (ann < ake).sum(), (ann == ake).sum()]
    ]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_cards_give_the_same_result(layout, saving, tmp_path):
    found = yz.scores(save(LAYOUTS[layout](), tmp_path / saving))
    scores, pairs = truth()
    assert (found.warnings, facts(found)) == ((), (scores, [] if "no games" in layout else pairs))


def test_a_sheet_for_each_player(tmp_path):
    with pd.ExcelWriter(tmp_path / "pads.xlsx") as book:
        for name, cards in twenty().groupby("player"):
            pad([("", "Game {game}")], cards).to_excel(book, sheet_name=name, index=False, header=False)
        pd.DataFrame({"notes": ["buy dice"]}).to_excel(book, sheet_name="Notes")
    found = yz.scores(tmp_path / "pads.xlsx")
    assert facts(found) == truth() and found.left_out == ("the sheet Notes",)


def with_first_card(tmp_path, layout=with_header, **changes):
    cards = twenty().astype(object).reset_index(drop=True)
    cards.loc[0, list(changes)] = list(changes.values())
    return yz.scores(save(layout(cards), tmp_path / "cards.csv"))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"fives": 12}, "Fives cannot hold 12"),
        ({"sixes": "lots"}, "Sixes must be a whole number"),
        ({"yahtzee": 0, "yahtzee bonus": 100}, "cannot have 1 extra Yahtzees"),
        ({"yahtzee bonus": 150}, "no bonus for extra Yahtzees"),
    ],
)
def test_an_impossible_card_is_asked_about(changes, cause, tmp_path):
    with pytest.raises(yz.YahtzeeError, match=rf'cards.csv, line 2 \(Ann, game 1\): .*{cause}.*--ignore "line 2"'):
        with_first_card(tmp_path, **changes)
    found = yz.scores(tmp_path / "cards.csv", ignore="line 2")
    assert (found.players["Ann"].games, found.players["Åke"].games) == (9, 10)


def test_on_a_pad_the_place_has_a_column(tmp_path):
    with pytest.raises(yz.YahtzeeError, match=r"cards.csv, line 6, column B \(Ann\): Fives cannot hold 12"):
        with_first_card(tmp_path, lambda cards: pad([("", "{player}")], cards), fives=12)


@pytest.mark.parametrize("line", ["total", "bonus"])
def test_a_written_sum_is_checked_and_not_trusted(line, tmp_path):
    found = with_first_card(tmp_path, **{line: 999})
    assert (
        facts(found) == truth()
        and f"'{line}' says 999, but the boxes give {twenty()[line].iloc[0]}," in found.warnings[0]
    )


def test_a_blank_is_a_zero_if_the_total_agrees_and_extras_may_be_ticks(tmp_path):
    cards = twenty().astype(object)
    cards["yahtzee bonus"] = ["✓" * (points // 100) for points in cards["yahtzee bonus"]]
    found = yz.scores(save(with_header(cards.where(cards != 0, "")), tmp_path / "cards.csv"))
    assert (found.warnings, facts(found)) == ((), truth())


def test_a_row_of_totals_is_no_player_but_summer_is(tmp_path):
    assert with_first_card(tmp_path, player="Summer").players["Summer"].games == 1
    assert "the row Total" in with_first_card(tmp_path, player="Total").left_out


def test_a_game_log_gives_its_cards(tmp_path):
    log = yz.duel("optimal", "greedy", 30, rules="official", log=True).log.save(tmp_path / "log.csv")
    found, graded = yz.scores(log), yz.grade(log).cards
    assert found.rules.name == "official"
    assert facts(found)[0] == graded.groupby("player")["score"].apply(list).to_dict()


def test_each_layout_is_known_as_scorecards(tmp_path):
    for layout in ("a row for each box", "a row for each card", "a pad"):
        path = save(LAYOUTS[layout](), tmp_path / "cards.csv")
        assert "`yahtzee scores`" in run("grade", path).stderr and "`yahtzee scores`" in run("stats", path).stderr
    assert "There is no scorecard" in run("scores", DATA / "house.toml").stderr


def test_the_command(tmp_path):
    path = save(with_header(twenty().replace("Åke", "<b>[red]")), tmp_path / "cards.csv")
    printed = run_json("scores", path)
    ann = printed["players"]["Ann"]
    assert (ann["games"], ann["mean_score"], printed["warnings"]) == (10, np.mean(truth()[0]["Ann"]), [])
    assert ann["interval"]["low"] < ann["mean_score"] < ann["interval"]["high"]
    assert ann["best_game_chance"] == yz.distribution("optimal").at_least(max(truth()[0]["Ann"]))
    text = run("scores", path).stdout
    assert "<b>[red] averages" in text and "perfect play averages 254" in text and "Where <b>[red] loses" in text
    assert "<b>" not in yz.scores(path)._repr_html_()


def standings(tmp_path, cards, players):
    """The cards, dealt in turn."""
    turn = np.arange(len(cards))
    cards = cards.assign(player=[f"p{n}" for n in turn % players], game=turn // min(players, 10))
    return yz.scores(save(with_header(cards), tmp_path / "cards.csv"))


@pytest.mark.slow
@pytest.mark.parametrize("games", [10, 100])
def test_about_one_optimal_player_in_twenty_is_told_of_a_gap(games, tmp_path):
    people = [
        own
        for seed in (1, 2, 3)
        for own in standings(tmp_path, played("optimal", 200 * games, seed), 200).players.values()
    ]
    assert 0.02 <= np.mean([(own.boxes["gap"] != "luck").any() for own in people]) <= 0.08


def test_a_hundred_games_find_greedys_upper_section(tmp_path):
    for own in standings(tmp_path, played("greedy", 500), 5).players.values():
        assert own.boxes.loc["upper_bonus", "gap"] == "below" and own.habits[0].startswith("The upper section")
        assert "scores less than perfect play" in str(own)


@pytest.mark.parametrize(("wins", "by_luck", "real"), [(9, 22 / 1024, True), (8, 112 / 1024, False)])
def test_a_record_is_judged_by_the_sign_test(wins, by_luck, real, tmp_path):
    cards = twenty().sort_values("total").iloc[[-1, 0] * wins + [0, -1] * (10 - wins)]
    cards = cards.assign(game=np.arange(20) // 2)
    (pair,) = yz.scores(
        save(with_header(cards.assign(player=["A", "B"] * 10)), tmp_path / "cards.csv")
    ).pairs.itertuples()
    assert (pair.wins, pair.by_luck, pair.more_than_luck) == (wins, pytest.approx(by_luck), real)


def test_the_limits(tmp_path, monkeypatch):
    crowd = played("greedy", 21).assign(player=[f"p{n}" for n in range(21)], game=1)
    with pytest.raises(yz.YahtzeeError, match="more than 20 players"):
        yz.scores(save(with_header(crowd), tmp_path / "cards.csv"))
    with pytest.raises(yz.YahtzeeError, match="the limit is 200"):
        standings(tmp_path, played("greedy", 201), 201)
    monkeypatch.setattr(scorecards, "MOST_CARDS", 19)
    with pytest.raises(yz.YahtzeeError, match="more than 19 cards"):
        yz.scores(save(with_header(twenty()), tmp_path / "cards.csv"))


@cache
def text_of(layout):
    return LAYOUTS[layout]().to_csv(index=False, header=False)


def card_at(layout, cards, line, column):
    """The number of the clean card that this place belongs to, if any."""
    if layout == "sorted by box":
        line = 2 + (line - 2) % len(cards)
    starts = [re.fullmatch(r"(?:line (\d+))?,? ?(?:column (\w+))?", card.where).groups("") for card in cards]
    return max(
        (at for at, start in enumerate(starts) if start[1] == column and int(start[0] or 0) <= line), default=None
    )


def check_damaged(path, layout, text, origins):
    path.write_text(text_of(layout), "utf-8")
    clean = scorecards.read_scorecards([path], None).cards
    assert [card.total for card in clean] == twenty()["total"].tolist()
    path.write_text(text, "utf-8")
    try:
        found = scorecards.read_scorecards([path], None)
    except yz.YahtzeeError as error:
        assert path.name in str(error)
        return
    named = {card_at(layout, clean, *place) for place in places_named(found.warnings, origins)}
    right = [card.points for at, card in enumerate(clean) if at not in named]
    assert sorted(card.points for card in found.cards if card.points in right) == sorted(right)
    assert sum(bool(card.points) for card in found.cards) <= len(clean)
    assert all(card.points for card in found.cards)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_card_is_read_exactly_unless_a_warning_names_that_card(tmp_path, layout):
    for text, origins in with_slips(text_of(layout), 20):
        check_damaged(tmp_path / "cards.csv", layout, text, origins)


def test_a_card_that_has_run_into_the_one_above_is_named(tmp_path):
    layout = "a row for each card"
    check_damaged(tmp_path / "cards.csv", layout, *damaged(text_of(layout), [(0.4, True, ",")]))


@pytest.mark.parametrize(
    ("layout", "right", "wrong"),
    [
        ("a row for each box", "score\n", "score"),
        ("a row for each box", "10,Ann,total", "10',Ann,total"),
        ("a pad", "\n(?=yahtzee bonus|GRAND)", ","),
    ],
    ids=["a row runs into the header", "a total is parted from its card", "a pad's last lines run together"],
)
def test_rows_that_run_together_or_apart_are_asked_about(tmp_path, layout, right, wrong):
    (tmp_path / "cards.csv").write_text(re.sub(right, wrong, text_of(layout)), "utf-8")
    with pytest.raises(yz.YahtzeeError, match=r"cards\.csv"):
        scorecards.read_scorecards([tmp_path / "cards.csv"], None)

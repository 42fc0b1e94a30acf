"""Who beats whom? Between equal players, each game that is not tied is the toss of a coin."""

from collections import Counter, defaultdict
from itertools import combinations, count

import numpy as np
import pandas as pd

from yahtzee._support.text import counted
from yahtzee.people.judging.paragraphs import Paragraphs
from yahtzee.people.reading.scorecards import ReadCard
from yahtzee.play.games.yardsticks import FALSE_ALARM


def pairs_of(cards: list[ReadCard]) -> pd.DataFrame:
    """The record of each two who met. `by_luck` is the chance that equal players have a record as one-sided."""
    records: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for game in _meetings(cards):
        for (first, own), (second, other) in combinations(sorted(game), 2):
            if first != second:
                records[first, second][(own > other) - (own < other)] += 1
    rows = [
        (*pair, record[1], record[-1], record[0], _sign_test(record[1], record[-1]))
        for pair, record in sorted(records.items())
    ]
    table = pd.DataFrame(rows, columns=["first", "second", "wins", "losses", "ties", "by_luck"])
    return table.assign(more_than_luck=table["by_luck"] * len(table) < FALSE_ALARM)


def about_pairs(pairs: pd.DataFrame, cards: list[ReadCard]) -> Paragraphs:
    if len({card.player for card in cards}) == 1:
        return []
    if pairs.empty:
        files = "The file does" if len({card.file for card in cards}) == 1 else "The files do"
        return [
            f"{files} not say who played against whom, so there is no record of wins and losses. "
            "To get one, add a column or row headed Game, and give the cards of one game the same number."
        ]
    heading = "Wins and losses, in the games that two people played together."
    if alone := len(cards) - sum(map(len, _meetings(cards))):
        heading += f" This leaves out {counted(alone, 'card')} with no known opponent."
    fewest = next(wins for wins in count(1) if _sign_test(wins, 0) * len(pairs) < FALSE_ALARM)
    too_few = pairs["wins"] + pairs["losses"] < fewest
    if too_few.any():
        heading += f" It takes at least {fewest} games to show who is better, even if one person wins them all."
    verdicts = np.select([pairs["more_than_luck"], too_few], ["more than luck", "too few games"], "could be luck")
    table = pairs.loc[:, :"ties"].rename(columns={"first": "player", "second": "against"})
    return [heading, table.assign(verdict=verdicts)]


def _meetings(cards: list[ReadCard]) -> list[list[tuple[str, int]]]:
    """Each player and score, for every game that is known to have had several."""
    games = defaultdict(list)
    for card in cards:
        if card.game is not None:
            games[card.game].append((card.player, card.total))
    return [game for game in games.values() if len(game) > 1]


def _sign_test(wins: int, losses: int) -> float:
    from scipy.special import bdtr  # it is slow to import

    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))

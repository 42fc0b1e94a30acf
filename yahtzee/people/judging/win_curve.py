"""How the chance of winning moved during one recorded game."""

from typing import TYPE_CHECKING

import numpy as np

from yahtzee._support.blocks import frame
from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.files import PathLike
from yahtzee.core.game.scoring import empty_state, scoring_of, write
from yahtzee.people.reading.log_reader import read_log
from yahtzee.play.games.chances import Pair, win_chances
from yahtzee.play.games.log import GameLog
from yahtzee.play.games.loop import Start
from yahtzee.play.players.roster import seat

if TYPE_CHECKING:
    import pandas as pd


def win_curve(
    log: GameLog | PathLike,
    game: object = None,
    *,
    players: Pair = ("optimal", "optimal"),
    games: int = 2000,
    seed: int = 0,
) -> "pd.DataFrame":
    """The first player's chance after every turn of one game (by default the first) in a log of both cards."""
    log = log if isinstance(log, GameLog) else read_log(log)
    label = log.cards[0][0] if game is None else str(game)
    cards = [number for number, (name, _) in enumerate(log.cards) if name == label]
    if len(cards) != 2:
        raise YahtzeeError(
            f"A win chance needs both cards of a game, and the log has {len(cards)} for game {quoted(label)}."
        )
    scoring = scoring_of(log.rules)
    turns = log.turns.take(np.isin(log.turns.card, cards))
    states = [empty_state(scoring)] * 2
    totals = [0, 0]
    starts = [(0, Start([*states], [*totals]))]
    rows = [(0, "", 0, 0)]
    for card, entry in zip(turns.card.tolist(), scoring.entry[turns.last_rolls, turns.boxes], strict=True):
        mover = cards.index(card)
        gain, states[mover] = map(int, write(scoring, states[mover], entry))
        totals[mover] += gain
        starts.append((1 - mover, Start([*states], [*totals])))
        rows.append((len(rows), log.cards[card][1], totals[0], totals[1]))
    found = win_chances(seat(*players, log.rules), starts, games, seed)
    table = frame(rows, "turns played", columns=["turns played", "player", "first's total", "second's total"])
    return table.assign(
        probability=[at.probability for at in found],
        standard_error=[at.standard_error for at in found],
        low=[at.interval.low for at in found],
        high=[at.interval.high for at in found],
    )

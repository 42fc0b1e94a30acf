"""The stock player, as the yardstick of an export that does not say who played.

Each figure that depends only on how the computer plays is set beside the range that luck gives the stock player: the
boxes, the upper bonus, and how many dice it kept for its last roll. Any one outside its range is a misfit.
"""

from collections.abc import Iterator, Sequence
from math import isnan

import numpy as np

from yahtzee._support.beside import beside
from yahtzee._support.cache import cache_files
from yahtzee._support.estimates import Interval
from yahtzee._support.threads import thread_count
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.dice import FIRST_BOX, KEEPS, NOT_ROLLED
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.solver.box_means import box_means
from yahtzee.handheld.diagnosis.totals import mean_ranges
from yahtzee.handheld.exports.checks import turns_played
from yahtzee.handheld.exports.export import Export
from yahtzee.handheld.exports.layout import ATTEMPTS, COUNTER, HOLDS, ROLLS_USED
from yahtzee.handheld.v1.model import Handheld
from yahtzee.handheld.v1.settings import Experience, Repair
from yahtzee.handheld.v1.weights import Weights
from yahtzee.play.games.loop import cached_run, play
from yahtzee.play.games.strength import losses
from yahtzee.play.games.throws import seeded
from yahtzee.play.games.yardsticks import Cards, cards_of, gap, luck_band, optimal_cards
from yahtzee.play.players.for_points import optimal
from yahtzee.play.players.player import Player

FALSE_ALARM = 0.005  # at most, for all the figures together
_KEPT = range(1, 5)  # dice; the counts of none and of all five also hold the turns that stopped early
_FIGURES = len(HANDHELD.boxes) + 1 + len(_KEPT)
_MOST_GAMES = 200  # a range narrows no further, which leaves room for the model's own errors
_SIMULATED_GAMES = 3000
_UNREPAIRED = Repair(0)
_GAMES_WITH_AN_ATTEMPT = 8  # stock V1 counts about two attempts a game


def model(weights: Weights, experience: Experience, repairs: Repair = _UNREPAIRED) -> Handheld:
    """On Hard, since an export does not name the level."""
    return Handheld(HANDHELD, "hard", [(weights, experience)], repairs)


def stock_players(export: Export) -> tuple[Player, Player]:
    """As it plays now, and as it began. An unknown firmware is taken for V1."""
    if export.firmware == "v2":
        return optimal(HANDHELD), optimal(HANDHELD)
    return model(export.weights or Weights(), export.experience), model(Weights(), Experience(0))


def stock_cards(export: Export) -> list[Cards]:
    return [cards_of(playing) for playing in stock_players(export)]


def misfits(export: Export) -> list[str]:
    """The figures that do not fit, as they would stand in a sentence."""
    if not export.games:
        return []
    return [*_attempts(export, export.games), *_keeps(export, export.games), *_boxes(export, export.games)]


def _attempts(export: Export, games: int) -> Iterator[str]:
    """V1 counts them inside its own choice of dice, which another player never runs."""
    if games >= _GAMES_WITH_AN_ATTEMPT and sum(export.cells.column(ATTEMPTS)) == 0:
        yield "its count of tries for a Yahtzee or a straight"


def _keeps(export: Export, games: int) -> Iterator[str]:
    held = export.cells.column(HOLDS)
    one_roll, two_rolls, _ = export.cells.column(ROLLS_USED)
    strays = abs(one_roll + two_rolls - held[5])  # turns that stopped early, and were counted under fewer dice
    if export.training_games != 0 or turns_played(games, 0) >= COUNTER or isnan(strays + sum(held)):
        return  # Train AI's turns are counted in, or the counts are lost
    yardsticks = [_turns_by_dice_kept(playing) for playing in stock_players(export)]
    for place, dice in enumerate(_KEPT):
        mean = Interval((held[dice] - strays) / games, held[dice] / games)
        if _is_beyond_luck(mean, [turns[place] for turns in yardsticks], games):
            yield "the numbers of dice that it keeps"
            return


def _boxes(export: Export, games: int) -> Iterator[str]:
    yardsticks = stock_cards(export)
    for line, mean in mean_ranges(export).items():
        if _is_beyond_luck(mean, [cards.of(line) for cards in yardsticks], games):
            yield "its upper bonuses" if line == "upper_bonus" else f"its points in {box_title(line)}"


def _is_beyond_luck(mean: Interval, yardsticks: Sequence[np.ndarray], games: int) -> bool:
    if mean.low <= yardsticks[0].mean() <= mean.high:
        return False
    bands = np.array([luck_band(each, min(games, _MOST_GAMES), FALSE_ALARM / _FIGURES) for each in yardsticks])
    return gap(mean, Interval(bands.min(), bands.max())) != "luck"


def _turns_by_dice_kept(playing: Player) -> np.ndarray:
    """[place in _KEPT, game]: the turns in which it kept so many dice for a third roll."""

    def build() -> tuple[np.ndarray]:
        (side,) = play([playing], [seeded(0)], range(_SIMULATED_GAMES), record=True)
        moves = np.array([turns.moves[:, 1] for turns in side.turns])
        is_keep = (moves != NOT_ROLLED) & (moves < FIRST_BOX)
        kept = np.array([len(keep) for keep in KEEPS])[np.where(is_keep, moves, 0)]
        return (np.array([(kept == dice).sum(axis=0) for dice in _KEPT]),)

    return cached_run("dice-kept", [playing], _SIMULATED_GAMES, None, build)[0]


def prepare_first_run() -> None:
    """A first diagnosis is mostly compilation, so the model and the optimum take a core each."""
    if thread_count(None) > 1 and not any(path.name.startswith("cards") for path in cache_files()):
        with beside(_factory_cards):
            box_means()
            losses(optimal(HANDHELD), games=1, seed=0)  # for the machine code that will grade the model
            optimal_cards()


def _factory_cards() -> None:
    cards_of(model(Weights(), Experience(0)))

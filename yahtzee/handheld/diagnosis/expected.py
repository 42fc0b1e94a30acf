"""What a device's cards should look like: the yardsticks that an export is read against."""

from functools import lru_cache

from yahtzee._support.beside import beside
from yahtzee._support.cache import cache_files
from yahtzee._support.threads import thread_count
from yahtzee.core.game.rules import HANDHELD
from yahtzee.core.solver.box_means import box_means
from yahtzee.handheld.exports.export import Export
from yahtzee.handheld.v1.model import Handheld
from yahtzee.handheld.v1.settings import Experience, Repair
from yahtzee.handheld.v1.weights import Weights
from yahtzee.play.games.strength import losses
from yahtzee.play.games.yardsticks import Cards, cards_of, optimal_cards
from yahtzee.play.players.for_points import optimal
from yahtzee.play.players.player import Player


def _model(weights: Weights, experience: Experience) -> Handheld:
    return Handheld(HANDHELD, "hard", [(weights, experience)], Repair(0))


@lru_cache(8)
def model_cards(weights: Weights, experience: Experience) -> Cards:
    return cards_of(_model(weights, experience))


def stock_players(export: Export) -> list[Player]:
    """The stock player as it is now, and as it began."""
    if export.firmware == "v2":
        return [optimal(HANDHELD)]
    return [_model(export.weights or Weights(), export.experience), _model(Weights(), Experience(0))]


def stock_cards(export: Export) -> tuple[Cards, Cards]:
    """How the stock player plays now, and how it began. An unknown firmware is taken for V1."""
    if export.firmware == "v2":
        return optimal_cards(), optimal_cards()
    return model_cards(export.weights or Weights(), export.experience), _factory_cards()


def _factory_cards() -> Cards:
    return model_cards(Weights(), Experience(0))


def prepare_first_run() -> None:
    """A first diagnosis is mostly compilation, so the model and the optimum take a core each."""
    if thread_count(None) > 1 and not any(path.name.startswith("cards") for path in cache_files()):
        with beside(_factory_cards):
            box_means()
            losses(optimal(HANDHELD), games=1, seed=0)  # for the machine code that will grade the model
            optimal_cards()

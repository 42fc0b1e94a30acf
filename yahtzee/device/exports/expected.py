"""What a device's cards should look like: the yardsticks that an export is read against."""

from functools import lru_cache

from yahtzee.device.exports.export import Export
from yahtzee.game.rules import HANDHELD
from yahtzee.players.handheld.model import Handheld
from yahtzee.players.handheld.settings import Experience, Repair
from yahtzee.players.handheld.weights import Weights
from yahtzee.simulation.yardsticks import Cards, cards_of, optimal_cards


@lru_cache(8)
def model_cards(weights: Weights, experience: Experience) -> Cards:
    return cards_of(Handheld(HANDHELD, "hard", [(weights, experience)], Repair(0)))


def factory_cards() -> Cards:
    return model_cards(Weights(), Experience(0))


def cards_now(export: Export) -> Cards:
    """How the device plays at the time of the export. An unknown firmware is taken for V1."""
    if export.firmware == "v2":
        return optimal_cards()
    return model_cards(export.weights or Weights(), export.experience)

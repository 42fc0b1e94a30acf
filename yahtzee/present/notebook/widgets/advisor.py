"""The advisor in a notebook, where Python adds the handheld's move."""

import ipywidgets as w

from yahtzee.core.game.card import CardLike, as_card
from yahtzee.core.game.dice import DiceLike
from yahtzee.core.game.position import Position
from yahtzee.core.game.rules import HANDHELD, RulesLike
from yahtzee.core.solver.advice import advise_for_points
from yahtzee.play.players.roster import player
from yahtzee.present.app.game_data import game_id, games_by_id
from yahtzee.present.notebook.widgets.hosted import Hosted, address_of


def advisor(
    dice: DiceLike = "11346", rerolls: int | None = None, card: CardLike = "", *, rules: RulesLike | None = None
) -> w.Widget:
    """Enter the dice and fill in the card, and see the best move."""
    start = Position(dice, rerolls, as_card(card, rules))
    return Hosted(games_by_id([start.rules]), {"handheld": _handheld}, address_of(start), screen="advisor")


def _handheld(rules: str, dice: str, rerolls: int, card: str) -> str:
    if rules != game_id(HANDHELD):
        return ""
    position = Position(dice, rerolls, card)
    choice = player("handheld-hard").choose(position)
    cost = advise_for_points(position).table["cost"][str(choice)]
    verdict = f"That is {cost:.2f} points worse, on average, than the best move." if cost else "That is the best move."
    return (
        f"With the scores level, our model of the handheld would {choice} (its rule of thumb: {choice.reason}). "
        f"{verdict}"
    )

"""Practice in a notebook, on the games that were played in its browser."""

import ipywidgets as w

from yahtzee._support.errors import YahtzeeError
from yahtzee.core.game.card import CardLike, as_card
from yahtzee.core.game.dice import DiceLike
from yahtzee.core.game.position import Position
from yahtzee.core.game.rules import RulesLike
from yahtzee.present.app.game_data import games_by_id
from yahtzee.present.notebook.widgets.hosted import Hosted, address_of


def practice(
    dice: DiceLike | None = None, rerolls: int | None = None, card: CardLike = "", *, rules: RulesLike | None = None
) -> w.Widget:
    """Find the best move, in your own mistakes or in made-up positions. With `dice`, that position is the puzzle."""
    if dice is None and (rerolls is not None or card != ""):
        raise YahtzeeError('A puzzle needs its dice too, as in practice("22333", 2).')
    scorecard = as_card(card, rules)
    address = "" if dice is None else address_of(Position(dice, rerolls, scorecard))
    return Hosted(games_by_id([scorecard.rules]), {}, address, screen="practice")

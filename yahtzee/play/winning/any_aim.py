"""Advice for any aim: points, a target, or the win."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from yahtzee._support.errors import YahtzeeError, whole_number
from yahtzee.core.game.card import Card, CardLike, as_card, check_scored
from yahtzee.core.game.dice import DiceLike
from yahtzee.core.game.position import Moment, Position
from yahtzee.core.game.rules import Rules, RulesLike
from yahtzee.core.solver.advice import Advice, advise_for_points
from yahtzee.play.winning.endgame import in_endgame
from yahtzee.play.winning.matchups import Matchups
from yahtzee.play.winning.rivals import against_finished, against_several
from yahtzee.play.winning.rollout import win_worth
from yahtzee.play.winning.targets import MOST_TARGET, entry_chances

MOST_RIVALS = 20


def advise(
    dice: DiceLike | Moment,
    rerolls: int | None = None,
    card: CardLike = "",
    *,
    rules: RulesLike | None = None,
    target: int | None = None,
    opponent_card: CardLike | Sequence[CardLike] | None = None,
) -> Advice:
    """Rank every move, given a position, a strategy's turn, or else dice, the rerolls left and a card.

    The aim is points, or else a final score of `target` or more, or else beating `opponent_card`, which may be a list.

    >>> print(advise("11346", rerolls=1).best)
    keep 34
    """
    if not hasattr(dice, "rerolls"):
        moment: Moment = Position(dice, rerolls, card, rules=rules)
    elif rerolls is None and card == "" and rules is None:
        moment = cast(Moment, dice)
    else:
        raise YahtzeeError("A Position already has its rerolls, card and rules.")
    if target is None and opponent_card is None:
        return advise_for_points(moment)
    if target is not None and opponent_card is not None:
        raise YahtzeeError("Give a target or the opponent's card, not both.")
    check_scored(moment.unscored)
    if opponent_card is None:
        aim, worth = _to_reach(moment, target)
    else:
        aim, worth = _to_beat(moment, _rivals(opponent_card, moment.rules))
    return advise_for_points(moment).for_aim(aim, worth)


def _to_reach(moment: Moment, target: int | None) -> tuple[str, np.ndarray]:
    """The aim in words, and what each entry is worth for it."""
    target = whole_number("The target", target, -MOST_TARGET, MOST_TARGET)
    return f"reach {target}", entry_chances(moment.rules, moment.state, target - moment.total)


def _to_beat(moment: Moment, rivals: list[Card]) -> tuple[str, np.ndarray]:
    aim = "win, ties as half" if len(rivals) == 1 else f"beat {len(rivals)} rivals, ties shared"
    if not any(rival.open_boxes for rival in rivals) and (len(rivals) > 1 or not _is_endgame(moment, rivals[0])):
        return aim, against_finished(moment, rivals)
    if len(rivals) > 1:
        return f"{aim}, if all then play for points", against_several(moment, rivals)
    how = "play to win" if _is_endgame(moment, rivals[0]) else "then play for points"
    return f"{aim}, if both {how}", win_worth(moment.rules, Matchups.of(moment, rivals[0]))[0]


def _is_endgame(moment: Moment, rival: Card) -> bool:
    return bool(in_endgame(Matchups.of(moment, rival))[0])


def _rivals(given: CardLike | Sequence[CardLike], rules: Rules) -> list[Card]:
    cards = list(given) if isinstance(given, list | tuple) else [cast(CardLike, given)]
    whole_number("The number of opponents", len(cards), 1, MOST_RIVALS)
    rivals = []
    for number, card in enumerate(cards, start=1):
        try:
            rivals.append(as_card(card, rules))
            check_scored(rivals[-1].unscored)
        except YahtzeeError as error:
            whose = "The opponent's card" if len(cards) == 1 else f"The card of opponent {number}"
            raise YahtzeeError(f"{whose}: {error}") from None
    return rivals

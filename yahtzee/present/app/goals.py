"""The goals of `goal_odds` for five ordinary dice, as odds/goal.js reads them."""

from typing import Any

from yahtzee.core.game.boxes import LOWER_BOXES, box_title
from yahtzee.core.game.dice import KEEPS, spell
from yahtzee.core.odds.goals import goal_odds
from yahtzee.core.odds.limits import MOST_ROLLS, MOST_SEARCHED_ROLLS


def goals() -> dict[str, Any]:
    boxes = [
        {
            "id": box,
            "title": box_title(box),
            "mostRolls": MOST_ROLLS if box == "yahtzee" else MOST_SEARCHED_ROLLS,
            "metBy": [spell(keep) for keep in KEEPS if goal_odds(box, rolls=0, keep=keep).fraction],
        }
        for box in LOWER_BOXES
    ]
    return {"boxes": boxes, "mostRolls": MOST_SEARCHED_ROLLS}

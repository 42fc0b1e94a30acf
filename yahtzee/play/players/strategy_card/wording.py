"""All that a card says besides its lines about keeping dice."""

from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.rules import Rules
from yahtzee.core.game.scoring import dice_points
from yahtzee.play.players.strategy_card.pars import Pars

OPENING_LEAD = "On the first roll of the game, obey the first line that fits. If none fits, reroll all five."
KEEP_LEAD = (
    "On any other roll with a reroll left, look at all five dice and obey the first rule that fits. "
    "If none fits, reroll all five."
)
BOX_LEAD = "When you stop, or after the third roll, choose a box."

_TERMS = {
    "open": "A box is open until you have written in it.",
    "keep": (
        "Hold those dice and reroll the rest. If they can be picked in two ways, take the higher faces. "
        "To keep all five is to stop."
    ),
    "stop": "Roll no more in this turn.",
    "alike": "Showing the same face. Keep every die of that face.",
    "own box": "Ones for 1s, Twos for 2s, and so on.",
    "in a row": "One die each of faces that follow on, as in 3-4-5-6.",
    "two pairs": "Two dice of one face and two of another.",
    "full house": "Three dice of one face and two of another.",
}
_JOKER = (
    "Five alike score in full as Full house, Small straight or Large straight "
    "once both Yahtzee and their own box are filled."
)
_FORCED_JOKER = (
    "Once Yahtzee is filled, five alike must go in their own box if it is open. "
    "If it is not, they may go in Ones to Sixes only when no other box is open."
)
_EXAMPLE_ROLL = (2, 4, 4, 4, 5)
_EXAMPLE_BOXES = ("fours", "three_of_a_kind", "yahtzee")


def box_rules(pars: Pars) -> tuple[str, str]:
    doubling = " In Ones to Sixes, double the points first." if pars.upper_weight == 2 else ""
    return (
        f"Rate each open box: the points that you would write in it, minus its par.{doubling} Ignore bonuses.",
        "Fill the box that rates highest, even with a zero. On a tie, take the first in the table of pars.",
    )


def worked_example(rules: Rules, pars: Pars) -> str:
    ratings = []
    for box in _EXAMPLE_BOXES:
        points = dice_points(rules, box, _EXAMPLE_ROLL)
        weight = pars.upper_weight if box in rules.upper_boxes else 1
        par = pars.by_box[rules.boxes.index(box)]
        counted = f"{weight} × {points}" if weight > 1 else points
        ratings.append(f"{counted} − {par} = {weight * points - par} in {box_title(box)}".replace("-", "−"))
    *others, last = ratings
    return f"The roll {'-'.join(map(str, _EXAMPLE_ROLL))} rates {', '.join(others)}, and {last}."


def terms(rules: Rules, sentences: list[str]) -> dict[str, str]:
    """The meaning of each term that these sentences use, and of the game's joker."""
    text = " ".join(sentences).lower()
    used = {term: meaning for term, meaning in _TERMS.items() if term in text}
    if rules.joker != "none":
        used["joker"] = _JOKER
    if rules.joker == "forced":
        used["forced joker"] = _FORCED_JOKER
    return used

"""Rules as data: the named games, and house rules from a TOML file."""

import os
import re
import tomllib
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from yahtzee._support.errors import YahtzeeError, quoted, unknown, whole_number, wrong_type
from yahtzee._support.files import MB, PathLike, read_file
from yahtzee._support.text import decode, plain_name
from yahtzee.core.game.boxes import LOWER_BOXES, UPPER_BOXES
from yahtzee.core.game.names import find_box, squeezed

JOKERS = ("none", "free", "forced", "top")
STRAIGHTS = ("any", "fixed")  # any run of four or five, or only 12345 and 23456
ORDERS = ("any", "fixed")  # any open box, or from the top down
MOST_POINTS = 500  # for one box or bonus; the exact distributions grow with it
MOST_ROLLS = 6

BoxValue = int | str  # fixed points, the "sum" of the five dice, or the "matching" dice only

_AMERICAN_BOXES: dict[str, BoxValue] = {
    "three_of_a_kind": "sum",
    "four_of_a_kind": "sum",
    "full_house": 25,
    "small_straight": 30,
    "large_straight": 40,
    "yahtzee": 50,
    "chance": "sum",
}
_SCANDINAVIAN_BOXES: dict[str, BoxValue] = {
    "one_pair": "matching",
    "two_pairs": "matching",
    "three_of_a_kind": "matching",
    "four_of_a_kind": "matching",
    "small_straight": 15,
    "large_straight": 20,
    "full_house": "sum",
    "chance": "sum",
    "yahtzee": 50,
}
_YACHT_BOXES: dict[str, BoxValue] = {
    "full_house": "sum",
    "four_of_a_kind": "matching",
    "small_straight": 30,
    "large_straight": 30,
    "chance": "sum",
    "yahtzee": 50,
}
_YACHT_DICE_BOXES: dict[str, BoxValue] = {
    "chance": "sum",
    "four_of_a_kind": "sum",
    "full_house": "sum",
    "small_straight": 15,
    "large_straight": 30,
    "yahtzee": 50,
}


@dataclass(frozen=True)
class Rules:
    """One game's scoring. Get one from `load_rules`. Rules that differ only in name are equal."""

    name: str = field(compare=False)
    lower_boxes: tuple[tuple[str, BoxValue], ...] = tuple(_AMERICAN_BOXES.items())
    upper_bonus: int = 35
    upper_bonus_threshold: int = 63
    extra_yahtzee_bonus: int = 100
    joker: str = "none"
    straights: str = "any"
    rolls: int = 3  # in one turn
    order: str = "any"
    five_alike_is_full_house: bool = False
    upper_boxes: tuple[str, ...] = UPPER_BOXES

    def __post_init__(self) -> None:
        whole_number("upper_bonus", self.upper_bonus, 0, MOST_POINTS)
        whole_number("upper_bonus_threshold", self.upper_bonus_threshold, 1, 5 * sum(range(1, 7)))
        whole_number("extra_yahtzee_bonus", self.extra_yahtzee_bonus, 0, MOST_POINTS)
        whole_number("rolls", self.rolls, 1, MOST_ROLLS)
        if self.joker not in JOKERS:
            raise unknown("joker", self.joker, JOKERS)
        if self.straights not in STRAIGHTS:
            raise unknown("kind of straights", self.straights, STRAIGHTS)
        if self.order not in ORDERS:
            raise unknown("order", self.order, ORDERS)
        if not isinstance(self.five_alike_is_full_house, bool):
            raise YahtzeeError(
                f"five_alike_is_full_house is true or false, not {quoted(self.five_alike_is_full_house)}."
            )
        for box, value in self.lower_boxes:
            if box not in LOWER_BOXES:
                raise unknown("kind of box", box, LOWER_BOXES)
            if value not in ("sum", "matching"):
                whole_number(f'The value of {box}, unless "sum" or "matching",', value, 1, MOST_POINTS)
        if not self.boxes:
            raise YahtzeeError("A card needs at least one box.")
        if self.joker != "none" and "yahtzee" not in self.boxes:
            raise YahtzeeError('A joker needs the Yahtzee box. Keep that box, or set joker = "none".')

    @cached_property
    def boxes(self) -> tuple[str, ...]:
        """The names of all the boxes, in card order."""
        return self.upper_boxes + tuple(box for box, _ in self.lower_boxes)

    @property
    def rerolls(self) -> int:
        return self.rolls - 1

    @property
    def rewards_extras(self) -> bool:
        """Whether a Yahtzee in its box makes further ones worth more."""
        return "yahtzee" in self.boxes and (self.extra_yahtzee_bonus > 0 or self.joker == "top")

    @property
    def key(self) -> tuple[object, ...]:
        """What the disk cache knows rules by: all but their name."""
        return tuple(getattr(self, rule.name) for rule in fields(self) if rule.compare)

    @property
    def title(self) -> str:
        """For a sentence: "official rules", but not "house rules rules"."""
        return self.name if re.search(r"\brules$", self.name, re.IGNORECASE) else f"{self.name} rules"

    def __str__(self) -> str:
        return self.name


RulesLike = Rules | PathLike

HANDHELD = Rules("handheld")
_FIRST_GAMES = [
    HANDHELD,
    Rules("official", joker="forced"),
    Rules("free-joker", joker="free"),
    Rules("kniffel", extra_yahtzee_bonus=0),
    Rules("yatzy", tuple(_SCANDINAVIAN_BOXES.items()), 50, extra_yahtzee_bonus=0, straights="fixed"),
]
# Rules files from before these games were named may bear their names, so those names are not reserved.
_LATER_GAMES = [
    Rules("kniffel-championship", extra_yahtzee_bonus=50),
    Rules("kniffel-joker", extra_yahtzee_bonus=50, joker="top"),
    Rules("yacht", tuple(_YACHT_BOXES.items()), upper_bonus=0, extra_yahtzee_bonus=0, straights="fixed"),
    Rules("yacht-dice", tuple(_YACHT_DICE_BOXES.items()), extra_yahtzee_bonus=0, five_alike_is_full_house=True),
]
NAMED_RULES = {rules.name: rules for rules in _FIRST_GAMES + _LATER_GAMES}
_BY_SPELLING = {squeezed(name): rules for name, rules in NAMED_RULES.items()}
RESERVED_NAMES = {rules.name for rules in _FIRST_GAMES}
KNIFFEL_NOTE = "kniffel pays nothing for a further five alike; kniffel-championship and kniffel-joker pay 50."

_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}
_SETTINGS = tuple(rule.name for rule in fields(Rules) if rule.name not in ("name", "lower_boxes", "upper_boxes"))


def box_name(text: str, rules: Rules) -> str:
    """The box that a user means by "Full House", "aces" or "3-of-Kind"."""
    return find_box(text, rules.boxes, f"box under the {rules.title}:")


def named_rules(name: object) -> Rules | None:
    """The named game, however its name is spelled."""
    return _BY_SPELLING.get(squeezed(name)) if isinstance(name, str) else None


def load_rules(rules: RulesLike = "handheld", /, **changes: Any) -> Rules:
    """Rules by name or from a TOML file, with any of that file's settings changed by keyword.

    >>> load_rules("official", upper_bonus=50, boxes={"full_house": 30}).name
    'house rules'
    """
    if not isinstance(rules, Rules):
        rules = named_rules(rules) or _from_file(rules)
    return _changed(rules, {"name": "house rules", **changes}) if changes else rules


def _from_file(name: PathLike) -> Rules:
    if not isinstance(name, str | os.PathLike):
        raise wrong_type("The rules", "a name, a .toml file or what load_rules returns", name)
    path = Path(name)
    if not path.suffix and not path.is_file():
        raise unknown("rules", name, [*NAMED_RULES, "a .toml file"])
    text = decode(read_file(path, MB))
    try:
        settings = _read_settings(text)
        base_name = settings.pop("base", "handheld")
        base = named_rules(base_name)
        if not base:
            raise unknown("base", base_name, NAMED_RULES)
        return _changed(base, {"name": path.name, **settings})
    except YahtzeeError as error:
        raise YahtzeeError(f"{path}: {error}") from None


def _changed(base: Rules, settings: dict[str, Any]) -> Rules:
    for key in settings:
        if key not in ("name", "boxes", *_SETTINGS):
            raise unknown("setting", key, ["name", "base", *_SETTINGS, "boxes"])
    name = settings["name"]
    if not isinstance(name, str) or not 0 < len(name) <= 200 or re.search(r"[\0-\x1f\x7f-\x9f]", name):
        raise YahtzeeError(f"The name must be one short line of text, not {quoted(name)}.")
    card = _changed_card(base, settings.get("boxes", {}))
    rules = replace(
        base,
        name=name,
        upper_boxes=tuple(box for box in UPPER_BOXES if box in card),
        lower_boxes=tuple((box, value) for box, value in card.items() if box in LOWER_BOXES),
        **{key: _as_meant(value) for key, value in settings.items() if key in _SETTINGS},
    )
    if name in RESERVED_NAMES and NAMED_RULES[name] != rules:
        raise YahtzeeError(f"These are not the {name} rules; give them another name.")
    return rules


def _changed_card(base: Rules, changes: object) -> dict[str, BoxValue]:
    """Every box with its value. False removes one, and true adds one at its usual value, below the others."""
    if not isinstance(changes, dict):
        raise YahtzeeError("boxes must be a table of values, such as full_house = 30.")
    card: dict[str, BoxValue] = dict.fromkeys(base.upper_boxes, "matching") | dict(base.lower_boxes)
    changed = set()
    for text, value in changes.items():
        if plain_name(text) in _SETTINGS:
            raise YahtzeeError(f"{text} must stand above the [boxes] table.")
        box = find_box(text, UPPER_BOXES + LOWER_BOXES)
        if box in changed:
            raise YahtzeeError(f"{box} is given twice, in two spellings.")
        changed.add(box)
        value = _as_meant(value)
        if value is False:
            card.pop(box, None)
        elif value is True:
            card.setdefault(box, _AMERICAN_BOXES.get(box, "matching"))
        elif box in UPPER_BOXES:
            raise YahtzeeError(f"{box} always scores its face; only the lower boxes can be given a value.")
        else:
            card[box] = value
    return card


def _read_settings(text: str) -> dict[str, Any]:
    if "“" in text and '"' not in text:  # a word processor has curled the quotes
        text = text.translate(_STRAIGHT_QUOTES)
    try:
        settings = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise YahtzeeError(f"This is not valid TOML: {error}.") from None
    if not settings:
        raise YahtzeeError("It holds no settings.")
    plain = {plain_name(key): value for key, value in settings.items()}
    if len(plain) < len(settings):
        raise YahtzeeError("A setting is given twice, in two spellings.")
    return plain


def _as_meant(value: Any) -> Any:
    """Letter case does not matter, nor do quotes around a number or a truth."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if re.fullmatch(r"[0-9]{1,9}", word):
        return int(word)
    return _YES_OR_NO.get(word, word)

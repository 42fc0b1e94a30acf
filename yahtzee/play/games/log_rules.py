"""A log's `rules` column. House rules carry a digest there, so that no others can pass for them."""

import re

from yahtzee._support.errors import YahtzeeError, quoted, warn
from yahtzee.core.game.rules import HANDHELD, NAMED_RULES, RESERVED_NAMES, Rules, named_rules
from yahtzee.core.game.rules_label import rules_digest

_HOUSE_LABEL = re.compile(r"(.*) \(house rules ([0-9a-f]{8})\)", re.IGNORECASE)


def rules_label(rules: Rules) -> str:
    named = next((name for name, game in NAMED_RULES.items() if game == rules), None)
    return named or f"{rules.name} (house rules {rules_digest(rules)})"


def rules_of_log(labels: set[str], given: Rules | None, name: str) -> Rules:
    """The rules that a log was played under, which any that are given must match."""
    if len({named_rules(label) or label.lower() for label in labels}) > 1:
        raise YahtzeeError(f"{name} mixes games under different rules. Split it.")
    if not labels:
        return given or HANDHELD
    label = min(labels)
    if house := _HOUSE_LABEL.fullmatch(label):
        if given and rules_digest(given) == house[2].lower():
            return given
        raise _needs_file(name, house[1], given)
    return _by_name_alone(label, given, name)


def _by_name_alone(label: str, given: Rules | None, name: str) -> Rules:
    """A typed log, or one from before the digests, where house rules could bear a named game's name."""
    game = named_rules(label)
    is_house = given is not None and NAMED_RULES.get(given.name) != given
    if given and is_house and label not in RESERVED_NAMES and label.lower() == given.name.lower():
        return given
    if game is None:
        if given and is_house:
            warn(f"{name} names the house rules {quoted(label)}, and the rules given are called {quoted(given)}.")
            return given
        raise _needs_file(name, label, given)
    if given and given != game:
        raise YahtzeeError(f"{name} was played under the {game.title}, not under {given}.")
    if not given and label != game.name:
        warn(f"{name} names the rules {quoted(label)}, taken to be {game}. If they are house rules, give their file.")
    return given or game


def _needs_file(name: str, house: str, given: Rules | None) -> YahtzeeError:
    differ = f", and the {given.title} given are not those" if given else ""
    return YahtzeeError(
        f"{name} was played under the house rules {quoted(house)}{differ}. Give their file as the rules."
    )

"""A player from anything that may stand for one."""

from collections.abc import Iterable
from typing import Any

from yahtzee._support.errors import YahtzeeError, unknown
from yahtzee.core.game.rules import HANDHELD, RulesLike, load_rules
from yahtzee.play.players.catalogue import CHOICES, PLAYERS, WITH_WEIGHTS, listed_name
from yahtzee.play.players.custom import CustomPlayer, Strategy, import_strategy
from yahtzee.play.players.player import Player
from yahtzee.play.players.tables.sources import TableLike, is_table, rules_of_table, table_player

PlayerLike = Player | str | Strategy | TableLike


def player(
    who: PlayerLike,
    *,
    rules: RulesLike | None = None,
    weights: Any = None,
    repairs: str | Iterable[str] = (),
) -> Player:
    """A player: by name, as "module:name", from a function of a `Situation`, or from a value table or its file.

    The handheld's model takes `repairs`, and `weights`: a `Weights`, the eight numbers as the export prints
    them, or an export, its file or its text. An export's success rates count too.
    """
    name = listed_name(who)
    if name not in WITH_WEIGHTS and (weights is not None or repairs):
        raise YahtzeeError(f"Weights and repairs are for these players only: {', '.join(WITH_WEIGHTS)}.")
    if isinstance(who, Player):
        if rules is not None and load_rules(rules) != who.rules:
            raise YahtzeeError(f"{who.name} was made for the {who.rules.title}, not for {load_rules(rules)}.")
        return who
    if is_table(who):
        return table_player(who, rules)
    rules = load_rules(rules or HANDHELD)
    if name:
        entry = PLAYERS[name]
        if entry.only_rules and entry.only_rules != rules:
            raise YahtzeeError(f"{name} was made for the {entry.only_rules.title}, not for {rules}.")
        options = {"weights": weights, "repairs": repairs} if entry.takes_weights else {}
        return entry.make(rules, **options)
    if callable(who):
        return CustomPlayer(who, rules)
    if isinstance(who, str) and ":" in who:
        return CustomPlayer(import_strategy(who), rules, who)
    raise unknown("player", who, CHOICES)


def seat(first: PlayerLike, second: PlayerLike, rules: RulesLike | None) -> list[Player]:
    """Two players under one set of rules, which a ready-made player or a table may bring."""
    for who in (first, second):
        rules = rules or (who.rules if isinstance(who, Player) else rules_of_table(who))
    if is_table(second) and not is_table(first):  # a file tells its rules only once it is read
        return seat(second, first, rules)[::-1]
    one = player(first, rules=rules)
    return [one, player(second, rules=rules or one.rules)]

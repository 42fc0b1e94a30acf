"""Several logs as one: games of different files stay apart, and a card that is there twice counts once."""

from collections import defaultdict

import numpy as np

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import PathLike
from yahtzee._support.text import counted
from yahtzee.core.game.rules import RulesLike
from yahtzee.people.reading.cell_text import same_text
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.log_reader import read_each
from yahtzee.play.games.log import GameLog, Turns

Logs = GameLog | PathLike | list[GameLog | PathLike] | list[str]


def read_logs(given: Logs, rules: RulesLike | None, reading: Reading) -> GameLog:
    sources = given if isinstance(given, list | tuple) else [given]
    if not sources:
        raise YahtzeeError("Give at least one log to grade.")
    names = [f"log {number}" if isinstance(one, GameLog) else str(one) for number, one in enumerate(sources, 1)]
    logs = dict(zip(names, read_each(sources, rules, reading), strict=True))
    (first_name, first), *others = logs.items()
    for name, other in others:
        if other.rules != first.rules:
            raise YahtzeeError(
                f"{first_name} was played under the {first.rules.title}, and {name} under the {other.rules.title}. "
                "Grade them separately."
            )
    return _joined(logs) if others else first


def _joined(logs: dict[str, GameLog]) -> GameLog:
    cards: list[tuple[str, str]] = []
    parts: list[Turns] = []
    spelling: dict[str, str] = {}
    for log in logs.values():
        parts.append(log.turns._replace(card=log.turns.card + len(cards)))
        cards += [(game, spelling.setdefault(same_text(player), player)) for game, player in log.cards]
    turns = Turns.joined(parts)
    is_new = ~_copies(cards, turns)
    turns = turns.take(is_new[turns.card])
    files = [name for name, log in logs.items() for _ in log.cards]
    left_out = [f"{what} in {name}" for name, log in logs.items() for what in log.left_out]
    if not is_new.all():
        left_out.append(f"{counted(int((~is_new).sum()), 'scorecard')} that another file also holds")
    return GameLog(
        next(iter(logs.values())).rules,
        [(f"{game} of {file}", player) for (game, player), file, new in zip(cards, files, is_new, strict=True) if new],
        turns._replace(card=is_new.cumsum()[turns.card] - 1),
        all(log.knows_opponent for log in logs.values()),
        tuple(left_out),
    )


def _copies(cards: list[tuple[str, str]], turns: Turns) -> np.ndarray:
    """[card]: whether another has its game, its player and all its moves. That one may have gone further."""
    steps = np.hstack([turns.rolls, turns.moves])[np.argsort(turns.card, kind="stable")]
    stories = [own.tobytes() for own in np.split(steps, np.bincount(turns.card).cumsum()[:-1])]
    seen: dict[tuple[str, str], list[bytes]] = defaultdict(list)
    is_copy = np.zeros(len(cards), bool)
    for card in sorted(range(len(cards)), key=lambda card: -len(stories[card])):
        is_copy[card] = any(story.startswith(stories[card]) for story in seen[cards[card]])
        seen[cards[card]].append(stories[card])
    return is_copy

"""What every layout is read into. Entries make a card, cards make a game, and a table holds games."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from yahtzee.people.reading.cell_text import day_in, key_kind, same_text, split_game


class Entry(NamedTuple):
    """One written line of a card."""

    label: str
    cell: str
    line: int


@dataclass(eq=False, slots=True)
class Card:
    """What the table does not say is empty. The fields from `place` on are filled in as the card is checked."""

    date: str
    game: str
    player: str
    is_keyed: bool  # it has a date or a game of its own, not just that of the card before
    entries: list[Entry]
    column: str = ""
    beside: int = 0  # the line where it stands beside other cards
    rules: str = ""  # only our score pad writes them
    is_named: bool = True  # or else its column's place stands in for a player
    place: str = ""  # such as "line 4, column B"
    said: str | None = None  # what a flag says that it is; "" to leave it out
    cell: str = ""  # of a total alone
    total: float = 0
    points: list[int] | None = None


@dataclass(eq=False, slots=True)
class Game:
    """Cards that share a key or a line. Whether they `met` is another matter."""

    day: str
    label: str
    met: bool
    cards: list[Card]
    date: datetime.date | None = None

    @property
    def scores(self) -> dict[str, float]:
        return {card.player: card.total for card in self.cards}

    @property
    def key_kinds(self) -> list[str | None]:
        return [key_kind(key) if key else None for key in (self.cards[0].date, self.cards[0].game)]

    @property
    def places(self) -> list[str]:
        """Its line, if it has one to itself, or else the place of each card."""
        first = self.cards[0]
        has_own_line = first.beside and len(first.entries) == 1
        return [f"line {first.beside}"] if has_own_line else [card.place for card in self.cards]


def in_games(cards: list[Card]) -> list[Game]:
    """A player who comes again under one key begins another game. Sorted by player, the cards tell no games."""
    together = defaultdict(list)
    for card in cards:
        label = split_game(card.game)[0] or same_text(card.game).removesuffix(".0")
        together[day_in(card.date), label, card.beside].append(card)
    games = []
    for (day, label, beside), own in together.items():
        runs: list[dict[str, Card]] = [{}]
        for card in own:
            if card.player in runs[-1]:
                runs.append({})
            runs[-1][card.player] = card
        repeats = any(one.player == other.player for one, other in pairwise(own))
        is_sorted = repeats and min(map(len, runs)) == 1 and len({card.player for card in own}) > 1
        games += [Game(day, label, bool(day or label or beside) and not is_sorted, [*run.values()]) for run in runs]
    order = {card: at for at, card in enumerate(cards)}
    return sorted(games, key=lambda game: order[game.cards[0]])


def usual_keys(games: list[Game]) -> list[str]:
    """The kind of a table's dates, and of its games' labels, if it has them. Summaries may outnumber a few games."""
    usual = []
    for kinds in zip(*(game.key_kinds for game in games), strict=True):
        kind, count = Counter(filter(None, kinds)).most_common(1)[0] if any(kinds) else ("", 0)
        usual.append(kind if 3 * count >= len(kinds) and (count > 1 or kind in ("date", "#")) else "")
    return usual


def cards_of(games: Iterable[Game]) -> list[Card]:
    return [card for game in games for card in game.cards]


def by_player(games: Iterable[Game]) -> dict[str, list[Card]]:
    own: dict[str, list[Card]] = {}
    for card in cards_of(games):
        own.setdefault(card.player, []).append(card)
    return own


def without(games: list[Game], cards: set[Card]) -> list[Game]:
    for game in games if cards else ():
        game.cards = [card for card in game.cards if card not in cards]
    return [game for game in games if game.cards]

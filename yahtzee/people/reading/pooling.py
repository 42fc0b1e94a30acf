"""Putting tables together: each game counts once, and only tables that hold games in the same way are pooled."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, product
from math import ceil, floor, prod
from typing import NamedTuple

from yahtzee.people.reading.arithmetic import COINCIDENCE, NO_CHANCE, UNLIKELY, Scores, summaries_of
from yahtzee.people.reading.cards import Game, by_player
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.grid import Grid


class Way(NamedTuple):
    """How a table holds its games. The default is full cards."""

    has_boxes: bool = True
    has_keys: bool = True
    has_dates: bool = False
    has_words: bool = False  # in place of keys, such as Best or Wins
    is_wide: bool = False


@dataclass(eq=False)
class Games:
    """One table's games, and the questions that must be answered if it is to count."""

    grid: Grid
    file: int  # its place among the files given
    name: str  # as a flag gives it
    games: list[Game]
    way: Way = field(default_factory=Way)
    scope: str = ""  # of its places, in a flag
    questions: list[str] = field(default_factory=list)

    @property
    def is_like_statistics(self) -> bool:
        return self.way.has_words and len(self.games) < 12


def pooled(tables: list[Games], reading: Reading) -> list[Games]:
    """Only the tables that count may ask their questions."""
    settled = {table for table in tables if reading.meaning(table.name) == "game"}
    ways = {file: _main_way([*own]) for file, own in groupby(tables, key=lambda table: table.file)}
    unlike = {table for table in tables if table.way != ways[table.file]} - settled
    _drop_copies(tables, settled, reading)
    tables = [table for table in tables if table.games or table.questions]
    while True:  # one summary may hide another
        chances = dict(_as_summaries(tables, unlike))
        rest = [table for table in tables if chances[table] >= NO_CHANCE or table in settled]
        if rest == tables:
            break
        for table in sorted({*tables} - {*rest}, key=lambda table: table.name):
            reading.leave_out(f"{table.name} (it sums up other games)")
        tables = rest
    kept = [table for table in tables if table not in unlike]
    known = {pair for table in kept for game in table.games for pair in game.scores.items()}
    for table in tables:
        if table in unlike:
            reading.leave_out(table.name)
            is_new = any(pair not in known for game in table.games for pair in game.scores.items())
            if is_new and not (table.is_like_statistics and table.questions):
                reading.ask(f"{table.name} holds its scores unlike the rest of the file.", table.name, meaning="game")
            continue
        reading.questions += table.questions
        if chances[table] < UNLIKELY and table not in settled:
            reading.ask(f"{table.name}: these scores may only sum up other games.", table.name, meaning="game")
    return kept


def _main_way(tables: list[Games]) -> Way:
    """Boxes come first, then dates or game numbers, and then the most games."""
    sizes: Counter[Way] = Counter()
    for table in tables:
        sizes[table.way] += len(table.games)
    return max(sizes, key=lambda way: (way.has_boxes, way.has_keys, sizes[way]))


def _as_summaries(tables: list[Games], unlike: set[Games]) -> Iterator[tuple[Games, float]]:
    """The chance that only by luck does each row sum up another table, a day or a month of one, or all the others.

    An unlike table of statistics may have other rows too, such as an average that is out of date.
    """
    groups: dict[tuple[int, str], list[Scores]] = defaultdict(list)  # by table, or below 0 by the one that is left out
    ends = {*range(len(tables))[:2], *range(len(tables))[-2:]}
    for at, table in enumerate(tables if len(tables) > 1 else ()):
        for game in table.games:
            parts = [(at, part) for part in {"", game.day, game.day[:7]}]
            for group in [*parts, *((~end, "") for end in ends - {at})]:
                groups[group].append(game.scores)
    known = defaultdict(set)  # which summaries have this number for this player
    for (at, part), games in groups.items():
        for kind, summary in summaries_of(games).items() if len(games) > 1 else ():
            for (player, number), rounded in product(summary.items(), (floor, ceil)):
                known[player, rounded(number)].add((at, part, kind))
    for at, table in enumerate(tables):
        chance = 1.0
        for game in table.games:
            fits = set.intersection(*(known[player, round(score)] for player, score in game.scores.items()))
            sources = {source for source, _, _ in fits if source == ~at or 0 <= source != at}
            if sources and not game.cards[0].points:
                tries = 20 if ~at in sources else 5 * len(groups) * len(tables) ** (1 / len(table.games))
                chance *= min(1, tries * COINCIDENCE ** len(game.cards))
            elif not (table in unlike and table.is_like_statistics):
                chance = 1
                break
        yield table, chance


def _drop_copies(tables: list[Games], settled: set[Games], reading: Reading) -> None:
    """Games are copies if they repeat earlier ones under no other key, and too many do so for it to be chance."""
    seen: set[tuple[object, object]] = set()
    rivals: Counter[tuple[str, str]] = Counter()  # how many earlier games could have this key
    for table in sorted(tables, key=lambda table: (not table.way.has_boxes, not table.way.has_keys)):
        reading.scope = table.scope
        repeats = {}  # with the chance that each is luck
        for game in table.games:
            key = game.day, game.label
            cards = [(card.player, card.total, str(card.points or "")) for card in game.cards]
            whole = frozenset(cards)
            has_boxes = game.cards[0].points
            parts = cards if game.day or has_boxes else [whole]  # each may repeat any of its rivals
            is_seen = all((key, part) in seen for part in parts)
            if is_seen and table not in settled and reading.meaning(*game.places) != "game":
                repeats[game] = 0 if has_boxes else min(1, rivals[key] ** len(parts) * COINCIDENCE ** len(cards))
            totals = [(player, total, "") for player, total, _ in cards]
            for vaguer in {*product([game.day, ""], [game.label, ""])}:  # a copy may lack the day, game or boxes
                seen.update((vaguer, what) for what in (whole, frozenset(totals), *cards, *totals))
                rivals[vaguer] += 1
        kept: list[Game] = []
        for _, run in groupby(table.games, key=repeats.__contains__):
            games = [*run]
            chance = prod(repeats.get(game, 1) for game in games) * max(len(table.games) / len(games), len(tables) / 4)
            places = [place for game in games for place in game.places]
            if chance < NO_CHANCE:
                what = table.name if games == table.games else f"{table.grid.name} from {places[0]}"
                reading.leave_out(f"{what} (a copy)", f"{what} only repeats other games, which count once.")
                continue
            if chance < UNLIKELY:
                doubt = f"{table.grid.name}, {places[0]}: these scores repeat earlier ones."
                table.questions.append(reading.question(doubt, *places, meaning="game"))
            kept += games
        table.questions = table.questions if kept or not table.games else []
        table.games = kept


def meetings(tables: list[Games]) -> Iterator[list[Game]]:
    """The games that are one. Those of different tables are, if they share a key and have different players."""
    by_key: dict[Hashable, dict[Games, list[Game]]] = defaultdict(lambda: defaultdict(list))
    in_file = Counter(table.file for table in tables)
    for table in tables:
        has_own_numbers = len(by_player(table.games)) > 1 and in_file[table.file] > 1
        for game in (game for game in table.games if game.met):
            if game.day or (game.label and not has_own_numbers):
                by_key[game.date or game.day, game.label][table].append(game)
            else:
                yield [game]
    for of_tables in by_key.values():
        joined: list[list[Game]] = []
        players: set[str] = set()
        for games in of_tables.values():
            own = {*by_player(games)}
            if len(games) != len(joined) or players & own:
                yield from joined
                joined, players = [[] for _ in games], set()
            for parts, game in zip(joined, games, strict=True):
                parts.append(game)
            players |= own
        yield from joined

"""Putting tables together: each game counts once, and only tables that hold games in the same way are pooled."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import groupby, product
from math import ceil, floor, prod

from yahtzee.people.reading.arithmetic import COINCIDENCE, Scores, summaries_of
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.games import UNLIKELY, Game, Games, places_of

_NO_CHANCE = 0.002  # a coincidence that fewer tables than this would have is taken for none


def pooled(tables: list[Games], reading: Reading) -> list[Games]:
    """Only the tables that count may ask their questions."""
    ways = {file: _main_way([*own]) for file, own in groupby(tables, key=lambda table: table.file)}
    _drop_copies(tables, reading)
    tables = [table for table in tables if table.games or table.questions]
    while len(rest := [*_without_summaries(tables, reading)]) < len(tables):  # one summary may hide another
        tables = rest
    kept = [table for table in tables if table.way == ways[table.file] or _is_settled(table, reading)]
    known = {pair for table in kept for game in table.games for pair in game.scores.items()}
    for table in sorted({*tables} - {*kept}, key=lambda table: table.name):
        is_new = any(pair not in known for game in table.games for pair in game.scores.items())
        if is_new and (table.has_keys or len(table.games) > 5):
            reading.ask(f"{table.name} holds its scores unlike the rest of the file.", table.name, meaning="game")
        doubt = f"{table.name} is left out, as it does not hold games like the rest of the file."
        reading.leave_out(table.name, doubt if is_new else "")
    reading.questions += [question for table in kept for question in table.questions]
    return kept


def _main_way(tables: list[Games]) -> Hashable:
    """Boxes come first, then dates or game numbers, and then the most games."""
    sizes: Counter[tuple[bool, bool, Hashable]] = Counter()
    for table in tables:
        sizes[table.way == (), table.has_keys, table.way] += len(table.games)
    return max(sizes, key=lambda kind: (kind[:2], sizes[kind]))[2]


def _is_settled(table: Games, reading: Reading) -> bool:
    return reading.meaning(table.name) == "game"


def _without_summaries(tables: list[Games], reading: Reading) -> Iterator[Games]:
    """Leave out a table of totals if each row sums up another table, a day or a month of one, or all the others."""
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
            if game.cards[0].points or not sources or _is_settled(table, reading):
                chance = 1
                break
            tries = 20 if ~at in sources else 5 * len(groups) * len(tables) ** (1 / len(table.games))
            chance *= min(1, tries * COINCIDENCE ** len(game.cards))
        if chance < _NO_CHANCE:
            reading.leave_out(f"{table.name} (it sums up other games)")
            continue
        if chance < UNLIKELY:
            doubt = f"{table.name}: these scores may only sum up other games."
            table.questions.append(reading.question(doubt, table.name, meaning="game"))
        yield table


def _drop_copies(tables: list[Games], reading: Reading) -> None:
    """Games are copies if they repeat earlier ones under no other key, and too many do so for it to be chance."""
    seen: set[tuple[object, object]] = set()
    rivals: Counter[tuple[str, str]] = Counter()  # how many earlier games could have this key
    for table in sorted(tables, key=lambda table: (table.way != (), not table.has_keys)):
        reading.scope = table.scope
        chances = []
        for game in table.games:
            key = game.day, game.label
            cards = [(card.written.player, card.total, str(card.points or "")) for card in game.cards]
            whole = frozenset(cards)
            one_by_one = game.day or game.cards[0].points
            is_seen = all((key, what) in seen for what in (cards if one_by_one else [whole]))
            chance = min(1, rivals[key] * COINCIDENCE ** len(cards)) if not game.cards[0].points else 0
            chances.append(chance if is_seen and reading.meaning(*places_of(game)) != "game" else None)
            totals = [(player, total, "") for player, total, _ in cards]
            for vaguer in {*product([game.day, ""], [game.label, ""])}:  # a copy may lack the day, game or boxes
                seen.update((vaguer, what) for what in (whole, frozenset(totals), *cards, *totals))
                rivals[vaguer] += 1
        kept: list[Game] = []
        for is_new, run in groupby(zip(table.games, chances, strict=True), key=lambda pair: pair[1] is None):
            games, own = zip(*run, strict=True)
            chance = 1 if is_new else prod(own) * max(len(table.games) / len(games), len(tables) / 4)
            if chance < _NO_CHANCE and not _is_settled(table, reading):
                what = (
                    table.name if len(games) == len(table.games) else f"{table.grid.name} from {places_of(games[0])[0]}"
                )
                reading.leave_out(f"{what} (a copy)", f"{what} only repeats other games, which count once.")
                continue
            if chance < UNLIKELY and not _is_settled(table, reading):
                places = [place for game in games for place in places_of(game)]
                doubt = f"{table.grid.name}, {places[0]}: these scores repeat earlier ones."
                table.questions.append(reading.question(doubt, *places, meaning="game"))
            kept += games
        table.questions = table.questions if kept or not table.games else []
        table.games = kept


def meetings(tables: list[Games], days: Mapping[tuple[int, str], Hashable]) -> Iterator[list[Game]]:
    """The games that are one. Those of different tables are, if they share a key and have different players."""
    by_key: dict[Hashable, dict[Games, list[Game]]] = defaultdict(lambda: defaultdict(list))
    for table in tables:
        is_shared = len({player for game in table.games for player in game.scores}) > 1
        for game in (game for game in table.games if game.met):
            if game.day or (game.label and not (is_shared and table.has_neighbours)):
                by_key[days.get((table.file, game.day)) or game.day, game.label][table].append(game)
            else:
                yield [game]
    for of_tables in by_key.values():
        joined: list[list[Game]] = []
        players: set[str] = set()
        for games in of_tables.values():
            own = {player for game in games for player in game.scores}
            if len(games) != len(joined) or players & own:
                yield from joined
                joined, players = [[] for _ in games], set()
            for parts, game in zip(joined, games, strict=True):
                parts.append(game)
            players |= own
        yield from joined

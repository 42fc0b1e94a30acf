"""Numbers that were worked out from other numbers, found by their values, whatever they are called."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from statistics import fmean, median

Scores = Mapping[str, float]  # of one game, by player
Column = Sequence[float | None]
How = Callable[[list[float]], float]

SUMMARIES: dict[str, How] = {
    "sum": sum,
    "mean": fmean,
    "best": max,
    "worst": min,
    "median": median,
}
_RUNNING: dict[str, tuple[How, list[int]]] = {  # each over so many of the last games
    "running sum": (sum, [99]),
    "running best": (max, [99]),
    "running mean": (fmean, [99, 10, 5, 3]),
}
COINCIDENCE = 1 / 150  # about the chance that a game's score is some given likely number
UNLIKELY = 0.03  # a coincidence that fewer tables than this would have is asked about
NO_CHANCE = 0.002  # and one as rare as this is taken for none


def summaries_of(games: Sequence[Scores]) -> dict[str, Scores]:
    """Each kind of summary of these games, by player."""
    own: dict[str, list[float]] = {}
    for game in games:
        for player, score in game.items():
            own.setdefault(player, []).append(score)
    return {kind: {player: how(scores) for player, scores in own.items()} for kind, how in SUMMARIES.items()}


def agreements(row: Scores, groups: list[list[Scores]]) -> Iterator[tuple[str, int, list[Scores]]]:
    """Each summary of a group that has two in three of the row's numbers, and how many. The rest may sum up the row."""
    for group in groups:
        for kind, summary in summaries_of(group).items():
            same = sum(abs(number - summary.get(player, -1)) < 1 for player, number in row.items())
            if 3 * same >= 2 * len(row):
                yield kind, same, group


def worked_out(columns: Sequence[Column], *, running: bool) -> Iterator[tuple[int, str, int]]:
    """Each column that follows from others: its place, how, and how many of its numbers show it.

    With `running`, the rows are games in order, so a column may also be a sum so far, or a margin.
    A tally may start anywhere, as a lead carried over from last year does, so only its steps can show it.
    """
    left = dict(enumerate(columns))
    for kind in [*SUMMARIES][:4] + [*_RUNNING, "margin", "tally"] * running:
        for at in [*left][::-1] if len(left) < 10 else [*left][:-5:-1] + [*left][:4]:
            column = left[at]
            before, after = [left[n] for n in left if n < at], [left[n] for n in left if n > at]
            if not running and column in before + after:  # the same card twice
                continue
            shown = _steps(column) if kind == "tally" else column
            if count := max((_fit(shown, made, may_slip=running) for made in _made(kind, before, after)), default=0):
                del left[at]
                yield at, kind, count


def _made(kind: str, before: list[Column], after: list[Column]) -> Iterator[Iterator[float | None]]:
    """The columns that could be made from others in this way."""
    others = before + after
    if kind in _RUNNING:
        of_games = [[*_across(before, how)] for how in (max, sum)]
        how, spans = _RUNNING[kind]
        for column, games in product(others[:20] + of_games, spans):
            yield _down(column, how, games)
    elif kind == "margin":
        for pair in [*combinations(before[:20], 2), before]:
            yield _across(pair, lambda numbers: max(numbers) - min(numbers))
    elif kind == "tally":
        for column in [*others[:20], *map(list, _made("margin", others, []))]:
            yield from (iter(column[1:]), iter(column))  # the newest game may be the last or the first
    else:
        sizes = range(2, len(others)) if len(others) < 7 else ()
        parts = [[*part] for size in sizes for part in combinations(others, size)] or [before, after]
        yield from (_across(part, SUMMARIES[kind]) for part in [others, *parts] if len(part) > 1)


def _across(columns: Sequence[Column], how: How) -> Iterator[float | None]:
    for row in zip(*columns, strict=True):
        numbers = [number for number in row if number is not None]
        yield how(numbers) if len(numbers) > 1 else None


def _down(column: Column, how: How, games: int) -> Iterator[float | None]:
    for at in range(len(column)):
        numbers = [number for number in column[: at + 1] if number is not None]
        yield how(numbers[-games:] or [0])


def _steps(column: Column) -> Column:
    return [None if one is None or later is None else later - one for one, later in pairwise(column)]


def _fit(column: Column, made: Iterator[float | None], may_slip: bool) -> int:
    """How many numbers agree, if all do. In a long column, one may be a slip."""
    pairs = ((own, other) for own, other in zip(column, made, strict=False) if own is not None and other is not None)
    same = slips = 0
    for own, other in pairs:
        agrees = abs(abs(own) - abs(other)) < 1  # a margin may have a sign
        same, slips = same + agrees, slips + (not agrees)
        if slips > 1:
            return 0
    return same if not slips or (may_slip and same > 3) else 0

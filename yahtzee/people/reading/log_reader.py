"""Reading a game log, whether a program wrote it, a person typed it or Excel saved it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from yahtzee._support.errors import YahtzeeError, quoted, warn
from yahtzee._support.files import MB, PathLike, read_input
from yahtzee._support.progress import progress
from yahtzee._support.sheets import whole_cell
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.card import checked_points
from yahtzee.core.game.dice import FIRST_BOX, KEEP_NUMBER, NOT_ROLLED, ROLLS, parts_of, spell
from yahtzee.core.game.file_kinds import Kind, check_kind
from yahtzee.core.game.rules import Rules, RulesLike, box_name, load_rules
from yahtzee.core.game.scoring import FORBIDDEN, Scoring, empty_state, itemised, playable_boxes, scoring_of
from yahtzee.core.game.state import UNSEEN
from yahtzee.people.reading.cell_text import DASHES, keep_in, points_in, roll_in
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.grid import Grid, PlayersLimitError, grids_of, kind_on, rehearse
from yahtzee.people.reading.log_rows import MOST_IN_A_GAME, Record, by_game, turn_rows
from yahtzee.play.games.log import HOLD_ALL, GameLog, Turns, step_columns
from yahtzee.play.games.log_rules import rules_of_log

SIZE_LIMIT = 128 * MB
_NOT_ROLLED = frozenset(["", "x", "X", "0", *DASHES])


def read_log(
    path: PathLike,
    *,
    rules: RulesLike | None = None,
    player: str | None = None,
    ignore: Iterable[str] = (),
    read_as: Mapping[str, str] | None = None,
) -> GameLog:
    """Read a log ("-" is standard input) and check every move. Its `rules` column sets the default rules.

    `player` names the column that holds the players, and `ignore` the columns, sheets or players to leave out.
    `read_as` gives the meaning of labels, as in {"Heitto 1": "roll1"}.
    """
    (log,) = read_each([path], rules, Reading(player, ignore, read_as))
    return log


def read_each(given: Iterable[GameLog | PathLike], rules: RulesLike | None, reading: Reading) -> list[GameLog]:
    """A flag need fit only one of the logs."""
    wanted = None if rules is None else load_rules(rules)
    named = [_named_log(one, wanted, reading) for one in given]
    reading.check(" or ".join(name for name, _ in named))
    for doubt in reading.warnings:
        warn(doubt)
    return [log for _, log in named]


def _named_log(given: GameLog | PathLike, rules: Rules | None, reading: Reading) -> tuple[str, GameLog]:
    if isinstance(given, GameLog):
        name, log = "this log", given
        if rules and rules != log.rules:
            raise YahtzeeError(f"This log was played under the {log.rules.title}, not under {rules}.")
    else:
        data, name = read_input(given, SIZE_LIMIT)
        reading.left_out, reading.unknown = {}, {}
        grids = grids_of(data, name, SIZE_LIMIT, reading)
        rehearse(lambda tops, trial: log_on(tops, name, rules, trial), grids, reading)
        log = log_on(grids, name, rules, reading)
    ignored = [*filter(reading.ignores, log.players)]
    if ignored == log.players:
        raise YahtzeeError(f"Every player in {name} is left out.")
    return name, log.without(ignored, *(f"the player {player}" for player in ignored)) if ignored else log


def log_on(grids: list[Grid], name: str, given: Rules | None, reading: Reading) -> GameLog:
    rows, columns = turn_rows(grids, name, reading)
    if reading.questions:
        reading.check(name)
    if not columns:
        check_kind(name, kind_on(grids, name), Kind.LOG)
    rules = rules_of_log({row["rules"] for row in rows} - {""}, given, name)
    if lacking := [column for column in (*step_columns(rules.rolls), "box") if column not in columns]:
        raise YahtzeeError(
            f"{name} has no header with the {'columns' if lacking[1:] else 'column'} {', '.join(lacking)}."
            + reading.about_unknown(lacking[0])
        )
    if rows and not rows[-1]["box"]:
        place = f"line {rows.pop()['line']}"
        reading.leave_out(place, f"The last turn in {name} has no box yet, so it is left out ({place}).")
    if not rows:
        raise YahtzeeError(f"There are no turns in {name}.")
    reader = _Reader(rules)
    is_capture = any(grid.is_capture for grid in grids)
    games = by_game(rows, len(rules.boxes))
    with progress("Reading the log", len(games)) as advance:
        for label, turns in games.items():
            while turns:
                try:
                    reader.read_game(label, turns)
                    break
                except YahtzeeError as error:
                    fault = f"{name}, game {quoted(label)[1:-1]}, {reader.place}: {error}"
                    if not is_capture:  # the cause may be a line that was left out, or two people read as one
                        raise type(error)(" ".join([fault, *[*reading.warnings][:3]])) from None
                    turns = reader.take_back(turns)
                    reading.leave_out(f"the end of game {label}", f"{fault} That game is read only up to there.")
            advance(1)
    if not reader.rows:
        raise YahtzeeError(" ".join([f"No turn in {name} can be used.", *[*reading.warnings][:3]]))
    return GameLog(rules, reader.cards, Turns.of_rows(reader.rows), reader.knows_opponent, tuple(reading.left_out))


@dataclass
class _Side:
    """One player's card, as the turns are read."""

    card: int
    state: int
    total: int = 0
    turns: int = 0


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        # Plain Python reads a list several times as fast as an array.
        self.scoring = Scoring._make(np.asarray(column).tolist() for column in scoring_of(rules))
        self.cards: list[tuple[str, str]] = []
        self.rows: list[tuple[int, ...]] = []
        self.knows_opponent = False
        self._row: Record = defaultdict(str)
        self._turn = 0
        self._before_game = (0, 0)  # how many cards and rows there were
        self._rerolls = [(f"keep{step}", f"roll{step + 1}") for step in range(1, rules.rolls)]
        self._one_roll_too_many = f"roll{rules.rolls + 1}"
        self._box = cache(lambda text: rules.boxes.index(box_name(text, rules)))

    @property
    def place(self) -> str:
        who = f", {quoted(self._row['player'])}" if self._row["player"] else ""
        return f"turn {self._turn}{who} (line {self._row['line']})"

    def read_game(self, label: str, rows: list[Record]) -> None:
        """The rows are read by turn and then by seat, so a sheet may be sorted in any way."""
        self._before_game = (len(self.cards), len(self.rows))
        sides: dict[str, _Side] = {}
        last_turn: dict[str, int] = defaultdict(int)
        numbered = []
        for row in rows:
            player = row["player"]
            self._row, self._turn = row, last_turn[player] + 1
            if player not in sides:
                sides[player] = _Side(len(self.cards), empty_state(self.scoring))
                self.cards.append((label, "".join(filter(str.isprintable, player))))
            if len(sides) > MOST_IN_A_GAME:
                raise PlayersLimitError(f"A game has at most {MOST_IN_A_GAME} players.")
            last_turn[player] = whole_cell(row["turn"], "turn") if row["turn"] else self._turn
            numbered.append((last_turn[player], sides[player].card, row))
        for turn, _, row in sorted(numbered, key=lambda item: item[:2]):
            self._row, self._turn = row, turn
            side = sides[row["player"]]
            rivals = [other for other in sides.values() if other is not side]
            self._read_turn(row, side, max(rivals, key=lambda rival: rival.total) if rivals else None)

    def take_back(self, rows: list[Record]) -> list[Record]:
        """Forget the game that just failed, and return its rows above the wrong one."""
        cards, turns = self._before_game
        del self.cards[cards:], self.rows[turns:]
        return rows[: rows.index(self._row)]

    def _read_turn(self, row: Record, side: _Side, rival: _Side | None) -> None:
        if self._turn > side.turns + 1:
            raise YahtzeeError(f"Turn {side.turns + 1} is missing.")
        if self._turn <= side.turns:
            raise YahtzeeError("This turn is there twice, or below 1.")
        if not row["box"]:
            raise YahtzeeError("No box is named.")
        if row[self._one_roll_too_many] not in _NOT_ROLLED:
            raise YahtzeeError(f"There is a {self._one_roll_too_many}, but the {self.rules.title} allow no such roll.")
        box = self._box(row["box"])
        rolls, moves = _steps(row, self._rerolls, FIRST_BOX + box)
        last_roll = rolls[moves.index(FIRST_BOX + box)]
        points, gain, after = self._write(side.state, box, last_roll, row["points"])
        rival_total = rival.total if rival else side.total
        if row["opponent_total"]:
            rival_total = points_in(row["opponent_total"], "opponent_total")
        self.knows_opponent |= bool(rival or row["opponent_total"])
        before = (side.card, side.state, side.total, rival.state if rival else UNSEEN, rival_total)
        self.rows.append((*before, points, gain, *rolls, *moves))
        side.state = after
        side.total += gain
        side.turns = self._turn

    def _write(self, state: int, box: int, roll: int, stated: str) -> tuple[int, int, int]:
        entry = self.scoring.entry[roll][box]
        points, bonus, extra, after = itemised(self.scoring, state, entry)
        if points == FORBIDDEN or not playable_boxes(self.scoring, state) >> box & 1:
            checked_points(self.rules, state, box, roll)  # says why
        if stated and points_in(stated, "points") != points:
            scores = f"{spell(ROLLS[roll])} scores {points} in {box_title(self.rules.boxes[box])}"
            raise YahtzeeError(f"{scores} under the {self.rules.title}, not {stated}.")
        return points, points + bonus + extra, after


def _steps(row: Record, rerolls: list[tuple[str, str]], box_move: int) -> tuple[list[int], list[int]]:
    """The turn's rolls and the move after each. `rerolls` names the columns of each keep and the roll after it."""
    if not row["roll1"]:
        raise YahtzeeError("roll1 is empty.")
    rolls = [roll_in(row["roll1"])]
    moves = []
    for step, (keep_column, roll_column) in enumerate(rerolls, start=1):
        keep = row[keep_column]
        if (roll := row[roll_column]) not in _NOT_ROLLED:
            if len(rolls) < step:
                raise YahtzeeError(f"roll{len(rolls) + 1} is empty.")
            rolls.append(roll_in(roll))
            moves.append(_keep(keep, *rolls[-2:]))
        elif keep and 0 < len(keep_in(keep, rolls[-1])) < 5:
            raise YahtzeeError(f"The keep {quoted(keep)} is followed by no roll.")
    while moves and moves[-1] == HOLD_ALL:  # no die moved again, which is stopping
        del moves[-1], rolls[-1]
    unused = [NOT_ROLLED] * (len(rerolls) - len(moves))
    return rolls + unused, [*moves, box_move, *unused]


def _keep(text: str, before: int, after: int) -> int:
    if not text:
        raise YahtzeeError(f"{spell(ROLLS[before])} is rerolled, but no keep is given. Write - for none.")
    keep = keep_in(text, before)
    if keep not in parts_of(after):
        raise YahtzeeError(f"{spell(ROLLS[after])} cannot follow the keep {spell(keep)}.")
    return KEEP_NUMBER[keep] if len(keep) < 5 else HOLD_ALL

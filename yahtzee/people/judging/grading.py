"""Grading recorded games against optimal play.

Along a game the expected final score starts at the optimum, moves with each roll (luck) and falls
with each decision that is not the best (mistakes). So, exactly,

    score = optimum + luck - mistakes

A decision's loss splits once more: `stop` is the cost of stopping or rolling on when the other was
better, and `keep` or `box` is the cost of the choice made after that.
"""

import shlex
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from itertools import islice
from math import isnan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from yahtzee._support.blocks import Block, Items, Picture, Section, Table
from yahtzee._support.errors import YahtzeeError, unknown, warn
from yahtzee._support.estimates import Estimate, estimate
from yahtzee._support.result import Done, Result
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.card import checked_points
from yahtzee.core.game.dice import FIRST_BOX, NOT_ROLLED, ROLLS, Dice, spell
from yahtzee.core.game.position import move_parts, move_text, moves_html
from yahtzee.core.game.rules import Rules, RulesLike
from yahtzee.core.game.scoring import merged, scoring_of
from yahtzee.core.game.state import open_boxes
from yahtzee.core.solver.advice import Advice, Option, advise_for_points
from yahtzee.core.solver.turn import beats
from yahtzee.core.solver.values import optimal_mean, value_table
from yahtzee.people.judging.agreement import Agreement, compare
from yahtzee.people.judging.move_habits import HABITS, habits_of
from yahtzee.people.judging.paragraphs import left_out_text
from yahtzee.people.judging.several_logs import Logs, read_logs
from yahtzee.people.reading.choices import Reading
from yahtzee.play.games.log import COMPUTER, HOLD_ALL, GameLog
from yahtzee.play.games.regret import Judged, judge
from yahtzee.play.players import roster
from yahtzee.play.players.player import Player
from yahtzee.play.players.roster import PlayerLike

_TOTALS = {
    "player": "The points lost by each player",
    "turn": "The points lost in each turn of the game",
    "box": "The points lost, by the box that the turn ended in",
    "rule": "The points lost, by the rule of thumb that the model follows in that position",
}
_LEGEND = 'A mistake is any move but the best. Its "loss" is how many points it took off the average final score.'
_HABITS_SHOWN = 3
_MOST_NAMED = 20  # players in the opening lines
_CHOICES = {"stop": "whether to roll again", "keep": "which dice to keep", "box": "which box to fill"}


class _Logged(NamedTuple):
    """A moment in a log."""

    rules: Rules
    dice: Dice
    roll: int
    rerolls: int
    state: int
    total: int = 0
    unscored: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Grade(Result):
    """A log's games, graded. The means are over finished games, and each player's card counts as one."""

    rules: Rules
    _log: GameLog = field(repr=False)
    _judged: Judged = field(repr=False)
    _model: Agreement | None = field(repr=False)

    @property
    def games(self) -> int:
        return int(self.cards["finished"].sum())

    @property
    def mean_score(self) -> float:
        return float(self._finished["score"].mean())

    @property
    def loss_per_game(self) -> float:
        return float(self._finished["mistakes"].mean())

    @property
    def loss(self) -> Estimate:
        """The same, with its error."""
        return estimate(self._finished["mistakes"])

    @property
    def losses(self) -> dict[str, Estimate]:
        """Each player's."""
        return {str(name): estimate(lost) for name, lost in self._finished.groupby("player", sort=False)["mistakes"]}

    @property
    def strength(self) -> Estimate:
        """The mean score with the luck taken out."""
        return estimate(optimal_mean(self.rules) - self._finished["mistakes"])

    @property
    def agreement(self) -> dict[str, float] | None:
        """The shares of stops, keeps and boxes that the model would have made too."""
        return self._model.shares if self._model else None

    @property
    def habits(self) -> list[dict[str, Any]]:
        """Each kind of mistake, the costliest first: the `habit`, how many `times`, and its `loss_per_game`."""
        habits = self._habits(self.cards)[["habit", "times", "loss_per_game"]]
        return [dict(zip(habits, row, strict=True)) for row in habits.itertuples(index=False)]

    @cached_property
    def cards(self) -> pd.DataFrame:
        """Each game's `score`, `luck` and `mistakes`. An unfinished one has points `to_come` as well."""
        turns = self._log.turns
        judged = self._judged
        played = turns.rolls != NOT_ROLLED
        at_start = value_table(self.rules)[merged(scoring_of(self.rules), turns.state)]
        before_rolling = np.column_stack([at_start, judged.chosen[:, :-1]])
        luck = np.where(played, judged.best - before_rolling, 0)
        at_end = judged.chosen[np.arange(len(played)), played.sum(axis=1) - 1] - turns.gain

        table = pd.DataFrame(self._log.cards, columns=["game", "player"])
        finished = np.bincount(turns.card) == len(self.rules.boxes)
        return table.assign(
            score=np.bincount(turns.card, turns.gain).astype(int),
            optimum=optimal_mean(self.rules),
            luck=np.bincount(turns.card, luck.sum(axis=1)),
            mistakes=np.bincount(turns.card, (judged.best - judged.chosen).sum(axis=1)),
            to_come=pd.Series(at_end).groupby(turns.card).last().where(~finished, 0),
            finished=finished,
        )

    @cached_property
    def decisions(self) -> pd.DataFrame:
        """A row for each decision: the position, the move, the best move and the points lost."""
        turns = self._log.turns
        judged = self._judged
        at = row, step = self._steps
        moves = turns.moves[at]
        stopped = moves >= FIRST_BOX
        best = judged.best[at]
        best_of_kind = np.where(stopped, judged.box_value[at], judged.keep_value[at])
        loss = np.where(beats(best, judged.chosen[at]), best - judged.chosen[at], 0)
        table = self.cards.loc[turns.card[row], ["game", "player"]].reset_index(drop=True)
        table = table.assign(
            turn=self._log.turn_numbers[row],
            dice=pd.Categorical.from_codes(turns.rolls[at], [*map(spell, ROLLS)]),
            rerolls=self.rules.rerolls - step,
            open_boxes=self._open_boxes(open_boxes(turns.state[row])),
            move=self._move_names(moves),
            best=self._move_names(np.where(loss > 0, judged.best_move[at], moves)),
            loss=loss,
            stop_loss=np.minimum(best - best_of_kind, loss),
            kind=pd.Categorical.from_codes(stopped.astype(int), ["keep", "box"]),
            box=pd.Categorical.from_codes(turns.boxes[row], self.rules.boxes),
        )
        return table.assign(**self._model.reasons_at(at)) if self._model else table

    def by(self, what: str = "kind") -> pd.DataFrame:
        """The points lost by "kind" of decision, "turn", the "box" that the turn filled, "rule" or "player"."""
        if what not in ("kind", *_TOTALS):
            raise unknown("total", what, ["kind", *_TOTALS])
        if what == "rule" and not self._model:
            raise YahtzeeError("Totals by rule need a model, whose rules they are.")
        cards = _counted(self.cards)
        made = self.decisions[np.isin(self._log.turns.card[self._steps[0]], cards.index)]
        stops = made[made["rerolls"] > 0].assign(kind="stop", loss=made["stop_loss"], rule=made.get("stop_rule"))
        parts = pd.concat([stops, made.assign(loss=made["loss"] - made["stop_loss"])])
        grouped = parts.assign(mistake=beats(parts["loss"], 0)).groupby(what, observed=True, sort=what != "kind")
        table = grouped.agg(decisions=("loss", "size"), mistakes=("mistake", "sum"), loss=("loss", "sum"))
        games = cards["player"].value_counts() if what == "player" else len(cards)
        return table.assign(loss_per_game=table["loss"] / games)

    def worst(self, count: int = 10) -> pd.DataFrame:
        """The costliest moves, each beside the better one, and why."""
        shown = ["game", "player", "turn", "dice", "rerolls", "move", "best", "loss", "open_boxes", "why"]
        table = self._worst(count)[shown].reset_index(drop=True)
        return table if any(self.cards["player"]) else table.drop(columns="player")

    def worst_moves(self, count: int = 3) -> Result:
        """The same moves, drawn as dice and scorecards."""
        pictures = [*map(_mistake_picture, self._worst(count).itertuples())]
        lead = f"The costliest moves, with kept dice in gold ({self.rules.title}):"
        return Done(lead, Items(pictures, numbered=True)) if pictures else Done("Every move was the best.")

    @property
    def table(self) -> pd.DataFrame:
        return self.by("kind")

    def facts(self) -> dict[str, Any]:
        facts = self._pick("rules", "games", "mean_score", "loss_per_game", "habits")
        facts |= {"left_out": [*self._log.left_out]}
        facts |= {"unfinished": len(self.cards) - self.games, "loss": float(self.cards["mistakes"].sum())}
        return facts | (self._pick("agreement") if self._model else {})

    def blocks(self, full: bool = True) -> list[Block]:
        opening: list[Block] = [str(self), *self._costliest_habits(), left_out_text(self._log.left_out), _LEGEND]
        if not full:
            return opening
        is_shown = {"player": self.cards["player"].nunique() > 1, "turn": True, "box": True, "rule": bool(self._model)}
        tables = {what: self.by(what) for what in is_shown if is_shown[what]}
        tables["box"] = tables["box"].rename(index=box_title)
        totals = [Section(_TOTALS[what], [Table.of(table)]) for what, table in tables.items()]
        worst = Items([*map(_mistake_picture, self._worst(10).itertuples())], numbered=True)
        return [*opening, *totals, Section("The worst moves", [worst]) if worst.items else "Every move was the best."]

    def __str__(self) -> str:
        players = self.cards.groupby("player", sort=False)
        if players.ngroups > 1:
            own = [f"{name or 'No name'}: {self._summary(cards)}" for name, cards in islice(players, _MOST_NAMED)]
            more = [f"There are {players.ngroups:,} players in all."] if players.ngroups > _MOST_NAMED else []
            pooled = "The tables count the players' moves together, unless you leave some out with --ignore."
            text = "\n".join([*own, *more, pooled])
        else:
            text = self._summary(self.cards)
        if 0 < self.games < len(self.cards):
            unfinished = counted(self.cards.loc[~self.cards["finished"], "game"].nunique(), "unfinished game")
            text += f" The averages and the tables leave out {unfinished}."
        if self._model:
            known = {kind: share for kind, share in self._model.shares.items() if not isnan(share)}
            shares = ", ".join(f"{share:.2%} of the time on {_CHOICES[kind]}" for kind, share in known.items())
            text += f" The player {self._model.name} would have chosen the same {shares}."
        return text

    def _summary(self, cards: pd.DataFrame) -> str:
        finished = cards[cards["finished"]]
        if finished.empty:
            lost = cards["mistakes"].sum()
            return f"No game is finished. So far, mistakes have cost {lost:.2f} points ({self.rules.title})."
        score, luck, lost = finished[["score", "luck", "mistakes"]].mean()
        return (
            f"In {counted(len(finished), 'finished game')}, mistakes cost {lost:.2f} points a game "
            f"({self.rules.title}). The average score was {score:.2f} points: perfect play averages "
            f"{optimal_mean(self.rules):.2f}, the luck of the dice {'added' if luck >= 0 else 'took away'} "
            f"{abs(luck):.2f}, and mistakes took away {lost:.2f}."
        )

    @cached_property
    def _steps(self) -> tuple[np.ndarray, ...]:
        """For each of the `decisions`, its turn in the log and its roll in that turn."""
        return np.nonzero(self._log.turns.rolls != NOT_ROLLED)

    @cached_property
    def _mistakes(self) -> pd.DataFrame:
        """The decisions that lost points, each with its `card` and its `habit`."""
        turns = self._log.turns
        is_mistake = self.decisions["loss"].to_numpy() > 0
        row, step = (index[is_mistake] for index in self._steps)
        moves = turns.moves[row, step], self._judged.best_move[row, step]
        habits = habits_of(self.rules, turns.state[row], turns.rolls[row, step], *moves)
        titles = pd.Categorical.from_codes(habits, [habit.title for habit in HABITS])
        return self.decisions[is_mistake].assign(card=turns.card[row], habit=titles)

    def _habits(self, cards: pd.DataFrame) -> pd.DataFrame:
        """An `example` is the costliest such decision."""
        cards = _counted(cards)
        losses = self._mistakes[self._mistakes["card"].isin(cards.index)].groupby("habit", observed=True)["loss"]
        habits = losses.agg(times="size", loss="sum", example="idxmax").sort_values("loss", ascending=False)
        return habits.assign(games=len(cards), loss_per_game=habits["loss"] / len(cards)).reset_index()

    def _costliest_habits(self) -> Iterator[Section]:
        players = self.cards.groupby("player", sort=False)
        for name, cards in islice(players, _MOST_NAMED):
            habits = self._habits(cards).head(_HABITS_SHOWN).itertuples()
            if items := [_habit_text(habit, self.decisions.loc[habit.example]) for habit in habits]:
                whose = f": {name or 'No name'}" if players.ngroups > 1 else ""
                yield Section(f"The costliest habits{whose}", [Items(items, numbered=True)])

    def _worst(self, count: int) -> pd.DataFrame:
        worst = self.decisions.query("loss > 0").nlargest(count, "loss")
        turns, steps = self._steps
        explained = [self._explained(turns[at], steps[at]) for at in worst.index]
        return worst.assign(why=[why for why, _ in explained], drawing=[drawing for _, drawing in explained])

    def _explained(self, turn: int, step: int) -> tuple[str, str]:
        """A move beside the best one, in words and as a drawing."""
        roll = int(self._log.turns.rolls[turn, step])
        state = int(self._log.turns.state[turn])
        advice = advise_for_points(_Logged(self.rules, ROLLS[roll], roll, self.rules.rerolls - int(step), state))
        move = int(self._log.turns.moves[turn, step])
        options = {(option.keep, option.box): option for option in advice.options}
        parts = (spell(ROLLS[roll]), None) if move == HOLD_ALL else move_parts(move, self.rules)
        played = "keep all, which spends a roll for nothing" if move == HOLD_ALL else _in_words(advice, options[parts])
        drawing = moves_html(advice.position, {"Best": advice.best[:2], "Played": parts})
        return f"Played: {played}. Best: {_in_words(advice, advice.best)}.", drawing

    @property
    def _finished(self) -> pd.DataFrame:
        return self.cards[self.cards["finished"]]

    def _move_names(self, moves: np.ndarray) -> pd.Categorical:
        names = [move_text(*move_parts(move, self.rules)) for move in range(FIRST_BOX + len(self.rules.boxes))]
        names += ["keep all", ""]  # HOLD_ALL and NOT_ROLLED count from the end
        return pd.Categorical.from_codes(moves % len(names), names)

    def _open_boxes(self, masks: np.ndarray) -> pd.Categorical:
        distinct, place = np.unique(masks, return_inverse=True)
        boxes = list(enumerate(self.rules.boxes))
        names = [", ".join(box for number, box in boxes if mask >> number & 1) for mask in distinct.tolist()]
        return pd.Categorical.from_codes(place, names)


def _counted(cards: pd.DataFrame) -> pd.DataFrame:
    """The finished ones, if any is: part of a game would lower every figure for a whole one."""
    return cards[cards["finished"]] if cards["finished"].any() else cards


def _habit_text(habit: Any, example: Any) -> str:
    """From a row of `_habits`, and one of `decisions`."""
    return (
        f"{habit.habit[0].upper()}{habit.habit[1:]}: {habit.loss_per_game:.2f} points a game, "
        f"{counted(habit.times, 'time')} in {counted(habit.games, 'game')}.\n"
        f"For example, game {example.game}, turn {example.turn}: {example.dice} with "
        f"{counted(example.rerolls, 'reroll')} left. Played: {example.move}. Best: {example.best}, "
        f"by {example.loss:.2f} points."
    )


def _mistake_picture(move: Any) -> Picture:
    """From a row of `_worst`."""
    game = f"{move.player}, game" if move.player else "Game"
    heading = (
        f"{game} {move.game}, turn {move.turn}: {move.dice} with {counted(move.rerolls, 'reroll')} left. "
        f"The move cost {move.loss:.2f} points."
    )
    text = f"{heading}\n{move.why}\nOpen boxes: {move.open_boxes.replace('_', ' ')}."
    return Picture(text, f"<p>{escape(heading)}</p>{move.drawing}")


def _in_words(advice: Advice, option: Option) -> str:
    moment = advice.position
    if option.box:
        points = checked_points(moment.rules, moment.state, moment.rules.boxes.index(option.box), moment.roll)
        leads_to = f" for {counted(points, 'point')}"
    else:
        leads_to = f", which tends to end in {advice.endings_text(option)}"
    return f"{option}{leads_to}; this turn and the rest of the game then average {option.expected_score:.1f} points"


def grade(
    log: Logs,
    *,
    model: PlayerLike | None = None,
    rules: RulesLike | None = None,
    player: str | None = None,
    ignore: Iterable[str] = (),
    read_as: Mapping[str, str] | None = None,
) -> Grade:
    """Grade every decision in one log or a list. With a `model`, also say how often it agrees, and by which rule.

    `player`, `ignore` and `read_as` settle how a file is read, as in `read_log`. The handheld's own moves are graded
    only if its owner, "You", is ignored.
    """
    if isinstance(model, Player) and not isinstance(log, GameLog):
        rules = rules or model.rules
    log = read_logs(log, rules, Reading(player, ignore or (), read_as))
    against_it = {game for game, name in log.cards if name == COMPUTER}
    if owners := {name for game, name in log.cards if game in against_it} - {COMPUTER}:
        flags = " ".join(f"--ignore {shlex.quote(name)}" for name in sorted(owners))
        log = log.without([COMPUTER], f"the computer's moves ({flags} grades those instead)")
    agreement = None
    if model is not None:
        model = roster.player(model, rules=log.rules)
        if model.sees_opponent and not log.knows_opponent:
            message = f"The log has no opponent, but {model.name} watches one, so we assume that the scores are tied."
            warn(message)
        agreement = compare(log.turns, model)
    return Grade(log.rules, log, judge(log.rules, log.turns), agreement)

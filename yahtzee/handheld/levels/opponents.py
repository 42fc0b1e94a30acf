"""Whom the levels are set against: a player, or a model of a person whose strength is known."""

import os
import re
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from yahtzee._support.errors import YahtzeeError, warn
from yahtzee._support.estimates import Estimate, share_interval
from yahtzee._support.text import counted
from yahtzee.core.game.file_kinds import PLAYER, Kind, opened
from yahtzee.core.game.rules import HANDHELD
from yahtzee.handheld.diagnosis.stock_player import misfits
from yahtzee.handheld.exports.export import Export, read_exports
from yahtzee.handheld.levels.ladder import Ladder, beaten, onboard_player, padded, rung_where, tolerance_at
from yahtzee.people.judging.standings import scores
from yahtzee.play.games.distributions import distribution
from yahtzee.play.games.log import COMPUTER
from yahtzee.play.players.catalogue import listed_name
from yahtzee.play.players.player import Player
from yahtzee.play.players.roster import player

_SIMULATED_GAMES = 20_000
_NEAR_ENOUGH = 3  # points beyond the ladder's ends, which are simulated
_FEWEST_GAMES = 10  # with fewer, an interval is too wide to say anything, or narrow only by luck
_USELESS_MARGIN = 40  # points either way: the whole way from greedy play to perfect play


class Opponent(NamedTuple):
    who: str
    player: Player
    chances: np.ndarray  # [score]
    watches: bool = False  # the other card, so that only duels tell a win rate
    person_mean: int | None = None  # in points, if it is a model of a person

    def __str__(self) -> str:
        if self.person_mean is None:
            return self.who
        return f"a model of {self.who}, who averages {self.person_mean} points"


def opponent_from(against: Any, budget: int, ladder: Ladder) -> Opponent:
    """`against` is a mean score, an export, a file of scorecards or a log, or else a player."""
    if isinstance(against, str) and re.fullmatch(r"\s*-?[0-9]+(\.[0-9]*)?\s*", against):
        against = float(against)
    if isinstance(against, Real):
        return averaging(float(against), budget, ladder)
    if isinstance(against, Export):
        return _owner_of(against, budget, ladder)
    if isinstance(against, str | os.PathLike) and not listed_name(against) and Path(against).is_file():
        kind = opened(against).kind
        if Kind.EXPORT in kind:
            return _owner_of(read_exports(against)[-1], budget, ladder)
        if not kind & PLAYER:
            return _from_cards(against, budget, ladder)
    playing = player(against, rules=HANDHELD)
    found = distribution(playing, games=_SIMULATED_GAMES, exact=not playing.holds_gil)
    watches = playing.sees_opponent or playing.holds_gil
    return Opponent(playing.name, playing, padded(found.chances), watches)


def _from_cards(path: str | os.PathLike[str], budget: int, ladder: Ladder) -> Opponent:
    name = Path(path).name
    found = scores(path)
    for warning in found.warnings:
        warn(warning)
    if found.rules != HANDHELD:
        warn(f"The games in {name} were played under the {found.rules.title}, but are treated as the handheld's.")
    people = {who: own for who, own in found.players.items() if who != COMPUTER} or found.players
    if len(people) > 1:
        means = ", ".join(f"{who} {own.mean_score:.0f} points" for who, own in people.items())
        warn(
            f"The players in {name} are treated as one person. Their averages are: {means}. "
            "To set the levels against just one of them, give that average in place of the file."
        )
    mean = Estimate.of(np.concatenate([own.scores for own in people.values()]))
    who = f"the person with the {counted(mean.games, 'card')} of {name}"
    who += ", without the computer's cards" * (len(people) < len(found.players))
    return _scoring(mean, who, name, budget, ladder)


def _scoring(mean: Estimate, who: str, source: str, budget: int, ladder: Ladder) -> Opponent:
    """A person whose scores are known."""
    if mean.games >= _FEWEST_GAMES and mean.interval.high - mean.mean <= _USELESS_MARGIN:
        who += f" (whose true average is {mean.interval:.0f} points, we are 95% sure)"
    else:
        _warn_of_few(source, counted(mean.games, "game"))
    if not _can_model(mean.mean, ladder):
        warn(
            f"These games average {mean.mean:.0f} points, but we can only model a person who averages "
            f"{ladder.means[-1]:.0f} to {ladder.means[0]:.0f}. The nearer of those two is used."
        )
    return _model(rung_where(ladder.means, mean.mean), who, budget, ladder)


def _warn_of_few(source: str, games: str) -> None:
    warn(
        f"With only {games}, {source} cannot tell how well this person plays. "
        "The levels may turn out much too easy or too hard, so set them again after more games."
    )


def averaging(mean: float, budget: int, ladder: Ladder) -> Opponent:
    if not _can_model(mean, ladder):
        raise YahtzeeError(
            f"A mean score must be from {ladder.means[-1]:.0f} to {ladder.means[0]:.0f} points, not {mean:g}. "
            "Those are the averages of the weakest level and of the strongest."
        )
    return _model(rung_where(ladder.means, mean), "a person", budget, ladder)


def _can_model(mean: float, ladder: Ladder) -> bool:
    return ladder.means[-1] - _NEAR_ENOUGH <= mean <= ladder.means[0] + _NEAR_ENOUGH


def _owner_of(export: Export, budget: int, ladder: Ladder) -> Opponent:
    """The person whose scores an installed player counted, or else whom the stock one would beat as often as it did."""
    for warning in export.warnings:
        warn(warning)
    if export.installed:
        if not (mean := export.installed.human.mean):
            raise YahtzeeError(
                f"{export.source} tells of no games against its installed player, "
                "so it cannot say how well its owner plays."
            )
        who = f"the owner of {export.source} over {counted(mean.games, 'game')}"
        return _scoring(mean, who, export.source, budget, ladder)
    if not export.games or export.wins is None:
        raise YahtzeeError(f"{export.source} tells of no games and wins, so it cannot say how well its owner plays.")
    if export.firmware and misfits(export):
        raise YahtzeeError(
            f"The figures in {export.source} do not fit the stock player, so its wins cannot say how well its owner "
            "plays. Give the owner's average score in place of the file."
        )
    if not export.has_its_end:
        raise YahtzeeError(
            f"{export.source} stops short of its END line, where an installed player names itself, so its wins cannot "
            "say how well its owner plays. Copy all of the export, or give the owner's average score in its place."
        )
    device = player("optimal") if export.firmware == "v2" else player("handheld-hard", weights=export.weights)
    outscores_device = beaten(padded(distribution(device, games=_SIMULATED_GAMES).chances))
    rung = rung_where(ladder.chances @ outscores_device, 1 - export.wins / export.games)
    record = f"won {export.wins:,} of {counted(export.games, 'game')}, moving second"
    if export.games >= _FEWEST_GAMES:
        record += f"; we are 95% sure that its true rate is {share_interval(export.wins, export.games):.0%}"
    else:
        _warn_of_few(export.source, counted(export.games, "game"))
    return _model(rung, f"the owner of {export.source} (the device {record})", budget, ladder)


def _model(rung: float, who: str, budget: int, ladder: Ladder) -> Opponent:
    """A person is modelled as a weaker level with the same mean."""
    chances = ladder.between(rung)
    mean = chances @ np.arange(len(chances))
    stand_in = onboard_player(budget, tolerance_at(rung))
    return Opponent(who, stand_in, chances, person_mean=round(mean))

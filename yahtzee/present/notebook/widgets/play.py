"""The game in a notebook, where Python adds any opponent, seeded dice, the chance of winning and a saved log."""

import re
from functools import cache
from itertools import count, product
from pathlib import Path
from typing import Any

import ipywidgets as w

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import PathLike, atomic, user_path, write_files
from yahtzee.core.game.card import Card
from yahtzee.core.game.dice import THROWS
from yahtzee.core.game.position import Position
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, load_rules
from yahtzee.play.games.throws import seeded
from yahtzee.play.players.catalogue import PLAYERS, listed_name
from yahtzee.play.players.player import Player
from yahtzee.play.players.roster import PlayerLike, player
from yahtzee.play.winning.any_aim import advise
from yahtzee.play.winning.matchups import Matchups
from yahtzee.play.winning.rollout import win_chances
from yahtzee.present.app import opponents
from yahtzee.present.app.game_data import game_id, games_by_id, perfect_scores
from yahtzee.present.notebook.widgets.hosted import Hosted

_LOG_NAME = re.compile(r"yahtzee-game-\d+\.csv")


def play(
    opponent: PlayerLike | None = "optimal",
    *,
    rules: RulesLike | None = None,
    seed: int | None = None,
    real_dice: bool = False,
    hints: bool = False,
    folder: PathLike = ".",
) -> w.Widget:
    """Play a game; with `opponent=None`, pass and play. Its log is saved in `folder` when it ends."""
    rival = None if opponent is None else player(opponent, rules=rules)
    rules = rival.rules if rival else load_rules(rules or HANDHELD)
    games = games_by_id([rules])
    offered = _named_opponents(games)
    seats = [{"name": "Player 1"}, {"name": "Player 2"}]
    if rival:
        chosen = next((entry for entry in offered if entry["id"] == listed_name(opponent)), None)
        if not chosen:
            chosen = _own_opponent(rival)
            offered.insert(0, chosen)
        seats = [{"name": "You"}, {"name": chosen["title"], "opponent": chosen["id"]}]
    settings = {"rules": game_id(rules), "seats": seats, "realDice": real_dice, "hints": "before" if hints else "off"}
    kernel = _Kernel(games, rival, seed, user_path(folder).absolute())
    place = repr((str(kernel.folder), seed, settings))  # so the same call, after a restart, finds the same game
    return Hosted(games, kernel.answers, screen="play", opponents=offered, settings=settings, place=place)


def _named_opponents(games: dict[str, Rules]) -> list[dict[str, Any]]:
    offered = [opponents.opponent("optimal", games, tolerance=0)]
    for name in PLAYERS:
        if name != "optimal":
            offered.append(opponents.opponent(name, [game for game in games if _can_play(name, games[game])]))
    return offered


def _can_play(name: str, rules: Rules) -> bool:
    if PLAYERS[name].only_rules:  # a level takes seconds to find, so it is not made just to see
        return rules == PLAYERS[name].only_rules
    try:
        return bool(player(name, rules=rules))
    except YahtzeeError:
        return False


def _own_opponent(rival: Player) -> dict[str, Any]:
    about = "The player that you gave."
    return {"id": f"own {rival.name}", "title": rival.name, "about": about, "rules": [game_id(rival.rules)]}


class _Kernel:
    """The answers to web/match.js. Cards come as text, the mover's first."""

    def __init__(self, games: dict[str, Rules], rival: Player | None, seed: int | None, folder: Path) -> None:
        self.games = games
        self.rival = rival
        self.seed = None if seed is None else seeded(seed).seed
        self.folder = folder
        self.player = cache(self._player)
        logs = (self.save_log, self.withdraw_log, self.correct_log)
        questions = (self.throws, self.move, self.win_chance, self.perfect_scores, *logs)
        self.answers = {question.__name__: question for question in questions}

    def throws(self, rules: str, seats: int, after: str | None = None) -> dict[str, Any] | None:
        """A game's dice, in the order of play, from the seed `after` the last game's. A long seed needs text."""
        if self.seed is None:
            return None
        seed = self.seed if after is None else int(after) + 1
        game = self.games[rules]
        rolls = product(range(len(game.boxes)), range(seats), range(game.rolls))
        throws = [int(seeded(seed, seat).of_roll(turn, step, range(1))[0]) % THROWS for turn, seat, step in rolls]
        return {"seed": str(seed), "throws": throws}

    def move(self, opponent: str, rules: str, dice: str, rerolls: int, card: str, other: str) -> dict[str, str]:
        choice = self.player(opponent, rules).choose(Position(dice, rerolls, card, rules=self.games[rules]), other)
        return {"box": choice.box} if choice.box else {"keep": str(choice.keep).strip("-")}

    def win_chance(self, rules: str, dice: str, rerolls: int, card: str, other: str) -> float | None:
        """The mover's, with ties as half, if both play well from here."""
        game = self.games[rules]
        if dice:
            return advise(dice, rerolls, card, rules=game, opponent_card=other).best.probability
        return float(win_chances(game, Matchups.of(Card(card, rules=game), Card(other, rules=game)))[0])

    def perfect_scores(self, rules: str) -> list[int]:
        return perfect_scores(self.games[rules])

    def save_log(self, text: str) -> str:
        paths = (self.folder / f"yahtzee-game-{number}.csv" for number in count(1))
        path = next(path for path in paths if not path.exists())
        write_files({path: text.encode()})
        return path.name

    def withdraw_log(self, name: str, text: str) -> None:
        """After an undo, the log is no longer true."""
        if self._is_as_saved(name, text):
            (self.folder / name).unlink(missing_ok=True)

    def correct_log(self, name: str, text: str, corrected: str) -> bool:
        """Rewrite a log after a person's name is corrected. False if it is left as it is."""
        if not self._is_as_saved(name, text):
            return False
        with atomic(self.folder / name) as stream:
            stream.write(corrected.encode())
        return True

    def _is_as_saved(self, name: str, text: str) -> bool:
        """A log that the user has changed is theirs, and stays."""
        path = self.folder / name
        return bool(_LOG_NAME.fullmatch(name)) and path.is_file() and path.read_bytes() == text.encode()

    def _player(self, name: str, rules: str) -> Player:
        return player(name, rules=self.games[rules]) if name in PLAYERS or not self.rival else self.rival

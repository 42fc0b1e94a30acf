"""One game of Yahtzee as a Gymnasium environment, in which every move is told its exact cost.

A move's cost is the expected final score that it gives up against the best move. So for any agent,

    mean points + mean of a game's costs = the optimum.
"""

from typing import Any, NamedTuple

import numpy as np

from yahtzee._support.errors import YahtzeeError, quoted, whole_number
from yahtzee._support.text import counted
from yahtzee.core.game.boxes import Dice, box_title
from yahtzee.core.game.card import checked_points
from yahtzee.core.game.dice import END, FIRST_BOX, HOLDING, KEEP_NUMBER, ROLL_COUNT, ROLLS, THROWS, landings, spell
from yahtzee.core.game.rules import HANDHELD, Rules, RulesLike, load_rules
from yahtzee.core.game.scoring import empty_state, itemised, scoring_of
from yahtzee.core.game.state import earns_extras, is_open, open_boxes, upper_total
from yahtzee.core.solver.ranking import rank

try:
    import gymnasium
    from gymnasium import spaces
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The environment needs Gymnasium. To install it, run this in the project\'s folder: pip install ".[gym]"',
        name=error.name,
    ) from error

_KEEP_ALL = 31  # the actions below it are keeps
_FIRST_BOX_ACTION = 32
_NO_DICE = KEEP_NUMBER[()]

_Observation = dict[str, Any]
_Info = dict[str, Any]


class _Moment(NamedTuple):
    """A position without the checks that a user's card needs, which would take most of a step's time."""

    rules: Rules
    dice: Dice
    roll: int
    rerolls: int
    state: int
    total: int
    unscored: tuple[str, ...] = ()


class _NoSuchMode(YahtzeeError, TypeError):
    """Stable-Baselines3 asks for pictures first, and does without them only after a TypeError."""


class _Actions(spaces.Discrete):
    """Numbered actions, of which `sample()` draws one that is legal now, unless it is told what to draw from."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.legal: np.ndarray | None = None  # not known before the first game

    def sample(self, mask: np.ndarray | None = None, probability: np.ndarray | None = None) -> np.int64:
        if probability is not None:
            return super().sample(mask, probability)
        return super().sample(self.legal if mask is None else mask)


class _Yahtzee(gymnasium.Env):
    """Actions 0 to 30 throw again, where bit i keeps `dice[i]`. 32 plus a box's number fills that box."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (Gymnasium declares it so)
    action_space: _Actions

    def __init__(self, rules: RulesLike = HANDHELD, render_mode: str | None = None) -> None:
        if render_mode not in (None, "ansi"):
            raise _NoSuchMode(f'The only render_mode is "ansi", which gives text, not {quoted(render_mode)}.')
        self.render_mode = render_mode
        self._rules = load_rules(rules)
        self._scoring = scoring_of(self._rules)
        self._boxes = np.arange(self._scoring.boxes)
        # [roll, action]: the solver's number for that move. END is no move, so it never gets a cost.
        others = np.tile([END, *FIRST_BOX + self._boxes], (ROLL_COUNT, 1))
        self._moves = np.hstack([HOLDING[:, :_KEEP_ALL], others])
        self._now: _Moment | None = None
        self._filled: dict[str, int] = {}
        self._costs = np.full(self._moves.shape[1], np.inf)  # [action], infinite if it is not legal
        self.action_space = _Actions(len(self._costs))
        self.observation_space = spaces.Dict(
            dice=spaces.MultiDiscrete([7] * 5),  # from 0, because Stable-Baselines3 allows no other start
            rerolls=spaces.Discrete(self._rules.rolls),
            open_boxes=spaces.MultiBinary(len(self._boxes)),
            upper_total=spaces.Discrete(self._rules.upper_bonus_threshold + 1),
            earns_extras=spaces.Discrete(2),
        )

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[_Observation, _Info]:
        if options:
            raise YahtzeeError(f"reset takes no options, but was given {quoted(options)}.")
        super().reset(seed=seed)
        self._filled = {}
        self._throw(_NO_DICE, self._rules.rerolls, empty_state(self._scoring), 0)
        return self._observation(), self._info(0.0)

    def step(self, action: Any) -> tuple[_Observation, int, bool, bool, _Info]:
        now = self._started()
        action = self._checked(now, action)
        move, cost = int(self._moves[now.roll, action]), float(self._costs[action])
        if move < FIRST_BOX:
            gain, state = 0, now.state
            self._throw(move, now.rerolls - 1, state, now.total)
        else:
            box = move - FIRST_BOX
            entry = self._scoring.entry[now.roll, box]
            points, bonus, extra, state = map(int, itemised(self._scoring, now.state, entry))
            gain = points + bonus + extra
            self._filled[self._rules.boxes[box]] = points
            self._throw(_NO_DICE, self._rules.rerolls, state, now.total + gain)
        return self._observation(), gain, not open_boxes(state), False, self._info(cost)

    def action_masks(self) -> np.ndarray:
        """Whether each action is legal now. Stable-Baselines3's MaskablePPO asks for it by this name."""
        return np.isfinite(self._costs)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        now = self._started()
        card = [f"{box_title(box):<16}{self._filled.get(box, '-'):>4}" for box in self._rules.boxes]
        turn = f"Dice {spell(now.dice)}, with {counted(now.rerolls, 'reroll')} left." if now.dice else "Game over."
        return "\n".join([*card, f"{'Total':<16}{now.total:>4}", turn])

    def _started(self) -> _Moment:
        if self._now is None:
            raise YahtzeeError("No game has started. Call reset() first.")
        return self._now

    def _checked(self, now: _Moment, action: Any) -> int:
        """A legal action as an int, or else an error that says why it is not one."""
        if not open_boxes(now.state):
            raise YahtzeeError(f"The game is over, with {now.total} points. Call reset() to start another.")
        if isinstance(action, np.ndarray) and action.ndim == 0:  # as a network gives it
            action = action.item()
        action = whole_number("An action", action, 0, len(self._costs) - 1)
        try:
            if action >= _FIRST_BOX_ACTION:
                checked_points(self._rules, now.state, action - _FIRST_BOX_ACTION, now.roll)
            elif action == _KEEP_ALL:
                raise YahtzeeError("To keep all five dice, fill a box.")
            elif not now.rerolls:
                raise YahtzeeError("No rerolls are left, so a box must be filled.")
        except YahtzeeError as cause:
            raise YahtzeeError(
                f'Action {action} is not legal. {cause} info["action_mask"] marks the legal actions.'
            ) from None
        return action

    def _throw(self, keep: int, rerolls: int, state: int, total: int) -> None:
        """Throw the dice that are not kept, unless the card is full, and work out what each action would cost."""
        by_move = np.full(END + 1, np.inf)
        if open_boxes(state):
            roll = int(landings()[keep, self.np_random.integers(THROWS)])
            self._now = _Moment(self._rules, ROLLS[roll], roll, rerolls, state, total)
            slots, (_, costs) = rank(self._now)
            by_move[self._scoring.moves[roll, slots]] = costs
        else:
            self._now = _Moment(self._rules, (), 0, 0, state, total)
        self._costs = by_move[self._moves[self._now.roll]]
        self.action_space.legal = self.action_masks().astype(np.int8)

    def _observation(self) -> _Observation:
        now = self._started()
        return {
            "dice": np.array(now.dice or [0] * 5, np.int64),
            "rerolls": now.rerolls,
            "open_boxes": is_open(now.state, self._boxes).astype(np.int8),  # type: ignore[arg-type]
            "upper_total": upper_total(now.state),
            "earns_extras": int(earns_extras(now.state)),
        }

    def _info(self, cost: float) -> _Info:
        return {"action_mask": self.action_masks().astype(np.int8), "cost": cost}


gymnasium.register("Yahtzee-v0", entry_point=f"{__name__}:_Yahtzee")

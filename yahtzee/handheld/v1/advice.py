"""What to tell a builder who changes V1's own AI. docs/firmware.md ranks the changes."""

from functools import cache

from yahtzee._support.estimates import Estimate
from yahtzee.handheld.v1.learning import learning
from yahtzee.handheld.v1.tuning import Tuning
from yahtzee.play.games.strength import strength

ROW_REPAIR = "right_outlook"  # the only repair that is also a known edit of the sketch
TUNE_FOR_ROW_REPAIR = f"`yahtzee tune --repairs {ROW_REPAIR}`"
HOLD_WEIGHTS = (
    "To stop the learning, delete the call of updateAILearning from the function drawGameOver in Yahtzee_v1.ino, and "
    "do not run Train AI. The device then also stops adding games to its computer player's statistics."
)

_GAMES = 20_000
_LEARNED_FROM = 200  # games
_DEVICES = 40


def tuning_advice(tuned: Tuning) -> list[str]:
    """The steps that make these weights hold in the real sketch."""
    if only_modelled := [name for name in tuned.repairs if name != ROW_REPAIR]:
        return [
            "Do not put these weights on a handheld. They need repairs that exist only in the model: "
            f"{', '.join(only_modelled)}. For weights that suit a real handheld, run {TUNE_FOR_ROW_REPAIR}."
        ]
    bug = "V1 has a bug that makes it read the wrong row of its table of odds"
    how = "`yahtzee audit Yahtzee_v1.ino` shows how"
    if tuned.repairs:
        pairing = (
            f"{bug}, and {ROW_REPAIR} is our name for the fix. These weights need that fix, so make it too: {how}."
        )
    else:
        pairing = (
            f"{bug}. These weights are tuned with the bug in place, and fixing it adds nothing to them. "
            f"To gain more, fix it ({how}) and use the weights from {TUNE_FOR_ROW_REPAIR} instead."
        )
    install = (
        "To install the weights, put the eight lines above in place of those in the function resetAILearningData in "
        "Yahtzee_v1.ino, and upload it. The handheld goes on using its saved weights until you reset it, which erases "
        "its statistics. So export those first. Then choose Tools, AI Stats, and hold ENTER for 3 seconds."
    )
    return [pairing, install, _learning_text(tuned)]


def _learning_text(tuned: Tuning) -> str:
    learned = learning("played", [_LEARNED_FROM], weights=tuned.weights, repairs=tuned.repairs, devices=_DEVICES)
    after = Estimate.of(learned.devices["mean_score"].to_numpy())
    return (
        f"V1 goes on learning as it plays, which changes the weights again. After {_LEARNED_FROM} games, the model's "
        f"average has gone from {tuned.mean_score:.1f} to {after:.1f} points a game ({_DEVICES} simulated devices). "
        f"For comparison, the model of a new V1 averages {_stock_mean():.1f} ({_GAMES:,} games). {HOLD_WEIGHTS}"
    )


@cache
def _stock_mean() -> Estimate:
    return strength("handheld-hard", _GAMES)

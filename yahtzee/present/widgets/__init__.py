"""Live explorers for JupyterLab. Each is one call."""

from yahtzee.present.widgets.advisor import advisor
from yahtzee.present.widgets.device import device
from yahtzee.present.widgets.odds import odds
from yahtzee.present.widgets.play import play
from yahtzee.present.widgets.train import train
from yahtzee.present.widgets.weights import weights

__all__ = ["advisor", "device", "odds", "play", "train", "weights"]

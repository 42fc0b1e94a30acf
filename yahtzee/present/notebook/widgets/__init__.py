"""Live explorers for JupyterLab. Each is one call."""

from yahtzee.present.notebook.widgets.advisor import advisor
from yahtzee.present.notebook.widgets.device import device
from yahtzee.present.notebook.widgets.odds import odds
from yahtzee.present.notebook.widgets.play import play
from yahtzee.present.notebook.widgets.practice import practice
from yahtzee.present.notebook.widgets.train import train
from yahtzee.present.notebook.widgets.weights import weights

__all__ = ["advisor", "device", "odds", "play", "practice", "train", "weights"]

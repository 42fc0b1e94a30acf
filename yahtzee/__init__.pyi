from ._support.errors import YahtzeeError as YahtzeeError
from ._support.errors import YahtzeeWarning as YahtzeeWarning
from .device.export import read_exports as read_exports
from .device.export import sample_export as sample_export
from .firmware.v2 import v2_table as v2_table
from .game.card import Card as Card
from .game.card import Position as Position
from .game.rules import load_rules as load_rules
from .odds.chain import matching_chain as matching_chain
from .odds.goals import goal_odds as goal_odds
from .odds.patterns import patterns as patterns
from .players.handheld.weights import Weights as Weights
from .present import plot as plot
from .present.notebook import report_inputs as report_inputs
from .present.notebook import say as say
from .present.notebook import show as show
from .present.publish import report as report
from .solver import reference as reference
from .solver.advice import advise as advise
from .solver.boxes import box_means as box_means
from .solver.table import solve as solve

__version__: str

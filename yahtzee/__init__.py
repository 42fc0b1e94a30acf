"""The mathematics of Yahtzee: exact odds, optimal play, and tools for the RP2040 handheld.

The names here are the public interface. The folders below are private and may change.
Each name loads on first use, so that importing the package is instant.
"""

import lazy_loader

from yahtzee._support import sources as _sources  # noqa: F401 (it notes our files, before any more of them load)
from yahtzee._support.version import __version__ as __version__

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

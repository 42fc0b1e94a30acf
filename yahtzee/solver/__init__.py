"""Optimal play, and the exact outcome of any way of playing."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["reference"])

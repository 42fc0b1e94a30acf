"""What is the best move for points, and what does any way of playing score? Read reference.py first."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["reference"])

"""What does a notebook use to speak, draw and ask? Read authoring.py first."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["plot", "widgets"])

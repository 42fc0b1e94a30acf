"""Live explorers for JupyterLab. Each is one call."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__,
    submod_attrs={
        "chances": ["odds"],
        "coach": ["advisor"],
        "exports": ["device"],
        "sliders": ["weights"],
        "table": ["play"],
    },
)

"""What a phone needs to put the site on its home screen: a manifest and icons."""

import json
from functools import cache
from io import BytesIO

import numpy as np

from yahtzee._support.files import JSON_COMMENT, sealed, sealed_png

MANIFEST = "yahtzee.webmanifest"
IPHONE_ICON = "icons/yahtzee-180.png"
_ICONS = {IPHONE_ICON: 180, "icons/yahtzee-192.png": 192, "icons/yahtzee-512.png": 512}  # pixels a side
HOME_SCREEN_FILES = [MANIFEST, *_ICONS]
_GREEN = "#17624a"


def home_screen_files(name: str) -> dict[str, bytes]:
    """Addresses are relative, so the site may be in any folder, and two sites on one host are two apps."""
    icons = [
        {"src": file, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for file, size in _ICONS.items()
    ]
    manifest = {
        "name": name,
        "start_url": "play.html",
        "scope": "./",
        "display": "standalone",
        "background_color": _GREEN,
        "theme_color": _GREEN,
        "icons": icons,
    }
    left_open = json.dumps(manifest, indent=1).removesuffix("\n}") + ","
    return {MANIFEST: sealed(left_open, JSON_COMMENT), **{file: _icon(size) for file, size in _ICONS.items()}}


@cache
def _icon(size: int) -> bytes:
    """Five white pips on green. A phone cuts the corners to its own shape, so the pips keep to the middle."""
    from matplotlib.colors import to_rgb  # matplotlib is slow to import
    from matplotlib.image import imsave

    y, x = (np.indices((size, size)) + 0.5) / size - 0.5
    pips = [(0, 0), (-0.2, -0.2), (-0.2, 0.2), (0.2, -0.2), (0.2, 0.2)]
    nearest = np.min([np.hypot(x - across, y - down) for across, down in pips], axis=0)
    white = np.clip((0.085 - nearest) * size + 0.5, 0, 1)[..., None]  # an edge fades over one pixel
    stream = BytesIO()
    imsave(stream, white + (1 - white) * to_rgb(_GREEN), format="png", metadata={"Software": "yahtzee"})
    return sealed_png(stream.getvalue())

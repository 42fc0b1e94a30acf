"""What a phone needs to put the site on its home screen: a manifest and icons.

A phone cuts an icon's corners to its own shape, so the pips keep to the middle.
"""

import json
from pathlib import Path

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
    pictures = {file: sealed_png((Path(__file__).parent / file).read_bytes()) for file in _ICONS}
    return {MANIFEST: sealed(left_open, JSON_COMMENT), **pictures}

"""The text of the scripts in these folders, for a page or a widget to carry."""

import re
from pathlib import Path

_FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^(?:import .*|\}) from "\..*/(.+)";$', re.MULTILINE)
_COMMENT = re.compile(r"/\*\*.*?\*/|^// [^\n]*", re.DOTALL | re.MULTILINE)  # over a quarter of a script's download


def source(name: str) -> str:
    (path,) = _FOLDER.glob(f"*/{name}")  # no two folders use one name
    return path.read_text("utf-8")


def modules(main: str) -> dict[str, str]:
    """What link.js needs to start this module: its text and that of all that it imports, by file name."""
    found: dict[str, str] = {}
    waiting = [main]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = _COMMENT.sub("", source(name))
            waiting += _IMPORT.findall(found[name])
    return found

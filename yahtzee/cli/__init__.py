"""The command line: argument parsing and printing, nothing else.

Commands reach the package through `yz.name`, which loads on first use and so keeps `--help` quick.
"""

import atexit
import gc
import io
import sys
import warnings
from typing import Annotated, Any

from typer import Exit, Option, Typer
from typer.core import TyperGroup

from yahtzee._support.errors import YahtzeeError, YahtzeeWarning
from yahtzee._support.progress import tell
from yahtzee._support.version import __version__
from yahtzee.cli import device, firmware, players, study
from yahtzee.cli.common import warn

_READERS = {
    "Commands for players": [players],
    "Commands for people who study the game": [study],
    "Commands for builders of the handheld": [device, firmware],
}


class _ByReader(TyperGroup):
    """Typer's own headings need rich, which would make `--help` slow."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, self.commands))
        for heading, files in _READERS.items():
            names = [info.callback.__name__ for file in files for info in file.commands.registered_commands]
            rows = [(name.ljust(widest), self.commands[name].get_short_help_str(limit=200)) for name in names]
            with formatter.section(heading):
                formatter.write_dl(rows)


app = Typer(
    cls=_ByReader,
    help="Work out the odds and the best moves in Yahtzee, and see how well you play. There are also tools for "
    '"the handheld", a home-made Yahtzee game on an RP2040 board, whose program comes in two versions, V1 and V2.\n\n'
    "For a first try, ask what to do with a roll: yahtzee advise 11346\n\n"
    "To learn about a command, add --help to it: yahtzee advise --help",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for files in _READERS.values():
    for file in files:
        app.add_typer(file.commands)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(__version__)
        raise Exit


@app.callback()
def _own_options(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Show the release and exit.")] = False,
) -> None:
    """Those that stand before any command."""


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows console cannot show every file name
    sys.set_int_max_str_digits(0)  # exact fractions run to thousands of digits
    atexit.register(gc.freeze)  # or Python ends by sifting numba's objects for garbage, a fifth of a first `advise`
    with warnings.catch_warnings():
        warnings.simplefilter("default", YahtzeeWarning)
        warnings.showwarning = lambda message, *_, **__: warn(str(message))
        try:
            app(arguments, prog_name="yahtzee")
        except (YahtzeeError, OSError) as error:
            tell(f"Error: {error}")
            sys.exit(2)

"""The command line: argument parsing and printing, nothing else.

Commands reach the package through `yz.name`, which loads on first use and so keeps `--help` quick.
"""

import atexit
import gc
import io
import sys
import warnings

import typer

from yahtzee._support.errors import YahtzeeError, YahtzeeWarning
from yahtzee._support.progress import tell
from yahtzee.cli import device, firmware, install, mathematics, odds, pages, players, records
from yahtzee.cli.common import warn

app = typer.Typer(
    help="Work out the odds and the best moves in Yahtzee, and see how well you play. There are also tools for "
    '"the handheld", a home-made Yahtzee game on an RP2040 board, whose program comes in two versions, V1 and V2.\n\n'
    "For a first try, ask what to do with a roll: yahtzee advise 11346\n\n"
    "To learn about a command, add --help to it: yahtzee advise --help",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (pages, odds, mathematics, players, records, device, install, firmware):
    app.add_typer(group.commands)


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

"""An IPython extension for a report's kernels: a result may hold a user's data, which a page must not typeset."""

from typing import Any

SAID = "yahtzee_say"  # in an output's metadata: a page looks for no formula in this HTML


def load_ipython_extension(shell: Any) -> None:
    result = "yahtzee._support.result.Result"  # by name, so that nothing is imported
    shell.display_formatter.mimebundle_formatter.for_type(result, lambda _: ({}, {SAID: True}))

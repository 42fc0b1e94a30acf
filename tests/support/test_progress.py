import io
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
import tqdm

from yahtzee._support import progress as module
from yahtzee._support.errors import warn
from yahtzee._support.progress import progress, tell, tell_progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def told_by(work, stream, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        work()
    return stream.getvalue()


def nested_work(_=None):
    with progress("Outer", 2) as outer:
        for _ in range(2):
            with progress("Inner", 1) as inner:
                inner(1)
            outer(1)


def on_screen(told):
    line = ""
    for drawn in told.split("\r"):
        line = drawn + line[len(drawn) :]
    return line.strip()


def test_quick_work_shows_nothing(monkeypatch):
    assert not told_by(nested_work, Terminal(), monkeypatch)


def test_long_work_uses_one_line_of_standard_error_and_wipes_it(capsys, monkeypatch):
    monkeypatch.setattr(module, "_QUIET_SECONDS", 0)
    with ThreadPoolExecutor(4) as pool:
        told = told_by(lambda: list(pool.map(nested_work, range(8))), Terminal(), monkeypatch)
    assert not capsys.readouterr().out and "Outer: 0%" in told and "Inner: 0%" in told
    assert "\n" not in told and "\x1b" not in told
    assert not on_screen(told)


def test_a_file_gets_messages_but_no_progress(monkeypatch):
    def work():
        nested_work()
        tell_progress("Compiling")
        tell("Warning")

    monkeypatch.setattr(module, "_QUIET_SECONDS", 0)
    assert told_by(work, io.StringIO(), monkeypatch) == "Warning\n"
    assert on_screen(told_by(work, Terminal(), monkeypatch)) == "Compiling\nWarning"


@pytest.mark.parametrize("say", [tell, warn])
def test_a_message_does_not_run_on_from_a_percentage(say, monkeypatch):
    def work():
        with progress("A long label", 2) as advance:
            say("Early")
            later[0] = 5
            advance(1)
            say("Late")

    later = [0]
    monkeypatch.setattr(tqdm.std, "time", lambda: time.time() + later[0])
    with warnings.catch_warnings():
        warnings.simplefilter("always")
        warnings.showwarning = lambda message, *_: print(message, file=sys.stderr)
        early, late, rest = told_by(work, Terminal(), monkeypatch).split("\n")
    assert early == "Early" and "A long label: 50%" in late
    assert (on_screen(late), on_screen(rest)) == ("Late", "")


def test_without_standard_error_nothing_goes_to_standard_output(capsys, monkeypatch):
    monkeypatch.setattr(module, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", None)
    nested_work()
    assert capsys.readouterr() == ("", "")

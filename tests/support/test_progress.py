import sys
import time
from concurrent.futures import ThreadPoolExecutor

from yahtzee._support import progress as module
from yahtzee._support.progress import progress, tell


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


def test_quick_work_shows_nothing(capsys):
    nested_work()
    assert capsys.readouterr() == ("", "")


def test_long_work_uses_one_line_of_standard_error_and_wipes_it(capsys, monkeypatch):
    monkeypatch.setattr(module, "_QUIET_SECONDS", 0)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(nested_work, range(8)))
    printed, told = capsys.readouterr()
    assert not printed and "Outer: 0%" in told and "Inner: 0%" in told
    assert "\n" not in told and "\x1b" not in told
    assert not on_screen(told)


def test_a_message_does_not_run_on_from_a_percentage(capsys, monkeypatch):
    monkeypatch.setattr(module, "_QUIET_SECONDS", 0.01)
    with progress("A long label", 2) as advance:
        tell("Early")
        time.sleep(1.1)
        advance(1)
        tell("Late")
    early, late, rest = capsys.readouterr().err.split("\n")
    assert early == "Early" and "A long label: 50%" in late
    assert (on_screen(late), on_screen(rest)) == ("Late", "")


def test_without_standard_error_nothing_goes_to_standard_output(capsys, monkeypatch):
    monkeypatch.setattr(module, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", None)
    nested_work()
    assert capsys.readouterr() == ("", "")

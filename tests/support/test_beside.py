import importlib

import pytest

from yahtzee._support.beside import beside

CHORES = """
import pathlib, time

def note():
    pathlib.Path(__file__).with_name("done").touch()

def fail():
    raise RuntimeError

def never_end():
    time.sleep(3600)
"""


def test_the_work_is_waited_for_unless_the_block_fails(tmp_path, monkeypatch, capfd):
    (tmp_path / "chores.py").write_text(CHORES)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    chores = importlib.import_module("chores")
    with beside(chores.note), beside(chores.fail):
        pass
    assert (tmp_path / "done").exists() and not capfd.readouterr().err
    with pytest.raises(KeyboardInterrupt), beside(chores.never_end):
        raise KeyboardInterrupt

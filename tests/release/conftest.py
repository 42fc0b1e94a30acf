import os
import shutil
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from .pins import DATA

MOCK = Path(__file__).parents[1] / "handheld" / "install" / "mock"


@pytest.fixture(autouse=True)
def among_the_releases_files(tmp_path, monkeypatch):
    for folder in filter(Path.is_dir, DATA.iterdir()):
        shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    sketch = tmp_path / "Yahtzee_v1"
    sketch.mkdir()
    shutil.copy(MOCK / "Owner.ino", sketch)
    (sketch / "Yahtzee_v1.ino").write_bytes((MOCK / "game.ino").read_bytes() + (MOCK / "v1.ino").read_bytes())
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """So that clearing it costs the other tests nothing."""
    monkeypatch.setenv("YAHTZEE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def port():
    """A pretend handheld. It repeats its export, since opening a port drops what came before."""
    tty = pytest.importorskip("tty", reason="Windows has no pseudo-terminals", exc_type=ImportError)
    device, computer = os.openpty()
    tty.setraw(computer)
    os.set_blocking(device, False)
    done = threading.Event()

    def send():
        while not done.wait(0.2):
            with suppress(BlockingIOError):
                os.write(device, (DATA / "55c7852" / "capture.txt").read_bytes())

    sender = threading.Thread(target=send)
    sender.start()
    yield os.ttyname(computer)
    done.set()
    sender.join()
    os.close(device)
    os.close(computer)

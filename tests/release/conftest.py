import os
import shutil
import threading
from contextlib import suppress

import pytest

from .pins import RELEASES


@pytest.fixture(autouse=True)
def among_the_releases_files(tmp_path, monkeypatch):
    for release in RELEASES:
        shutil.copytree(release, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.json"))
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
                os.write(device, (RELEASES[0] / "capture.txt").read_bytes())

    sender = threading.Thread(target=send)
    sender.start()
    yield os.ttyname(computer)
    done.set()
    sender.join()
    os.close(device)
    os.close(computer)

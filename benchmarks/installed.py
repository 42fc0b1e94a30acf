"""The package as a user has it: from a wheel, in a fresh environment."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

import yahtzee as yz

ROOT = Path(__file__).parents[1]
COMMANDS = {"odds": ["odds"], "advise": ["advise", "11346", "--rerolls", "1"], "stats": ["stats", yz.sample_export()]}


class Report(NamedTuple):
    seconds: float
    owners_page: float | None  # seconds until its address was printed
    memory: int  # the most that it and its kernels held together


class Installed:
    def __init__(self, folder, source=ROOT):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.program = self.folder / "fresh" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.forget()
        uv = [sys.executable, "-m", "uv", "--quiet"]
        self.run(*uv, "build", "--wheel", "--python", sys.executable, "--out-dir", folder, source)
        self.run(*uv, "venv", "--python", sys.executable, "fresh")
        self.run(*uv, "pip", "install", "--compile-bytecode", "--python", self.program, *self.folder.glob("*.whl"))

    def forget(self):
        """Start again with no cache and no machine code."""
        self.cache = Path(tempfile.mkdtemp(dir=self.folder))
        own = {"PYTHONPATH": "", "YAHTZEE_CACHE": str(self.cache), "NUMBA_CACHE_DIR": str(self.cache / "kernels")}
        self.options = {"cwd": self.folder, "env": os.environ | own}

    def run(self, *command):
        return subprocess.run(command, check=True, capture_output=True, **self.options).stdout

    def python(self, *arguments):
        return self.run(self.program, *arguments)

    def command(self, name):
        self.python("-m", "yahtzee", *COMMANDS[name])

    def report(self, *arguments):
        start = time.perf_counter()
        peak, first_page = 0, None
        said = self.folder / "said.txt"
        with said.open("wb") as stream:
            command = [self.program, "-m", "yahtzee", "report", *arguments]
            process = psutil.Popen(command, stdout=stream, stderr=stream, **self.options)
            while process.poll() is None:
                with suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(part.memory_info().rss for part in family))
                if not first_page and b"04-my-device.html" in said.read_bytes():
                    first_page = time.perf_counter() - start
                time.sleep(0.2)
        assert process.returncode == 0, said.read_text()
        return Report(time.perf_counter() - start, first_page, peak)

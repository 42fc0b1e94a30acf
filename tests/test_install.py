"""The built wheel, in a fresh environment outside the checkout."""

import os
import subprocess
import sys
import tomllib
import venv
import zipfile

from helpers import ROOT


def test_a_report_from_the_wheel(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert sum(name.endswith(".ipynb") for name in zipfile.ZipFile(wheel).namelist()) == 8
    venv.create(tmp_path / "fresh", with_pip=True)
    python = tmp_path / "fresh" / ("Scripts" if os.name == "nt" else "bin") / "python"
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": ""}, "check": True}
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", wheel], **outside)
    subprocess.run([python, "-m", "yahtzee", "report"], **outside)
    assert len(list((tmp_path / "reports").glob("*.html"))) == 9
    assert "4.6029%" in (tmp_path / "reports" / "index.html").read_text("utf-8")


def test_the_conda_environment_lists_the_same_dependencies():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    listed = {line.strip(" -") for line in (ROOT / "environment.yml").read_text().splitlines()}
    assert [package for package in needed if package not in listed] == ["pypandoc-binary>=1.15"]  # pip brings it

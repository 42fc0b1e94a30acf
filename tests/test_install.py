import tomllib

from helpers import ROOT


def test_the_conda_environment_lists_the_same_dependencies():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    everywhere = [package for package in needed if ";" not in package]  # the others only steer pip to a wheel
    listed = {line.strip(" -") for line in (ROOT / "environment.yml").read_text().splitlines()}
    assert [package for package in everywhere if package not in listed] == [
        "sphinx-mathjax-offline==0.0.2"
    ]  # pip brings it

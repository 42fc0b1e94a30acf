import tomllib

from helpers import ROOT


def test_the_conda_environment_lists_the_same_dependencies():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    listed = {line.strip(" -") for line in (ROOT / "environment.yml").read_text().splitlines()}
    assert [package for package in needed if package not in listed] == ["pypandoc-binary>=1.15"]  # pip brings it

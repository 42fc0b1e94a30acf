"""The real notebooks, published and opened in a browser with no network."""

import os
import re
import subprocess
import sys
import venv

import nbformat
import pytest
from helpers import ROOT

import yahtzee as yz

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Made as a user would: from the built wheel, in a fresh environment outside the checkout."""
    folder = tmp_path_factory.mktemp("user")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    venv.create(folder / "fresh", with_pip=True)
    python = folder / "fresh" / ("Scripts" if os.name == "nt" else "bin") / "python"
    # Without bytecode on disk, each notebook's kernel would compile pandas, sympy and plotly anew.
    outside = {"cwd": folder, "env": os.environ | {"PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""}, "check": True}
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", *folder.glob("*.whl")], **outside)
    subprocess.run([python, "-m", "yahtzee", "report", yz.sample_export("v1-hard-trained")], **outside)
    return folder / "reports"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_are_committed_without_outputs(path):
    assert not any(cell.get("outputs") for cell in nbformat.read(path, 4).cells)


@pytest.mark.parametrize("width", [1200, 375])
@pytest.mark.parametrize("name", ["index", *(path.stem for path in NOTEBOOKS)])
def test_a_page_renders_offline(site, browser, name, width):
    page, faults = browser.new_page(offline=True, viewport={"width": width, "height": 800}), []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
    page.on("requestfailed", faults.append)
    page.goto((site / f"{name}.html").as_uri())
    page.wait_for_function("[...document.querySelectorAll('.plot')].every(plot => plot.querySelector('.main-svg'))")
    marks = [plot.locator(".point, .js-line, .hm image").count() for plot in page.locator(".plot").all()]
    assert marks and min(marks) > 0
    assert not re.search(r"\$|\\[a-z]{3,}|\bnan\b|Widget|np\.float", page.locator("main").inner_text())
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not faults
    page.close()


def test_the_site_is_about_the_export_given(site):
    page = (site / "04-my-device.html").read_text("utf-8")
    assert "v1-hard-trained.txt" in page and "200 games and won 88" in page
    headers = {path.relative_to(site / "firmware").as_posix() for path in (site / "firmware").rglob("*.h")}
    assert headers == {"vtable.h", "16k/vtable.h", "v1_tables.h"}


def test_without_the_local_plotly_a_page_asks_for_the_public_copy(site, browser, tmp_path):
    (tmp_path / "index.html").write_bytes((site / "index.html").read_bytes())
    page = browser.new_page(offline=True)
    page.route("https://cdn.plot.ly/*", lambda route: route.fulfill(path=site / "plotly.min.js"))
    page.goto((tmp_path / "index.html").as_uri())
    page.wait_for_selector(".main-svg")
    assert page.locator(".plot:has(.main-svg)").count() == len(NOTEBOOKS)


def test_a_single_file_renders_offline(browser, tmp_path):
    page = browser.new_page(offline=True)
    page.goto(yz.report(out=tmp_path, only="yahtzee-odds", single_file=True).as_uri())
    assert page.locator(".plot:has(.main-svg)").count() == page.locator("figure").count() > 5

"""Publishing, on tiny notebooks of its own."""

import os
import signal
import subprocess
import sys

import nbformat
import psutil
import pytest
from helpers import hear_ctrl_c

import yahtzee as yz
from yahtzee.present import publish


def write_notebook(folder, name, code):
    cells = [
        nbformat.v4.new_markdown_cell(f"# Why {name}?"),
        nbformat.v4.new_code_cell(f"import yahtzee as yz\n{code}"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{name}.ipynb")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(publish, "notebook_paths", lambda: sorted(tmp_path.glob("*.ipynb")))
    write_notebook(tmp_path, "01-first", "yz.say(f'Answer {6 * 7}')")
    write_notebook(tmp_path, "02-second", "yz.say('Old <b>news</b>')")
    return yz.report(out=tmp_path / "site").parent


def test_only_keeps_the_other_pages_and_their_findings(site):
    (site / "notes.txt").write_text("mine")
    assert "Old &lt;b&gt;news" in (site / "index.html").read_text()
    before = contents(site)
    write_notebook(site.parent, "01-first", "1 / 0")
    write_notebook(site.parent, "02-second", "yz.say('Fresh news')")
    index = yz.report(out=site, only="second").read_text()
    assert "Answer 42" in index and "Fresh news" in index
    assert {name for name, data in contents(site).items() if before[name] != data} == {"index.html", "02-second.html"}


def test_a_failure_names_its_cell_and_changes_nothing(site):
    before = contents(site)
    write_notebook(site.parent, "01-first", "yz.say('Changed')")
    write_notebook(site.parent, "02-second", "1 / 0")
    with pytest.raises(yz.YahtzeeError, match=r"02-second.ipynb failed in cell 2 .*ZeroDivisionError"):
        yz.report(out=site)
    assert contents(site) == before


def test_a_users_own_page_is_never_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(yz.YahtzeeError, match=r"index\.html already exists"):
        yz.report(out=tmp_path)
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_an_unknown_page_is_refused(tmp_path):
    with pytest.raises(yz.YahtzeeError, match="Did you mean my-device"):
        yz.report(out=tmp_path, only="my-devise")


def test_a_single_file_holds_every_page(site):
    index = yz.report(out=site.parent / "mail", single_file=True)
    assert list(contents(index.parent)) == ["index.html"]
    assert all(part in index.read_text("utf-8") for part in ("Answer 42", "Old &lt;b&gt;news", "plotly.js v"))


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_stops_the_kernels_and_leaves_the_old_reports(tmp_path):
    old = contents(yz.report(out=tmp_path, only="yahtzee-odds").parent)
    command = [sys.executable, "-m", "yahtzee", "report", "--out", tmp_path, "--full"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c) as report:
        next(line for line in report.stderr if "cell" in line or line.endswith("%\n"))
        kernels = psutil.Process(report.pid).children()
        report.send_signal(signal.SIGINT)
        said = report.communicate(timeout=30)[1]
    assert report.returncode == 130 and "Traceback" not in said
    assert kernels and not any(kernel.is_running() for kernel in kernels)
    assert contents(tmp_path) == old


def test_a_cache_that_cannot_be_written_costs_only_a_warning(site, monkeypatch, capsys):
    monkeypatch.setenv("YAHTZEE_CACHE", str(site / "index.html" / "cache"))
    write_notebook(site.parent, "01-first", "yz.say(f'{yz.solve().expected_score:.2f}')")
    assert "253.97" in yz.report(out=site).read_text()
    assert "Warning: Cannot write to the cache" in capsys.readouterr().err

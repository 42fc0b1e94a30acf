"""Publishing, on tiny notebooks of its own."""

import nbformat
import pytest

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
    monkeypatch.setattr(publish, "notebook_folder", lambda: tmp_path)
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

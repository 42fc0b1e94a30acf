"""An answer that its author removed stays nowhere in the published folder. The notebooks are text, so none is run."""

import base64
import io
import re
import shutil
import zipfile
from itertools import product

import nbformat
import pytest
from helpers import ROOT

import yahtzee as yz
from yahtzee._support.files import C_COMMENT, sealed
from yahtzee.present.app.game_data import games_by_id
from yahtzee.present.site import assembly, publish
from yahtzee.present.site.execute import read_notebook

REPORTS = {
    "whole": {},
    "only": {"only": "other"},
    "single": {"single_file": True},
    "single, only": {"single_file": True, "only": "other"},
}


@pytest.fixture(autouse=True)
def quick(tmp_path, monkeypatch):
    """No kernels, no libraries, and a line for each game's table."""

    def execute_all(paths, _exports, _full, on_end, meanwhile):
        meanwhile()
        for path in paths:
            on_end(path, read_notebook(path))

    def make_apps(rules):
        return [], {f"games/{name}.js": sealed("table", C_COMMENT) for name in games_by_id(rules)}

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(publish, "execute_all", execute_all)
    monkeypatch.setattr(publish, "make_apps", make_apps)
    monkeypatch.setattr(assembly, "get_plotlyjs", str)
    monkeypatch.setattr(assembly, "_mathjax", str)
    write("other", "Nothing to hide")


def write(name, text, *tags):
    cell = nbformat.v4.new_markdown_cell(text, metadata={"tags": list(tags)})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), f"{name}.ipynb")


def report(out="site", **options):
    return yz.report(out=out, notebooks=".", **options).parent


def holding(folder, word):
    """The names of the files with this word, in plain sight or in a download."""

    def holds(data):
        return word.encode() in data or any(
            holds(base64.b64decode(part)) for part in re.findall(rb'base64,([^"\\]+)["\\]', data)
        )

    return {path.name for path in folder.rglob("*.html") if holds(path.read_bytes())}


@pytest.mark.parametrize(("change", "last"), [*product(["tag", "delete", "rename"], REPORTS)])
def test_a_removed_answer_is_gone_after_any_report(tmp_path, change, last):
    write("lesson", "It is 4711")
    report()
    site = report(single_file=True)
    assert holding(site, "is 4711") == {"index.html", "lesson.html", "single-file.html"}
    (tmp_path / "lesson.ipynb").unlink()
    if change != "delete":
        write("lesson" if change == "tag" else "renamed", "It is 4711", "remove-cell")
    report(**REPORTS[last])
    assert not holding(site, "is 4711")
    assert (site / "other.html").exists() and (site / "lesson.html").exists() == (change == "tag")


def test_a_link_to_a_page_does_not_copy_its_old_text():
    write("lesson", "It is 4711")
    write("other", "[The lesson](site/lesson.html)")
    report()
    write("lesson", "It is 4711", "remove-cell")
    assert not holding(report(), "is 4711")


def test_the_package_on_the_site_is_the_same_each_time_and_holds_no_removed_answer():
    write("other", "[Upgrade](builders.html)")
    write("08-play", "It is 4711")
    package = report() / "yahtzee-package.zip"
    first = package.read_bytes()
    assert (report(out="again") / package.name).read_bytes() == first
    write("08-play", "It is 4711", "remove-cell")
    report(only="other")
    for data, has_answer in [(first, True), (package.read_bytes(), False)]:
        (notebook,) = zipfile.Path(io.BytesIO(data), "yahtzee/present/notebook/notebooks/").iterdir()
        assert ("is 4711" in notebook.read_text("utf-8")) == has_answer
    write("other", "Nothing for builders")
    assert not (report() / package.name).exists()


@pytest.mark.parametrize("single_file", [False, True])
def test_one_notebook_is_published_alone_but_never_over_a_site(single_file):
    write("lesson", "It is 4711")
    for _ in range(2):
        index = yz.report(out="alone", notebooks="lesson.ipynb", single_file=single_file)
    assert [*index.parent.iterdir()] == [index] and "is 4711" in index.read_text("utf-8")
    site = report()
    before = {path: path.read_bytes() for path in site.rglob("*.*")}
    with pytest.raises(yz.YahtzeeError, match="--out"):
        yz.report(out=site, notebooks="lesson.ipynb", single_file=single_file)
    assert {path: path.read_bytes() for path in site.rglob("*.*")} == before


def test_what_is_the_users_stays(tmp_path):
    write("lesson", "It is 4711")
    site = report()
    report(out=site / "last-year")
    shutil.copy(site / "lesson.html", site / "my-copy.html")
    (site / "lesson.html").write_bytes((site / "lesson.html").read_bytes().replace(b"<main", b"Mine<main"))
    (site / "firmware").mkdir()
    (site / "firmware/vtable.h").write_bytes(sealed("from `yahtzee tables`", C_COMMENT))
    for name in ("notes.html", "single-file.html", "games/mine.js"):
        (site / name).write_text("mine")
    before = {path: path.read_bytes() for path in site.rglob("*.*")}
    (tmp_path / "lesson.ipynb").unlink()
    with pytest.warns(yz.YahtzeeWarning, match="lesson.html .* you edited it"):
        report()
    changed = {path for path, data in before.items() if path.read_bytes() != data}
    assert changed == {site / "index.html", site / "other.html"}


def test_tables_go_with_the_rules_and_the_page_that_offered_them(tmp_path, monkeypatch):
    monkeypatch.setattr(publish, "header_files", lambda: {"firmware/vtable.h": sealed("table", C_COMMENT)})
    usual = set(report().rglob("*.*"))
    write("firmware-tables", "For builders")
    (tmp_path / "ours.toml").write_text("upper_bonus = 50")
    offered = set(report(rules="ours.toml").rglob("*.*"))
    assert len(offered - usual) == 3 and set(report(only="other").rglob("*.*")) == offered
    (tmp_path / "firmware-tables.ipynb").unlink()
    assert set(report().rglob("*.*")) == usual


def test_a_report_of_the_game_alone_leaves_the_pages_of_notebooks_that_it_was_not_given():
    site = report()
    yz.report(out=site, only="play")
    assert (site / "other.html").exists()


@pytest.mark.parametrize("last", REPORTS)
def test_a_site_of_an_earlier_release_is_cleaned_too(tmp_path, last):
    site = shutil.copytree(ROOT / "tests/release/data/8466f08/our-site", tmp_path / "site")
    assert holding(site, "347897/7558272")
    assert not holding(report(**REPORTS[last]), "347897/7558272")

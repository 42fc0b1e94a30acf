"""Publishing, on tiny notebooks of its own."""

import asyncio
import base64
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from bs4 import BeautifulSoup
from helpers import hear_ctrl_c, run
from IPython.core.formatters import DisplayFormatter
from playwright.sync_api import expect

import yahtzee as yz
from yahtzee._support.files import write_files
from yahtzee._support.result import Result
from yahtzee.handheld.diagnosis.diagnosis import Diagnosis
from yahtzee.people.judging.standings import Standings
from yahtzee.present.notebook import lab
from yahtzee.present.notebook.as_text import SAID, load_ipython_extension
from yahtzee.present.site import execute, publish
from yahtzee.present.site.apps import apps_linked_from
from yahtzee.present.site.assembly import About, single_file, site_files
from yahtzee.present.site.notebook_page import make_page
from yahtzee.present.site.plotly_data import PLOTLY

COMMAND = "from yahtzee.cli import main; main()"
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
ORDINARY_TEXT = r"""# My dice

<b>bold</b> ![a](attachment:a.png) <img src="my dot.png"> [the data](scores.csv) [the other](<Dice & luck %232.ipynb>)

\begin{align} a &= b \end{align}
"""
ORDINARY_CODE = [
    "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
    "import pandas as pd\npd.read_csv('scores.csv')",
    "from yahtzee._support.result import Result\nclass Mine(Result):\n    _repr_html_ = lambda _: '$5 or $6'\nMine()",
    "import sympy\nsympy.Rational(1, 6)",
    "print('\\x1b[31m<i>red</i>\\x1b[0m', flush=True)\nprint('more')",
]
LONG_WORK = """
import os, time
from yahtzee._support.progress import progress
with progress("Counting", 4) as advance:
    time.sleep(2.1)
    advance(1)
print("Threads for matrices:", os.environ["OPENBLAS_NUM_THREADS"])
"""


def write_notebook(folder, name, code, **metadata):
    cells = [
        nbformat.v4.new_markdown_cell(f"# Why {name}?"),
        nbformat.v4.new_code_cell(f"import yahtzee as yz\n{code}"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), folder / f"{name}.ipynb")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def links(page):
    return {link["href"] for link in BeautifulSoup(page.read_text("utf-8"), "html.parser").select("a[href]")}


def use_notebooks_in(folder, monkeypatch):
    """As if `lab` had made it. The pages for players are slow to make, and have tests of their own."""
    monkeypatch.chdir(folder)
    monkeypatch.setattr(lab, "_USUAL_FOLDER", folder.name)
    monkeypatch.setattr(publish, "make_apps", lambda _: ([], {}))


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    write_notebook(folder, "01-first", "yz.say(f'Answer {6 * 7}')", reads_exports=True)
    write_notebook(folder, "02-second", "yz.say(yz.literal('Old <b>news</b>') + ' of H<sub>2</sub>O')")
    with pytest.MonkeyPatch.context() as monkeypatch:
        use_notebooks_in(folder, monkeypatch)
        yz.report(yz.sample_export("v1-12-games"), out=folder / "site", title="<i>Ours</i>", author="Ann & Bo")
    return folder


@pytest.fixture
def site(published, tmp_path, monkeypatch):
    """A copy to change, with its notebooks in the folder above."""
    shutil.copytree(published, tmp_path, dirs_exist_ok=True)
    use_notebooks_in(tmp_path, monkeypatch)
    return tmp_path / "site"


@pytest.mark.slow
def test_a_new_page_needs_only_its_notebook(site):
    write_notebook(site.parent, "03-6-dice", "yz.say('One more')")
    index = yz.report(out=site, only="03-6-dice.ipynb").read_text("utf-8")
    assert "One more" in index
    for page in site.glob("*.html"):
        assert links(page) >= {"01-first.html", "02-second.html", "03-6-dice.html"}


@pytest.mark.slow
def test_a_site_gets_the_page_for_builders_only_if_a_notebook_links_to_it(site):
    assert "builders.html" not in links(site / "index.html") and not (site / "builders.html").exists()
    asking = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Mine\n[Upgrade](builders.html)")])
    nbformat.write(asking, site.parent / "03-mine.ipynb")
    yz.report(out=site, only="mine")
    assert "builders.html" in links(site / "index.html") & links(site / "03-mine.html")
    assert "yahtzee install" in (site / "builders.html").read_text("utf-8")
    assert [link for link in links(site / "builders.html") if ":" not in link and not (site / link).exists()] == []


@pytest.mark.slow
def test_only_keeps_the_other_pages_and_their_findings(site):
    (site / "notes.txt").write_text("mine")
    assert "Old &lt;b&gt;news&lt;/b&gt; of H<sub>2</sub>O" in (site / "index.html").read_text("utf-8")
    before = contents(site)
    write_notebook(site.parent, "01-first", "1 / 0")
    write_notebook(site.parent, "02-second", "yz.say('Fresh news')")
    index = yz.report(out=site, only="second").read_text("utf-8")
    assert all(part in index for part in ("Answer 42", "Fresh news", "Inputs: v1-12-games.txt", "By Ann &amp; Bo"))
    assert "<h1>&lt;i&gt;Ours&lt;/i&gt;</h1>" in index
    assert {name for name, data in contents(site).items() if before[name] != data} == {"index.html", "02-second.html"}


@pytest.mark.slow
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


def test_bad_options_are_refused_before_any_work(tmp_path):
    for options, cause in [
        (["--link", "javascript:alert(1)"], "must be a web address"),
        (["--notebooks", tmp_path / "none"], "must be a folder"),
        (["--notebooks", tmp_path], "There is no notebook"),
        (["--rules", "poker"], "poker"),
        (["--only", "advisor", "--single-file"], "notebooks only"),
    ]:
        assert cause in run("report", "--out", tmp_path / "site", *options).stderr
    assert not contents(tmp_path)


def test_an_unknown_page_is_refused(tmp_path):
    with pytest.raises(yz.YahtzeeError, match="Did you mean my-device"):
        yz.report(out=tmp_path, only="my-devise")


@pytest.mark.parametrize(
    ("only", "meant"),
    [("01-odds", ["01-odds"]), ("02-odds.html", ["02-odds"]), ("odds", ["01-odds", "02-odds"]), ("6-dice", ["6-dice"])],
)
def test_only_takes_an_exact_name_first(tmp_path, only, meant):
    paths = [tmp_path / f"{name}.ipynb" for name in ("01-odds", "02-odds", "6-dice", "dice")]
    assert [path.stem for path in publish._choose(paths, [only])[0]] == meant  # noqa: SLF001


@pytest.mark.parametrize("only", ["odds", "yahtzee-odds", "01-yahtzee-odds"])
def test_only_odds_means_the_notebook_and_not_the_explorer(tmp_path, only):
    paths = [tmp_path / "01-yahtzee-odds.ipynb", tmp_path / "04-my-device.ipynb"]
    assert publish._choose(paths, [only]) == (paths[:1], False)  # noqa: SLF001


def page_of(folder, *cells):
    """Of a notebook that needs no running."""
    notebook = nbformat.v4.new_notebook()
    notebook.cells = list(cells)
    (folder / "mine.ipynb").write_text(json.dumps(notebook))
    return make_page(folder / "mine.ipynb", notebook, "")


def text_cell(text, *tags):
    return nbformat.v4.new_markdown_cell(text, metadata={"tags": list(tags)})


def code_cell(code, data, *tags, **metadata):
    output = nbformat.v4.new_output("display_data", data, metadata=metadata)
    return nbformat.v4.new_code_cell(code, outputs=[output], metadata={"tags": list(tags)})


def test_what_a_tag_removes_is_not_on_the_page_or_the_front_page_or_in_the_download(tmp_path):
    page = page_of(
        tmp_path,
        text_cell("# secret\n\nsecret", "remove-cell"),
        text_cell("secret", "remove-input"),
        code_cell("asked", {"text/markdown": "secret"}, "remove-output"),
        code_cell("asked", {"text/markdown": "folded", "text/plain": ""}, "hide-cell"),
        code_cell("secret", {"text/markdown": "shown"}, "remove-input", "show"),
    )
    body = BeautifulSoup(page.body, "html.parser")
    download = base64.b64decode(body.select_one(".downloads a")["href"].partition(",")[2]).decode()
    assert "secret" not in repr(page) + download and "asked" in download
    assert page.answer == "shown" and body.select_one("details.answer p").text == "folded"


def test_a_live_cell_is_in_the_download_and_not_on_the_page(tmp_path):
    body = BeautifulSoup(
        page_of(tmp_path, text_cell("Run me", "live"), code_cell("Run it", {}, "live")).body, "html.parser"
    )
    download = base64.b64decode(body.select_one(".downloads a")["href"].partition(",")[2]).decode()
    assert download.count("Run ") == 2 and "Run " not in str(body)


@pytest.mark.slow
def test_a_removed_cell_gives_the_macros_that_the_page_uses_and_nothing_else(tmp_path, phone):
    macros = r"""secret $\newcommand{\one}{1} \newcommand{\part}[2][\one]{\frac{#1}{{#2}}} % secret
        \def\answer{secret} \DeclareMathOperator*{\E}{E} \let\p=\part x = secret$"""
    page = page_of(
        tmp_path,
        text_cell(macros, "remove-cell"),
        code_cell("asked", {"text/latex": r"$\def\six{6} \newenvironment{pair}{(}{)} secret$"}, "remove-output"),
        text_cell(r"It is $\E \begin{pair} \p{\six} \end{pair}$."),
    )
    assert "secret" not in repr(page)
    for name, data in site_files(About(), [page], [], []).items():
        (tmp_path / name).write_bytes(data)
    for name in ("mine.html", "index.html"):
        phone.goto((tmp_path / name).as_uri())
        expect(phone.locator("mjx-container:visible mjx-assistive-mml")).to_have_text(re.compile(r"^E\W*\(16\)$"))


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_kind_of_alert_box_has_a_colour_of_its_own(tmp_path, phone, theme):
    kinds = ("info", "success", "warning", "danger")
    page = page_of(
        tmp_path, *(text_cell(f'<div class="alert alert-{kind}">\n\n**A** {kind}\n\n</div>') for kind in kinds)
    )
    (tmp_path / "mine.html").write_bytes(site_files(About(), [page], [], [])["mine.html"])
    phone.emulate_media(color_scheme=theme)
    phone.goto((tmp_path / "mine.html").as_uri())
    colours = phone.locator("body, .alert").evaluate_all("all => all.map(one => getComputedStyle(one).backgroundColor)")
    assert len(set(colours)) == 5


def test_the_results_that_quote_a_users_file_are_marked_as_text():
    formatter = DisplayFormatter()
    load_ipython_extension(SimpleNamespace(display_formatter=formatter))
    for kind in (Result, Diagnosis, Standings):
        assert formatter.mimebundle_formatter.lookup_by_type(kind)(None) == ({}, {SAID: True})


def test_a_warning_counts_the_removed_cells_too(tmp_path):
    with pytest.warns(yz.YahtzeeWarning, match=r"mine.ipynb, cell 2: .*JavaScript"):
        page_of(tmp_path, text_cell("a", "remove-cell"), code_cell("b", {"application/javascript": "1"}))


def test_a_notebook_that_bends_the_format_is_published(tmp_path):
    cell = text_cell("Kept")
    cell.metadata.tags = ["twice", "twice"]
    assert page_of(tmp_path, cell).answer == "Kept"


def test_each_table_has_a_file_name_and_each_heading_an_anchor_of_its_own(tmp_path):
    page = page_of(tmp_path, *(text_cell("## Downloads\n\n| a |\n|---|\n| 1 |") for _ in range(2)))
    names = [link["download"] for link in BeautifulSoup(page.body, "html.parser").select("a.csv")]
    assert names == ["mine-table-1.csv", "mine-table-2.csv"]
    single = BeautifulSoup(single_file(About(), [page, replace(page, name="yours")]), "html.parser")
    assert len({heading["id"] for heading in single.select("h2")}) == 6


@pytest.mark.slow
def test_formulas_are_typeset_offline_and_a_wide_one_says_that_it_scrolls(tmp_path, phone):
    page = page_of(
        tmp_path,
        text_cell(r"$\newcommand{\six}{6}$ $$\six \tag{A}\label{a}$$ See \eqref{a}, $\href{javascript:1}{b}$."),
        text_cell(f"$${' + '.join('x' * 40)}$$"),
        code_cell("show", {"text/html": "<p>$5 or $6</p>"}, **{SAID: True}),
        code_cell("say", {"text/markdown": yz.literal("$x$")}),
    )
    files = site_files(About(), [page], [], []) | {"single.html": single_file(About(), [page])}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    phone.context.set_offline(True)
    phone.set_viewport_size({"width": 360, "height": 700})
    for name in ("mine.html", "single.html"):
        phone.goto((tmp_path / name).as_uri())
        expect(phone.locator("mjx-container")).to_have_count(5)
        expect(phone.locator("mjx-assistive-mml").nth(2)).to_have_text("(A)")
        expect(phone.locator("merror, [mathcolor=red], a[href^=javascript]")).to_have_count(0)
        expect(phone.locator("main")).to_contain_text("$5 or $6")
        expect(phone.locator("main")).to_contain_text("$x$")
        expect(phone.locator(".too-wide")).to_have_count(1)
        assert "More" in phone.locator(".too-wide").evaluate("wide => getComputedStyle(wide, '::before').content")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
    (tmp_path / "mathjax.min.js").unlink()
    phone.goto((tmp_path / "mine.html").as_uri())
    expect(phone.get_by_text("need MathJax")).to_be_visible()
    assert b"MathJax" not in files["index.html"]  # which has no formula


@pytest.mark.slow
def test_a_single_file_holds_every_page(site):
    index = yz.report(out=site.parent / "mail", single_file=True)
    assert list(contents(index.parent)) == ["index.html"]
    assert all(part in index.read_text("utf-8") for part in ("Answer 42", "Old &lt;b&gt;news", "plotly.js v"))


@pytest.mark.slow
def test_a_report_runs_its_notebooks_whatever_their_metadata(site):
    code = "with open('runs', 'a') as runs: runs.write('x')"
    digest = hashlib.sha256(f"import yahtzee as yz\n{code}".encode()).hexdigest()[:16]  # as 8466f08 asked for
    write_notebook(site.parent, "01-first", code, repeatable=digest, large=True)
    for _ in range(2):
        yz.report(out=site, only="first")
    assert (site.parent / "runs").read_text() == "xx"


@pytest.mark.slow
def test_long_work_is_news_during_a_report_and_is_not_on_the_page(site, monkeypatch, capsys):
    monkeypatch.setattr(execute, "_SECONDS_BETWEEN_NEWS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    write_notebook(site.parent, "01-first", LONG_WORK)
    page = yz.report(out=site, only="first").with_name("01-first.html").read_text("utf-8")
    assert "01-first: Counting: 25%" in capsys.readouterr().err
    assert "Counting: 25%" not in page and "Threads for matrices: 1" in page


@pytest.mark.slow
def test_a_single_file_leaves_a_site_in_its_folder_whole(site):
    before = contents(site)
    single = yz.report(out=site, only="first", single_file=True)
    assert contents(site) == before | {"single-file.html": single.read_bytes()}


@pytest.mark.slow
def test_an_ordinary_notebook_comes_out_right(site, desktop, monkeypatch, capsys):
    folder = site.parent / "mine"
    folder.mkdir()
    (folder / "scores.csv").write_text("who,score\n=Ann,-3\n")
    (folder / "my dot.png").write_bytes(base64.b64decode(DOT))
    text = nbformat.v4.new_markdown_cell(ORDINARY_TEXT, attachments={"a.png": {"image/png": DOT}})
    notebook = nbformat.v4.new_notebook(cells=[text, *map(nbformat.v4.new_code_cell, ORDINARY_CODE)])
    nbformat.write(notebook, folder / "index.ipynb")
    write_notebook(folder, "Dice & luck #2", "yz.say('Other')")
    monkeypatch.setenv("MPLBACKEND", "agg")
    index = yz.report(out=site, notebooks=folder, intro="Our *own* <b>dice</b>", link="https://example.org/dice")
    assert f"Publishing the notebooks in {folder}." in capsys.readouterr().err

    desktop.goto(index.as_uri())
    expect(desktop.locator("main")).to_contain_text("Our own <b>dice</b>")
    expect(desktop.locator("main")).not_to_contain_text("handheld")
    assert "https://example.org/dice" in links(index) and "01-first.html" not in links(index)
    desktop.locator("main").get_by_role("link", name="My dice").click()
    page = desktop.locator("main")
    expect(page.locator("img")).to_have_count(3)
    desktop.wait_for_function("[...document.images].every(image => image.naturalWidth > 0)")
    expect(page.locator("mjx-container")).to_have_count(2)
    expect(page).to_contain_text("$5 or $6")
    expect(page.get_by_role("button", name="Save data")).to_have_count(1)
    expect(page.locator("p b")).to_have_text("bold")
    expect(page.locator("article > pre")).to_have_text(["<i>red</i>\nmore\n"])
    expect(page.locator("td")).to_have_text(["=Ann", "-3"])
    saved = {}
    for name in ("CSV", "the data", "index.ipynb"):
        with desktop.expect_download() as download:
            page.get_by_role("link", name=name).click()
        saved[name] = download.value.path().read_text("utf-8-sig")
    assert saved["CSV"] == ",who,score\n0,'=Ann,-3\n" and saved["the data"].startswith("who,score")
    assert nbformat.reads(saved["index.ipynb"], 4).cells[0] == text
    page.get_by_role("link", name="the other").click()
    expect(page.locator("h1")).to_have_text("Why Dice & luck #2?")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_stops_the_kernels_and_leaves_the_old_reports(site):
    old = contents(site)
    endless = "import sys, time\nprint('YahtzeeWarning: busy', file=sys.stderr, flush=True)\ntime.sleep(600)"
    for name in ("01-first", "02-second", "03-third"):
        write_notebook(site.parent, name, endless)
    command = [sys.executable, "-c", COMMAND, "report", "--out", site, "--full", "--notebooks", "."]
    with subprocess.Popen(
        command, cwd=site.parent, stderr=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c
    ) as report:
        next(line for line in report.stderr if "busy" in line)
        kernels = psutil.Process(report.pid).children()
        report.send_signal(signal.SIGINT)
        said = report.communicate(timeout=30)[1]
    assert report.returncode == 130 and "Traceback" not in said
    assert kernels and not any(kernel.is_running() for kernel in kernels)
    assert contents(site) == old


@pytest.mark.slow
def test_a_cache_that_cannot_be_written_costs_only_a_warning(site, monkeypatch, capsys):
    monkeypatch.setenv("YAHTZEE_CACHE", str(site / "index.html" / "cache"))
    write_notebook(site.parent, "01-first", "yz.say(f'{yz.solve().expected_score:.2f}')")
    assert "253.97" in yz.report(out=site).read_text("utf-8")
    assert "Warning: Cannot write to the cache" in capsys.readouterr().err


class LoopWithoutReaders(asyncio.SelectorEventLoop):
    """Like the usual loop of Windows."""

    def add_reader(self, *arguments):
        raise NotImplementedError


def test_a_report_needs_no_standard_error_and_no_help_from_the_usual_loop(tmp_path, monkeypatch):
    """The one report among the quick tests, which run on every system."""
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(asyncio, "new_event_loop", LoopWithoutReaders)
    use_notebooks_in(tmp_path, monkeypatch)
    write_notebook(tmp_path, "01-first", "print('Answer', 6 * 7)")
    assert "Answer 42" in yz.report(out=tmp_path / "site").with_name("01-first.html").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("renderer", ["iframe", "plotly_mimetype+notebook"])  # the second is plotly 6.0's default
def test_a_page_has_its_figure_and_no_copy_of_plotly(site, monkeypatch, renderer):
    monkeypatch.setenv("PLOTLY_RENDERER", renderer)
    write_notebook(site.parent, "01-first", "import plotly.graph_objects as go\ngo.Figure(go.Bar(y=[1, 2]))")
    page = yz.report(out=site, only="first").with_name("01-first.html").read_text("utf-8")
    assert page.count("<figure>") == 1 and len(page) < 100_000


def test_a_notebook_with_parameters_opens_with_its_summary_and_a_run_of_methods_shares_a_fold(tmp_path):
    def page(*tags):
        cells = [
            text_cell("# Why?\n\nBackground"),
            code_cell("games = 1", {}, *tags),
            code_cell("say", {"text/markdown": "Because"}, "summary"),
            code_cell("draw", {"image/png": DOT}, "summary"),
            text_cell("Counted", "method"),
            code_cell("say", {"text/markdown": "twice"}, "method"),
            text_cell("More"),
            text_cell("Measured", "method"),
        ]
        body = BeautifulSoup(page_of(tmp_path, *cells).body, "html.parser")
        return [" ".join(part.text.split()) or part.name for part in body.select("article > :not(aside)")]

    rest = ["How we know Counted twice codesay", "More", "How we know Measured"]
    assert page("parameters") == ["Why?", "Because", "figure", "Background", "codegames = 1 say draw", *rest]
    assert page() == ["Why?", "Background", "codegames = 1", "Because", "codesay", "figure", "codedraw", *rest]


@pytest.mark.slow
def test_a_lone_page_links_to_its_advisors_position_and_carries_no_more_than_that_needs(tmp_path, phone):
    cells = [
        nbformat.v4.new_code_cell("import yahtzee as yz\ncard = yz.Card('sixes=24')"),
        nbformat.v4.new_code_cell("yz.widgets.advisor('11346', 1, card)", metadata={"tags": ["live"]}),
        nbformat.v4.new_code_cell("yz.widgets.advisor(unknown)", metadata={"tags": ["live"]}),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "lecture.ipynb")
    index = yz.report(out=tmp_path / "site", notebooks=tmp_path / "lecture.ipynb")
    names = {name.partition(".")[0] for name in contents(index.parent)}
    assert names == {"index", "advisor", "offline", "handheld", "official"}
    phone.goto(index.as_uri())
    phone.get_by_role("link", name="this position").tap()
    best = yz.advise("11346", rerolls=1, card="sixes=24").best
    expect(phone.locator("#best")).to_contain_text(f"{best} and expect {best.expected_score:.2f}")


@pytest.mark.slow
def test_an_owners_page_starts_first_and_can_be_opened_while_the_rest_are_made(site, monkeypatch):
    seen = []
    monkeypatch.setattr(execute, "_AT_ONCE", 1)
    monkeypatch.setattr(publish, "tell", lambda news: seen.append(Path(news.partition(" open ")[2]).read_text("utf-8")))
    write_notebook(site.parent, "01-first", "open('order').close()", slow=True)
    write_notebook(site.parent, "02-second", "open('order', 'w').close(); yz.say('Your device')", reads_exports=True)
    yz.report(yz.sample_export(), out=site)
    assert len(seen) == 1 and "<p>Your device</p>" in seen[0]


@pytest.mark.slow
def test_a_chart_in_a_fold_fills_a_narrow_screen_and_code_keeps_its_lines(tmp_path, phone):
    chart = {PLOTLY: json.loads(yz.plot.lines([1, 2], "Rising", "points").to_json())}
    page = page_of(tmp_path, code_cell(f"if True:\n    total = {' + '.join('1' * 25)}", chart, "method", "show"))
    for name, data in site_files(About(), [page], [], []).items():
        (tmp_path / name).write_bytes(data)
    phone.set_viewport_size({"width": 360, "height": 700})
    phone.goto((tmp_path / "mine.html").as_uri())
    expect(phone.locator(".plot")).to_be_hidden()
    phone.get_by_text("How we know").tap()
    phone.wait_for_function("Math.abs(document.querySelector('.main-svg').clientWidth - 305) < 15")
    assert phone.locator("pre").bounding_box()["height"] < 3 * 18 + 22
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.slow
def test_the_front_page_has_dice_before_its_table_and_then_plays_a_turn_as_python_would(tmp_path, phone):
    apps, tables = apps_linked_from(page_of(tmp_path, text_cell("[Ask](advisor.html)")), [])
    (tmp_path / "index.html").write_bytes(site_files(About(), apps, [], [])["index.html"])
    phone.goto((tmp_path / "index.html").as_uri())
    expect(phone.get_by_role("alert")).to_contain_text("did not load")
    expect(phone.locator(".die:not(.blank)")).to_have_count(5)
    write_files({tmp_path / name: data for name, data in tables.items()})
    phone.add_init_script("let n = 0; crypto.getRandomValues = () => [++n * 2654435761 % 7776]")
    phone.reload()
    rerolls = 2
    for _ in range(7):
        expect(phone.locator("#app")).to_contain_text(f"with {rerolls} reroll")
        dice = "".join(phone.locator(".place").evaluate_all("dice => dice.map(die => die.ariaLabel[0])"))
        best = yz.advise(dice, rerolls=rerolls, rules="official").best
        assert str(best).lower().replace("_", " ") in phone.locator("#best").inner_text().lower()
        assert f"dice={dice}&rerolls={rerolls}" in phone.get_by_role("link", name="Why?").get_attribute("href")
        rerolls = rerolls - 1 if str(best).startswith("keep") else 2
        phone.get_by_role("button", name="Roll").tap()

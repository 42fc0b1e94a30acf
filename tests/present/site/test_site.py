"""The real notebooks, published and opened in a browser with no network."""

import os
import re
import subprocess
import sys
import zipfile
from functools import partial
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from helpers import ROOT
from playwright.sync_api import expect

import yahtzee as yz
from yahtzee.present.site.apps import APPS
from yahtzee.present.site.assembly import About, single_file
from yahtzee.present.site.page import kept_page

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PAGES = ["index", *(path.stem for path in NOTEBOOKS)]
TAGS = ("live", "parameters", "summary")
COUNT_MARKS = "plots => plots.map(plot => plot.querySelectorAll('.point, .js-line, .hm image').length)"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Made as a user would: from the built wheel, in a fresh environment outside the checkout, after `lab`."""
    folder = tmp_path_factory.mktemp("user")
    python = folder / "fresh" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # Without bytecode on disk, each notebook's kernel would compile pandas, sympy and plotly anew.
    outside = {"cwd": folder, "env": os.environ | {"PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""}, "check": True}
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "build", "--python", sys.executable, "--out-dir", folder, ROOT], **outside)
    subprocess.run([*uv, "venv", "--python", sys.executable, "fresh"], **outside)
    subprocess.run([*uv, "pip", "install", "--python", python, *folder.glob("*.whl"), "matplotlib"], **outside)
    subprocess.run([python, "-m", "yahtzee", "lab", "--version"], **outside)
    edit_notebooks(folder / "yahtzee-notebooks")
    exports = map(yz.sample_export, ["v1-12-games", "v1-50-games", "v1-200-games"])
    subprocess.run([python, "-m", "yahtzee", "report", *exports, "--title", "Our dice"], **outside)
    return folder / "reports"


def edit_notebooks(folder):
    edited = nbformat.read(folder / "08-play.ipynb", 4)
    edited.cells.append(nbformat.v4.new_markdown_cell("A note of my own."))
    nbformat.write(edited, folder / "08-play.ipynb")
    drawing = nbformat.v4.new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2]);")
    nbformat.write(nbformat.v4.new_notebook(cells=[drawing]), folder / "my-figure.ipynb")


def visit(page, path, open_folds=True):
    page.goto(path.as_uri())
    page.wait_for_function("[...document.querySelectorAll('.plot')].every(plot => plot.querySelector('.main-svg'))")
    page.evaluate("async () => { await window.MathJax?.startup.promise }")
    page.locator("details.answer").evaluate_all("(folds, open) => folds.forEach(fold => fold.open = open)", open_folds)


def middle_of(part):
    """Scroll it to the middle of the screen, and give its place there."""
    part.evaluate("part => part.scrollIntoView({block: 'center'})")
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, x, y, right=0, down=0):
    screen = page.context.new_cdp_session(page)
    for step in range(6):
        finger = {"x": x + right * step / 5, "y": y + down * step / 5}
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def ticks(plot):
    return plot.locator(".xtick, .ytick").all_text_contents()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_are_committed_without_outputs(path):
    assert not any(cell.get("outputs") for cell in nbformat.read(path, 4).cells)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_asks_a_question_has_its_inputs_in_one_cell_asserts_its_result_and_has_short_cells(path):
    cells = nbformat.read(path, 4).cells
    tagged = {tag: [cell.source for cell in cells if tag in cell.metadata.get("tags", [])] for tag in TAGS}
    code = [cell.source for cell in cells if cell.cell_type == "code" and cell.source not in tagged["parameters"]]
    assert re.match(r"# .*\?$", cells[0].source, re.M) and "Run All Cells" in "".join(tagged["live"])
    assert len(tagged["parameters"]) == 1 and tagged["summary"]
    assert any(re.search("^ *assert ", text, re.M) for text in code)
    assert sum(len([*filter(None, text.splitlines())]) > 12 for text in code) <= 1


@pytest.mark.slow
def test_each_page_opens_with_its_answer_and_a_picture_and_the_pages_are_short(site, phone):
    phone.set_viewport_size({"width": 390, "height": 844})
    words = {}
    for name in PAGES:
        visit(phone, site / f"{name}.html", open_folds=False)
        answer = phone.locator("#best" if name == "index" else "h1 + p")
        picture = phone.locator("main :is(.plot, .dice, img, [role=img], svg:not(mjx-container *))").first
        for part in (answer, picture):
            expect(part, name).to_be_in_viewport(ratio=0.99)
        words[name] = len(phone.locator("main").inner_text().split())
    assert words["index"] <= 600 and sum(words.values()) <= 17_000, words


@pytest.mark.slow
@pytest.mark.parametrize("name", PAGES)
def test_a_page_works_offline_by_touch(site, phone, name):
    faults = []
    phone.context.set_offline(True)
    phone.on("console", lambda message: message.type == "error" and faults.append(message.text))
    phone.on("request", lambda request: re.match("file:|data:|blob:", request.url) or faults.append(request.url))
    phone.on("requestfailed", faults.append)
    visit(phone, site / f"{name}.html")
    assert all(phone.locator(".plot").evaluate_all(COUNT_MARKS))
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert phone.locator("nav").bounding_box()["height"] < 50
    prose = "\n".join(phone.locator("main :is(p, td, th, figure)").all_inner_texts())
    assert not re.search(r"\$|\\[a-z]{3,}|\bnan\b|Widget|np\.float|of_a_kind|e_straight|rules rules", prose)
    use_every_control(phone)
    swipe_to_the_end(phone)
    assert not faults


def use_every_control(page):
    for figure in page.locator("figure:has(label)").all():
        shown = partial(figure.locator(".plot").evaluate, "plot => plot.data.map(trace => trace.visible)")
        before = shown()
        if figure.locator("select").count():
            figure.locator("select").tap()
            page.keyboard.press("Escape")
            figure.locator("select").select_option(index=1)
        else:
            figure.locator("input").tap(position={"x": 3, "y": 20})
        assert shown() != before and min(figure.locator(".plot").evaluate_all(COUNT_MARKS)) > 0
    page.locator("nav").get_by_text("Findings", exact=True).tap()
    expect(page.locator("nav details a").last).to_be_in_viewport()
    page.locator("nav").get_by_text("Findings", exact=True).tap()


def swipe_to_the_end(page):
    """From on top of each chart, which must neither stop the finger nor zoom."""
    for plot in page.locator(".plot").all():
        before = ticks(plot)
        x, y = middle_of(plot)
        scrolled, end = page.evaluate("[scrollY, document.documentElement.scrollHeight - innerHeight]")
        swipe(page, x, y, right=30, down=-120)
        page.wait_for_function(f"scrollY >= {min(scrolled + 60, end - 1)}")
        assert ticks(plot) == before
    for _ in range(40):
        if page.evaluate("scrollY + innerHeight >= document.documentElement.scrollHeight - 1"):
            break
        swipe(page, 200, 700, down=-650)
    expect(page.locator("footer")).to_be_in_viewport()


@pytest.mark.slow
def test_a_finger_reads_values_and_a_wide_table_shows_that_it_scrolls(site, chart_phone):
    phone = chart_phone
    visit(phone, site / "01-yahtzee-odds.html")
    curve = phone.locator(".plot").first
    phone.touchscreen.tap(*middle_of(curve.locator(".point").nth(2)))
    expect(curve.locator(".hoverlayer")).to_contain_text("4.603%")
    visit(phone, site / "09-our-scores.html")
    table = phone.locator(".scrolls:has(td)").first
    assert "More to the right" in table.evaluate("table => getComputedStyle(table.parentElement, ':before').content")
    table.evaluate("table => table.scrollTo(999, 0)")
    assert table.locator("td").first.bounding_box()["x"] >= 0


@pytest.mark.slow
def test_no_link_inside_the_site_is_dead(site):
    pages = {path.name: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in site.glob("*.html")}
    for name, page in pages.items():
        assert not page.select("a:not([href])"), name
        for link in (urlsplit(link["href"]) for link in page.select("a")):
            assert link.scheme or (site / (unquote(link.path) or name)).is_file(), (name, link)
            if (
                link.fragment and not link.scheme and link.path.removesuffix(".html") not in APPS
            ):  # a script reads those
                assert pages[link.path or name].find(id=unquote(link.fragment)), link


@pytest.mark.slow
def test_the_site_has_the_users_title_edit_and_new_notebook(site, desktop):
    visit(desktop, site / "index.html")
    expect(desktop.locator("h1")).to_have_text("Our dice")
    desktop.locator("main").get_by_role("link", name="My figure").click()
    desktop.wait_for_function("document.images[0]?.naturalWidth > 100")
    assert "A note of my own." in (site / "08-play.html").read_text("utf-8")


@pytest.mark.slow
def test_every_claim_has_its_verdict(site):
    claims = BeautifulSoup((site / "10-verdicts.html").read_text("utf-8"), "html.parser").select("h3")
    verdicts = {claim.text.partition(".")[0]: claim.find_next("strong").text for claim in claims}
    assert {int(number.rstrip("abcd")) for number in verdicts} == set(range(1, 15))
    assert [verdicts[number] for number in ("1", "2", "3d", "7", "12", "14a")] == ["Fails."] * 5 + ["Holds."]


@pytest.mark.slow
def test_a_mouse_still_zooms(site, browser):
    page = browser.new_page(offline=True)
    visit(page, site / "01-yahtzee-odds.html")
    plot = page.locator(".plot").first
    before = ticks(plot)
    x, y = middle_of(plot.locator(".nsewdrag"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 100, y + 60, steps=5)
    page.mouse.up()
    expect(plot.locator(".xtick, .ytick")).not_to_have_text(before)
    page.close()


@pytest.mark.slow
def test_the_site_is_about_the_export_given(site):
    page = (site / "04-my-device.html").read_text("utf-8")
    assert "v1-50-games.txt, v1-200-games.txt" in page and "200 games and won 76" in page
    headers = {path.relative_to(site / "firmware").as_posix() for path in (site / "firmware").rglob("*.h")}
    assert 'href="firmware/16k/vtable.h"' in (site / "builders.html").read_text("utf-8")
    for name in ("index", "04-my-device", "06-firmware-tables"):
        assert 'href="builders.html"' in (site / f"{name}.html").read_text("utf-8")
    assert (
        zipfile.Path(site / "firmware/vtable.zip", "vtable.h").read_bytes() == (site / "firmware/vtable.h").read_bytes()
    )
    assert headers == {
        "vtable.h",
        "16k/vtable.h",
        "v1_tables.h",
        *(f"player/{name}.h" for name in ("yz_player", "vtable", "yz_v1")),
    }


@pytest.mark.slow
def test_the_sites_package_installs_and_is_the_one_that_made_the_site(site, tmp_path):
    assert 'href="yahtzee-package.zip"' in (site / "builders.html").read_text("utf-8")
    install = ["-m", "uv", "--quiet", "pip", "install", "--no-deps", "--python", sys.executable, "--target", tmp_path]
    subprocess.run([sys.executable, *install, site / "yahtzee-package.zip"], check=True)
    (maker,) = site.parent.glob("fresh/**/site-packages/yahtzee")

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if "__pycache__" not in path.parts}

    assert files(tmp_path / "yahtzee") == files(maker)


@pytest.mark.slow
def test_without_the_local_plotly_a_page_asks_for_the_public_copy_or_says_so(site, browser, tmp_path):
    (tmp_path / "page.html").write_bytes((site / "03-handheld-vs-optimum.html").read_bytes())
    charts = (tmp_path / "page.html").read_text("utf-8").count('<div class="plot')
    page = browser.new_page(offline=True)
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.get_by_text("This chart needs plotly.js")).to_have_count(charts)
    page.route("https://cdn.plot.ly/*", lambda route: route.fulfill(path=site / "plotly.min.js"))
    page.reload()
    expect(page.locator(".plot:has(.main-svg)")).to_have_count(charts)
    assert charts
    page.close()


@pytest.mark.slow
def test_a_single_file_renders_offline(site, desktop, tmp_path):
    (tmp_path / "mail.html").write_bytes(single_file(About(), [kept_page(site / "01-yahtzee-odds.html")]))
    desktop.context.set_offline(True)
    desktop.goto((tmp_path / "mail.html").as_uri())
    assert desktop.locator(".plot:has(.main-svg)").count() == desktop.locator(".plot").count() > 0

"""What a reader does with a published chart: tap it, and save it as a picture or as data."""

import csv
import io
import json

import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from playwright.sync_api import expect

import yahtzee as yz
from yahtzee.present.site import matplotlib_data

COMMAND = "yahtzee tables --firmware v1 --player --max-bytes 16000 --out my-export.txt"
CELLS = [
    """import numpy as np, pandas as pd, plotly.graph_objects as go, yahtzee as yz
means = pd.Series({"=Ann, <b>Jr</b>": 21.72215, 'Zoë "Z" & co': -3.5})
errors = (means * 0 + 1.3115, means * 0 + 1.0882)
yz.plot.bars(means, "Ann's <i>average</i> " + "and a very long title " * 6, "points", errors=errors)""",
    """def curves(dice):
    table = pd.DataFrame({"six": [dice / 8, 0.75], "five": [0.125, 0.25]}, pd.Index([1, 2], name="rolls"))
    return yz.plot.lines(table, "Chances", "chance", errors=table * 0 + 0.0123, percent=True)
yz.plot.slider({dice: curves(dice) for dice in (2, 3)}, "dice", start=3)""",
    'yz.plot.slider({"two": curves(2), "a/b": curves(4)}, "dice", menu=True)',
    'yz.plot.heatmap(pd.DataFrame([[1, 2], [3, 4]], ["a", "b"], ["c", "d"]).rename_axis("from"), "Grid", "to")',
    'go.Figure(go.Bar(y=np.array([5, 7])), {"title": "<b>My</b> bars"})',
    'go.Figure(go.Pie(labels=["won", "lost"], values=[3, 1]))',
    'import matplotlib.pyplot as plt\nplt.bar(["a<b>", "=c"], [2, 5])\nplt.ylabel("games")\nplt.title("Drawn");',
]


@pytest.fixture(scope="module")
def charts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("charts")
    sentences = "\n\n".join(f"{'i' * shift} Run `{COMMAND}`." for shift in range(0, 60, 4))
    prose = nbformat.v4.new_markdown_cell(f"# Charts\n\n{sentences}\n\n`{'long-name/' * 12}`")
    cells = [*map(nbformat.v4.new_code_cell, CELLS), prose]
    cells.append(nbformat.v4.new_code_cell("yz.say('It is 4.')\ncurves(4)", metadata={"tags": ["hide-cell"]}))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "mine.ipynb")
    return (yz.report(out=folder / "site", notebooks=folder, only="mine").parent / "mine.html").as_uri()


def opened(charts, phone):
    phone.set_viewport_size({"width": 360, "height": 740})
    phone.context.set_offline(True)
    phone.goto(charts)
    expect(phone.locator(".plot:has(.main-svg)")).to_have_count(7)
    return phone


@pytest.fixture(scope="module")
def page(charts, chart_phone):
    return opened(charts, chart_phone)


def saved(page, place, button):
    with page.expect_download() as download:
        page.locator("figure").nth(place).get_by_role("button", name=button).tap()
    return download.value.suggested_filename, download.value.path().read_bytes()


def saved_rows(page, place):
    return list(csv.reader(io.StringIO(saved(page, place, "Save data")[1].decode("utf-8-sig"))))


def test_a_charts_numbers_are_saved_and_its_labels_stay_text(page):
    assert saved_rows(page, 0) == [
        ["name", "points", "error bar from", "error bar to"],
        ["'=Ann, <b>Jr</b>", "21.72215", "20.41065", "22.81035"],
        ['Zoë "Z" & co', "-3.5", "-4.8115", "-2.4118"],
    ]
    assert saved_rows(page, 3) == [["from", "to", "value"], *map(list, ["ac1", "ad2", "bc3", "bd4"])]
    assert saved_rows(page, 4) == [["x", "y"], ["0", "5"], ["1", "7"]]
    assert saved_rows(page, 5) == [["labels", "values"], ["won", "3"], ["lost", "1"]]


def test_a_matplotlib_charts_numbers_are_saved(page):
    assert saved_rows(page, 6) == [["x", "games"], ["a<b>", "2"], ["'=c", "5"]]
    assert saved(page, 6, "Save picture")[0] == "mine-chart-7-drawn.png"


def test_a_chart_in_a_folded_answer_fits_the_phone_and_is_saved(charts, phone):
    page = opened(charts, phone)
    page.get_by_text("Show the answer").tap()
    page.wait_for_function("document.querySelector('.answer .main-svg').getBoundingClientRect().right < 360")
    assert saved_rows(page, 7)[1][2] == "0.5"


def test_what_is_saved_is_what_the_slider_or_menu_shows(charts, phone):
    page = opened(charts, phone)
    header, first, *others = saved_rows(page, 1)
    assert header[:3] == ["series", "rolls", "chance"] and first[:3] == ["six", "1", "0.375"] and len(others) == 3
    before = saved(page, 1, "Save picture")
    page.locator("figure input").tap(position={"x": 3, "y": 20})
    assert saved_rows(page, 1)[1][2] == "0.25"
    after = saved(page, 1, "Save picture")
    assert (before[0], after[0]) == ("mine-chart-2-chances-3.png", "mine-chart-2-chances-2.png")
    assert before[1] != after[1]
    page.locator("figure select").select_option(label="a/b")
    assert saved_rows(page, 2)[1][2] == "0.5" and saved(page, 2, "Save data")[0] == "mine-chart-3-chances-a-b.csv"


def test_every_chart_is_saved_as_a_picture_on_white_with_its_title(page):
    page.emulate_media(color_scheme="dark")
    files = dict(saved(page, place, "Save picture") for place in range(len(CELLS)))
    assert len(files) == len(CELLS) and "mine-chart-5-my-bars.png" in files
    pictures = [np.asarray(Image.open(io.BytesIO(data)).convert("RGBA")).astype(int) for data in files.values()]
    for picture in pictures:
        assert picture[0, 0].tolist() == [255] * 4 and (np.ptp(picture[..., :3], axis=2) > 80).mean() > 0.001
    two_lines = pictures[0][32:80], pictures[0][80:128]  # of the long title, which must not be cut off
    assert all((line[..., 0] < 60).mean() > 0.01 and (line[:, -30:] == 255).all() for line in two_lines)


@pytest.mark.parametrize(
    ("place", "reading"),
    [(0, ["=Ann, <b>Jr</b>", "21.7 points", "error bar: 20.4 to 22.8"]), (1, ["six: 37.5% chance", "36.3% to 38.7%"])],
)
def test_a_tap_shows_rounded_numbers_with_their_unit(page, place, reading):
    plot = page.locator(".plot").nth(place)
    plot.evaluate("plot => plot.scrollIntoView({block: 'center'})")
    box = plot.locator(".point").first.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for text in reading:
        expect(plot.locator(".hoverlayer")).to_contain_text(text)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_error_bars_stand_out_from_the_page(page, theme):
    page.emulate_media(color_scheme=theme)
    brightness = "(part, name) => +getComputedStyle(part)[name].match(/\\d+/g)[1]"
    bar = page.locator(".errorbar path").first.evaluate(brightness, "stroke")
    assert abs(bar - page.locator("body").evaluate(brightness, "backgroundColor")) > 180


def test_a_command_breaks_only_between_words(page):
    lines = page.locator("p code", has_text="yahtzee").evaluate_all(
        """commands => commands.map(command => {
            const texts = document.createTreeWalker(command, NodeFilter.SHOW_TEXT), range = new Range(), lines = {};
            while (texts.nextNode()) [...texts.currentNode.data].forEach((letter, place) => {
                range.setStart(texts.currentNode, place);
                range.setEnd(texts.currentNode, place + 1);
                const top = Math.round([...range.getClientRects()].at(-1)?.top ?? 0);
                lines[top] = (lines[top] ?? "") + letter;
            });
            return Object.values(lines);
        })"""
    )
    assert len(lines) == 15 and all(len(each) > 1 and " ".join(each).split() == COMMAND.split() for each in lines)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def drawn(figure):
    _, metadata = matplotlib_data.with_numbers(figure)
    return json.loads(metadata[matplotlib_data.DRAWN])["data"] if metadata else None


def test_matplotlibs_lines_points_bars_and_grids_give_their_numbers():
    figure = Figure()
    left, middle, right, last = figure.subplots(1, 4)
    left.plot(np.array(["2024-03-01", "2024-03-02"], "datetime64[D]"), [1, np.nan], label="Ann")
    left.axhline(3)
    middle.barh(["a", "b"], [4, 5])
    right.scatter([1, 2], [3, 4])
    figure.colorbar(last.imshow([[1, 2]]))
    line, bars, points, grid = drawn(figure)
    assert (line["name"], line["x"][1], line["y"]) == ("Ann", "2024-03-02 00:00:00", [1, None])
    assert (bars["y"], bars["x"], points["y"], grid["z"]) == (["a", "b"], [4, 5], [3, 4], [[1, 2]])


def test_a_photograph_brings_no_numbers():
    figure = Figure()
    figure.subplots().imshow(np.zeros((500, 500)))
    assert drawn(figure) is None

"""Real JupyterLab, started by `yahtzee lab` and driven in Chromium."""

import socket
import subprocess
import sys
import time
from contextlib import suppress

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

import yahtzee as yz
from yahtzee.present.lab import notebook_paths

OFFLINE = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--IdentityProvider.token=test",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
EDITED = "02-optimal-play.ipynb"
PATIENCE = 180_000  # milliseconds; a first call may compile and solve


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("notebooks"), tmp_path_factory.mktemp("jupyter")
    cell = nbformat.v4.new_code_cell("import yahtzee as yz\nyz.widgets.advisor('11346', 1)")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), folder / EDITED)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    private = [f"--LabApp.workspaces_dir={home}", f"--LabApp.user_settings_dir={home}", f"--port={port}"]
    command = [sys.executable, "-m", "yahtzee", "lab", "--folder", folder, *OFFLINE, *private]
    server = psutil.Popen(command, stderr=subprocess.DEVNULL)
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            break
        time.sleep(0.2)
    yield folder, f"http://127.0.0.1:{port}"
    for process in [*server.children(recursive=True), server]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def run_notebook(lab, browser, name, widget):
    """Run every cell, live ones too, and return the widget."""
    page = browser.new_page(viewport={"width": 1300, "height": 9000})
    page.set_default_timeout(PATIENCE)
    page.goto(f"{lab[1]}/lab/workspaces/{name[:2]}/tree/{name}?token=test")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    found, failure = page.locator(f".yz-{widget}"), page.get_by_text("Traceback (most recent call last)")
    expect(found.or_(failure).first).to_be_visible(timeout=PATIENCE)
    expect(failure).to_have_count(0)
    expect.set_options(timeout=60_000)
    return found


def test_lab_copies_the_notebooks_but_not_over_an_edited_one(lab):
    copies = {path.name: (lab[0] / path.name).read_bytes() == path.read_bytes() for path in notebook_paths()}
    assert [name for name, same in copies.items() if not same] == [EDITED]


def test_a_slider_moves_the_odds(lab, browser):
    odds = run_notebook(lab, browser, "01-yahtzee-odds.ipynb", "odds")
    expect(odds).to_contain_text("347897/7558272")
    odds.locator(".noUi-handle").nth(2).press("ArrowLeft")
    expect(odds).to_contain_text("within 2 rolls, with 5 dice of 6 sides: 221/17496")
    expect(odds.locator(".scatterlayer .point")).to_have_count(2)


def test_a_click_turns_a_die_and_changes_the_advice(lab, browser):
    advisor = run_notebook(lab, browser, EDITED, "advisor")
    expect(advisor).to_contain_text("keep 34: expect 244.57")
    advisor.locator(".yz-die").first.click()
    expect(advisor.locator(".yz-die").first).to_contain_class("yz-face-2")
    expect(advisor).to_contain_text(str(yz.advise("21346", 1)))


def test_a_turn_is_played(lab, browser):
    game = run_notebook(lab, browser, "08-play.ipynb", "play")
    game.get_by_label("Real dice").check()
    for typed, shown in [("61626", "1 2 6 6 6"), ("56", "5 6 6 6 6")]:
        game.get_by_placeholder("the dice thrown").fill(typed)
        game.get_by_role("button", name="Roll").click()
        expect(game.locator(".yz-die")).to_have_text(shown.split())
        for place in range(2, 5) if typed == "61626" else ():
            game.locator(".yz-die").nth(place).click()
        expect(game.locator(".yz-held")).to_have_count(3)
    expect(game.locator(".yz-sixes-0")).to_have_text("+24")
    game.locator(".yz-sixes-0").click()
    expect(game).to_contain_text("optimal rolled")
    expect(game).to_contain_text("24 / 63")


def test_the_weights_lab_and_the_paste_box_work_in_their_notebooks(lab, browser):
    weights = run_notebook(lab, browser, "05-learned-weights.ipynb", "weights")
    weights.locator(".noUi-handle").nth(6).press("End")
    model = yz.player("handheld-hard", weights=yz.Weights(straight_hold=60))
    expect(weights).to_contain_text(f"averages {yz.strength(model, 4000):.1f}")
    device = run_notebook(lab, browser, "04-my-device.ipynb", "device")
    device.locator("textarea").fill(yz.sample_export("v1-12-games").read_text())
    expect(device).to_contain_text("12 games and won 3")

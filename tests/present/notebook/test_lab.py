"""Real JupyterLab, started by `yahtzee lab` and driven in Chromium."""

import json
import re
import sys
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect
from screens import Game, Pad, settle

import yahtzee as yz
from yahtzee._support.files import HTML_COMMENT, sealed
from yahtzee.present.notebook.lab import notebook_paths
from yahtzee.present.site.execute import LIVE

pytestmark = pytest.mark.slow

EDITED = "02-optimal-play.ipynb"
OWN_STRATEGY = """import yahtzee as yz
rules = "handheld"  # an input that live cells follow
def impatient(turn):
    return max(turn.points, key=turn.points.get)"""
OWN_GAME = "yz.widgets.play(impatient, seed=1, hints=True)"
PUZZLE = 'yz.widgets.practice("22333")'
OLDER, NEWER = (yz.sample_export(name).read_text() for name in ("v1-12-games", "v1-200-games"))
SESSION = "jupyterapp.shell.currentWidget.sessionContext"
PATIENCE = 180_000  # milliseconds; a first call may compile and solve


def live_notebook():
    """Every notebook's live cells in one, to share a kernel. The site's tests run all the other cells."""
    notebooks = [nbformat.read(path, 4) for path in notebook_paths()]
    cells = [cell for notebook in notebooks for cell in notebook.cells if cell.cell_type == "code"]
    live = [cell.source for cell in cells if LIVE in cell.metadata.get("tags", [])]
    cells = [nbformat.v4.new_code_cell(source) for source in [OWN_STRATEGY, *live, OWN_GAME, PUZZLE]]
    return nbformat.v4.new_notebook(cells=cells, metadata=notebooks[0].metadata)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    nbformat.write(live_notebook(), folder / EDITED)
    (folder / "builders.html").write_bytes(sealed("<h1>An earlier release's page</h1>", HTML_COMMENT))
    return folder


@pytest.fixture(scope="module")
def page(lab, browser):
    page = browser.new_page(viewport={"width": 1100, "height": 1200}, has_touch=True)
    page.set_default_timeout(90_000)
    expect.set_options(timeout=60_000)
    page.goto(f"{lab}/lab/tree/{EDITED}?token=test")
    wait_for_kernel(page)
    run(page, "def impatient")
    yield page
    page.close()
    expect.set_options(timeout=30_000)


def wait_for_kernel(page):
    """JupyterLab asks a new kernel for its widgets. Let that finish before there are any, as a person would."""
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'")
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    for code in ("import yahtzee.present.notebook.widgets", "pass"):
        page.evaluate(f"code => {kernel}.requestExecute({{code}}).done", code)


def run(page, code):
    """Run the cell that holds this code, with no other output in the way, and give its output."""
    choose = """code => {
        const notebook = jupyterapp.shell.currentWidget.content;
        notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.sharedModel.source.includes(code));
    }"""
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    page.evaluate(choose, code)
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell').then(() => {})")
    return page.locator(".jp-OutputArea-output:has(.jupyter-widgets, .yz)")


def run_widget(page, code, drawn=".yz-kernel"):
    """anywidget drops a widget if the browser is busy for two seconds as it starts. A person would run it again."""
    for _ in range(3):
        with suppress(AssertionError):
            output = run(page, code)
            expect(output.locator(drawn)).to_be_visible(timeout=20_000)
            return output
    pytest.fail(f"{code} shows nothing")


def run_hosted(page, code):
    return run_widget(page, code, ".yz .scorecard").locator(".yz")


def reload(page):
    page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => {})")
    page.reload()
    wait_for_kernel(page)


def test_lab_copies_the_notebooks_but_not_over_an_edited_one(lab, folder):
    copies = {path.name: (folder / path.name).read_bytes() == path.read_bytes() for path in notebook_paths()}
    assert [name for name, same in copies.items() if not same] == [EDITED]


def test_a_link_to_the_page_for_builders_opens_it(lab, folder, desktop):
    link = nbformat.v4.new_markdown_cell("[Upgrade](builders.html)")
    nbformat.write(nbformat.v4.new_notebook(cells=[link], metadata=live_notebook().metadata), folder / "link.ipynb")
    desktop.goto(f"{lab}/lab/workspaces/link/tree/link.ipynb?token=test")
    desktop.get_by_role("link", name="Upgrade").click(timeout=PATIENCE)
    expect(desktop.frame_locator(".jp-HTMLViewer iframe").locator("h1")).to_have_text("Upgrade your handheld")


def test_python3_is_this_python_and_the_users_other_kernels_stay(lab):
    with urlopen(f"{lab}/api/kernelspecs?token=test") as answer:
        kernels = json.load(answer)["kernelspecs"]
    assert kernels["python3"]["spec"]["argv"][0] == sys.executable
    assert "ipykernel_launcher" in kernels["python3"]["spec"]["argv"]
    assert kernels["other"]["spec"]["display_name"] == "Theirs"


def test_the_odds_follow_a_slider_a_refusal_the_theme_and_a_reload(page):
    odds = run(page, "widgets.odds(")
    expect(odds).to_contain_text("347897/7558272")
    expect(odds.locator("circle")).to_have_count(3)
    odds.get_by_label("Kept").fill("9")
    expect(odds.get_by_role("alert")).to_be_visible()
    expect(odds.locator("circle")).to_have_count(0)
    odds.get_by_label("Kept").fill("")
    odds.locator(".noUi-handle").nth(2).press("ArrowLeft")
    expect(odds).to_contain_text(re.compile("within 2 rolls, with 5 dice of 6 sides.*is 221/17496"))
    page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
    expect(odds.locator("svg text").first).to_have_css("fill", re.compile(r"255, 255, 255"))
    reload(page)
    expect(odds.locator("circle")).to_have_count(2)


def test_the_odds_name_rerolls_an_empty_keep_bad_faces_and_loaded_sides(page):
    odds = run_widget(page, "widgets.odds(")
    odds.get_by_label("Kept").fill("666")
    expect(odds.get_by_text("Rerolls", exact=True)).to_be_visible()
    odds.get_by_label("Goal").select_option("Faces that I choose")
    expect(odds).to_contain_text("the best move is to keep none")
    odds.get_by_label("Kept").fill("")
    expect(odds.get_by_text("Rolls", exact=True)).to_be_visible()
    odds.get_by_label("Loaded").fill("1,1,1,1,1,1,1,2")
    expect(odds.get_by_role("spinbutton", name="Sides")).to_have_value("8")
    expect(odds.locator(".noUi-handle:visible")).to_have_count(2)
    odds.get_by_label("Faces", exact=True).fill("33x")
    expect(odds.get_by_role("alert")).to_contain_text("333 means at least three threes")


def test_the_advisor_takes_keys_and_knows_the_handheld(page):
    advisor = run_hosted(page, "widgets.advisor(")
    expect(advisor.locator("#best")).to_contain_text(str(yz.advise("11346").best))
    field = advisor.get_by_label("Type the dice")
    field.press_sequentially("x12234")
    expect(advisor).to_contain_text("would keep 22 (its rule of thumb: keep the pair). That is")
    for count in (1, 0):
        advisor.locator(".answer summary").click()
        settle(page)  # it used to open again by itself
        expect(advisor.locator("details[open] .ranking")).to_have_count(count)
    advisor.get_by_label("Rules").select_option("yacht")
    expect(advisor.locator("#best")).to_contain_text(str(yz.advise("12234", rules="yacht").best))
    expect(advisor).not_to_contain_text("our model of the handheld")


def test_practice_judges_a_move_and_leads_to_more(page):
    practice = Game(run_hosted(page, "widgets.practice("))
    practice.score("Full house")
    expect(practice.root).to_contain_text(f"costs {yz.advise('22333').table['cost']['score Full house']:.2f} points")
    practice.tap("More practice")
    practice.tap("Five for today")
    expect(practice.root).to_contain_text("1 of 5")


def test_a_whole_game_by_touch_outlives_a_reload_and_a_restart_and_leaves_one_true_log(page, folder):
    page.evaluate("jupyterapp.commands.execute('application:toggle-left-area')")
    game = Game(run_hosted(page, OWN_GAME))
    page.set_viewport_size({"width": 390, "height": 900})
    game.tap("Roll")
    seeded = yz.grade(yz.duel("optimal", "optimal", 1, seed=1, log=True).log).decisions["dice"][0]
    assert "".join(sorted(game.faces())) == seeded
    expect(game.news).to_contain_text(f"Hint: {yz.advise(seeded).best}")
    chance = yz.advise(seeded, opponent_card="").best.probability
    expect(game.root).to_contain_text(f"Your chance of winning is {chance:.0%}", timeout=PATIENCE)
    game.score("Chance")
    game.hurry()
    expect(game.news).to_contain_text(re.compile(r"impatient rolled \d{5}: "))

    reload(page)
    game = Game(run_hosted(page, OWN_GAME))
    expect(game.written).to_have_count(2)
    game.turn()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_for_kernel(page)
    run(page, "def impatient")
    game = Game(run_hosted(page, OWN_GAME))
    expect(game.written).to_have_count(4)

    (folder / "yahtzee-game-1.csv").write_text("mine")
    for _ in range(11):
        game.turn()
        expect(game.root).not_to_contain_text(re.compile(r"winning is (100|0)%"))
    expect(game.root).to_contain_text("Saved as yahtzee-game-2.csv")
    first_log = (folder / "yahtzee-game-2.csv").read_text()
    game.tap("Undo")
    expect(game.offers).to_have_count(1)
    game.tap("Roll")
    game.tap(game.offers)
    game.hurry()
    expect(game.root).to_contain_text("Saved as yahtzee-game-2.csv")
    mine, log = sorted(folder.glob("*.csv"))
    assert mine.read_text() == "mine" and log.read_text() != first_log
    game.check_review(yz.grade(log))

    game.tap("History")
    as_saved = log.read_text()
    game.correct("You", "Anan")
    page.wait_for_function("Object.values(localStorage).some(text => text.includes(',Anan,'))")
    assert log.read_text() == as_saved.replace(",You,", ",Anan,") != as_saved
    log.write_text("edited")
    game.correct("Anan", "Anna")
    expect(game.root).to_contain_text("These saved logs keep the old name: yahtzee-game-2.csv.")
    game.tap("Back to the game")
    expect(game.root.get_by_role("group", name="Anna", exact=True)).to_be_visible()
    page.wait_for_timeout(1000)  # time to save the game a second time
    assert [path.read_text() for path in sorted(folder.glob("*.csv"))] == ["mine", "edited"]
    page.set_viewport_size({"width": 1100, "height": 1200})


def test_the_pad_gives_advice_and_its_game_is_backed_up(page, tmp_path):
    pad = Pad(run_hosted(page, OWN_GAME), touch=False)
    pad.tap("New game")
    pad.tap("Score pad")
    pad.begin(["Bo"], "handheld")
    pad.tap("Advice")
    expect(pad.root.get_by_label("Type the dice")).to_be_visible()
    page.keyboard.type("66666")
    pad.tap("Write 50 in Yahtzee")
    expect(pad.totals).to_contain_text("Bo 50")
    pad.tap("History")
    newest = json.loads(pad.download(tmp_path, "Back up").read_bytes())["games"][0]
    assert newest["moves"] == [{"seat": 0, "box": "yahtzee", "points": 50}]


def test_the_opponents_can_play_the_rules_and_a_game_is_finished_by_keyboard(page):
    game = Game(run_hosted(page, 'widgets.play("optimal"'), touch=False)
    game.tap("New game")
    opponents = game.root.get_by_role("combobox", name="Opponent")
    expect(opponents).to_contain_text("Handheld-god")
    game.root.get_by_role("combobox", name="Rules").select_option("official")
    expect(opponents).not_to_contain_text("Handheld")
    game.start("Alone", Rules="yacht")
    game.rush(10)
    game.play_by_keyboard(2)
    expect(game.result).to_contain_text("You scored")
    expect(page.locator(".jp-MarkdownCell")).to_have_count(0)  # JupyterLab's own use of the digits


def test_a_learner_is_trained_and_played_by_touch_and_goes_when_the_games_change(page):
    page.evaluate("jupyterapp.shell.collapseLeft()")
    trainer = run_widget(page, "widgets.train(", "select")
    page.set_viewport_size({"width": 390, "height": 900})
    trainer.get_by_role("button", name="Train").dblclick()
    expect(trainer).to_contain_text(f"After 100 games the learner averages {yz.train(100).mean_score:.2f}")
    game = Game(trainer.locator(".yz"))
    game.turn()
    expect(game.written).to_have_count(2)
    trainer.get_by_label("Games", exact=True).select_option("10")
    expect(trainer).not_to_contain_text("averages")
    expect(game.root).to_have_count(0)
    page.set_viewport_size({"width": 1100, "height": 1200})


def test_training_can_be_stopped_and_another_learners_game_says_first_what_to_do(page):
    trainer = run_widget(page, "widgets.train(", "select")
    game = Game(trainer.locator(".yz"), touch=False)

    def train(games):
        trainer.get_by_label("Games", exact=True).select_option(games)
        expect(game.root).to_have_count(0)
        trainer.get_by_role("button", name="Train").click()

    train("0")
    game.tap("Roll")
    train("10,000")
    expect(trainer).to_contain_text("Learning from 10,000 games")
    page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
    expect(trainer.get_by_role("alert")).to_contain_text("It was stopped")
    train("10")
    game.tap("History")
    game.tap(game.root.locator(".games li", has_text="Learner 0").get_by_role("button").first)
    expect(game.root).to_contain_text("Learner 0 does not play here. To go on")
    game.tap(game.offers.first)
    settle(page)
    expect(game.written).to_have_count(0)


@contextmanager
def busy_kernel(page, folder):
    work = "import os, time\nwhile not os.path.exists('enough'): time.sleep(0.05)\nos.remove('enough')"
    page.evaluate(f"code => void {SESSION}.session.kernel.requestExecute({{code}})", work)
    yield
    (folder / "enough").touch()


def test_an_old_chance_of_winning_is_hidden_while_a_cell_runs(page, folder):
    game = Game(run_hosted(page, OWN_GAME), touch=False)
    game.tap("New game")
    game.tap("Play a game")
    game.start("Friends")
    chance = game.root.locator(".chance")
    expect(chance).to_contain_text("chance of winning", timeout=PATIENCE)
    with busy_kernel(page, folder):
        game.tap("Roll")
        expect(chance).to_be_empty()
    expect(chance).to_contain_text("chance of winning", timeout=PATIENCE)


def upload(widget, files):
    """Texts, by their files' names."""
    with widget.page.expect_file_chooser() as chooser:
        widget.get_by_role("button", name="Upload").click()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files.items()])


def paste(widget, text):
    """Unlike `fill`, it leaves in the box whatever was there."""
    widget.get_by_label("Paste an export").click()
    widget.page.keyboard.insert_text(text)


def test_the_weights_lab_follows_its_sliders_and_takes_the_same_export_twice(page):
    weights = run_widget(page, "widgets.weights(", "textarea")
    weights.locator(".noUi-handle").nth(6).press("End")
    model = yz.player("handheld-hard", weights=yz.Weights(straight_hold=60))
    expect(weights).to_contain_text(f"averages {yz.strength(model, 4000):.1f}")
    for give, export in [(upload, {"mine.txt": NEWER})] * 2 + [(paste, NEWER)] * 2:
        give(weights, export)
        expect(weights).to_contain_text("made after 200 games")
        expect(weights.locator(".widget-readout").nth(6)).to_have_text("39")
        weights.get_by_role("button", name="Factory weights").click()
        expect(weights).to_contain_text("the same as with the factory weights")
        expect(weights).not_to_contain_text("You loaded")
    upload(weights, {"a.txt": OLDER, "b.txt": NEWER, "c.txt": OLDER})
    expect(weights).to_contain_text("You loaded the weights of b.txt")
    upload(weights, {"cut.txt": OLDER[:-900]})
    expect(weights).to_contain_text("cut.txt: The export is cut off")
    expect(weights.get_by_text("The model averages")).to_be_visible()


def test_the_device_shows_only_the_last_paste_or_upload_with_its_warnings(page):
    device = run_widget(page, "widgets.device(", "textarea")
    paste(device, OLDER)
    expect(device).to_contain_text("12 games and won 3")
    paste(device, NEWER)
    expect(device).to_contain_text("200 games and won 76")
    expect(device).not_to_contain_text("2 exports")
    paste(device, "eggs\nmilk\n")
    expect(device.get_by_role("alert")).to_contain_text("There is no export in the pasted text")
    expect(device).not_to_contain_text("won 76")
    upload(device, {"film.mp4": "x" * 12_000_000})
    expect(device.get_by_role("alert")).to_contain_text("film.mp4 is over the limit of 8 MB")
    upload(device, {"empty.txt": ""})
    expect(device.get_by_role("alert")).to_contain_text("There is no export in empty.txt")
    upload(device, {"cut.txt": OLDER[:-900], "whole.txt": NEWER})
    expect(device).to_contain_text("cut.txt: The export is cut off")
    expect(device).to_contain_text("200 games and won 76")


def test_a_widget_says_that_the_kernel_is_busy_and_gives_way_to_a_notice_when_it_stops(page, folder):
    odds = run_widget(page, "widgets.odds(")
    with busy_kernel(page, folder):
        expect(odds).to_contain_text("Python is busy")
    expect(odds).not_to_contain_text("Python is busy")
    page.evaluate(f"{SESSION}.restartKernel()")
    expect(odds.get_by_text("has stopped or restarted")).to_be_in_viewport()
    expect(odds.get_by_text("347897/7558272")).to_be_hidden()
    expect(odds.get_by_label("Kept")).to_be_hidden()

    wait_for_kernel(page)
    run(page, "def impatient")
    advisor = run_widget(page, "widgets.advisor(", "#best")
    page.evaluate(f"{SESSION}.shutdown()")
    expect(advisor.get_by_text("has stopped or restarted")).to_be_in_viewport()
    expect(advisor.get_by_label("Rules")).to_be_hidden()

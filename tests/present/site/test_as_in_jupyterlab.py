"""A published page shows what JupyterLab shows. Both are opened in Chromium, and only what is on screen counts."""

import re
import shutil
import unicodedata
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from helpers import DATA, run
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

NOTEBOOKS = DATA / "notebooks"
CASE, LESSON = NAMES = ["as-in-jupyterlab", "lesson"]

# An element's text as a reader sees it, a line for each block. A typeset formula reads ⟦x=1⟧, and a picture ⟦30×10⟧.
READ = """root => {
    const glyph = node => String.fromCodePoint(parseInt(node.dataset.c ?? node.classList[0].slice(5), 16));
    const read = node => {
        if (node.nodeType == Node.TEXT_NODE) return node.data;
        if (node.nodeType != Node.ELEMENT_NODE || node.matches('mjx-assistive-mml, .jp-InternalAnchorLink')) return '';
        if (!node.checkVisibility({visibilityProperty: true})) return '';
        if (node.matches('img')) return `⟦${node.naturalWidth}×${node.naturalHeight}⟧`;
        if (node.matches('mjx-c, [data-c]')) return node.textContent || glyph(node);
        const text = [...node.childNodes].map(read).join('');
        if (node.matches('mjx-container')) return text.trim() && `⟦${text.replace(/[\\s\\u2061-\\u2064]/g, '')}⟧`;
        return getComputedStyle(node).display.startsWith('inline') ? text : `\\n${text}\\n`;
    };
    return read(root);
}"""
BROKEN_PICTURE = "⟦0×0⟧"  # JupyterLab itself loses some attachments that have a space in their name


def lines(element):
    return [" ".join(line.split()) for line in element.evaluate(READ).splitlines() if line.strip()]


def text(element):
    """On one line, with plain letters for a formula's italic ones."""
    return unicodedata.normalize("NFKC", " ".join(lines(element)))


def cells(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4).cells


def publish(out, *options):
    """The warnings."""
    done = run("report", "--notebooks", NOTEBOOKS, "--only", ",".join(NAMES), "--out", out, *options)
    assert done.returncode == 0, done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def warned(site):
    """Publish, and give the numbers of each notebook's cells that a warning names."""
    warnings = publish(site)
    publish(site, "--single-file")
    return {name: {int(n) for n in re.findall(rf"{name}\.ipynb.*?[Cc]ell (\d+)", warnings)} for name in NAMES}


@pytest.fixture(scope="module", params=["site", "single file"])
def pages(request, browser, site, warned, tmp_path_factory):
    """Each notebook's article, on a phone with no network. A single file is mailed without its neighbours."""
    with browser.new_context(viewport={"width": 390, "height": 760}, offline=True) as context:
        faults = []
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("requestfailed", lambda failed: faults.append(failed.url))
        if request.param == "site":
            articles = {name: opened(context, site / f"{name}.html").locator("main") for name in NAMES}
        else:
            page = opened(context, Path(shutil.copy(site / "single-file.html", tmp_path_factory.mktemp("mail"))))
            articles = {name: page.locator(f"section#{name}") for name in NAMES}
        for article in articles.values():
            expect(article.locator("mjx-container").first).to_be_attached()
        yield articles
    assert not faults


def opened(context, path):
    page = context.new_page()
    page.goto(path.as_uri())
    return page


@contextmanager
def unfolded(article, folds="details:not(.code)"):
    """Open these folds for a while. The code stays folded unless asked for, so that it cannot pass for its output."""
    article.locator(folds).evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    yield
    article.locator(folds).evaluate_all("folds => folds.forEach(fold => fold.open = false)")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("lab") / "notebooks")


@pytest.fixture(scope="module")
def in_lab(lab, browser):
    """For each cell of each notebook, the lines that JupyterLab shows of its text or outputs once all have run."""
    shown = {}
    with browser.new_context(viewport={"width": 1100, "height": 7000}) as context:  # it draws only what is in view
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.goto(f"{lab}/lab?token=test")
        page.wait_for_function("window.jupyterapp")
        for name in NAMES:
            page.evaluate(OPEN, f"{name}.ipynb")
            notebook = page.locator(".jp-Notebook:visible")
            expect(notebook.locator(".jp-Cell")).to_have_count(len(cells(name)))
            expect(notebook.locator(".jp-RenderedMermaid img")).to_be_visible()
            if name == LESSON:
                wait_for_macros(notebook)
            page.evaluate(RUN_ALL)
            expect(notebook.locator(RENDERED, has_text=NOT_TYPESET)).to_have_count(0)
            shown[name] = [
                [line for part in cell.locator(RENDERED).all() for line in lines(part)]
                for cell in notebook.locator(".jp-Cell").all()
            ]
    return shown


def wait_for_macros(notebook):
    """JupyterLab typesets a notebook's cells in any order, so a macro may be used before it is defined.

    Do as a reader would: wait for the definition, and edit the cell that uses it. Only then may code use it too.
    """
    expect(notebook.locator(RENDERED, has_text="Two macros are now defined").locator("mjx-container")).to_be_attached()
    notebook.page.evaluate(EDIT, "macro-used")


RENDERED = ".jp-MarkdownOutput, .jp-OutputArea-output"
NOT_TYPESET = re.compile(r"\\[a-z]{3}|\$[a-z] = ")  # a command as typed, or a formula still between its dollars

OPEN = """async path => {
    await jupyterapp.restored;
    const panel = await jupyterapp.commands.execute('docmanager:open', {path, kernel: {name: 'python3'}});
    await Promise.all([panel.context.ready, panel.revealed, panel.sessionContext.ready]);
    jupyterapp.shell.activateById(panel.id);
}"""

EDIT = """id => {
    const cell = jupyterapp.shell.currentWidget.content.widgets.find(cell => cell.model.id == id);
    cell.rendered = false;
    cell.model.sharedModel.source += ' ';
    cell.rendered = true;
}"""

# JupyterLab itself ignores skip-execution, so its reader passes over those cells.
RUN_ALL = """async () => {
    const notebook = jupyterapp.shell.currentWidget.content;
    for (const [index, cell] of notebook.widgets.entries()) {
        if (cell.model.type != 'code' || cell.model.getMetadata('tags')?.includes('skip-execution')) continue;
        notebook.activeCellIndex = index;
        await jupyterapp.commands.execute('notebook:run-cell');
    }
}"""


def is_tagged(cell, *tags):
    return not set(tags).isdisjoint(cell.metadata.get("tags", []))


def lacking(wanted, shown):
    """Those of the wanted lines that are not shown whole and in this order. Spaces and line breaks may differ."""
    rest, missing = "".join("".join(shown).split()), []
    for line in filter(str.strip, wanted):
        _, found, after = rest.partition("".join(line.split()))
        if found:
            rest = after
        else:
            missing.append(line)
    return missing


def test_the_comparison_notices_a_lost_word_and_a_changed_order():
    assert lacking(["a b", "c"], ["a", "b", "more", "c"]) == []
    assert lacking(["a b", "c"], ["a", "c"]) == ["a b"]
    assert lacking(["a b", "c"], ["c", "a b"]) == ["c"]


@pytest.mark.parametrize("name", NAMES)
def test_a_page_lacks_nothing_that_jupyterlab_shows_but_what_a_tag_removes_or_a_warning_names(
    name, pages, in_lab, warned
):
    wanted = []
    for number, (cell, shown) in enumerate(zip(cells(name), in_lab[name], strict=True), 1):
        if number not in warned[name] and not is_tagged(cell, "remove-cell", "remove-output", "skip-execution"):
            assert shown or cell.cell_type == "raw", f"JupyterLab shows nothing for cell {number}"
            wanted += [part for line in shown for part in line.split(BROKEN_PICTURE)]
    with unfolded(pages[name]):
        assert lacking(wanted, lines(pages[name])) == []


@pytest.mark.parametrize("name", NAMES)
def test_all_the_code_can_be_unfolded_but_what_a_tag_removes(name, pages):
    kept = [cell for cell in cells(name) if not is_tagged(cell, "remove-cell", "remove-input")]
    with unfolded(pages[name], "details"):
        assert lacking([cell.source for cell in kept if cell.cell_type == "code"], lines(pages[name])) == []


def test_warnings_name_the_cells_that_a_page_cannot_show_and_no_others(warned):
    assert warned[CASE] == {9}
    named = {cells(LESSON)[number - 1].id for number in warned[LESSON]}
    assert named == {"stderr", "javascript", "unknown-type", "mermaid"}


SHOWN = {
    CASE: {
        "spaces in a formula": "A formula, though it has spaces: ⟦p=1/6⟧.",
        "words after a formula": "⟦q=5/6⟧ (these words stay)",
        "a bar in a table": "a six, given an even face ⟦P(6|E)=1/3⟧",
        "a macro": "serves the next: ⟦E[X]=3.5⟧.",
        "a numbered formula": "A numbered formula: ⟦a=b(1)⟧",
        "around a diagram": "A diagram, or else a warning that names this cell:",
        "an attachment": "A red square follows. ⟦8×8⟧",
        "the order of outputs": "first 'second' third",
        "raw HTML": "Raw HTML is kept.",
    },
    LESSON: {
        "spaces in a formula": "Spaces on one side: ⟦u=2⟧ and ⟦v=4⟧.",
        "words after a formula": "One die averages ⟦m=7/2⟧ points, and two dice ⟦n=7⟧ points.",
        "a bar in a table": "small ⟦|x−y|<2⟧ nearly a pair large ⟦|x|>|y|⟧ far apart",
        "dollars": "A pad costs $2 and a pen $3. In code, $HOME and $PATH stay as typed. $$ not a formula $$",
        "a macro": "A later cell uses them: ⟦W(5)=252⟧ and ⟦VarX⟧.",
        "a macro in an output": "From code, ⟦W(2)=21⟧ rolls differ.",
        "a reference": "Formula ⟦(B)⟧ adds the bonus.",
        "an attachment": "A blue bar ⟦30×10⟧ and a green one ⟦20×10⟧ follow.",
        "an attachment's namesake": "picture of the same name: ⟦40×10⟧",
        "an attachment's encoded name": "the name encoded: ⟦50×10⟧",
        "printed text": "Both cards cost $1 or $2, <b>as typed</b> 216",
        "a backspace": "Rolled 99 times",
        "help": "Return the number of items in a container.",
        "a redrawn output": "All games played Below the status",
        "a removed cell still runs": "The bonus is 35",
        "raw HTML": "Bring five dice Bring a pencil",
        "raw LaTeX": r"\newpage",
        "around standard error": "After the complaint",
    },
}


@pytest.mark.parametrize(("name", "kind"), [(name, kind) for name in NAMES for kind in SHOWN[name]])
def test_a_page_shows(name, kind, pages):
    assert lacking([SHOWN[name][kind]], [text(pages[name])]) == []


def test_each_caption_stands_above_its_table(pages):
    assert lacking(["Card of Ann total 212", "Card of Bo total 187"], lines(pages[LESSON])) == []


def test_what_is_removed_skipped_or_cleared_is_not_shown(pages):
    for name, unwanted in [(CASE, "never published|never run|'published'"), (LESSON, "SECRET|stale|ValueError:")]:
        with unfolded(pages[name], "details"):
            assert not re.search(unwanted, text(pages[name]).replace('"', "'"))


def test_what_is_removed_is_in_no_published_file_nor_in_a_notebook_that_a_page_offers(site, pages):
    offered = []
    for name, article in pages.items():
        with article.page.expect_download() as download:
            article.get_by_role("link", name=f"{name}.ipynb").click()
        offered.append(download.value.path())
    case, lesson = (nbformat.read(path, 4) for path in offered)
    assert "first" in str(case) and "published" not in str(case)
    assert "Card of" in str(lesson) and "SECRET" not in str(lesson)
    key = cells(LESSON)[1].attachments["key.png"]["image/png"]
    for path in [*site.glob("*.html"), *offered]:
        assert not re.search(
            f"SECRET (note|cell|input|output)|never published|{re.escape(key)}", path.read_text("utf-8")
        )


def test_hidden_answers_are_folded_until_the_reader_asks(pages):
    lesson = pages[LESSON]
    answers = ["7776 ways", "Because each die has ⟦w=6⟧ faces.", "46656 ways"]
    assert lacking([*answers, "6**5", "6**4"], [text(lesson)]) == [*answers, "6**5", "6**4"]
    assert "1296 ways" in text(lesson)
    folds = lesson.locator("details:not(.code) > summary").all()
    for fold in folds:
        fold.click()
    shown = text(lesson)
    for fold in folds:
        fold.click()
    assert lacking(answers, [shown]) == []
    expect(lesson).to_contain_text("Show the answer")


@pytest.mark.parametrize(
    ("name", "heading", "count"),
    [(CASE, "Answer", 2), (LESSON, "Answer", 1), (LESSON, "Try it", 3), (LESSON, "Downloads", 2)],
)
def test_equal_headings_have_an_anchor_each(name, heading, count, pages):
    headings = pages[name].get_by_role("heading", name=heading)
    assert headings.evaluate_all("all => all.map(one => document.getElementById(one.id) == one)") == [True] * count


def test_links_lead_to_the_first_of_equal_headings_and_to_a_numbered_formula(pages):
    lesson = pages[LESSON]
    lesson.get_by_role("link", name="Back to the first try").click()
    expect(lesson.locator("h2:target")).to_have_text("Try it")
    expect(lesson.get_by_text("Roll once.")).to_be_in_viewport()
    lesson.locator("p", has_text="adds the bonus").locator("mjx-container a").first.click()
    assert "(B)" in text(lesson.locator("mjx-container:has(:target)"))

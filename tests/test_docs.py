"""The manual's examples, and the docstrings', are run."""

import doctest
import importlib
import inspect
import re
import shlex

import pytest
from helpers import ROOT, run

import yahtzee as yz

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
TEXT = {page.relative_to(ROOT).as_posix(): page.read_text("utf-8") for page in PAGES}
WITH_EXAMPLES = [path for path in sorted((ROOT / "yahtzee").rglob("*.py")) if ">>> " in path.read_text("utf-8")]


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", TEXT[name], re.DOTALL)


def pages_with(language, slow=()):
    names = [name for name in TEXT if blocks(name, language)]
    return [pytest.param(name, marks=[pytest.mark.slow] if name in slow else []) for name in names]


@pytest.mark.parametrize("name", pages_with("pycon", slow=["docs/python.md"]))
def test_python_examples(name):
    failed, tried = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: path.stem)
def test_docstrings(path):
    failed, tried = doctest.testmod(importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)))
    assert tried and not failed


@pytest.mark.parametrize("name", pages_with("console"))
def test_commands_print_what_is_shown(name, tmp_path):
    """A line of "..." stands for lines that are left out. All else is compared exactly."""
    _, *examples = re.split(r"^\$ yahtzee ", "".join(blocks(name, "console")), flags=re.MULTILINE)
    assert examples
    for example in examples:
        command, *shown = example.splitlines()
        done = run(*shlex.split(command), cwd=tmp_path)
        pattern = "".join(r"(?:.*\n)+" if line == "..." else re.escape(line) + " *\n" for line in shown)
        assert done.returncode == 0, done.stderr
        assert re.fullmatch(pattern, done.stdout), f"yahtzee {command} prints:\n{done.stdout}"


def test_the_example_files_read(tmp_path):
    (tmp_path / "rules.toml").write_text(*blocks("docs/rules.md", "toml"))
    pad, log = blocks("docs/records.md", "csv")
    (tmp_path / "pad.csv").write_text(pad)
    (tmp_path / "log.csv").write_text(log)
    cards = yz.scores(tmp_path / "pad.csv")
    assert (cards.table["mean_score"].to_dict(), cards.warnings) == ({"Ann": 386, "Bo": 169}, ())
    assert yz.load_rules(tmp_path / "rules.toml").upper_bonus == 50
    assert yz.grade(tmp_path / "log.csv").cards["score"][0] == 98


def test_every_public_name_is_in_the_manual():
    assert [name for name in yz.__all__ if not re.search(rf"`{name}\b", TEXT["docs/python.md"])] == []


def public_functions():
    for name in yz.__all__:
        value = getattr(yz, name)
        if inspect.ismodule(value):
            yield from ((f"{name}.{each}", getattr(value, each)) for each in value.__all__)
        elif callable(value) and value not in (yz.YahtzeeError, yz.YahtzeeWarning):
            yield name, value


def as_the_manual_writes_it(function):
    """The signature without its types, and with the default rules by name."""
    plain = []
    for parameter in inspect.signature(function).parameters.values():
        default = "handheld" if parameter.default == yz.load_rules() else parameter.default
        plain.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(plain)).replace("'", '"')


def test_the_manual_gives_every_argument_and_default():
    manual = " ".join(TEXT["docs/python.md"].split())
    calls = [f"`{name}{as_the_manual_writes_it(function)}`" for name, function in public_functions()]
    assert calls
    assert [call for call in calls if call not in manual] == []


def anchors(page):
    """As GitHub names a page's headings."""
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("name", TEXT)
def test_links_lead_somewhere(name):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", TEXT[name])
    assert [link for link in links if not leads_somewhere(link, ROOT / name)] == []


def test_the_index_names_every_page():
    pages = {name.removeprefix("docs/") for name in TEXT if name.startswith("docs/")} - {"README.md"}
    assert pages == set(re.findall(r"\]\(([^)]+)\)", TEXT["docs/README.md"]))


def test_the_pages_that_the_package_names_exist():
    sources = [path for kind in ("py", "js", "j2") for path in (ROOT / "yahtzee").rglob(f"*.{kind}")]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named
    assert named <= set(TEXT)

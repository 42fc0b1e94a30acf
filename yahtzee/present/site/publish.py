"""`yahtzee report`: the notebooks, executed, as a small static site."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from yahtzee._support.errors import YahtzeeError, unknown, warn
from yahtzee._support.files import PathLike, check_free, check_writable, user_path, write_files
from yahtzee._support.progress import tell
from yahtzee.core.game.rules import Rules, RulesLike, load_rules
from yahtzee.handheld.exports.export import read_exports, sample_export
from yahtzee.present.notebook.lab import notebooks_to_publish
from yahtzee.present.site import assembly
from yahtzee.present.site.apps import APPS, apps_linked_from, make_apps
from yahtzee.present.site.builders import HEADER_FILES, builders_page, header_files, links_to_builders
from yahtzee.present.site.execute import execute_all, read_notebook
from yahtzee.present.site.links import BUILDERS, page_name
from yahtzee.present.site.package import PACKAGE, package_zip
from yahtzee.present.site.page import Page, is_ours, kept_page, removals, stored_in

_BESIDE_A_SITE = "single-file.html"


def report(
    *exports: PathLike,
    out: PathLike = "reports",
    only: str | Iterable[str] = (),
    single_file: bool = False,
    full: bool = False,
    notebooks: PathLike | None = None,
    title: str | None = None,
    author: str | None = None,
    intro: str | None = None,
    link: str | None = None,
    rules: RulesLike | Iterable[RulesLike] = (),
) -> Path:
    """Execute the notebooks and write the site, returning its index. Nothing changes unless all succeed.

    `only` names pages, such as "my-device", to write while the others stay. With `single_file` one page holds
    them all. `full` makes the samples ten times as large. `rules` are offered first in the advisor and the game.
    If `notebooks` is one file, its page is the index. What an earlier report wrote, and is no part of the site now,
    is removed.
    """
    out = user_path(out)
    only = [only] if isinstance(only, str) else list(only)
    house_rules = [*map(load_rules, rules if isinstance(rules, Iterable) and not isinstance(rules, str) else [rules])]
    old = stored_in(out / assembly.INDEX) if only or single_file else {}  # a partial report keeps the site's settings
    old_about = assembly.About(**old.get("about", {}))
    about = old_about.changed(title=title, author=author, intro=intro, link=link)
    paths = notebooks_to_publish(notebooks)
    chosen, wants_apps = _choose(paths, only)
    if single_file and (house_rules or not chosen):
        raise YahtzeeError("A single file holds notebooks only, and not the advisor or the game.")
    if notebooks and user_path(notebooks).is_file():
        _refuse_to_replace_a_site(out)
        if not single_file:
            return _publish_alone(paths[0], exports, full, out, about, house_rules)
    wants_apps = (wants_apps or bool(house_rules)) and not single_file
    house_rules = house_rules or assembly.stored_rules(old)
    wants_site = not single_file or "pages" in old  # a site beside a single file must not fall behind it
    index = _BESIDE_A_SITE if single_file and wants_site else assembly.INDEX

    kept = {name: page for name in old.get("pages", []) if (page := kept_page(out / f"{name}.html"))}
    if chosen or notebooks:  # or else the report is of the pages for players, and says nothing of notebooks
        kept = {name: page for name, page in kept.items() if name in (*map(page_name, paths), *APPS, BUILDERS)}
    to_run = [path for path in paths if path in chosen or _removes_more(path, kept.get(page_name(path)))]
    for name in [index, *(f"{page_name(path)}.html" for path in to_run if wants_site)]:
        check_writable(out / name)

    pages = [builders_page()] if any(map(links_to_builders, to_run)) else []
    files: dict[str, bytes] = {}

    def make_the_rest() -> None:
        import_module("yahtzee.present.site.notebook_page")  # while the last notebooks run, and not after
        files.update(header_files() if any(map(_offers_headers, to_run)) else {})
        apps, loaded = make_apps(house_rules) if wants_apps else ([], {})
        pages.extend(apps)
        files.update(loaded)

    made = _run(to_run, exports, full, make_the_rest)
    if wants_site:
        new = [page for page in made.values() if not (single_file and _has_other_exports(page, kept.get(page.name)))]
        site = kept | {page.name: page for page in [*pages, *new]}
        in_order = [site[name] for name in sorted(site)]
        files |= {PACKAGE: package_zip(in_order)} if BUILDERS in site else {}
        there = [*files, *(name for name in HEADER_FILES if (out / name).is_file())]
        files |= assembly.site_files(old_about if single_file else about, in_order, there, house_rules)
    if single_file:
        files[index] = assembly.single_file(about, [made[path] for path in chosen])
    write_files({out / name: data for name, data in files.items()})
    _remove_leftovers(out, files, has_new_games=wants_apps)
    return out / index


def _refuse_to_replace_a_site(out: Path) -> None:
    has_pages = any(is_ours(path) for path in out.glob("*.html") if path.name != assembly.INDEX)
    if has_pages and not stored_in(out / assembly.INDEX).get("is_alone"):
        raise YahtzeeError(
            f"{out} holds a whole site, which one notebook would replace. Choose another folder with --out. "
            "To renew one page of that site, give --notebooks its folder, and name the page with --only."
        )


def _publish_alone(
    path: Path, exports: Sequence[PathLike], full: bool, out: Path, about: assembly.About, house_rules: list[Rules]
) -> Path:
    check_writable(out / assembly.INDEX)
    page = _run([path], exports, full, meanwhile=lambda: None)[path]
    linked, files = apps_linked_from(page, house_rules)
    files |= header_files() if _offers_headers(path) else {}
    if links_to_builders(path):
        linked.append(builders_page())
        files[PACKAGE] = package_zip([page])
    files |= assembly.lone_page_files(about, page, linked, files)
    write_files({out / name: data for name, data in files.items()})
    _remove_leftovers(out, files, has_new_games=True)
    return out / assembly.INDEX


def _removes_more(notebook: Path, page: Page | None) -> bool:
    """Such a page is made again even by a partial report, since it may show an answer."""
    return page is not None and not set(removals(read_notebook(notebook))) <= set(page.removed)


def _has_other_exports(new: Page, old: Page | None) -> bool:
    """The same notebook on other exports: a single file must not put those on the site."""
    return (
        old is not None and old.inputs != new.inputs and (old.download, [*old.removed]) == (new.download, new.removed)
    )


def _remove_leftovers(out: Path, written: Collection[str], has_new_games: bool) -> None:
    """Only a file under the name that a report gave it, with its seal unbroken. The rest are the user's."""
    pages = [path for path in out.glob("*.html") if stored_in(path).get("name") == path.stem]
    games = list(out.glob("games/*.js")) if has_new_games else []
    offers = [path.name in written for path in pages if _offers_headers(path)]
    headers = [out / name for name in HEADER_FILES] if offers and not any(offers) else []  # they go with their page
    for path in sorted([*pages, *games, *headers, out / PACKAGE, out / _BESIDE_A_SITE]):
        if path.relative_to(out).as_posix() in written or not is_ours(path):
            continue
        if check_free(path):
            warn(f"{path} is no longer part of the site, but you edited it. Move it away before you publish.")
            continue
        try:
            path.unlink()
        except OSError as error:
            raise YahtzeeError(f"Cannot remove {path}, which is out of date: {error.strerror}.") from None
        tell(f"Removed {path}, which an earlier report wrote.")


def _choose(paths: list[Path], only: list[str]) -> tuple[list[Path], bool]:
    """The notebooks that these names mean, and whether they mean the pages for players. No names mean all."""
    exact = [*(path.stem for path in paths), *(name for name in APPS if name != "odds")]  # that is a notebook's
    wanted = set()
    for text in only:
        for name in [text] if _meant(text, exact) else text.split(","):
            if not _meant(name, exact):
                raise unknown("page", _short_name(name), dict.fromkeys(map(_short_name, exact)))
            wanted.update(_meant(name, exact))
    chosen = [path for path in paths if path.stem in wanted or not wanted]
    return chosen, not wanted or not wanted.isdisjoint(APPS)


def _meant(text: str, names: list[str]) -> list[str]:
    """The page of exactly this name, or else those that have it after their numbers."""
    name = re.sub(r"\.(html|ipynb)$", "", Path(text.strip()).name)
    return [name] if name in names else [other for other in names if _short_name(other) == _short_name(name)]


def _short_name(text: str) -> str:
    """Both "04-my-device.html" and "my-device" give "my-device", and "01-yahtzee-odds" gives "odds"."""
    return re.sub(r"^(\d+-)?(yahtzee-)?|\.(html|ipynb)$", "", Path(text.strip()).name)


def _offers_headers(notebook: Path) -> bool:
    return notebook.stem.endswith("firmware-tables")


def _run(paths: list[Path], exports: Sequence[PathLike], full: bool, meanwhile: Callable[[], None]) -> dict[Path, Page]:
    inputs = _describe(exports)
    made = {}

    def keep_page(path: Path, notebook: NotebookNode) -> None:
        # nbconvert is slow to load, and no notebook should wait for it.
        from yahtzee.present.site.notebook_page import make_page

        made[path] = make_page(path, notebook, inputs)
        if exports and made[path].inputs and len(made) < len(paths):  # a copy, since the site changes only at the end
            early = Path(folder, f"{made[path].name}.html")
            write_files({early: assembly.single_file(assembly.About(), [made[path]])})
            tell(f"{made[path].question} Until the site is ready, open {early}")

    with TemporaryDirectory(prefix="yahtzee-", ignore_cleanup_errors=True) as folder:
        execute_all(paths, [*map(user_path, exports)], full, keep_page, meanwhile)
    if not exports and any(page.inputs for page in made.values()):
        tell(f"No export was given, so {inputs} is used.")
    return made


def _describe(exports: Sequence[PathLike]) -> str:
    """Read the exports now, so that a bad one is refused before the long work."""
    if not exports:
        return f"the bundled sample {sample_export().name}"
    if "-" in exports:
        raise YahtzeeError("A report needs its exports as files, not on standard input.")
    return ", ".join(export.source for export in read_exports(*map(Path, exports)))

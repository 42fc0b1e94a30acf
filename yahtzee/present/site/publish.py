"""`yahtzee report`: the notebooks, executed, as a small static site."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from nbformat import NotebookNode

from yahtzee._support.errors import YahtzeeError, unknown, warn
from yahtzee._support.files import C_COMMENT, PathLike, check_writable, sealed, sealed_zip, user_path, write_files
from yahtzee._support.progress import tell
from yahtzee.core.game.rules import RulesLike, load_rules
from yahtzee.handheld.exports.export import read_exports, sample_export
from yahtzee.handheld.install.player_headers import player_headers
from yahtzee.handheld.tables.v1_tables import v1_tables
from yahtzee.handheld.tables.v2_table import v2_table
from yahtzee.present.notebook.lab import notebooks_to_publish
from yahtzee.present.site import assembly
from yahtzee.present.site.apps import APPS, app_file_names, make_apps
from yahtzee.present.site.builders import builders_page, links_to_builders
from yahtzee.present.site.execute import execute_all
from yahtzee.present.site.home_screen import HOME_SCREEN_FILES
from yahtzee.present.site.links import BUILDERS, page_name
from yahtzee.present.site.page import Page, kept_page, stored_in

_HEADERS: dict[str, Callable[[], str]] = {  # each has the name that a sketch includes it by
    "firmware/v1_tables.h": lambda: v1_tables().text,
    "firmware/vtable.h": lambda: v2_table().text,
    "firmware/16k/vtable.h": lambda: v2_table("16K").text,
    "firmware/player/yz_player.h": lambda: player_headers("v2").texts["yz_player.h"],
    "firmware/player/vtable.h": lambda: player_headers("v2").texts["vtable.h"],
    "firmware/player/yz_v1.h": lambda: player_headers("v1").texts["yz_v1.h"],
}
_ZIPPED = {"firmware/vtable.h": "firmware/vtable.zip"}  # too large to commit as it is
_DOWNLOADS = [_ZIPPED.get(name, name) for name in _HEADERS]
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
    """
    out = user_path(out)
    only = [only] if isinstance(only, str) else list(only)
    house_rules = [*map(load_rules, rules if isinstance(rules, Iterable) and not isinstance(rules, str) else [rules])]
    old = stored_in(out / assembly.INDEX) if only or single_file else {}  # a partial report keeps the site's settings
    about = assembly.About(**old.get("about", {})).changed(title=title, author=author, intro=intro, link=link)
    paths = notebooks_to_publish(notebooks)
    chosen, wants_apps = _choose(paths, only)
    if single_file and (house_rules or not chosen):
        raise YahtzeeError("A single file holds notebooks only, and not the advisor or the game.")
    wants_apps = (wants_apps or bool(house_rules)) and not single_file
    house_rules = house_rules or assembly.stored_rules(old)
    headers = [*_HEADERS, *_ZIPPED.values()] if any(map(_offers_headers, chosen)) else []

    index = _BESIDE_A_SITE if single_file and _holds_a_site(out) else assembly.INDEX
    pages = [builders_page()] if not single_file and any(map(links_to_builders, chosen)) else []
    names = [*map(page_name, chosen), *(APPS if wants_apps else ()), *([BUILDERS] if pages else ())]
    beside = [] if single_file else [assembly.PLOTLY_FILE, assembly.MATHJAX_FILE, *(f"{name}.html" for name in names)]
    for_apps = [*app_file_names(house_rules), *HOME_SCREEN_FILES] if wants_apps else []
    for name in [index, *beside, *headers, *for_apps]:
        check_writable(out / name)

    files: dict[str, bytes] = {}

    def make_the_rest() -> None:
        files.update(_header_files() if headers else {})
        apps, loaded = make_apps(house_rules) if wants_apps else ([], {})
        pages.extend(apps)
        files.update(loaded)

    pages += _run(chosen, exports, full, make_the_rest)
    if single_file:
        files[index] = assembly.single_file(about, pages)
    else:
        pages += _kept(out, names, old.get("pages", []))
        there = [name for name in _DOWNLOADS if name in files or (out / name).is_file()]
        files |= assembly.site_files(about, sorted(pages, key=lambda page: page.name), there, house_rules)
    write_files({out / name: data for name, data in files.items()})
    return out / index


def _choose(paths: list[Path], only: list[str]) -> tuple[list[Path], bool]:
    """The notebooks that these names mean, and whether they mean the pages for players. No names mean all."""
    exact = [*(path.stem for path in paths), *APPS]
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
    """Both "04-my-device.html" and "my-device" give "my-device"."""
    return re.sub(r"^\d+-|\.(html|ipynb)$", "", Path(text.strip()).name)


def _offers_headers(notebook: Path) -> bool:
    return notebook.stem.endswith("firmware-tables")


def _header_files() -> dict[str, bytes]:
    files = {name: sealed(make(), C_COMMENT) for name, make in _HEADERS.items()}
    return files | {archive: sealed_zip(Path(name).name, files[name]) for name, archive in _ZIPPED.items()}


def _holds_a_site(out: Path) -> bool:
    return (out / assembly.INDEX).exists() and any(map(stored_in, out.glob("*.html")))


def _run(paths: list[Path], exports: tuple[PathLike, ...], full: bool, meanwhile: Callable[[], None]) -> list[Page]:
    inputs = _describe(exports)
    made = {}

    def keep_page(path: Path, notebook: NotebookNode) -> None:
        # nbconvert is slow to load, and no notebook should wait for it.
        from yahtzee.present.site.notebook_page import make_page

        made[path] = make_page(path, notebook, inputs)

    execute_all(paths, [*map(user_path, exports)], full, keep_page, meanwhile)
    pages = [made[path] for path in paths]
    if not exports and any(page.inputs for page in pages):
        tell(f"No export was given, so {inputs} is used.")
    return pages


def _describe(exports: tuple[PathLike, ...]) -> str:
    """Read the exports now, so that a bad one is refused before the long work."""
    if not exports:
        return f"the bundled sample {sample_export().name}"
    if "-" in exports:
        raise YahtzeeError("A report needs its exports as files, not on standard input.")
    return ", ".join(export.source for export in read_exports(*map(Path, exports)))


def _kept(out: Path, new: list[str], listed: list[str]) -> list[Page]:
    """The folder's other pages, if they are `listed` as part of the site."""
    found = {path.stem: kept_page(path) for path in sorted(out.glob("*.html")) if path.stem not in new}
    others = [page for name, page in found.items() if page and page.name == name]
    if dropped := [f"{page.name}.html" for page in others if page.name not in listed]:
        warn(f"No longer part of the site, and left in {out}: {', '.join(dropped)}.")
    return [page for page in others if page.name in listed]

"""The site's pages for players: the advisor, the game, practice and the strategy card."""

import json
import re
import zlib
from typing import Any

from yahtzee._support.files import C_COMMENT, sealed
from yahtzee._support.progress import progress
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.handheld.tables.v2_cells import PER_POINT
from yahtzee.play.players.strategy_card.sheet import strategy_card
from yahtzee.present.app import scripts
from yahtzee.present.app.game_data import game_data, game_id, game_title, games_by_id, perfect_scores
from yahtzee.present.app.goals import goals
from yahtzee.present.app.opponents import LEVELS, opponent
from yahtzee.present.site.page import Page
from yahtzee.present.templates import templates

_CARD = "strategy-card"
# Each page's name, label and title. But for the card, its script is NAME-page.js in present/app.
APPS = {
    "advisor": ("Advisor", "Yahtzee advisor: the best move for your dice"),
    "odds": ("Odds", "Yahtzee odds: the exact chance of any hand"),
    "play": ("Play", "Play Yahtzee, and see what was luck"),
    "practice": ("Practice", "Practise Yahtzee on your own mistakes"),
    _CARD: ("Card", "A Yahtzee strategy card"),
}


def make_apps(house_rules: list[Rules]) -> tuple[list[Page], dict[str, bytes]]:
    """The pages, and the files that they load."""
    return _make([*APPS], games_by_id(house_rules), _first_rules(house_rules))


def apps_linked_from(page: Page, house_rules: list[Rules]) -> tuple[list[Page], dict[str, bytes]]:
    """Likewise, but no more than this page needs."""
    names = [name for name in APPS if f'data-to="{name}.html' in page.body]
    if "play" in names or "practice" in names:  # they link to the others, and open stored games of any rules
        return make_apps(house_rules)
    first = _first_rules(house_rules)
    wanted = {first, *re.findall(r'data-to="advisor\.html[^"]*rules=([\w-]+)', page.body)}
    games = {name: rules for name, rules in games_by_id(house_rules).items() if name in wanted and "advisor" in names}
    return _make(names, games, first) if names else ([], {})


def _first_rules(house_rules: list[Rules]) -> str:
    return game_id(house_rules[0]) if house_rules else "official"  # visitors have a real box of Yahtzee


def _make(names: list[str], games: dict[str, Rules], first_rules: str) -> tuple[list[Page], dict[str, bytes]]:
    files = {}
    menu = []
    with progress("Packing the games for the browser", len(games)) as advance:
        for name, rules in games.items():
            data = json.dumps(game_data(rules) | {"perfect": perfect_scores(rules)}, separators=(",", ":"))
            file = f"games/{name}.{zlib.crc32(data.encode()):08x}.js"  # so that a page never runs another's table
            files[file] = sealed(f"document.currentScript.data = {data};", C_COMMENT)
            menu.append({"id": name, "title": game_title(rules), "file": file})
            advance(1)
    site = {
        "games": menu,
        "firstRules": first_rules,
        "opponents": _opponents([*games]) if "play" in names else [],
        "pages": [{"file": f"{name}.html", "title": APPS[name][1]} for name in names],
    }
    files["offline.js"] = sealed(f"self.site = {json.dumps(site)};\n{scripts.source('offline.js')}", C_COMMENT)
    return [_card() if name == _CARD else _app(name, goals() if name == "odds" else site) for name in names], files


def odds_explorer() -> str:
    """As HTML that needs no other file, for a notebook's page."""
    return _screen("odds-cell.js", "", goals())


def _opponents(games: list[str]) -> list[dict[str, Any]]:
    from yahtzee.handheld.levels.levels import default_level  # slow to load, and no notebook should wait for it

    found = [default_level(HANDHELD, number) for number in range(len(LEVELS))]
    tolerances = {"optimal": 0, **{level.name: level.tolerance / PER_POINT for level in found}}
    return [opponent(name, games, tolerance=points) for name, points in tolerances.items()]


def _app(name: str, site: dict[str, Any]) -> Page:
    label, title = APPS[name]
    dice = _screen("front-page.js", "", site) if name == "advisor" else ""
    return Page(name, label, title, _screen(f"{name}-page.js", title, site), answer=dice)


def _screen(main: str, title: str, site: dict[str, Any]) -> str:
    values = {"main": main, "title": title, "site": site, "modules": scripts.modules(main)}
    return templates.get_template("app.html").render(values, source=scripts.source)


def _card() -> Page:
    card = strategy_card()
    body = templates.get_template("card.html").render(card=card, box_title=box_title)
    return Page(_CARD, *APPS[_CARD], body, rules=card.rules.name)

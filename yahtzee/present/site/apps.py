"""The site's pages for players: the advisor, the game, practice and the strategy card."""

import json
import zlib
from typing import Any

from yahtzee._support.files import C_COMMENT, sealed
from yahtzee._support.progress import progress
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.rules import HANDHELD, Rules
from yahtzee.handheld.levels.levels import default_level
from yahtzee.handheld.tables.v2_cells import PER_POINT
from yahtzee.play.players.strategy_card.sheet import strategy_card
from yahtzee.present.app import scripts
from yahtzee.present.app.game_data import game_data, game_id, game_title, games_by_id, perfect_scores
from yahtzee.present.app.opponents import LEVELS, opponent
from yahtzee.present.site.page import Page
from yahtzee.present.templates import templates

_CARD = "strategy-card"
# Each page's name, label and title. But for the card, its script is NAME-page.js in present/app.
APPS = {
    "advisor": ("Advisor", "Yahtzee advisor: the best move for your dice"),
    "play": ("Play", "Play Yahtzee, and see what was luck"),
    "practice": ("Practice", "Practise Yahtzee on your own mistakes"),
    _CARD: ("Card", "A Yahtzee strategy card"),
}


def make_apps(house_rules: list[Rules]) -> tuple[list[Page], dict[str, bytes]]:
    """The pages, and the files that they load."""
    games = games_by_id(house_rules)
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
        "firstRules": game_id(house_rules[0]) if house_rules else "official",  # visitors have a real box of Yahtzee
        "opponents": _opponents([*games]),
        "pages": [{"file": f"{name}.html", "title": title} for name, (_, title) in APPS.items()],
    }
    files["offline.js"] = sealed(f"self.site = {json.dumps(site)};\n{scripts.source('offline.js')}", C_COMMENT)
    return [_card() if name == _CARD else _app(name, site) for name in APPS], files


def _opponents(games: list[str]) -> list[dict[str, Any]]:
    found = [default_level(HANDHELD, number) for number in range(len(LEVELS))]
    tolerances = {"optimal": 0, **{level.name: level.tolerance / PER_POINT for level in found}}
    return [opponent(name, games, tolerance=points) for name, points in tolerances.items()]


def _app(name: str, site: dict[str, Any]) -> Page:
    label, title = APPS[name]
    main = f"{name}-page.js"
    body = templates.get_template("app.html").render(
        main=main, title=title, site=site, modules=scripts.modules(main), source=scripts.source
    )
    return Page(name, label, title, body)


def _card() -> Page:
    card = strategy_card()
    body = templates.get_template("card.html").render(card=card, box_title=box_title)
    return Page(_CARD, *APPS[_CARD], body, rules=card.rules.name)

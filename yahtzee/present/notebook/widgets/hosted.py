"""A screen of present/app as a widget. The browser draws it, and asks Python for what it cannot work out."""

from collections.abc import Callable, Mapping
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, Unicode

from yahtzee.core.game.card import check_scored
from yahtzee.core.game.dice import spell
from yahtzee.core.game.position import Position
from yahtzee.core.game.rules import Rules
from yahtzee.present.app import scripts
from yahtzee.present.app.game_data import game_data, game_id, game_title
from yahtzee.present.notebook.widgets.parts import KernelWatcher, message_of, source

Answers = Mapping[str, Callable[..., Any]]  # by question; each takes its details as keywords


def address_of(position: Position) -> str:
    check_scored(position.unscored)
    roll = f"dice={spell(position.dice)}&rerolls={position.rerolls}"
    return f"{roll}&card={position.card}&rules={game_id(position.rules)}"


class Hosted(KernelWatcher):
    # Small, since anywidget gives up on a module that a busy browser has not loaded in two seconds.
    _esm = scripts.source("link.js")
    _css = scripts.source("style.css") + source("style.css")
    modules = Dict(scripts.modules("notebook.js")).tag(sync=True)
    site = Dict().tag(sync=True)
    address = Unicode().tag(sync=True)  # of the advisor's position, or a puzzle's

    def __init__(self, games: Mapping[str, Rules], answers: Answers, address: str = "", **site: Any) -> None:
        menu = [{"id": name, "title": game_title(rules)} for name, rules in games.items()]
        default = next(iter(games.values()))
        super().__init__(site={**site, "games": menu, "data": game_data(default)}, address=address)
        self._answers = {"rules": lambda rules: game_data(games[rules]), **answers}
        self.on_msg(self._reply)

    def _reply(self, _widget: AnyWidget, message: dict[str, Any], _buffers: list[bytes]) -> None:
        try:
            reply: dict[str, Any] = {"answer": self._answers[message["question"]](**message["details"])}
        except (Exception, KeyboardInterrupt) as error:  # or the browser would wait for ever
            reply = {"error": message_of(error)}
        self.send({"id": message["id"], **reply})

    def __repr__(self) -> str:
        return f"<yahtzee’s {self.site['screen']} widget; it is live in JupyterLab>"

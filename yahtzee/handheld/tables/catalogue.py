"""Every kind of header. `yahtzee tables` offers these, and the report publishes them.

A new kind is a module, its template and an entry here. The modules are named and not imported,
because `yahtzee --help` reads this list and must stay quick.
"""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from yahtzee.handheld.tables.header import Header


class Kind(NamedTuple):
    maker: str  # "module:function" in this folder; the function returns a Header
    published: dict[str, dict[str, str]]  # a path in the report's firmware/ folder, and the options that make it
    options: tuple[str, ...] = ()  # which of max_bytes, rules and weights the maker takes
    refusal: str = "This header does not take that option."

    def make(self, **options: object) -> "Header":
        return resolve_name(f"{__package__}.{self.maker}")(**options)


# By the name that --firmware takes.
KINDS = {
    "v1": Kind(
        "v1:v1_tables",
        published={"v1_tables.h": {}},
        refusal="--max-bytes, --rules and --weights are for V2. V1's tables are the same for any rules.",
    ),
    "v2": Kind(
        "v2:v2_table",
        published={"vtable.h": {}, "16k/vtable.h": {"max_bytes": "16K"}},  # the sketch includes it by this name
        options=("max_bytes", "rules", "weights"),
    ),
}
_PLAYER = Kind(
    "player:published",
    published={
        "player/yz_player.h": {"firmware": "v2", "name": "yz_player.h"},
        "player/vtable.h": {"firmware": "v2", "name": "vtable.h"},
        "player/yz_v1.h": {"firmware": "v1", "name": "yz_v1.h"},
    },
)


def published_headers() -> dict[str, Callable[[], "Header"]]:
    """How to make each of the report's headers, by its path in the report."""
    return {
        f"firmware/{path}": partial(kind.make, **options)
        for kind in [*KINDS.values(), _PLAYER]
        for path, options in kind.published.items()
    }

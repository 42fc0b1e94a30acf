"""What the user has settled with --player, --ignore and --read-as, and what the user must be told or asked."""

import re
import shlex
from collections.abc import Iterable, Mapping

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee.people.reading.cell_text import same_text

_MOST_QUESTIONS = 10  # in one message


class Reading:
    def __init__(
        self, player: str | None = None, ignore: Iterable[str] = (), read_as: Mapping[str, str] | None = None
    ) -> None:
        given = [(name, "") for name in ([ignore] if isinstance(ignore, str) else ignore)]
        given += [*(read_as or {}).items(), *[(player or "", "player")] * bool(player)]
        self.meanings = {same_text(name): same_text(meaning) for name, meaning in given}  # "" to leave it out
        self._unmatched = {same_text(name): name for name, _ in given}
        self.scope = ""  # the sheet being read, if a place such as "line 5" could be on another too
        self.left_out: dict[str, None] = {}  # a set that keeps its order
        self.warnings: dict[str, None] = {}
        self.questions: list[str] = []
        self.unknown: dict[str, None] = {}  # labels

    def meaning(self, *names: str) -> str | None:
        """What the user says that one of these labels or places is."""
        for name in filter(None, names if self.meanings else ()):
            for text in map(same_text, (name, f"{self.scope}, {name}")):
                if text in self.meanings:
                    self._unmatched.pop(text, None)
                    return self.meanings[text]
        return None

    def ignores(self, *names: str) -> bool:
        return self.meaning(*names) == ""

    def flag(self, name: str, meaning: str = "") -> str:
        """The flag that leaves out a label or a place, or gives it a meaning, ready to paste into a shell."""
        if self.scope and re.match(r"line \d|column [A-Z]+$", name):
            name = f"{self.scope}, {name}"
        text = f"{name}={meaning}" if meaning else name
        return f"--{'read-as' if meaning else 'ignore'} " + (
            shlex.quote(text) if re.search(r'[$`"!\\]', text) else f'"{text}"'
        )

    def question(self, doubt: str, *names: str, meaning: str = "") -> str:
        """About some labels or places. With a `meaning`, they may also be right as they stand."""
        keep, drop = (" ".join(self.flag(name, said) for name in names) for said in (meaning, ""))
        counts = f"If it counts, add {keep}. If not," if meaning else "Put that right, or"
        return f"{doubt} {counts} leave it out with {drop}."

    def ask(self, doubt: str, *names: str, meaning: str = "") -> None:
        self.questions.append(self.question(doubt, *names, meaning=meaning))

    def about_unknown(self, meaning: str) -> str:
        if not (labels := [*self.unknown][:30]):
            return ""
        advice = f"Give each its meaning, as in {self.flag(labels[0], meaning)}."
        return f" These labels are unknown: {', '.join(label[:40] for label in labels)}. {advice}"

    def check(self, file: str) -> None:
        """There are no figures while a flag fits nothing, or a question is open."""
        questions = [*dict.fromkeys(self.questions)]
        if more := questions[_MOST_QUESTIONS:]:
            questions[_MOST_QUESTIONS:] = [f"There are {len(more):,} more such questions."]
        if questions:
            raise YahtzeeError("\n".join(questions))
        for name in self._unmatched.values():
            raise YahtzeeError(f"No row, column, sheet or player in {file} is called {quoted(name)}.")

    def warn(self, doubt: str) -> None:
        self.warnings[doubt] = None

    def leave_out(self, what: str, doubt: str = "") -> None:
        self.left_out[what] = None
        if doubt:
            self.warn(doubt)

"""From a card's text to its points. Boxes are checked against the rules, and bonuses and totals against the boxes."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.names import squeezed
from yahtzee.core.game.rules import Rules
from yahtzee.people.reading.cell_text import MOST_POINTS, final_score, points_in
from yahtzee.people.reading.layouts import Entry
from yahtzee.people.reading.roles import card_role, line_of

_TICKS = re.compile(r"[✓✔√☑✅|]+|[xX]{2,}")
_ANSWERS = {"true": 1, "yes": 1, "false": 0, "no": 0, "☐": 0}
_SECTIONS = {"upper": r"upper|top|oben|ober|sup|haut|boven", "lower": r"lower|bottom|unten|unter|inf|bas|onder"}
_FINAL_WORDS = re.compile(r"grand|final|end|eind|gener")


class CardError(YahtzeeError):
    """A card cannot be used."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


def checked(
    entries: list[Entry], rules: Rules, writes_zeros: bool
) -> tuple[int, list[int] | None, list[tuple[int, str]]]:
    """The total; each box and the two bonuses, unless the total stands alone; and doubts, each with its line."""
    filled = [entry for entry in entries if entry.cell]
    label, cell, line = filled[-1]
    is_final = card_role(label) in ("total", "score") and not _section(label)
    if len(filled) == 1 and is_final and (len(entries) == 1 or final_score(cell)):
        total = _number(cell)
        if not total or total > MOST_POINTS:
            raise CardError(f"{quoted(cell)} is no final score.", line)
        return total, None, [(line, "its boxes are blank, so only its total is used.")] if len(entries) > 1 else []
    card = _Card(entries, rules)
    return sum(card.points), card.points, [*card.blanks(writes_zeros), *card.doubts()]


class _Card:
    def __init__(self, entries: list[Entry], rules: Rules) -> None:
        self._rules = rules
        self._boxes: dict[str, Entry] = {}
        self._sums: list[Entry] = []
        self._strays: list[Entry] = []  # under no known label
        for entry in entries:
            self._sort(entry)
        boxes = [self._box_points(box, entries[0].line) for box in rules.boxes]
        self._upper = sum(boxes[: len(rules.upper_boxes)])
        bonus = rules.upper_bonus if self._upper >= rules.upper_bonus_threshold else 0
        self.points = [*boxes, bonus, self._extras(boxes)]

    def _sort(self, entry: Entry) -> None:
        line = line_of(entry.label)
        if line in self._boxes:
            raise CardError(f"{box_title(line)} is there twice.", entry.line)
        if line in self._rules.boxes:
            self._boxes[line] = entry
        elif not entry.cell:
            return
        elif line in ("upper_bonus", "extra_yahtzees", "total") or card_role(entry.label) == "score":
            self._sums.append(entry)
        elif line:
            raise CardError(
                f"The {self._rules.title} have no {box_title(line)}. Which rules was it played under?", entry.line
            )
        else:
            self._strays.append(entry)

    def _box_points(self, box: str, first_line: int) -> int:
        if box not in self._boxes:
            hint = f", and {quoted(self._strays[0].label)} is no box" if self._strays else ""
            raise CardError(f"It has no {box_title(box)}{hint}.", first_line)
        _, cell, line = self._boxes[box]
        try:
            return _points(self._rules, box, cell) if cell else 0
        except YahtzeeError as error:
            raise CardError(str(error), line) from None

    def blanks(self, writes_zeros: bool) -> Iterator[tuple[int, str]]:
        """A blank is a zero if a written total agrees. A running sum agrees too, so the card must look finished."""
        blank = [box for box, entry in self._boxes.items() if not entry.cell]
        if not blank:
            return
        line = self._boxes[blank[0]].line
        has_zero = self.points[:-2].count(0) > len(blank)
        needs_points = [box for box in blank if possible_points(self._rules, box)[0]]
        agrees = any(_number(entry.cell) == sum(self.points) for entry in self._sums)
        if has_zero or needs_points or not agrees or 2 * len(blank) > len(self._boxes):
            title = box_title((needs_points or blank)[0])
            raise CardError(f"{title} is blank, so the card is unfinished. Write 0 or - for none.", line)
        if writes_zeros or len(blank) > 5:
            yield line, f"{box_title(blank[0])} is blank, and is taken for 0 because the total agrees."

    def _extras(self, boxes: list[int]) -> int:
        """Written as points, as a count or as ticks. Written in two of these ways, it is one fact, and must agree."""
        each = self._rules.extra_yahtzee_bonus
        has_yahtzee = dict(zip(self._rules.boxes, boxes, strict=True)).get("yahtzee")
        counts: Counter[tuple[str, bool]] = Counter()  # rows that are written alike add up
        for label, cell, line in (entry for entry in self._sums if line_of(entry.label) == "extra_yahtzees"):
            number = _ticks_or_number(cell)
            if number is None or (number and not each) or (number >= len(boxes) and number % each):
                raise CardError(f"{quoted(cell)} is no bonus for extra Yahtzees under the {self._rules.title}.", line)
            is_points = number >= len(boxes)
            counts[label, is_points] += number // each if is_points else number
            count = max(counts.values())
            if count and (not has_yahtzee or count >= len(boxes)):
                raise CardError(f"It cannot have {count} extra Yahtzees with {has_yahtzee} in the Yahtzee box.", line)
        if len({*counts.values()} - {0}) > 1:
            raise CardError("Its extra Yahtzees are written twice, and the two do not agree.", line)
        return max(counts.values(), default=0) * each

    def doubts(self) -> Iterator[tuple[int, str]]:
        for label, cell, line in self._strays:
            yield line, f"{quoted(cell)} is left out, as {quoted(label)} is no box."
        for entry in self._sums:
            is_cross = entry.cell.lower() == "x" and line_of(entry.label) == "extra_yahtzees"
            if is_cross and len(self._sums) == 1 and _number(self._boxes.get("yahtzee", entry).cell):
                yield entry.line, f"the x in {quoted(entry.label)} is taken for none. If it is a tick, write 1."
            right = self._right_values(entry)
            if right and _number(entry.cell) not in right:
                said = f"{quoted(entry.label)} says {entry.cell[:20]}"
                yield entry.line, f"{said}, but the boxes give {right[0]}, which is used."

    def _right_values(self, entry: Entry) -> list[int]:
        """A pad has several totals, with or without their bonuses, and a plain "Total" may be any of them."""
        *_, bonus, extras = self.points
        line = line_of(entry.label)
        if line == "extra_yahtzees":
            return []
        if line == "upper_bonus":
            return [bonus]
        total = sum(self.points)
        upper = [self._upper, self._upper + bonus]
        lower = [total - self._upper - bonus, total - self._upper - bonus - extras]
        if section := _section(entry.label):
            return upper if section == "upper" else lower
        below_the_boxes = entry.line >= max(box.line for box in self._boxes.values())
        if _FINAL_WORDS.search(squeezed(entry.label)) or (entry is self._sums[-1] and below_the_boxes):
            return [total]
        return [total, *upper, *lower] if below_the_boxes else [*upper, total]


@cache
def _section(label: str) -> str:
    return next((section for section, words in _SECTIONS.items() if re.search(words, squeezed(label))), "")


@cache
def _points(rules: Rules, box: str, cell: str) -> int:
    points = points_in(cell, box_title(box))
    if points not in possible_points(rules, box):
        raise YahtzeeError(f"{box_title(box)} cannot hold {points}.")
    return points


def _ticks_or_number(cell: str) -> int | None:
    marks = re.sub(r"[\s\ufe0f]", "", cell)
    return len(marks) if _TICKS.fullmatch(marks) else _ANSWERS.get(cell.lower(), _number(cell))


def _number(cell: str) -> int | None:
    try:
        return points_in(cell, "")
    except YahtzeeError:
        return None

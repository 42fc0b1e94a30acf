"""From a card's text to its points. Boxes are checked against the rules, and bonuses and totals against the boxes."""

import re
from collections import Counter
from collections.abc import Iterator

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.sheets import Formula
from yahtzee.core.game.boxes import box_title
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.rules import Rules
from yahtzee.people.reading.cards import Entry
from yahtzee.people.reading.cell_text import CROSS, is_total, number_in, points_in
from yahtzee.people.reading.roles import card_role, line_of

_TICKS = re.compile(r"[✓✔√☑✅|xX✗✘×]+")
_ANSWERS: dict[str, float | None] = {"true": 1, "yes": 1, "false": 0, "no": 0, "☐": 0}
_SECTION = re.compile(r"(?i)upper|lower|top|bottom|oben|ober|unten|unter|sup|inf|haut|bas|boven|onder")


class CardError(YahtzeeError):
    """A card cannot be used."""

    def __init__(self, message: str, line: int, extras_label: str = "", is_unfinished: bool = False) -> None:
        super().__init__(message)
        self.line, self.extras_label, self.is_unfinished = line, extras_label, is_unfinished


def total_alone(entries: list[Entry]) -> Entry | None:
    """The card's final score, if nothing else is written on it."""
    if len(entries) == 1:
        return entries[0] if card_role(entries[0].label) in ("total", "score") else None
    filled = [entry for entry in entries if entry.cell and card_role(entry.label)]
    is_alone = len(filled) == 1 and is_total(filled[0].cell) and not _SECTION.search(filled[0].label)
    return total_alone(filled) if is_alone else None


class CheckedCard:
    """`points` has each box, and then the two bonuses."""

    def __init__(self, entries: list[Entry], rules: Rules) -> None:
        self._rules = rules
        self._boxes: dict[str, Entry] = {}
        self._sums: list[Entry] = []
        self._strays: list[Entry] = []  # under no known label
        for entry in entries:
            self._sort(entry)
        self._in_yahtzee_box = 0  # extra Yahtzees
        boxes = [self._box_points(box, entries[0].line) for box in rules.boxes]
        self._upper = sum(boxes[: len(rules.upper_boxes)])
        bonus = rules.upper_bonus if self._upper >= rules.upper_bonus_threshold else 0
        self.points = [*boxes, bonus, 0]
        self.points[-1] = self._extras(boxes)
        self._check_blanks()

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
            raise CardError(f"The {self._rules.title} have no {box_title(line)}. Does it need --rules?", entry.line)
        else:
            self._strays.append(entry)

    def _box_points(self, box: str, first_line: int) -> int:
        if box not in self._boxes:
            raise CardError(f"It has no {box_title(box)}.", first_line, is_unfinished=not self._strays)
        _, cell, line = self._boxes[box]
        if not cell:
            return 0
        possible, each = possible_points(self._rules, box), self._rules.extra_yahtzee_bonus
        try:
            points = points_in(cell, box_title(box))
        except YahtzeeError as error:
            raise CardError(str(error), line) from None
        if box == "yahtzee" and each and points % each == possible[-1] and points < each * len(self._boxes):
            self._in_yahtzee_box, points = divmod(points, each)
        if points not in possible:
            raise CardError(f"{box_title(box)} cannot hold {points}.", line)
        if box == "yahtzee" and points and each and _TICKS.fullmatch(cell.strip("0123456789 +()")):
            raise CardError(f"{quoted(cell)} may mean extra Yahtzees. Write their points, as in 150.", line)
        return points

    def _agrees(self, total: int) -> bool:
        """Whether someone wrote down this total. A formula agrees with whatever is there, so it shows nothing."""
        return any(number_in(cell) == total and not isinstance(cell, Formula) for _, cell, _ in self._sums)

    def _check_blanks(self) -> None:
        """A blank is a zero if a written total agrees. A running sum agrees too, so the card must look finished."""
        blank = [box for box, entry in self._boxes.items() if not entry.cell]
        if not blank:
            return
        has_zero = self.points[:-2].count(0) > len(blank)
        needs_points = [box for box in blank if possible_points(self._rules, box)[0]]
        if has_zero or needs_points or not self._agrees(sum(self.points)) or 2 * len(blank) > len(self._boxes):
            box = (needs_points or blank)[0]
            message = f"{box_title(box)} is blank, so the card is unfinished. Write 0 or - for none."
            raise CardError(message, self._boxes[box].line, is_unfinished=True)

    def _extras(self, boxes: list[int]) -> int:
        """Written as points, as a count or as ticks. Written in two of these ways, it is one fact, and must agree."""
        each, without = self._rules.extra_yahtzee_bonus, sum(self.points)
        has_yahtzee = dict(zip(self._rules.boxes, boxes, strict=True)).get("yahtzee")
        may_have = bool(has_yahtzee and each) and not self._agrees(without)
        counts = Counter({("", True): self._in_yahtzee_box})  # rows that are written alike add up
        entries = [entry for entry in self._sums if line_of(entry.label) == "extra_yahtzees"]
        for label, cell, line in entries:
            number = 0 if CROSS.fullmatch(cell) and not (may_have and _ticks(cell)) else _ticks_or_number(cell)
            if number is None or (number and not each) or (number >= len(boxes) and number % each):
                raise CardError(f"{quoted(cell)} is no bonus for extra Yahtzees under the {self._rules.title}.", line)
            if number == 1 and CROSS.fullmatch(cell) and label != "extra_yahtzees" and not self._agrees(without + each):
                raise CardError(f"{quoted(cell)} in {quoted(label)} may be a tick, or a cross for none.", line, label)
            is_points = number >= len(boxes)
            counts[label, is_points] += number // each if is_points else number
            count = max(counts.values())
            if count and (not has_yahtzee or count >= len(boxes)):
                raise CardError(f"It cannot have {count} extra Yahtzees with {has_yahtzee} in the Yahtzee box.", line)
        if len({*counts.values()} - {0}) > 1:
            raise CardError("Its extra Yahtzees are written twice, and the two do not agree.", line)
        if may_have and not entries and not self._in_yahtzee_box:
            return self._unlabelled_extras(without, each)
        return max(counts.values()) * each

    def _unlabelled_extras(self, without: int, each: int) -> int:
        """They may show only in the total, or stand under a label that we do not know."""
        if in_total := [extras for extras in range(each, 6 * each, each) if self._agrees(without + extras)]:
            return in_total[0]
        for label, cell, line in self._strays:
            if label and (_TICKS.fullmatch(cell) or number_in(cell) in (each, 2 * each, 3 * each)):
                raise CardError(f"{quoted(label)} may hold extra Yahtzees.", line, label)
        return 0

    def slips(self) -> Iterator[tuple[int, str]]:
        """Each sum that was written down wrongly, with its line. Any total but the last may be a section's."""
        *_, bonus, extras = self.points
        lower = sum(self.points) - self._upper - bonus
        totals = [sum(self.points), self._upper, self._upper + bonus, lower, lower - extras]
        last_box = max(box.line for box in self._boxes.values())
        for label, cell, line in self._sums:
            written = number_in(cell) or 0
            is_final = (label, cell, line) == self._sums[-1] and not _SECTION.search(label) and line >= last_box
            nearest = totals[0] if is_final else min(totals, key=lambda total: abs(total - written))
            right = bonus if line_of(label) == "upper_bonus" else nearest
            if written != right and line_of(label) != "extra_yahtzees" and not cell.startswith("="):
                yield line, f"{quoted(label)} says {cell[:20]}, but the boxes give {right}, which is used."


def _ticks(cell: str) -> int:
    marks = re.sub(r"[\s\ufe0f]", "", cell)
    return len(marks) if _TICKS.fullmatch(marks) else 0


def _ticks_or_number(cell: str) -> int | None:
    number = _ticks(cell) or _ANSWERS.get(cell.lower(), number_in(cell))
    return number if isinstance(number, int) else None

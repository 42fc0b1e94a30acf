"""Known logs, with what people add under labels that the reader has never seen.

The reading must be right, or else a message must name the addition. A message about anything else is no excuse.
"""

import csv
import io
import re
import warnings
from collections import defaultdict
from datetime import date, timedelta
from random import Random
from statistics import mean

import openpyxl
import pytest
from openpyxl.utils import get_column_letter

import yahtzee as yz

from .known_games import PEOPLE, RULES

LABELS = ["Crown", "Tally ho", "Remarks by us", "Kitty", "Zenith", "Snacks", "Huomio", "Fridge door"]
NOTES = ["so close", "new dice", "rained all day", "cat on table", "rematch!", "late start", "what luck"]
PLACES = ["home", "pub", "cabin"]
HEADLINES = ["YAHTZEE", "Our family league", "Summer 2026", "Kept since 1998, by all of us"]
RIGHT_AT_LEAST = 0.7  # so that a reader cannot pass by doubting everything


class Form:
    """A header and rows, with the game of each row."""

    def __init__(self, random, header, rows, games, people):
        self.random, self.header, self.rows, self.games = random, header, rows, games
        self.people = people
        self.labels = random.sample(LABELS, len(LABELS))
        self.added = []  # the label of each addition
        self.must_be_named = []  # those that can be neither used nor checked
        self.headline = self.hidden = None

    def label(self, unusable=False):
        self.added.append(self.labels.pop())
        if unusable:
            self.must_be_named.append(self.added[-1])
        return self.added[-1]

    def add_column(self, cells, unusable=False):
        at = self.random.choice([0, 1, len(self.header), len(self.header)])
        self.header.insert(at, self.label(unusable))
        for row, cell in zip(self.rows, cells, strict=True):
            row.insert(at, cell)

    def add_for_each_game(self, cell_of, unusable=False):
        cells = {game: cell_of(game) for game in sorted(set(self.games))}
        self.add_column([cells[game] for game in self.games], unusable)

    def add_row(self, cells, unusable=False):
        """At the foot. Its label stands where the names or the games do."""
        at = next((self.header.index(name) for name in ("Player", "", "Game") if name in self.header), 0)
        self.rows.append([*cells[:at], self.label(unusable), *cells[at + 1 :]])

    def add(self, kind):
        random = self.random
        match kind.split(" of "):
            case ["a column", "names"]:
                self.add_for_each_game(lambda _: random.choice(self.people))
            case ["a column", "places"]:
                self.add_for_each_game(lambda game: PLACES[game % 3], unusable=True)
            case ["a column", "notes"]:
                notes = [random.choice(NOTES), *(random.choice([*NOTES, "", "", ""]) for _ in self.rows[1:])]
                self.add_column(notes, unusable=True)
            case ["a column", "dates"]:
                style = random.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d %b %Y", "%d.%m.%Y"])
                self.add_for_each_game(lambda game: f"{date(2026, 3, 1) + timedelta(7 * game):{style}}")
            case ["a row", "notes"]:
                self.add_row([*[""] * (len(self.header) - 1), random.choice(NOTES)], unusable=True)
            case ["a hidden sheet"]:
                self.hidden = self.label(unusable=True)
            case ["a title"]:
                self.headline = random.choice(HEADLINES)
            case ["another order"]:
                order = random.sample(range(len(self.header)), len(self.header))
                self.header, *self.rows = ([row[at] for at in order] for row in [self.header, *self.rows])
            case _:
                raise ValueError(kind)

    @property
    def grid(self):
        return [[self.headline], []] * bool(self.headline) + [self.header, *self.rows]

    def text(self, delimiter=","):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(self.grid)
        return text.getvalue()

    def save(self, folder):
        if not self.hidden and self.random.random() < 0.9:
            (folder / "ours.csv").write_text(self.text(self.random.choice(",;\t")), "utf-8")
            return folder / "ours.csv"
        book = openpyxl.Workbook()
        sheets = [book.active]
        if self.hidden:
            sheets.append(book.create_sheet(self.hidden))
            sheets[1].sheet_state = "hidden"
        for sheet in sheets:
            for row in self.grid:
                sheet.append([None if cell == "" else cell for cell in row])
        book.save(folder / "ours.xlsx")
        return folder / "ours.xlsx"

    def is_named(self, label, messages):
        """By its label, or by its line or column if it has one to itself."""
        places = [re.escape(label)]
        for line, row in enumerate(self.grid, 1):
            if label in row and label not in self.header:
                places.append(f"(line|row) {line}")
            elif label in row:
                places.append(f"column ({row.index(label) + 1}|{get_column_letter(row.index(label) + 1)})")
        return any(re.search(rf"\b({'|'.join(places)})\b", message) for message in messages)

    def check(self, right, doubts, left_out):
        told = [*doubts, *left_out]
        if right:
            fine = all(self.is_named(label, told) for label in self.must_be_named)
        else:  # to have left out one addition does not excuse misreading another
            fine = any(self.is_named(label, told if len(self.added) == 1 else doubts) for label in self.added)
        fault = "An addition is dropped in silence" if right else "The reading is wrong, and no addition is named"
        assert fine, f"{fault}: {self.added}\nSaid: {told}\n{self.text()}"


COLUMNS = [f"a column of {what}" for what in ("names", "places", "notes", "dates")]


def additions(random, kinds):
    """Each kind alone, then with a second, another order or a title. Columns come first, so that rows span them."""
    for kind in kinds:
        yield [kind]
        yield [kind, "another order"]
        yield [kind, "a title"]
        yield [random.choice([other for other in COLUMNS if other != kind]), kind]


STEPS = ["roll1", "keep1", "roll2", "keep2", "roll3", "box"]


def random_turn(random, box):
    """Never five alike, so that any box may be filled."""
    cells, held = [], []
    for _ in range(random.randint(1, 3)):
        dice = held
        while len(set(dice)) < 2 or len(dice) < 5:
            dice = sorted(held + random.choices("123456", k=5 - len(held)))
        held = sorted(random.sample(dice, random.randint(1, 4)))
        cells += ["".join(dice), "".join(held)]
    return [*[*cells[:-1], "", "", "", ""][:5], box]


def games_in(turns):
    """Who played which turns, and against whom, whatever the games are called."""
    games = defaultdict(lambda: defaultdict(list))
    for game, player, *steps in turns:
        games[game][player].append(steps)
    return sorted(sorted(sides.items()) for sides in games.values())


def log_form(random, layout):
    """The form, and its turns."""
    people = [""] if "alone" in layout else random.sample(PEOPLE, random.randint(2, 3))
    turns = []
    for game in (1, 2):
        boxes = {name: random.sample(RULES.boxes, 13) for name in people}
        turns += [[game, name, *random_turn(random, boxes[name][turn])] for turn in range(13) for name in people]
    header = ["Game", "Player", *STEPS]
    shown = [at for at, name in enumerate(header) if name in STEPS or name in layout]
    header, *rows = ([row[at] for at in shown] for row in [header, *turns])
    return Form(random, header, rows, [turn[0] for turn in turns], people if people[0] else PEOPLE), turns


@pytest.mark.parametrize("layout", ["Game and Player", "Player", "Game, alone", "alone"])
def test_logs_are_never_wrong_in_silence(layout, tmp_path):
    random = Random(layout)
    kinds = [*COLUMNS, "a row of notes", "a hidden sheet", "a running sum"]
    if "Player" in layout:
        kinds.append("the players under a new label")
    outcomes = []
    for chosen in [[], ["a title"], ["another order"], *additions(random, kinds)]:
        form, turns = log_form(random, layout)
        for kind in chosen:
            if kind == "a running sum":
                form.add_column([17 * line for line in range(len(turns))])
            elif kind == "the players under a new label":
                form.header[form.header.index("Player")] = form.label()
            else:
                form.add(kind)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", yz.YahtzeeWarning)
            try:
                rows = csv.DictReader(io.StringIO(yz.read_log(form.save(tmp_path)).csv_text()))
                read = [[row["game"], row.get("player", ""), *(row[step] for step in STEPS)] for row in rows]
                right, doubts = games_in(read) == games_in(turns), []
            except yz.YahtzeeError as refusal:
                right, doubts = False, [str(refusal)]
        form.check(right, doubts + [str(warning.message) for warning in caught], [])
        outcomes.append(right)
    assert mean(outcomes) >= RIGHT_AT_LEAST

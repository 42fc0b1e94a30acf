"""Known games, written in each layout, with what people add under labels that the readers have never seen.

The reading must be right, or else a message must name the addition. A message about anything else is no excuse.
"""

import csv
import io
import re
import warnings
from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import combinations
from random import Random
from statistics import mean
from typing import NamedTuple

import openpyxl
import pytest
from openpyxl.utils import get_column_letter

import yahtzee as yz
from yahtzee.people.reading.scorecards import read_scorecards

RULES = yz.load_rules()
TITLES = [box.replace("_", " ").capitalize() for box in RULES.boxes]
PEOPLE = ["Kim", "Lee", "Åke", "Gran", "Mary Jo", "Tom"]
LABELS = ["Crown", "Tally ho", "Remarks by us", "Kitty", "Zenith", "Snacks", "Huomio", "Fridge door"]
NOTES = ["so close", "new dice", "rained all day", "cat on table", "rematch!", "late start", "what luck"]
PLACES = ["home", "pub", "cabin"]
HEADLINES = ["YAHTZEE", "Our family league", "Summer 2026", "Kept since 1998, by all of us"]
SUMMARIES = {"sums": sum, "maxima": max, "means": lambda values: round(mean(values), 1)}
RIGHT_AT_LEAST = 0.8  # so that a reader cannot pass by doubting everything


class Card(NamedTuple):
    game: int
    player: str
    points: list

    @property
    def total(self):
        return sum(self.points) + 35 * (sum(self.points[:6]) >= 63)


def random_games(random):
    def points():
        upper = [face * random.randint(1, 4) for face in range(1, 7)]
        fixed = [random.choice([0, prize]) for prize in (25, 30, 40, 50)]
        return [*upper, random.randint(10, 28), random.choice([0, 14, 21, 26]), *fixed, random.randint(12, 28)]

    people = random.sample(PEOPLE, random.randint(2, 4))
    return [Card(game, name, points()) for game in range(1, random.randint(3, 5)) for name in people]


class Form:
    """A header and rows, with the game of each row. A pad is the same, turned on its side when it is saved."""

    def __init__(self, random, header, rows, games, people, turned=False):
        self.random, self.header, self.rows, self.games = random, header, rows, games
        self.people, self.turned = people, turned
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

    def add(self, kind, numbers=()):
        """`numbers` are the labels of the columns that a person might sum up."""
        random = self.random
        columns = [self.header.index(name) for name in numbers]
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
            case ["a column", summary]:
                self.add_column([SUMMARIES[summary]([row[at] for at in columns]) for row in self.rows])
            case ["a row", "notes"]:
                self.add_row([*[""] * (len(self.header) - 1), random.choice(NOTES)], unusable=True)
            case ["a row", summary]:
                cells = {at: SUMMARIES[summary]([row[at] for row in self.rows]) for at in columns}
                self.add_row([cells.get(at, "") for at in range(len(self.header))])
            case ["a hidden sheet"]:
                self.hidden = self.label(unusable=True)
            case ["a title"]:
                self.headline = random.choice(HEADLINES)
            case ["another order"]:
                order = random.sample(range(len(self.header)), len(self.header))
                if self.turned:  # the names stay at the top of a pad
                    order.sort(key=lambda at: self.header[at] not in ("", "Player", "Game"))
                self.header, *self.rows = ([row[at] for at in order] for row in [self.header, *self.rows])
            case _:
                raise ValueError(kind)

    @property
    def grid(self):
        rows = [self.header, *self.rows]
        return [[self.headline], []] * bool(self.headline) + [
            *map(list, zip(*rows, strict=True) if self.turned else rows)
        ]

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
            if label in row and (label in self.header) == self.turned:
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


def card_form(random, layout, cards):
    """The form, and the labels of its numbers."""
    people = list(dict.fromkeys(card.player for card in cards))
    if layout == "totals, a column for each person":
        games = sorted({card.game for card in cards})
        rows = [[game, *(card.total for card in cards if card.game == game)] for game in games]
        return Form(random, ["Game", *people], rows, games, people), people
    if "Game" in layout:
        cards = random.choice([cards, sorted(cards, key=lambda card: card.player)])
    elif "sorted" in layout:
        cards = sorted(cards, key=lambda card: card.player)
    if "each box" in layout:
        header, numbers = ["Category", "Score"], ["Score"]
        cells = [(card, list(entry)) for card in cards for entry in zip(TITLES, card.points, strict=True)]
    elif "totals" in layout:
        header = numbers = ["Total"]
        cells = [(card, [card.total]) for card in cards]
    else:
        header = numbers = TITLES + ["Total"] * random.randint(0, 1)
        cells = [(card, [*card.points, card.total][: len(header)]) for card in cards]
    numbered, turned = "Game" in layout, "pad" in layout
    header = ["Game"] * numbered + ["" if turned and not numbered else "Player", *header]
    rows = [[card.game] * numbered + [card.player, *own] for card, own in cells]
    return Form(random, header, rows, [card.game for card, _ in cells], people, turned), numbers


CARD_LAYOUTS = [
    "a row for each box, with Game",
    "a row for each card, with Game",
    "a row for each card",
    "a row for each card, sorted",
    "a pad, with Game",
    "a pad",
    "totals, a column for each person",
    "totals, a row for each card, with Game",
]
COLUMNS = [f"a column of {what}" for what in ("names", "places", "notes", "dates")]


def additions(random, kinds):
    """Each kind alone, then with a second, another order or a title. Columns come first, so that rows span them."""
    for kind in kinds:
        yield [kind]
        yield [kind, "another order"]
        yield [kind, "a title"]
        yield [random.choice([other for other in COLUMNS if other != kind]), kind]


def meetings(cards):
    games = defaultdict(list)
    for card in cards:
        if card.game is not None:
            games[card.game].append((card.player, card.total))
    return {pair for game in games.values() for pair in combinations(sorted(game), 2)}


def is_right(read, cards, layout):
    def facts(cards):
        return Counter(
            (card.player, card.total, () if "totals" in layout or card.points is None else tuple(card.points[:13]))
            for card in cards
        )

    if "Game" in layout or "totals" in layout:
        return facts(read) == facts(cards) and meetings(read) == meetings(cards)
    return facts(read) == facts(cards) and meetings(read) <= meetings(cards)


@pytest.mark.parametrize("layout", CARD_LAYOUTS)
def test_scorecards_are_never_wrong_in_silence(layout, tmp_path):
    random = Random(layout)
    kinds = [*COLUMNS, "a row of notes", "a hidden sheet", *(f"a row of {summary}" for summary in SUMMARIES)]
    if "each box" not in layout and "totals, a row" not in layout:  # these have one number in a row
        kinds += [f"a column of {summary}" for summary in SUMMARIES]
    outcomes = []
    for chosen in [[], ["a title"], ["another order"], *additions(random, kinds)]:
        cards = random_games(random)
        form, numbers = card_form(random, layout, cards)
        for kind in chosen:
            form.add(kind, numbers)
        try:
            read = read_scorecards([form.save(tmp_path)], RULES)
            outcome = is_right(read.cards, cards, layout), read.warnings, read.left_out
        except yz.YahtzeeError as refusal:
            outcome = False, [str(refusal)], []
        form.check(*outcome)
        outcomes.append(outcome[0])
    assert mean(outcomes) >= RIGHT_AT_LEAST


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
    assert mean(outcomes) >= RIGHT_AT_LEAST - 0.1  # a column of names in a log is more often a fair question

"""True games in each layout, with what people add under labels that the reader has never seen.

The result is exactly the true games, or a question. A warning excuses nothing.
"""

import csv
from collections import Counter
from datetime import date, timedelta
from itertools import chain, combinations, groupby
from random import Random
from statistics import mean

import openpyxl
import pytest

import yahtzee as yz
from yahtzee.people.reading.scorecards import read_scorecards

from .known_games import RULES, TITLES, random_games

SUMMARIES = {
    "sum": sum,
    "best": max,
    "worst": min,
    "mean": lambda n: round(mean(n), 1),
    "round": lambda n: round(mean(n)),
}
REMARKS = ["{}*", "{} (record!)", "{} W", "{} - so close", "*{}", "{} (2 Yahtzees)"]
KEYS = {
    "dates": lambda game: {"Date": f"{date(2026, 1, 3) + timedelta(9 * game)}"},
    "numbers": lambda game: {"Game": game},
    "nights": lambda game: {"Date": f"{date(2026, 1, 3) + timedelta((game + 1) // 2)}", "Game": 2 - game % 2},
    "labels": lambda game: {"": f"Heat {game}"},
    "none": lambda game: {},
}
LAYOUTS = ["a column each", "games across", "a row each", "a row for each card", "a pad", "a row for each box"]
ADDITIONS = ["row", "column", "sheet", "subtotals", "second header", "remarks", "copied sheet", "copied file", "title"]
ANSWERED_AT_LEAST = 0.9  # so that a reader cannot pass by asking


class Form:
    """Rows of keys, names and numbers. Two layouts are the same, turned on their side when saved."""

    def __init__(self, random, layout, keys, cards):
        self.random, self.layout, self.cards = random, layout, cards
        self.people = [*dict.fromkeys(card.player for card in cards)]
        self.sheets, self.title, self.copies = {}, [], 1
        key_of = KEYS[keys]
        self.keys = len(key_of(1))
        self.is_wide = layout in ("a column each", "games across")
        if self.is_wide:
            labels = self.people
            rows = [(game, [card.total for card in own]) for game, own in groupby(cards, lambda card: card.game)]
        elif layout == "a row each":
            labels, rows = ["Player", "Score"], [(card.game, [card.player, card.total]) for card in cards]
        elif layout == "a row for each box":
            labels = ["Player", "Category", "Score"]
            rows = [(card.game, [card.player, *box]) for card in cards for box in zip(TITLES, card.points, strict=True)]
        else:
            labels = ["Player", *TITLES, "Total"]
            rows = [(card.game, [card.player, *card.points, card.total]) for card in cards]
        self.header = [*key_of(1), *labels]
        self.games = [game for game, _ in rows]
        self.rows = [[*key_of(game).values(), *cells] for game, cells in rows]
        self.first = self.keys + (not self.is_wide) + ("box" in layout)  # the first column of numbers
        self.below = {}  # what is added under a row

    def word(self):
        return "".join(self.random.choice("bdgklmnprstv") + self.random.choice("aeiou") for _ in range(3)).title()

    def summed(self, rows, how):
        """One row for them all, or one for each player."""
        label = self.word()
        keys = [label, *[""] * (self.keys - 1)][: self.keys]
        groups = [([], rows)]
        if not self.is_wide:
            groups = [([name], [row for row in rows if row[self.keys] == name]) for name in self.people]
            groups = groups if self.keys and self.layout == "a row each" else [([label], rows)]
        blank = [""] * ("box" in self.layout)
        return [[*keys, *name, *blank, *map(how, [*zip(*own, strict=True)][self.first :])] for name, own in groups]

    def add(self, addition):
        random = self.random
        how = SUMMARIES[random.choice([*SUMMARIES])]
        last = len(self.rows) - 1
        if addition == "row":
            self.below.setdefault(last, []).extend(self.summed(self.rows, how))
        elif addition == "subtotals":
            for _, own in groupby(range(last + 1), lambda at: (self.games[at] + 1) // 2):
                places = [*own]
                self.below.setdefault(places[-1], []).extend(self.summed([self.rows[at] for at in places], sum))
        elif addition == "column":
            self.header.append(self.word())
            for row in self.rows:
                row.append(how(row[self.first : self.first + (len(self.people) if self.is_wide else 13)]))
        elif addition == "sheet":
            own = {name: how([card.total for card in self.cards if card.player == name]) for name in self.people}
            label = random.choice(["Total", "Score", self.word()])
            wide = [["", *own], [self.word(), *own.values()]]
            self.sheets[self.word()] = random.choice(
                [[["Player", label], *own.items()], wide, [[*own], [*own.values()]]]
            )
        elif addition == "second header":
            at = self.games.index(3)
            order = [*range(len(self.header))]
            order[self.first : self.first + 2] = order[self.first : self.first + 2][::-1]
            self.second = at, order
        elif addition == "title":
            self.title = [[f"{self.word()} league"], []]
        elif addition == "copied file":
            self.copies = 2
        else:
            setattr(self, addition.replace(" ", "_"), True)

    def grid(self):
        start, order = getattr(self, "second", (len(self.rows), []))
        grid = [self.header]
        for at, row in enumerate(self.rows):
            if hasattr(self, "remarks") and self.random.random() < 0.3:
                row = [*row[: self.first], self.random.choice(REMARKS).format(row[self.first]), *row[self.first + 1 :]]
            rows = [[], self.header] * (at == start) + [row, *self.below.get(at, [])]
            grid += [[row[column] for column in order] if row and at >= start else row for row in rows]
        return self.title + ([*zip(*grid, strict=True)] if self.layout in ("games across", "a pad") else grid)

    def save(self, folder):
        grid = self.grid()
        sheets = [("Games", grid), *self.sheets.items(), *[(self.word(), grid)] * hasattr(self, "copied_sheet")]
        if len(sheets) == 1:
            with (folder / "ours.csv").open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(grid)
            return [folder / "ours.csv"] * self.copies
        book = openpyxl.Workbook(write_only=True)
        for title, rows in self.random.sample(sheets, len(sheets)):
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append([None if cell == "" else cell for cell in row])
        book.save(folder / "ours.xlsx")
        return [folder / "ours.xlsx"] * self.copies


def meetings(cards):
    games = {}
    for card in (card for card in cards if card.game is not None):
        games.setdefault(card.game, []).append((card.player, card.total))
    return Counter(pair for game in games.values() for pair in combinations(sorted(game), 2))


def forms(layout, seed):
    random = Random(f"{layout} {seed}")
    additions = [name for name in ADDITIONS if name != "second header" or layout not in ("games across", "a pad")]
    for keys in [name for name in KEYS if layout != "games across" or name in ("dates", "labels")]:
        for chosen in [[], *([name] for name in additions), *(random.sample(additions, 3) for _ in range(4))]:
            form = Form(random, layout, keys, random_games(random, random.choice([4, 4, 6, 12])))
            for addition in sorted(chosen, key=lambda name: name != "column"):
                form.add(addition)
            yield form, keys, chosen


def outcome(form, keys, folder):
    try:
        cards = read_scorecards(form.save(folder), RULES).cards
    except yz.YahtzeeError as question:
        return f"asked: {question}"
    read, true = (Counter((card.player, card.total) for card in own) for own in (cards, form.cards))
    met, truly_met = meetings(cards), meetings(form.cards)
    if read == true and (met <= truly_met if keys == "none" else met == truly_met):
        return "right"
    return f"wrong: too many {dict(read - true)}, too few {dict(true - read)}, false meetings {dict(met - truly_met)}"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_result_is_the_true_games_or_a_question(layout, tmp_path):
    outcomes = []
    for form, keys, chosen in chain(forms(layout, seed=1), forms(layout, seed=5)):
        outcomes.append(outcome(form, keys, tmp_path))
        assert not outcomes[-1].startswith("wrong"), (keys, chosen, form.grid(), form.sheets)
        assert chosen or outcomes[-1] == "right", (keys, form.grid())
    assert outcomes.count("right") >= ANSWERED_AT_LEAST * len(outcomes)

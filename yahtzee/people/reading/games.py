"""Which of a table's cards are certainly games. A card's boxes vouch for it; a total alone needs its table to."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.sheets import Formula
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.names import squeezed
from yahtzee.core.game.rules import Rules
from yahtzee.people.reading.arithmetic import COINCIDENCE, Scores, agreements, worked_out
from yahtzee.people.reading.card_checks import CardError, CheckedCard, UnfinishedError, total_alone
from yahtzee.people.reading.cell_text import day_in, key_kind, number_in, points_in, same_text, split_game
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.grid import Grid
from yahtzee.people.reading.layouts import Written
from yahtzee.people.reading.roles import BOXES, line_of
from yahtzee.play.games.distributions import distribution

RAREST = 1e-5  # a total that perfect play reaches less often than this is asked about
UNLIKELY = 0.03  # so is a coincidence that fewer tables than this would have
_SUMMARY = re.compile(
    r"(grand)?totals?|sum|average|avg|mean|best|worst|maximum|possible|gesamt|summ[ea]|totaal|moyenne"
)


@dataclass(eq=False, slots=True)
class Card:
    written: Written
    place: str  # such as "line 4, column B"
    total: float = 0
    points: list[int] | None = None
    cell: str = ""  # of a total alone


@dataclass(eq=False, slots=True)
class Game:
    """Cards that share a key or a line. Whether they `met` is another matter."""

    day: str
    label: str
    met: bool
    cards: list[Card]

    @property
    def scores(self) -> Scores:
        return {card.written.player: card.total for card in self.cards}


@dataclass(eq=False)
class Games:
    """One table's games, and the questions that must be answered if it is to count."""

    grid: Grid
    file: int  # its place among the files given
    name: str  # as a flag gives it
    scope: str  # of its places, in a flag
    has_neighbours: bool  # other tables in its file
    games: list[Game]
    way: tuple[object, ...] = ()  # alike for tables that hold their games in the same way
    has_keys: bool = True
    questions: list[str] = field(default_factory=list)


def in_games(cards: list[Card]) -> list[Game]:
    """A player who comes again under one key begins another game. Sorted by player, the cards tell no games."""
    together = defaultdict(list)
    for card in cards:
        date, game, _, _, beside, *_ = card.written
        together[day_in(date), split_game(game)[0] or same_text(game).removesuffix(".0"), beside].append(card)
    games = []
    for (day, label, beside), own in together.items():
        runs: list[dict[str, Card]] = [{}]
        for card in own:
            if card.written.player in runs[-1]:
                runs.append({})
            runs[-1][card.written.player] = card
        repeats = any(one.written.player == other.written.player for one, other in pairwise(own))
        is_sorted = repeats and min(map(len, runs)) == 1 and len({card.written.player for card in own}) > 1
        games += [Game(day, label, bool(day or label or beside) and not is_sorted, [*run.values()]) for run in runs]
    order = {card: at for at, card in enumerate(cards)}
    return sorted(games, key=lambda game: order[game.cards[0]])


class Sifter:
    """Takes out of one table's games all that is no game, and asks where that is not certain."""

    def __init__(self, grid: Grid, rules: Rules, reading: Reading, people: set[str]) -> None:
        self._grid, self._rules, self._reading = grid, rules, reading
        self._people = people  # those who have passed for players in earlier tables
        self._most = [possible_points(rules, box)[-1] for box in rules.boxes]
        self._sheet = f"sheet {grid.title}, " * bool(grid.title)

    def sifted(self, games: list[Game], earlier: list[Game]) -> list[Game]:
        """The table's foot may also sum up `earlier` games."""
        self._drop_summary_cards(games, earlier)
        for game in games:
            game.cards = [card for card in game.cards if self._is_read(card)]
        games = [game for game in games if game.cards]
        if any(card.cell for game in games for card in game.cards):
            games = self._without_summary_rows(games, [game.scores for game in earlier])
            self._drop_summary_players(games)
            self._check_totals(games)
        return [game for game in games if game.cards]

    def _at(self, card: Card, line: int = 0) -> str:
        _, game, player, column, _, entries, *_ = card.written
        cell = f"line {line or entries[0].line}" + f", column {column}" * bool(column)
        return f"{self._grid.name}, {cell} ({player[:40]}{f', game {game[:40]}' * bool(game)})"

    def _said(self, card: Card) -> str | None:
        """What the user says of the card, or of its line, column or player."""
        written = card.written
        places = [card.place, f"line {written.entries[0].line}" * bool(card.cell), f"column {written.column}"]
        said = [self._reading.meaning(name) for name in (*places, written.player)]
        return "" if "" in said else next(filter(None, said), None)

    def _drop_summary_cards(self, games: list[Game], earlier: list[Game]) -> None:
        """Those whose boxes are worked out from the other cards of their table, game or player.

        The sum, mean or best of hundreds of cards needs no search: it is impossible, or has the most in each box.
        """
        cards = [card for game in earlier + games for card in game.cards]
        own = _by_player(earlier + games)
        found = {card: "sum or mean" for card in cards if self._is_beyond_a_card(_boxes(card))}
        suspects: set[str] = set()
        for at, group in enumerate([cards, *own.values(), *(game.cards for game in games)]):
            if not 2 < len(group) < 200 or (at > 300 and suspects.isdisjoint(card.written.player for card in group)):
                continue
            boxes = {card: _boxes(card) for card in group if card not in found and not card.written.rules}
            full = [card for card, numbers in boxes.items() if len(numbers) == len(self._rules.boxes)]
            for place, kind, count in worked_out([boxes[card] for card in full], running=False):
                if count > 6 and not self._said(full[place]):
                    found[full[place]] = kind
                    suspects.add(full[place].written.player)
        for card, kind in found.items():
            self._reading.leave_out(f"{_whose(card)} (the {kind} of other cards)")
        for game in games:
            game.cards = [card for card in game.cards if card not in found]

    def _is_beyond_a_card(self, boxes: list[float | None]) -> bool:
        """One slip of the pen could not give these numbers."""
        numbers = sorted(filter(None, boxes))
        return sum(numbers[:-1]) > sum(self._most) or sum(number % 1 > 0 for number in numbers) > 1

    def _is_read(self, card: Card) -> bool:
        reading, written = self._reading, card.written
        if alone := total_alone(written.entries):
            card.cell, card.total = alone.cell, number_in(alone.cell) or 0
        said = self._said(card) if reading.meanings else None
        if said == "" or (not said and not written.rules and _SUMMARY.fullmatch(squeezed(written.player))):
            is_one = reading.ignores(card.place) or reading.ignores(f"line {written.entries[0].line}")
            reading.leave_out(card.place if is_one else _whose(card))
            return False
        if alone:
            is_missed = number_in(card.cell) == 0 or not re.search(r"[\d#=]", card.cell)
            if is_missed and re.search(r"\w\w", card.cell):
                reading.leave_out(f"{quoted(card.cell)} in {card.place}")
            return not is_missed
        if not any(cell and number_in(cell) != 0 and line_of(label) in BOXES for label, cell, _ in written.entries):
            reading.leave_out(card.place)
            return False
        try:
            checked = CheckedCard(written.entries, self._rules)
        except CardError as error:
            self._refuse(card, error)
            return False
        for line, slip in checked.slips():
            reading.warn(f"{self._at(card, line)}: {slip}")
        card.points, card.total = checked.points, sum(checked.points)
        if card.points[:-2] == self._most and not (said or written.rules):
            reading.ask(f"{self._at(card)}: this has the most that each box can hold.", card.place, meaning="game")
        return True

    def _refuse(self, card: Card, error: CardError) -> None:
        reading, written = self._reading, card.written
        doubt = f"{self._at(card, error.line)}: {error}"
        labels = {entry.label: line_of(entry.label) for entry in written.entries}
        unknown = [label for label, line in labels.items() if label and not line]
        missing = [box for box in self._rules.boxes if box not in labels.values()]
        if error.extras_label:
            reading.ask(doubt, error.extras_label, meaning="extra_yahtzees")
        elif isinstance(error, UnfinishedError):
            reading.leave_out(f"{written.player[:40]}'s card in {card.place}", f"{doubt} That card is set aside.")
        elif missing and unknown:
            reading.unknown = dict.fromkeys(unknown)
            reading.questions.append(f"{self._grid.name}: {error}{reading.about_unknown(missing[0])}")
        else:
            reading.ask(doubt, card.place)

    def _without_summary_rows(self, games: list[Game], earlier: list[Scores]) -> list[Game]:
        """A row whose key is of another kind than most is no game. Nor is one that sums up those before it."""
        usual = keys_of(games)
        is_odd = [
            any(kind and own not in (kind, None) for kind, own in zip(usual, _kinds(game), strict=True))
            for game in games
        ]
        plain = [game.scores for game, odd in zip(games, is_odd, strict=True) if not odd]
        kept: list[Game] = []
        before: list[Scores] = []
        all_have_keys = any(usual)  # if so, a last row with none stands out
        since = 0  # how many games there were at the last summary
        for at, (game, odd) in enumerate(zip(games, is_odd, strict=True)):
            has_key = any(usual) and not odd and any(card.written.is_keyed for card in game.cards)
            is_at_foot = len(games) - at < 5 and not has_key
            groups = [before[max(since, len(before) - 99) :], *(before[-size:] for size in range(2, 32 if odd else 4))]
            above = [before, earlier + before] if is_at_foot else []
            groups += above + [plain] * odd
            groups += [] if has_key or odd else [plain[start:] for start in range(at + 1, 4)]  # a summary at the top
            if any(card.points or self._said(card) == "game" for card in game.cards):
                verdict = ""
            elif all(map(_is_over_games, game.cards)):
                verdict = "formulas"
            elif odd:
                verdict = self._odd_row(game, groups)
            elif all_have_keys and len(before) > 1 and len(game.cards) == 1 and any(agreements(game.scores, above)):
                verdict = self._odd_row(game, [])
            else:
                verdict = self._plain_row(game, groups, has_key, len(games), above)
            if verdict:
                self._reading.leave_out(f"{self._sheet}{' and '.join(places_of(game))} ({verdict})")
                since = len(before)
            else:
                kept.append(game)
                before.append(game.scores)
                all_have_keys &= has_key
        return kept

    def _ask_about_row(self, game: Game, doubt: str) -> None:
        self._reading.ask(f"{self._grid.name}, {places_of(game)[0]}: {doubt}.", *places_of(game), meaning="game")

    def _odd_row(self, game: Game, groups: list[list[Scores]]) -> str:
        """What the row is. If nothing explains its numbers, it may be a game after all."""
        for kind, _, _ in agreements(game.scores, groups):
            return f"the {kind} of other games"
        if not all(50 <= score <= 1000 and score % 1 == 0 for score in game.scores.values()):
            return "no game"
        self._ask_about_row(game, "it has no date or game like the others")
        return ""

    def _plain_row(
        self, game: Game, groups: list[list[Scores]], has_key: bool, games: int, above: list[list[Scores]]
    ) -> str:
        """What the row is, if it is certainly no game. `above` has the other games, for a row at the table's foot."""
        doubt = ""
        for kind, same, group in agreements(game.scores, [group for group in groups if len(group) > 1]):
            is_whole = same == len(game.cards) and group in above
            if same > 1 and (kind == "sum" or (is_whole and len(group) > 2)):
                return f"the {kind} of other games"
            is_rare = COINCIDENCE**same * games * (0.1 if kind == "sum" else 20) < UNLIKELY
            if (kind == "sum" or not has_key) and (
                is_rare or (is_whole and kind in ("sum", "mean") and len(group) > 3)
            ):
                doubt = doubt or f"this is the {kind} of other games"
        if doubt:
            self._ask_about_row(game, doubt)
        return ""

    def _drop_summary_players(self, games: list[Game]) -> None:
        """A "player" with no boxes may be a sum, a best, a margin or a target."""
        own = _by_player(games)
        top = [game.scores for game in games[:30]]
        columns = [[scores.get(player) for scores in top] for player in own]
        found = {[*own][at]: (kind, count) for at, kind, count in worked_out(columns, running=True)}
        dropped = set()
        for player, cards in own.items():
            kind, count = found.get(player, ("", 0))
            if any(card.points or self._said(card) == "player" for card in cards):
                continue
            if count > 2 or (count > 1 and kind in ("sum", "running figure")):
                self._reading.leave_out(f"{_whose(cards[0])} (the {kind} of others)")
            elif min(len(own), len(games)) > 1 and 2 * sum(
                bool(_is_over_games(card) or card.total % 1) for card in cards
            ) > len(cards):
                self._reading.leave_out(f"{_whose(cards[0])} (worked out)")
            else:
                may_end_a_game = len(games) == 1 and len(own) > 2 and (kind == "sum" or player == [*own][-1])
                is_telling = count > 1 or (may_end_a_game and player not in self._people)
                doubt = f"each score is the {kind} of others" if kind and is_telling else self._oddity(player, own)
                if not doubt:
                    self._people.add(player)
                    continue
                self._reading.ask(f"{self._at(cards[0])}: this may be no player, as {doubt}.", player, meaning="player")
            dropped.add(player)
        for game in games:
            game.cards = [card for card in game.cards if card.written.player not in dropped]

    def _oddity(self, player: str, own: dict[str, list[Card]]) -> str:
        """What is unlike a person in these totals, if anything."""
        first = own[player][0]
        totals = sorted(card.total for card in own[player] if card.total)
        others = [card for name, cards in own.items() if name != player for card in cards[:30]]
        if not (totals and others) or player in self._people:
            return ""
        if totals[len(totals) // 2] < distribution("optimal", rules=self._rules).mean / 3:
            return "the scores are too low for whole games"
        if len(totals) > 2 and totals[0] == totals[-1] and len({card.total for card in others}) >= len(own):
            return "every score is the same"
        if len(first.written.entries) == 1 and any(card.points for card in others):
            return "this total has no boxes"  # a mistyped name parts it from them
        if player.startswith("column "):
            return "it has no name"
        pools = [own[name] for name in re.split(r"\W+", player) if name in own and name != player]  # as in "Ann's best"
        if len(totals) == 1 and not first.written.beside and len(others) >= len(own):
            pools.append([card for cards in own.values() if len(cards) > 1 for card in cards])
        groups: list[list[Scores]] = [[{"": card.total} for card in pool] for pool in pools]
        return next((f"it is the {kind} of others" for kind, _, _ in agreements({"": totals[-1]}, groups)), "")

    def _check_totals(self, games: list[Game]) -> None:
        odds = distribution("optimal", rules=self._rules)
        cards = [card for game in games for card in game.cards if card.cell and self._said(card) != "game"]
        chances = {total: odds.at_least(min(int(total), 9999)) for total in {card.total for card in cards}}
        boxed = {(card.written.player, card.total) for game in games for card in game.cards if card.points}
        commonest = max(chances.values(), default=1)
        are_all_rare = commonest < 0.1 and commonest ** len(cards) < RAREST
        for card in cards:
            try:
                points_in(card.cell, "A total")
            except YahtzeeError as error:
                self._reading.ask(f"{self._at(card)}: {error}", card.place)
                continue
            if _is_over_games(card):
                doubt = "is a formula over other cells"
            elif len(card.written.entries) == 1 and (card.written.player, card.total) in boxed:
                doubt = "has no boxes, and is the total of another card"
            elif are_all_rare or chances[card.total] < RAREST:
                doubt = "is too high to be likely for one game"
            elif card.total < odds.mean / 5:
                doubt = "is too low to be likely for a whole game"
            else:
                continue
            self._reading.ask(f"{self._at(card)}: {card.total:.0f} {doubt}.", card.place, meaning="game")


def _by_player(games: list[Game]) -> dict[str, list[Card]]:
    own: dict[str, list[Card]] = {}
    for card in (card for game in games for card in game.cards):
        own.setdefault(card.written.player, []).append(card)
    return own


def _whose(card: Card) -> str:
    return f"the {'column' if card.written.beside else 'row'} {card.written.player[:40]}"


def _boxes(card: Card) -> list[float | None]:
    """In one order, however the table has them."""
    cells = {line_of(label): cell for label, cell, _ in card.written.entries}
    return [number_in(cells[box]) for box in sorted(BOXES.intersection(cells))]


def _is_over_games(card: Card) -> bool:
    """A formula may add up the parts of one card, in its own row. Beside other people's totals, it has no parts."""
    return isinstance(card.cell, Formula) and (bool(card.written.beside) or not card.cell.is_within_its_row)


def _kinds(game: Game) -> tuple[str | None, ...]:
    written = game.cards[0].written
    return tuple(key_kind(key) if key else None for key in (written.date, written.game))


def _commonest(kinds: list[str | None]) -> str:
    """The kind of key that the table's games have, if any. Summaries may outnumber a few games."""
    kind, count = Counter(filter(None, kinds)).most_common(1)[0] if any(kinds) else ("", 0)
    return kind if 3 * count >= len(kinds) and (count > 1 or kind in ("date", "#")) else ""


def places_of(game: Game) -> list[str]:
    """Its line, if it has one to itself, or else the place of each card."""
    first = game.cards[0].written
    return [f"line {first.beside}"] if first.beside and len(first.entries) == 1 else [card.place for card in game.cards]


def keys_of(games: list[Game]) -> list[str]:
    """The kind of the table's dates, and of its games' labels."""
    return [_commonest([_kinds(game)[part] for game in games]) for part in (0, 1)]

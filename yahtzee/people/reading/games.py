"""Which of a table's cards are certainly games. A card's boxes vouch for it; a total alone needs its table to."""

import re
from itertools import pairwise

from yahtzee._support.errors import YahtzeeError, quoted
from yahtzee._support.sheets import Formula
from yahtzee.core.game.card import possible_points
from yahtzee.core.game.names import squeezed
from yahtzee.core.game.rules import Rules
from yahtzee.people.reading.arithmetic import COINCIDENCE, UNLIKELY, Scores, agreements, worked_out
from yahtzee.people.reading.card_checks import CardError, CheckedCard, total_alone
from yahtzee.people.reading.cards import Card, Game, by_player, cards_of, usual_keys, without
from yahtzee.people.reading.cell_text import number_in, points_in
from yahtzee.people.reading.choices import Reading
from yahtzee.people.reading.roles import BOXES, line_of
from yahtzee.play.games.distributions import distribution

RAREST = 1e-5  # a total that perfect play reaches less often than this is asked about
_UNLIKE = "it has no date or game like the others"
_SUMMARY = re.compile(
    r"(grand)?totals?|sum|average|avg|mean|best|worst|maximum|possible|gesamt|summ[ea]|totaal|moyenne"
)


class Sifter:
    """Takes out of one table's games all that is no game, and asks where that is not certain."""

    def __init__(self, where: str, sheet: str, rules: Rules, reading: Reading, people: set[str]) -> None:
        self._where, self._sheet, self._rules, self._reading = where, sheet, rules, reading
        self._people = people  # those who have passed for players in earlier tables
        self._most = [possible_points(rules, box)[-1] for box in rules.boxes]
        self._parts: dict[frozenset[str], Card] = {}  # of cards, by the boxes that they lack

    def sifted(self, games: list[Game], earlier: list[Game]) -> list[Game]:
        """The table's foot may also sum up `earlier` games."""
        for card in cards_of(games) if self._reading.meanings else ():
            line = f"line {card.entries[0].line}" if total_alone(card.entries) else ""
            said = [self._reading.meaning(name) for name in (card.place, line, card.player, f"column {card.column}")]
            card.said = "" if "" in said else next(filter(None, said), None)
        games = without(games, self._summary_cards(earlier + games))
        games = without(games, {card for card in cards_of(games) if not self._is_read(card)})
        if any(card.cell for card in cards_of(games)):
            games = self._without_summary_rows(games, [game.scores for game in earlier])
            games = without(games, self._summary_players(games))
            self._check_totals(cards_of(games))
        return games

    def _at(self, card: Card, line: int = 0) -> str:
        cell = f"line {line or card.entries[0].line}" + f", column {card.column}" * bool(card.column)
        return f"{self._where}, {cell} ({card.player[:40]}{f', game {card.game[:40]}' * bool(card.game)})"

    def _summary_cards(self, games: list[Game]) -> set[Card]:
        """Those whose boxes are worked out from the other cards of their table, player or game.

        The sum, mean or best of hundreds of cards needs no search: it is impossible, or has the most in each box.
        """
        cards = cards_of(games)
        found = {card: "sum or mean" for card in cards if self._is_beyond_a_card(_boxes(card))}
        suspects: set[str] = set()
        for at, group in enumerate([cards, *by_player(games).values(), *(game.cards for game in games)]):
            if not 2 < len(group) < 200 or (at > 300 and suspects.isdisjoint(card.player for card in group)):
                continue
            boxes = {card: _boxes(card) for card in group if card not in found and not card.rules}
            full = [card for card, numbers in boxes.items() if len(numbers) == len(self._rules.boxes)]
            for place, kind, count in worked_out([boxes[card] for card in full], running=False):
                if count > 6 and not full[place].said:
                    found[full[place]] = kind
                    suspects.add(full[place].player)
        for card, kind in found.items():
            self._reading.leave_out(f"{_whose(card)} (the {kind} of other cards)")
        return {*found}

    def _is_beyond_a_card(self, boxes: list[float | None]) -> bool:
        """One slip of the pen could not give these numbers."""
        numbers = sorted(filter(None, boxes))
        return sum(numbers[:-1]) > sum(self._most) or sum(number % 1 > 0 for number in numbers) > 1

    def _is_read(self, card: Card) -> bool:
        reading = self._reading
        is_vouched_for = card.said or card.rules
        if card.said == "" or (not is_vouched_for and _SUMMARY.fullmatch(squeezed(card.player))):
            reading.leave_out(card.place if reading.ignores(card.place, f"line {card.beside}") else _whose(card))
            return False
        if alone := total_alone(card.entries):
            card.cell, card.total = alone.cell, number_in(alone.cell) or 0
            is_missed = number_in(card.cell) == 0 or not re.search(r"[\d#=]", card.cell)
            if is_missed and re.search(r"\w\w", card.cell):
                reading.leave_out(f"{quoted(card.cell)} in {card.place}")
            return not is_missed
        if not any(cell and number_in(cell) != 0 and line_of(label) in BOXES for label, cell, _ in card.entries):
            reading.leave_out(card.place)
            return False
        try:
            checked = CheckedCard(card.entries, self._rules)
        except CardError as error:
            self._refuse(card, error)
            return False
        for line, slip in checked.slips():
            reading.warn(f"{self._at(card, line)}: {slip}")
        card.points, card.total = checked.points, sum(checked.points)
        if card.points[:-2] == self._most and not is_vouched_for:
            reading.ask(f"{self._at(card)}: this has the most that each box can hold.", card.place, meaning="game")
        return True

    def _refuse(self, card: Card, error: CardError) -> None:
        reading = self._reading
        doubt = f"{self._at(card, error.line)}: {error}"
        labels = {entry.label: line_of(entry.label) for entry in card.entries}
        unknown = [label for label, line in labels.items() if label and not line]
        missing = [box for box in self._rules.boxes if box not in labels.values()]
        if error.extras_label:
            reading.ask(doubt, error.extras_label, meaning="extra_yahtzees")
        elif other := self._parts.get(frozenset(self._rules.boxes).difference(missing)):
            reading.ask(f"{doubt} The rest is in {other.place}, so a game or a name may be mistyped.", card.place)
        elif error.is_unfinished:
            self._parts[frozenset(missing)] = card
            reading.leave_out(f"{card.player[:40]}'s card in {card.place}", f"{doubt} That card is set aside.")
        elif missing and unknown:
            reading.unknown = dict.fromkeys(unknown)
            reading.questions.append(f"{self._where}: {error}{reading.about_unknown(missing[0])}")
        else:
            reading.ask(doubt, card.place)

    def _without_summary_rows(self, games: list[Game], earlier: list[Scores]) -> list[Game]:
        """A row whose key is of another kind than most is odd, and no game. Nor is one that sums up others."""
        usual = usual_keys(games)
        odd = {game for game in games if _is_odd(game, usual)}
        plain: list[Scores] = [game.scores for game in games if game not in odd]
        kept: list[Game] = []
        before: list[Scores] = []
        all_have_keys = any(usual)  # if so, a last row with none stands out
        run: list[Scores] = []  # the games of a night or a month, which several summaries may follow
        is_after_summary = False
        for at, game in enumerate(games):
            has_key = any(usual) and game not in odd and any(card.is_keyed for card in game.cards)
            above = [before, earlier + before] if len(games) - at < 5 and not has_key else []  # for a row at the foot
            above += [run] * (all_have_keys and not has_key)  # or at the foot of a month
            groups = [run, before[-2:], before[-3:], *above]
            if any(card.points or card.said == "game" for card in game.cards):
                what, doubt = "", ""
            elif all(map(_is_over_games, game.cards)):
                what, doubt = "formulas", ""
            elif game in odd:
                what, doubt = _odd_row(game, [*groups, plain], is_after_summary and len(before) >= len(plain))
            elif all_have_keys and len(before) > 1 and len(game.cards) == 1 and any(agreements(game.scores, above)):
                what, doubt = "", _UNLIKE
            else:
                groups += [] if has_key else [plain[start:] for start in range(at + 1, 4)]  # for a row at the top
                what, doubt = _plain_row(game, groups, has_key, len(games), above, all_have_keys or bool(game.label))
            if what:
                self._reading.leave_out(f"{self._sheet}{' and '.join(game.places)} ({what})")
                is_after_summary = True
                continue
            if doubt:
                self._reading.ask(f"{self._where}, {game.places[0]}: {doubt}.", *game.places, meaning="game")
            kept.append(game)
            before.append(game.scores)
            run = [game.scores] if is_after_summary else [*run[-98:], game.scores]
            is_after_summary = False
            all_have_keys &= has_key
        return kept

    def _summary_players(self, games: list[Game]) -> set[Card]:
        """The cards of each "player" with no boxes who is a sum, a best, a margin or a target."""
        own = by_player(games)
        top = [game.scores for game in games[:30]]
        columns = [[scores.get(player) for scores in top] for player in own]
        found = {[*own][at]: (kind, count) for at, kind, count in worked_out(columns, running=True)}
        dropped = set()
        for player, cards in own.items():
            if any(card.points or card.said == "player" for card in cards):
                continue
            kind, count = found.get(player, ("", 0))
            computed = [card for card in cards if _is_over_games(card) or card.total % 1]
            may_end_a_game = len(games) == 1 and len(own) > 2 and (kind == "sum" or player == [*own][-1])
            is_telling = count > 1 or (count and may_end_a_game and player not in self._people)
            if count > 2 or (count > 1 and kind in ("sum", "running sum")):
                self._reading.leave_out(f"{_whose(cards[0])} (the {kind} of others)")
            elif min(len(own), len(games)) > 1 and 2 * len(computed) > len(cards):
                self._reading.leave_out(f"{_whose(cards[0])} (worked out)")
            elif doubt := f"each score is the {kind} of others" if is_telling else self._oddity(player, own):
                self._reading.ask(f"{self._at(cards[0])}: this may be no player, as {doubt}.", player, meaning="player")
            else:
                self._people.add(player)
                continue
            dropped.update(cards)
        return dropped

    def _oddity(self, player: str, own: dict[str, list[Card]]) -> str:
        """What is unlike a person in these totals, if anything."""
        first = own[player][0]
        totals = sorted(card.total for card in own[player] if card.total)
        others = [card for name, cards in own.items() if name != player for card in cards[:30]]
        if not (totals and others) or player in self._people:
            return ""
        if totals[len(totals) // 2] < distribution("optimal", rules=self._rules).mean / 3:
            return "the scores are too low for whole games"
        is_steady = all(abs(one.total - later.total) < 2 for one, later in pairwise(own[player]))
        if len(totals) > 2 and is_steady and len({card.total for card in others}) >= len(own):
            return "the numbers only count up, or stay the same"
        if len(first.entries) == 1 and any(card.points for card in others):
            return "this total has no boxes"  # a mistyped name parts it from them
        if not first.is_named:
            return "it has no name"
        pools = [own[name] for name in re.split(r"\W+", player) if name in own and name != player]  # as in "Ann's best"
        if pools and first.beside and not player.istitle():
            return f"it may be a figure about {pools[0][0].player[:40]}"
        if len(totals) == 1 and not first.beside and len(others) >= len(own):
            pools.append([card for cards in own.values() if len(cards) > 1 for card in cards])
        groups: list[list[Scores]] = [[{"": card.total} for card in pool] for pool in pools]
        return next((f"it is the {kind} of others" for kind, _, _ in agreements({"": totals[-1]}, groups)), "")

    def _check_totals(self, all_cards: list[Card]) -> None:
        odds = distribution("optimal", rules=self._rules)
        cards = [card for card in all_cards if card.cell and card.said != "game"]
        chances = {total: odds.at_least(min(int(total), 9999)) for total in {card.total for card in cards}}
        boxed = {(card.player, card.total) for card in all_cards if card.points}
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
            elif len(card.entries) == 1 and (card.player, card.total) in boxed:
                doubt = "has no boxes, and is the total of another card"
            elif are_all_rare or chances[card.total] < RAREST:
                doubt = "is too high to be likely for one game"
            elif card.total < odds.mean / 5:
                doubt = "is too low to be likely for a whole game"
            else:
                continue
            self._reading.ask(f"{self._at(card)}: {card.total:.0f} {doubt}.", card.place, meaning="game")


def _is_odd(game: Game, usual: list[str]) -> bool:
    return any(kind and own not in (kind, None) for kind, own in zip(usual, game.key_kinds, strict=True))


def _odd_row(game: Game, groups: list[list[Scores]], follows_the_foot: bool) -> tuple[str, str]:
    """What the row is, or else the doubt: if nothing explains its numbers, it may be a game after all."""
    for kind, _, _ in agreements(game.scores, groups):
        return f"the {kind} of other games", ""
    if follows_the_foot or not all(50 <= score <= 1000 and score % 1 == 0 for score in game.scores.values()):
        return "no game", ""
    return "", _UNLIKE


def _plain_row(
    game: Game, groups: list[list[Scores]], has_key: bool, games: int, above: list[list[Scores]], stands_out: bool
) -> tuple[str, str]:
    """What the row is, if it is certainly no game, or else any doubt. Two real scores may happen to be the means."""
    doubt = ""
    for kind, same, group in agreements(game.scores, [group for group in groups if len(group) > 1]):
        is_whole = same == len(game.cards) and group in above
        is_foot = is_whole and len(group) > 2 and kind != "median"  # few keep medians
        if same > 1 and (kind == "sum" or (is_foot and (stands_out or same > 2))):
            return f"the {kind} of other games", ""
        is_rare = COINCIDENCE**same * games * (0.1 if kind == "sum" else 20) < UNLIKELY
        is_telling = is_rare or (is_whole and (same > 1 or kind in ("sum", "mean")) and len(group) > 3)
        outweighs_a_key = kind == "sum" or (kind == "mean" and same == len(game.cards) and len(group) > 3)
        if is_telling and (outweighs_a_key or not has_key):
            doubt = doubt or f"this is the {kind} of other games"
    return "", doubt


def _whose(card: Card) -> str:
    return f"the {'column' if card.beside else 'row'} {card.player[:40]}"


def _boxes(card: Card) -> list[float | None]:
    """In one order, however the table has them."""
    cells = {line_of(label): cell for label, cell, _ in card.entries}
    return [number_in(cells[box]) for box in sorted(BOXES.intersection(cells))]


def _is_over_games(card: Card) -> bool:
    """A formula may add up the parts of one card, in its own row. Beside other people's totals, it has no parts."""
    return isinstance(card.cell, Formula) and (bool(card.beside) or not card.cell.is_within_its_row)

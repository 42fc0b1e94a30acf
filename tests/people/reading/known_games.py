"""Made-up games whose every box is known."""

from typing import NamedTuple

import yahtzee as yz

RULES = yz.load_rules()
TITLES = [box.replace("_", " ").capitalize() for box in RULES.boxes]
PEOPLE = ["Kim", "Lee", "Åke", "Gran", "Mary Jo", "Tom"]


class Card(NamedTuple):
    game: int
    player: str
    points: list

    @property
    def total(self):
        return sum(self.points) + 35 * (sum(self.points[:6]) >= 63)


def random_games(random, games):
    def points():
        upper = [face * random.randint(1, 4) for face in range(1, 7)]
        fixed = [random.choice([0, prize, prize]) for prize in (25, 30, 40, 50)]
        return [*upper, random.randint(10, 28), random.choice([0, 14, 21, 26]), *fixed, random.randint(12, 28)]

    people = random.sample(PEOPLE, random.randint(2, 4))
    return [Card(game, name, points()) for game in range(1, games + 1) for name in people]

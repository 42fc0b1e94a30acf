"""What people call the boxes and the other lines of a card: in logs, on scorecards, on cards and in rules.

Names are compared by their letters and digits alone, so case, spacing, accents and punctuation never matter.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from yahtzee._support.errors import unknown
from yahtzee.core.game.boxes import LOWER_BOXES, UPPER_BOXES

# English, then German, then Swedish, Norwegian and Danish, then French, Dutch and Spanish.
_BOXES = {
    "ones": "one, 1s, ace, aces, Einser, Einer, 1er, ettor, enere, ettere, 1ere, as, enen, eenen, unos, ases, les 1",
    "twos": "two, 2s, deuces, Zweier, 2er, tvåor, toere, 2ere, deux, tweeën, doses, les 2",
    "threes": "three, 3s, Dreier, 3er, treor, treere, 3ere, trois, drieën, treses, les 3",
    "fours": "four, 4s, Vierer, 4er, fyror, firere, 4ere, quatre, vieren, cuatros, les 4",
    "fives": "five, 5s, Fünfer, Fuenfer, 5er, femmor, femmere, 5ere, cinq, vijven, cincos, les 5",
    "sixes": "six, 6s, Sechser, 6er, sexor, seksere, 6ere, zessen, seises, les 6",
    "one_pair": "pair, 1 pair, Paar, ein Paar, 1 Paar, par, ett par, et par, 1 par, paire, pareja",
    "two_pairs": "two pair, 2 pair, 2 pairs, zwei Paare, 2 Paare, två par, to par, 2 par, double paire, twee paar",
    "three_of_a_kind": "3 of a kind, 3 of kind, three of kind, 3 kind, three kind, 3oak, 3k, 3x, trips, "
    "Dreierpasch, 3er Pasch, tretal, triss, tre like, 3 like, tre ens, 3 ens, brelan, drie gelijke, 3 gelijke, "
    "drie dezelfde, 3 dezelfde, trío, tres iguales, 3 iguales",
    "four_of_a_kind": "4 of a kind, 4 of kind, four of kind, 4 kind, four kind, 4oak, 4k, 4x, quads, "
    "Viererpasch, 4er Pasch, fyrtal, fire like, 4 like, fire ens, 4 ens, carré, vier gelijke, 4 gelijke, "
    "vier dezelfde, 4 dezelfde, póker, póquer, cuatro iguales, 4 iguales",
    "full_house": "FH, house, full, kåk, hus, fullt hus, fuldt hus, vol huis",
    "small_straight": "sm straight, s straight, sm str, SS, small, short, short straight, low straight, "
    "little straight, kleine Straße, kl Straße, liten stege, liten straight, lille straight, "
    "petite suite, kleine straat, escalera pequeña, escalera corta, escalera menor",
    "large_straight": "lg straight, l straight, lg str, LS, large, long, long straight, high straight, "
    "big straight, große Straße, gr Straße, stor stege, stor straight, "
    "grande suite, grote straat, escalera grande, escalera larga, escalera mayor",
    "yahtzee": "yatzee, yahtzy, yacht, 5 of a kind, five of a kind, 5 kind, Kniffel, yatzy, yams, yam, generala",
    "chance": "choice, chans, sjanse, chancen, kans, vrije keus, vrije keuze, azar, libre, suerte, oportunidad",
}
_OTHER_LINES = {
    "upper_bonus": "bonus, top bonus, upper section bonus, Bonus oben, Bonus bei 63 oder mehr, prime, bono, "
    "bonificación",
    "extra_yahtzees": "extra yahtzee, yahtzee bonus, yahtzee bonuses, bonus yahtzee, bonus yahtzees, extras, "
    "extra yahtzee bonus, Kniffel Bonus, Extra Kniffel, weitere Kniffel, yatzy bonus, additional yahtzees, "
    "additional yahtzee, bonus yams, yams bonus, yahtzee extra",
}
_HOW_TO_SCORE = re.compile(r"(?<=.)(sequenceof[45]|5ofakind|(countand)?add(only|totalof).*|totalofall.*|score\d+.*)$")
_TOTAL = re.compile(
    r"totaa?l|gesamt|summ[ea]$|^summe[ou]|sum$|^sum(?:of|upper|lower)"
    r"|^(?:ialt|final(?:score)?|endstand|ergebnis)$"
)


@lru_cache(4096)
def squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


_LINES = {
    squeezed(name): line
    for line, names in (dict.fromkeys(UPPER_BOXES + LOWER_BOXES, "") | _BOXES | _OTHER_LINES).items()
    for name in [line, *names.split(", ")]
    if name
}


@lru_cache(4096)
def line_named(text: str) -> str | None:
    """The box, "upper_bonus", "extra_yahtzees" or "total" that a label means. A note, or how to score, may follow."""
    label = squeezed(re.sub(r"(?<=\w)\s*[(\[=].*", "", text))
    label = _HOW_TO_SCORE.sub("", label)
    if label in _LINES:
        return _LINES[label]
    if label.startswith("bonusif"):
        return "upper_bonus"
    return "total" if _TOTAL.search(label) else None


def find_box(text: str, boxes: Sequence[str], what: str = "box") -> str:
    """The one of these boxes that a user means by "Full House", "aces" or "3-Kind"."""
    box = line_named(str(text))
    if box is None or box not in boxes:
        raise unknown(what, text, boxes)
    return box

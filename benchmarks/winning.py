"""Targets and win-seeker."""

import yahtzee as yz
from benchmarks.measure import peak_megabytes, timed
from yahtzee._support.cache import cache_files


def rows():
    yield "All targets up to 600, memory", f"{peak_megabytes('yz.target(250)'):,.0f} MB"

    for seat, pair in [("second", ("optimal", "win-seeker")), ("first", ("win-seeker", "optimal"))]:
        yield (
            f"`win-seeker` from the {seat} seat, 20,000 games",
            f"{yz.duel(*pair, 20_000, seed=2026).without_luck:.3%}",
        )
    late = "ones=3,twos=6,threes=9,fours=12,fives=15,three_of_a_kind=22,four_of_a_kind=0,"
    late += "full_house=25,small_straight=30,large_straight=0,yahtzee=50"
    for name, card, aim in [
        ("for a target", "", {"target": 300}),
        ("against a card", "", {"opponent_card": "yahtzee=50"}),
        ("in the exact endgame", late, {"opponent_card": late}),
    ]:
        yield (
            f"`advise` {name}",
            f"{timed(lambda card=card, aim=aim: yz.advise('11346', 2, card, **aim)).wall * 1000:.1f} ms",
        )
    yield "The disk cache after all of the above", f"{sum(path.stat().st_size for path in cache_files()) / 1e6:,.0f} MB"

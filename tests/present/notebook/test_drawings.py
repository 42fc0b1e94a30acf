"""Cards, dice, mistakes and the chain, as a browser shows them."""

import re
from html import unescape

import pandas as pd
import pytest
from helpers import DATA
from plotly.offline import get_plotlyjs

import yahtzee as yz

GOLD = "rgb(255, 209, 102)"
LATE = yz.Card("sixes=24,yahtzee=0", open="full_house,chance")
# For each row of dice: each die's number of pips, and whether it is gold.
DICE = """rows => rows.map(row => [...row.querySelectorAll('g')].map(die => [
    die.lastChild.getAttribute('d').match(/M/g).length, getComputedStyle(die.firstChild).fill]))"""


def shown(page, thing):
    page.set_content(f"<!doctype html><meta name=viewport content='width=device-width'>{thing._repr_html_()}")
    return page


def rows_of_dice(page):
    """Each as its faces, and those that are marked as kept."""
    rows = page.locator("svg").evaluate_all(DICE)
    return [("".join(str(n) for n, _ in row), "".join(str(n) for n, fill in row if fill == GOLD)) for row in rows]


def test_advice_and_its_reason_mark_the_kept_dice(shared_phone):
    advice = yz.advise("11346", 1)
    assert rows_of_dice(shown(shared_phone, advice)) == [("11346", "34")]
    assert rows_of_dice(shown(shared_phone, advice.why("1"))) == [("11346", "34"), ("11346", "1")]
    assert rows_of_dice(shown(shared_phone, yz.Position("65225"))) == [("22556", "")]


def test_the_worst_moves_are_those_of_the_table(shared_phone):
    graded = yz.grade(DATA / "log.csv")
    wanted = [
        (row.dice, "".join(filter(str.isdigit, move)))
        for row in graded.worst(3).itertuples()
        for move in (row.best, row.move)
    ]
    assert rows_of_dice(shown(shared_phone, graded.worst_moves(3))) == wanted and len(wanted) == 6


def test_a_player_s_name_stays_text(shared_phone, tmp_path):
    name = "<img src=x> & 'Jo\""
    pd.read_csv(DATA / "log.csv", dtype=str).assign(player=name).to_csv(tmp_path / "log.csv", index=False)
    page = shown(shared_phone, yz.grade(tmp_path / "log.csv").worst_moves(1))
    assert name in page.inner_text("li") and name in page.get_attribute("figure", "aria-label")


@pytest.mark.parametrize("rules", ["handheld", "yatzy"])
def test_a_card_fits_a_phone_and_says_what_it_shows(shared_phone, rules):
    card = yz.Card("ones=3,sixes=30,chance=22", rules=rules)
    page = shown(shared_phone, card)
    text = " ".join(page.inner_text("figure").split())
    assert all(line in text for line in ("Ones 3 Twos Threes", "Upper sum 33", "Chance 22", "Total 55"))
    assert page.get_attribute("figure", "aria-label").startswith("Ones 3, Sixes 30, Chance 22, Upper sum 33")
    assert page.evaluate("document.body.scrollWidth <= innerWidth") and not page.locator("table, script").count()


def test_a_position_can_be_read_without_its_markup_and_claims_no_total_that_it_lacks():
    text = " ".join(unescape(re.sub("<[^>]*>", " ", yz.Position("11346", 1, LATE)._repr_html_())).split())
    assert text.startswith("1 reroll left Dice: 11346 Ones ✓") and "Sixes 24" in text
    assert "Total" not in text and "bonus" not in text


def test_the_diagram_has_the_published_chances(shared_phone):
    diagram = yz.matching_chain().diagram()
    assert "From 3 alike: 69.44% to 3 alike, 27.78% to 4 alike, 2.78% to 5 alike." in str(diagram)  # 25, 10, 1 in 36
    shared_phone.goto(shown(shared_phone, diagram).get_attribute("img", "src"))
    labels = [label for label in shared_phone.locator("text").all_text_contents() if "%" in label]
    assert labels == re.findall(r"[\d.]+%", str(diagram)) and len(labels) == 15
    shared_phone.goto("about:blank")
    with pytest.raises(yz.YahtzeeError, match="For a diagram"):
        yz.matching_chain(8).diagram()


def test_a_long_title_is_whole_and_clear_of_the_legend(shared_phone):
    title = "The computer's win rate, moving second, from one export to the next. Error bars: 95% intervals"
    figure = yz.plot.bars(pd.DataFrame([[1, 2, 3]], columns=["perfect play", "the stock handheld", "you"]), title, "")
    chart = figure.to_html(include_plotlyjs=False, full_html=False, default_width="340px")
    shared_phone.set_content(f"<!doctype html><script>{get_plotlyjs()}</script>{chart}")
    drawn, legend = (shared_phone.locator(part).bounding_box() for part in (".gtitle", ".legend"))
    assert shared_phone.locator(".gtitle").text_content() == title
    assert drawn["x"] + drawn["width"] < 348 and 8 <= drawn["y"] < legend["y"] - drawn["height"]

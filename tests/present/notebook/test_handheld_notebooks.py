"""The notebooks on the handheld follow their inputs. They run in this process, which is far quicker than a kernel."""

import re
from html import unescape

import nbformat
import pytest
from helpers import DATA, ROOT
from plotly.graph_objects import Figure

import yahtzee as yz
from yahtzee.present.notebook import authoring

STOCK = yz.sample_export().read_text()
OPTIMUM = "Perfect play averages 254."


@pytest.fixture
def shown_by(monkeypatch):
    def run(name, **inputs):
        """The text and the figures that it shows."""
        shown, names = [], {}
        monkeypatch.setattr(authoring, "display", lambda thing, metadata=None: shown.append(thing))
        for cell in nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4).cells:
            tags = cell.metadata.get("tags", [])
            if cell.cell_type == "code" and "live" not in tags:
                exec(cell.source, names)
                names |= inputs if "parameters" in tags else {}
        text = "\n".join(thing.data for thing in shown if not isinstance(thing, Figure | yz.Position))
        return unescape(text), [thing for thing in shown if isinstance(thing, Figure)]

    return run


def samples(*names):
    return [*map(yz.sample_export, names)]


@pytest.mark.parametrize(
    ("exports", "own_bars", "says"),
    [
        ([], ["this handheld"], ["averages 212 to 222", "most on the upper bonus", "is an example", "\nYes. "]),
        (str(yz.sample_export("v1-50-games")), ["this handheld"], ["come from v1-50-games.txt", "50 games and won 21"]),
        (samples("v1-factory"), ["our model of it"], ["should average 213", "no box averages", "\nNot yet. "]),
        (samples("v1-overflow"), ["our model of it"], ["go wrong after 1,000 games"]),
        (samples("v2-50-games"), ["this handheld"], ["these scores fit that", "does not learn"]),
        (STOCK[: len(STOCK) // 2], [], ["its export is cut off", "We cannot tell from this export"]),
        (DATA / "v1-installed.txt", ["on Normal", "on Hard", "on God Mode"], ["None of its levels", "on purpose"]),
        (samples("v2-installed"), ["on Normal", "on Hard", "on God Mode"], ["Its learner has learned from"]),
        (samples("v1-200-games", "v1-50-games"), ["this handheld"], ["history of one device", "212 to 222"]),
    ],
    ids=["example", "one file", "new", "overflowed", "V2", "cut off", "installed", "learner", "history"],
)
def test_the_page_on_a_device_is_about_the_export_given(shown_by, exports, own_bars, says):
    text, (standing, *_) = shown_by("04-my-device", exports=exports)
    (bars,) = standing.data
    assert list(bars.y) == ["a beginner", *own_bars, "perfect play"] and bars.x[-1] == pytest.approx(253.9702, abs=1e-4)
    assert OPTIMUM in text.partition("\n")[0] and [words for words in says if words not in text] == []
    assert ("is an example" in text) == (not exports) and not re.search(r"\bnan\b|\bNone\b(?! of)", text)


@pytest.mark.slow
@pytest.mark.parametrize("games", [10, 200])
def test_a_small_sample_does_not_refute_a_true_claim(shown_by, games):
    text, _ = shown_by("10-verdicts", games=games, perfect_games=100)
    verdicts = dict(re.findall(r"### (\w+)\. .*\n\n\*\*(.*?)\.\*\*", text))
    assert {verdicts["5"], verdicts["11a"]} <= {"Holds", "Holds, but barely", "Too few games to tell"}
    assert verdicts["7"] == "Fails" and f"in {games} games on the same dice" in text
    assert f"and {[*verdicts.values()].count('Fails')} fail." in text

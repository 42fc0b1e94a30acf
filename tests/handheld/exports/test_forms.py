"""Every form that an export arrives in reads like the clean one."""

import pytest
from export_forms import FORMS
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import yahtzee as yz
from yahtzee.handheld.exports.export import SIZE_LIMIT

V1, V2 = (yz.sample_export(name).read_text("utf-8") for name in ("v1-200-games", "v2-50-games"))


def facts(export):
    return export.firmware, export.games, export.wins, export.weights, export.warnings, export.cells.numbers


@pytest.mark.parametrize("text", [V1, V2], ids=["v1", "v2"])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_like_the_clean_export(form, text):
    assert [*map(facts, yz.read_exports(FORMS[form](text)))] == [*map(facts, yz.read_exports(text))]


@pytest.mark.parametrize("form", ["CRLF", "#NAME?", "time stamps", "xlsx"])
def test_several_exports_in_one_log_are_each_kept(form):
    assert [*map(facts, yz.read_exports(FORMS[form](V1 + V2 + V1)))] == [*map(facts, yz.read_exports(V1, V2, V1))]


def test_a_paste_from_category_stats_recovers_the_record():
    one, two = yz.read_exports("".join(text[text.index("CATEGORY") :].partition("===")[0] for text in (V1, V2)))
    assert (one.firmware, one.games, one.wins, one.training_games, one.warnings) == ("v1", 200, 76, 150, ())
    assert (two.firmware, two.games, two.wins, two.warnings) == ("v2", 50, None, ())  # V2 prints no wins there


@pytest.mark.slow
def test_a_cut_anywhere_gives_whole_sections_and_a_warning():
    (clean,) = yz.read_exports(V1)
    for end in range(V1.index("CATEGORY"), V1.index("Variant 4")):
        (cut,) = yz.read_exports(V1[:end])
        assert cut.cells.numbers.items() <= clean.cells.numbers.items()
        assert "cut off" in cut.warnings[0] and cut.firmware == "v1"


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("Total Games,200", "Total Games,20", None),
        ("Total Wins,76", "Total Wins,6", None),
        ("Training Games,150", "Training Games,15", None),
        ("Twos,200,76", "Twos,20076", "Mean in Twos"),
        ("38,14", "38,1", "Mean in Sixes"),
        ("Lg Straight,200,76,38,28", "Lg Straight,200,76,38,8", "Mean in Large straight"),
        ("Human),35", "Human),3", "Games with the upper bonus"),
        ("rolls),5597", "rolls),597", "Turns with 3 presses of Roll"),
        ("Priority,5.0", "Priority,50", "weights"),
        ("Low Value,25", "Low Value,2", "weights"),
        ("Value,8.8", "Value,8.", "weights"),
        ("Priority,0.40", "Priority,0.4", "weights"),
        ("Priority,0.8", "Priority,08. Jan", "weights"),
    ],
)
def test_a_dropped_character_is_caught(old, new, lost):
    found = yz.diagnose(V1.replace(old, new, 1))
    export = found.export
    assert found.warnings and (export.games, export.wins, export.training_games) == (200, 76, 150)
    assert (export.weights is None) == (lost == "weights") and lost not in found.figures.index


def test_a_title_short_of_a_letter_still_reads():
    assert facts(*yz.read_exports(V1.replace("STRATEGY WEIGHTS", "STRATEGY WEIGTS"))) == facts(*yz.read_exports(V1))


def test_a_section_that_neither_title_nor_header_names_is_reported():
    (export,) = yz.read_exports(V1.replace("OPPONENT ANALYSIS", "OPPONENT ANALYSS"))
    assert "OPPONENT ANALYSIS" in export.warnings[0] and "OPPONENT ANALYSIS" not in export.tables
    assert (export.games, export.wins) == (200, 76)


def test_unknown_rows_are_kept_and_reported():
    text = V1.replace("Total Wins", "Best Score,412\nTotal Wins").replace(
        "====== END", "HARD LEVEL\nVariant 1,7\n====== END"
    )
    (export,) = yz.read_exports(text)
    assert export.unknown_rows == (("BASIC PERFORMANCE", "Best Score", "412"), ("HARD LEVEL", "Variant 1", "7"))
    assert "Best Score" in export.warnings[0] and export.games == 200


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no export"),
        (b"name,score\nAnn,250\n", "no export"),
        (bytes(range(256)) * 50, "no export"),
        (b"PK\x03\x04 broken", "not a readable"),
        (V1[:120].encode(), "cut off"),
        (bytes(SIZE_LIMIT + 1), "limit of 8 MB"),
        (V2.encode() * 201, "more than 200"),
    ],
    ids=range(7),
)
def test_what_is_no_export_says_so(data, cause):
    with pytest.raises(yz.YahtzeeError, match=cause):
        yz.read_exports(data)


JUNK = st.one_of(st.binary(max_size=6), st.sampled_from([b"0", b"99999", b",", b"\n", b"-", b'"', b"."]))


@pytest.mark.slow
@pytest.mark.usefixtures("small_yardsticks")
@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([V1, V2]),
    st.lists(st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 1, 2, 40, 900]), JUNK), max_size=12),
)
def test_a_mangled_export_gives_a_result_or_a_clear_error(text, edits):
    data = text.encode()
    for place, length, junk in edits:
        start = int(place * len(data))
        data = data[:start] + junk + data[start + length :]
    try:
        history = yz.history(data, text)
    except yz.YahtzeeError as error:
        assert "the upload" in str(error)
    else:
        found = history.diagnoses[0]
        assert not (found.figures["low"] > found.figures["high"]).any()
        assert "nan" not in str(found) and "<table" in found._repr_html_() + history._repr_html_()

"""No stored game is lost: not to another tab, the Back button, a look at it, full storage or an import."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import DATA, run
from playwright.sync_api import expect
from screens import Game

import yahtzee as yz

pytestmark = pytest.mark.slow

PREFIX = "yahtzee.game."
LAST_BOX = json.loads((DATA / "stored-game-v1.json").read_text())  # Ann and Bob, who has only to fill Chance
ID = LAST_BOX["id"]
EARLY = LAST_BOX | {"moves": LAST_BOX["moves"][:3]}  # Ann has filled Ones
SCORES = [{"score": 150, "mistakes": 1}, {"score": 99, "mistakes": 2}]
FINISHED = LAST_BOX | {"moves": [*LAST_BOX["moves"], {"box": "chance"}], "results": SCORES}
PAD = json.loads((DATA.parent / "release/data/formats/pad-game-v2.json").read_text("utf-8"))
FILL_STORAGE = """() => {
    for (let size = 2 ** 23; size >= 1; size /= 2)
        try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size) } catch {}
}"""


@pytest.fixture(scope="module")
def context(apps, launch_chromium):
    """A phone with its back/forward cache on, which Playwright turns off, and which needs a server."""
    handler = partial(SimpleHTTPRequestHandler, directory=apps)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        chromium = launch_chromium(ignore_default_args=["--disable-back-forward-cache"])
        context = chromium.new_context(
            base_url=f"http://127.0.0.1:{server.server_port}",
            viewport={"width": 390, "height": 760},
            has_touch=True,
            is_mobile=True,
        )
        context.add_init_script("addEventListener('pageshow', (event) => (window.wasCached = event.persisted))")
        context.on("dialog", lambda dialog: dialog.accept())
        faults = []
        context.on("weberror", lambda fault: faults.append(fault.error))
        yield context
        chromium.close()
        server.shutdown()
    assert not faults


class Tab(Game):
    def __init__(self, context):
        super().__init__(context.new_page().locator("#app"))
        self.rows = self.root.locator(".games li")
        self.alert = self.root.get_by_role("alert")
        self.outcome = self.root.locator(".outcome")

    def visit(self, address="play.html"):
        self.page.goto(address)
        return self

    def hold(self, *games, in_play=None, **texts):
        """Make these all that the browser has stored, and open the page afresh."""
        texts |= {game["id"]: json.dumps(game, separators=(",", ":")) for game in games}  # as tight as the page's own
        items = {PREFIX + id: text for id, text in texts.items()}
        items |= {"yahtzee.in-play.site": in_play} if in_play else {}
        self.visit("strategy-card.html")
        self.page.evaluate("items => void (localStorage.clear(), Object.assign(localStorage, items))", items)
        self.visit()
        expect(self.root.locator(".setup, .game")).to_be_visible()

    def stored(self):
        items = self.page.evaluate("({...localStorage})")
        return {key.removeprefix(PREFIX): text for key, text in items.items() if key.startswith(PREFIX)}

    def moves(self):
        return json.loads(self.stored()[ID])["moves"]

    def stop_listening(self):
        """As a tab that the phone has put to sleep, it hears nothing of the others."""
        self.page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")

    def saved_by(self, button):
        with self.page.expect_download() as download:
            self.tap(button)
        return download.value.path()

    def take(self, content):
        content = content.encode() if isinstance(content, str) else content
        self.root.locator("[type=file]").set_input_files({"name": "ours.json", "mimeType": "", "buffer": content})


@pytest.fixture
def tabs(context):
    yield partial(Tab, context)
    for page in context.pages:
        page.close()


@pytest.fixture
def tab(tabs):
    return tabs()


def backup(*games, **fields):
    return json.dumps({"format": "yahtzee backup", "version": 1, "games": games, "unread": []} | fields)


def on_day(game, day):
    return game | {"id": f"2026-11-{day:02}", "started": f"2026-11-{day:02} 18:00:00"}


def test_resume_in_a_stale_list_opens_the_game_as_it_stands_and_a_stale_move_is_refused(tab, tabs):
    tab.stop_listening()
    tab.hold(EARLY)
    other = tabs().visit()
    other.tap("Resume")
    other.throw("66666")
    other.score("Yahtzee")
    expect(other.written).to_have_count(2)
    played = other.stored()
    tab.page.wait_for_function("([key, text]) => localStorage[key] == text", arg=[PREFIX + ID, played[ID]])
    tab.tap("Resume")
    expect(tab.written).to_have_count(2)
    assert tab.stored() == played

    other.throw("55555")
    tab.page.wait_for_function("key => localStorage[key].includes('55555')", arg=PREFIX + ID)
    tab.throw("12346")
    expect(tab.offers.first).to_be_visible()
    assert tab.faces() == "55555" and len(tab.moves()) == 6


@pytest.mark.parametrize("left", ["list", "game"])
def test_back_to_a_cached_page_shows_the_game_as_it_stands(tab, left):
    tab.hold(LAST_BOX, in_play=ID)
    if left == "list":
        tab.tap("New game")
    tab.visit("play.html?again")
    tab.score("Chance")
    expect(tab.result).to_be_visible()
    played = tab.stored()
    tab.page.go_back(wait_until="commit")
    # Playwright loses its hold on a restored page, so the browser is asked directly.
    browser = tab.page.context.new_cdp_session(tab.page)

    def when(condition, then):
        wait = f"new Promise((done) => setInterval(() => ({condition}) && done(), 20)).then(() => {then})"
        found = browser.send("Runtime.evaluate", {"expression": wait, "awaitPromise": True, "returnByValue": True})
        return found["result"]["value"]

    assert when("window.wasCached !== undefined", "[wasCached, location.search]") == [True, ""]
    if left == "list":
        row = "document.querySelector('.games li button')"
        assert when("true", f"({row}.click(), {row}.textContent)") == "Review"
    shown = "document.querySelector('.game')"
    assert "Finished" in when(shown, f"{shown}.textContent")
    assert when("true", f"localStorage['{PREFIX + ID}']") == played[ID]


def test_a_game_deleted_in_another_tab_stays_deleted(tab, tabs):
    tab.stop_listening()
    tab.hold(LAST_BOX, on_day(FINISHED, 1))
    playing, other = tabs().visit(), tabs().visit()
    playing.tap("Resume")
    expect(playing.offers).to_have_count(1)
    for left in (1, 0):
        other.tap(other.button("Delete").first)
        expect(other.rows).to_have_count(left)
    expect(playing.alert).to_contain_text("That game is not in this browser.")
    tab.tap("Review")
    expect(tab.alert).to_contain_text("That game is not in this browser.")
    assert tab.stored() == {}


def test_a_review_opens_at_its_result_writes_nothing_and_leaves_the_game_in_play(tab, tabs):
    tab.hold(LAST_BOX, *(on_day(FINISHED, day) for day in range(1, 8)), in_play=ID)
    before = tab.stored()
    tab.tap("New game")
    expect(tab.rows.nth(5).locator(".winner")).to_have_text("Ann 150")
    expect(tab.rows.nth(5)).to_contain_text("Ann won")
    expect(tab.rows.first.locator(".winner")).to_have_count(0)
    tab.tap(tab.rows.nth(5).get_by_role("button", name="Review"))
    expect(tab.result).to_be_in_viewport(ratio=1)
    expect(tab.root.get_by_text("Played on 2026-11-03 at 18:00")).to_be_in_viewport(ratio=1)
    expect(tab.button("Undo")).to_have_count(0)
    expect(tabs().visit().offers).to_have_count(1)
    tab.page.get_by_text("History", exact=True).tap()
    tab.tap("Back to the game")
    expect(tab.offers).to_have_count(1)
    assert tab.stored() == before


def test_a_reviewed_game_takes_no_undo_after_a_reload(tab):
    tab.hold(LAST_BOX, in_play=ID)
    tab.score("Chance")
    expect(tab.button("Undo")).to_be_visible()
    tab.tap("New game")
    tab.tap("Review")
    expect(tab.result).to_be_visible()
    tab.page.reload()
    expect(tab.result).to_be_visible()
    expect(tab.button("Undo")).to_have_count(0)


def test_a_damaged_game_is_listed_to_be_saved_or_deleted_with_no_warning(tab):
    cut = json.dumps(LAST_BOX)[:500]
    tab.hold(FINISHED, in_play=ID, cut=cut)
    expect(tab.result).to_be_visible()
    expect(tab.alert).to_have_count(0)
    tab.tap("New game")
    row = tab.rows.filter(has_text="A damaged game")
    assert tab.saved_by(row.get_by_role("button", name="Save")).read_text() == cut
    expect(tab.alert).to_have_count(0)
    tab.tap(row.get_by_role("button", name="Delete"))
    expect(tab.rows).to_have_count(1)
    assert list(tab.stored()) == [ID]


def test_full_storage_says_what_will_be_lost_and_the_backup_holds_it(tab):
    tab.hold(EARLY, on_day(FINISHED, 1), in_play=ID)
    tab.page.evaluate(FILL_STORAGE)
    tab.throw("66666")
    tab.score("Yahtzee")
    expect(tab.alert).to_contain_text("storage is full, so a reload would lose the latest moves")
    tab.tap("New game")
    expect(tab.alert).to_contain_text("will lose the last 2 moves in the game of 2026-12-25 19:30")
    expect(tab.root).not_to_contain_text("stays among your games")
    assert len(json.loads(tab.saved_by("Back up").read_bytes())["games"][0]["moves"]) == 5
    assert len(tab.moves()) == 3
    tab.tap(tab.button("Delete").last)
    expect(tab.alert).to_have_count(0)
    assert len(tab.moves()) == 5


def test_back_up_clear_and_import_brings_every_game_back(tab):
    games = [LAST_BOX, on_day(FINISHED, 1) | {"rules": "grans"}, PAD]
    unread = {"cut": '{"version":1,"seats":[{"name":"Zoë', "newer": '{"version":99}'}
    tab.hold(*games, **unread)
    text = tab.saved_by("Back up").read_text("utf-8")
    expect(tab.outcome).to_contain_text("Backed up 5 games as yahtzee-backup-")
    tab.hold()
    with tab.page.expect_file_chooser() as chooser:
        tab.tap("Import a backup")
    chooser.value.set_files({"name": "ours.json", "mimeType": "", "buffer": text.encode()})
    expect(tab.outcome).to_have_text("Added 3 games. Added 2 games that this page cannot open.")
    stored = tab.stored()
    assert [json.loads(stored[game["id"]]) for game in games] == games and stored.items() >= unread.items()
    for resaved in [text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16")]:
        tab.take(text.replace('"Ann"', '"Amy"'))
        expect(tab.alert).to_contain_text("no longer match its checksum")
        tab.take(resaved)
        expect(tab.outcome).to_have_text("Skipped 5 games that you already have.")
    assert tab.stored() == stored
    tab.tap("Resume")
    expect(tab.written).to_have_count(25)


def test_an_import_takes_a_later_state_never_an_earlier_and_keeps_both_of_two_that_parted(tab):
    def now():
        return json.loads(tab.stored()[ID])

    tab.hold(LAST_BOX, in_play=ID)
    tab.score("Chance")
    expect(tab.result).to_be_visible()
    finished = now()
    tab.tap("Undo")
    tab.tap("Undo")
    undone = now()
    tab.throw("66666")
    parted = now()
    assert [len(game["moves"]) for game in (finished, undone, parted)] == [56, 54, 55]
    elsewhere = LAST_BOX | {"moves": [*undone["moves"], {"dice": "11111", "held": []}]}
    cases = [  # what is stored, what is in the file, the message, and what is stored afterwards
        (finished, LAST_BOX, "Skipped", [finished]),
        (LAST_BOX, finished, "up to date", [finished]),
        (undone, finished, "Skipped", [undone]),
        (finished, undone, "up to date", [undone]),
        (parted, finished, "Skipped", [parted]),
        (LAST_BOX, EARLY, "Skipped", [LAST_BOX]),  # neither has a revision
        (EARLY, LAST_BOX, "up to date", [LAST_BOX]),
        (undone, elsewhere, "Kept both", [undone, elsewhere]),
        (elsewhere, LAST_BOX, "Kept both", [elsewhere, LAST_BOX]),
        (elsewhere, finished, "Kept both", [elsewhere, finished]),
        ("damaged", LAST_BOX, "Added 1 game.", ["damaged", LAST_BOX]),
    ]
    tab.tap("New game")
    for here, filed, message, wanted in cases:
        tab.page.evaluate(
            "([key, text]) => { localStorage.clear(); localStorage[key] = text }", [PREFIX + ID, json.dumps(here)]
        )
        tab.take(backup(filed, filed))
        expect(tab.outcome).to_contain_text(message)
        after = tab.stored()
        tab.take(backup(filed, filed, filed))
        expect(tab.outcome).to_have_text("Skipped 3 games that you already have.")
        assert tab.stored() == after
        kept = [json.loads(after[id]) for id in sorted(after)]
        assert [game if game == "damaged" else game["moves"] for game in kept] == [
            game if game == "damaged" else game["moves"] for game in wanted
        ]
        tab.take(backup())
        expect(tab.outcome).to_have_text("The backup holds no games.")


def test_an_import_neither_undoes_a_corrected_name_nor_doubles_its_game(tab):
    tab.hold(LAST_BOX, in_play=ID)
    tab.score("Chance")
    expect(tab.result).to_be_visible()
    played_on = backup(json.loads(tab.stored()[ID]))  # on another phone, under the old names
    tab.hold(LAST_BOX)
    tab.page.get_by_role("link", name="History").tap()
    tab.correct("Ann", "Anna")
    tab.correct("Bob", "Bo")
    corrected = backup(json.loads(tab.stored()[ID]))
    for file, message in [(played_on, "up to date"), (backup(LAST_BOX), "Skipped"), (corrected, "Skipped")]:
        tab.take(backup())
        expect(tab.outcome).to_contain_text("no games")
        tab.take(file)
        expect(tab.outcome).to_contain_text(message)
        expect(tab.rows.locator(".player")).to_have_text([re.compile(r"^Anna \d+"), re.compile(r"^Bo \d+")])


def test_a_corrected_name_stays_corrected_in_a_new_game_and_in_older_games_that_are_imported(tab):
    old = FINISHED | {"started": "2020-01-01 19:00:00"}
    tab.hold(old, in_play=ID)
    tab.tap("New game")
    tab.root.get_by_label("Name of player 2").fill("Cy")
    tab.page.get_by_role("link", name="History").tap()
    tab.correct("Ann", "Anna")
    tab.page.go_back()
    for _ in range(2):
        expect(tab.root.get_by_label("Name of player 1")).to_have_value("Anna")
        expect(tab.root.get_by_label("Name of player 2")).to_have_value("Cy")
        tab.page.reload()
    met = old | {"id": "2", "seats": [{"name": "Ann"}, {"name": "Anna"}]}
    file = backup(old, old | {"id": "1"}, met, old | {"id": "3", "started": "2999-01-01 19:00:00"})
    for outcome in ("Added 3 games.", "Skipped 4 games"):
        tab.take(file)
        expect(tab.outcome).to_contain_text(outcome)
        expect(tab.rows.locator(".winner")).to_have_text(["Ann 150", "Anna 150", "Ann 150", "Anna 150"])


def test_a_game_that_went_two_ways_counts_once(tab):
    tab.hold(PAD)
    tab.page.get_by_role("link", name="History").tap()
    other_way = [*PAD["moves"][:-1], PAD["moves"][-1] | {"points": None}, PAD["moves"][-1]]
    tab.take(backup(PAD | {"moves": other_way, "earlier": [], "revision": 99}))
    expect(tab.outcome).to_contain_text("Kept both")
    for copies in (2, 1):
        expect(tab.rows).to_have_count(copies)
        expect(tab.root.locator(".standings td:nth-child(2)")).to_have_text(["1"] * 3)
        tab.tap(tab.button("Delete").last)


def test_back_forward_and_reload_follow_the_screens(tab):
    tab.hold(LAST_BOX, on_day(FINISHED, 1), in_play=ID)
    before = tab.stored()
    screens = [tab.offers, tab.root.locator(".setup"), tab.root.locator(".past"), tab.result]
    tab.tap("New game")
    tab.page.get_by_role("link", name="History").tap()
    tab.tap("Review")
    for step, places in [(tab.page.go_back, (2, 1, 0)), (tab.page.go_forward, (1, 2, 3))]:
        for place in places:
            step()
            expect(screens[place]).to_be_visible()
            expect(tab.page.locator("nav [aria-current]")).to_have_text("History" if place == 2 else "Play")
            tab.page.reload()
            expect(screens[place]).to_be_visible()
    assert tab.stored() == before


def test_a_file_that_cannot_be_imported_is_told_why_and_changes_nothing(tab, tmp_path):
    tab.hold(EARLY)
    before = tab.stored()
    good = [LAST_BOX, on_day(FINISHED, 1)]
    for content, message in [
        (backup(*good)[:-900], "ours.json is damaged: it is cut short"),
        (backup(*good, LAST_BOX | {"seats": 2}), "game 3 of 3 cannot be read"),
        (backup(*good, unread=[None, None]), "game 3 of 4 cannot be read"),
        (backup(games=None), "its list of games is missing"),
        (backup(*good, version=2, answers=[{"version": 1}]), "its practice answers cannot be read"),
        (backup(*good, version="one"), "it has no version"),
        ("game,turn,roll1\n1,1,12346\n", "is not a backup"),
        (backup(*good, version=3), "is from a newer version of this page"),
        (json.dumps(LAST_BOX), "is not a backup"),
        ("", "is empty"),
        (bytes(range(256)), "is not a backup"),
    ]:
        tab.take(content)
        expect(tab.alert).to_contain_text(message)
    with (tmp_path / "film.mp4").open("wb") as film:
        film.truncate(21_000_000)
    tab.root.locator("[type=file]").set_input_files(film.name)
    expect(tab.alert).to_have_text("film.mp4 is too large: it has 21 MB, and the limit is 20 MB. Nothing was changed.")

    tab.page.evaluate("localStorage.room = 'x'.repeat(10_000)")  # for the update and a game or two, but not for nine
    tab.page.evaluate(FILL_STORAGE)
    tab.page.evaluate("delete localStorage.room")
    tab.take(backup(LAST_BOX, *(on_day(FINISHED, day) for day in range(1, 10))))
    expect(tab.alert).to_contain_text("storage is full: there is no room")
    assert tab.stored() == before
    tab.take(backup(*good))
    expect(tab.outcome).to_have_text("Added 1 game. Brought 1 game up to date.")


@pytest.mark.parametrize("names", [("Ditto", "dito"), ("'t Hooft", "Game 2")])
def test_grade_reads_any_name_in_the_log_and_opens_with_the_person(tab, names):
    seats = [{"name": names[0]}, {"name": names[1], "opponent": "level-0"}]
    tab.hold(FINISHED | {"seats": seats}, in_play=ID)
    log = tab.saved_by("Download the log")
    cards = yz.grade(log).cards
    assert tuple(cards["player"]) == names
    opening = run("grade", log).stdout.splitlines()[0]
    assert names[0] in opening and f"{cards['mistakes'][0]:.1f}" in opening

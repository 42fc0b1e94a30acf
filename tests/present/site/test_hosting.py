"""The pages for players on static hosts: a second visit, no network, the home screen, and two sites on one host."""

import gzip
import json
import os
import re
import shutil
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from helpers import ROOT
from matplotlib.image import imread
from playwright.sync_api import Error, expect
from screens import Game

import yahtzee as yz
from yahtzee.present.site.apps import APPS
from yahtzee.present.site.home_screen import HOME_SCREEN_FILES, IPHONE_ICON, MANIFEST

pytestmark = pytest.mark.slow

RELEASE = ROOT / "tests/release/data/8466f08"
POSITION = "#dice=11346&rerolls=1"
PAGES = [f"{name}.html" for name in APPS]
KEPT = "async () => (await (await caches.open('yahtzee')).keys()).map(({url}) => url)"
# What a page of that release did once its table had loaded.
OLD_VISIT = """async files => {
    const cache = await caches.open("yahtzee");
    await Promise.all([navigator.serviceWorker.register("offline.js"), ...files.map((file) => cache.add(file))]);
    await navigator.serviceWorker.ready;
}"""


class Handler(SimpleHTTPRequestHandler):
    """A plain host, or one that redirects /advisor.html to /advisor."""

    def send_head(self):
        address = urlsplit(self.path)
        if self.server.redirects and address.path.endswith(".html"):
            self.send_response(308)
            self.send_header("Location", address._replace(path=address.path.removesuffix(".html")).geturl())
            return self.end_headers()
        return super().send_head()

    def translate_path(self, path):
        file = self.server.folder / urlsplit(path).path.lstrip("/")
        return f"{file}.html" if self.server.redirects and not file.exists() else str(file)

    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")  # so that only the site's own copies can serve offline
        super().end_headers()

    def copyfile(self, source, outputfile):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, outputfile)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, *, redirects=False):
    """The host's address, and the files that it has sent. After the block there is no network."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        vars(server).update(folder=folder, redirects=redirects, sent=[])
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", server.sent
        finally:
            server.shutdown()


def until(page, script, argument=None):
    """Playwright's own wait takes a promise for true."""
    for _ in range(600):
        if page.evaluate(script, argument):
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"It never held: {script}")


def wait_for_copies(page):
    """Until the cache holds each page of this site as it now is, and a worker is there to serve it."""
    page.evaluate("navigator.serviceWorker.ready")
    check = """async (pages) => {
        const texts = await Promise.all(pages.map(async (page) => (await caches.match(page))?.text()));
        const table = document.querySelector("script[src^='games/']")?.getAttribute("src");
        const hasTable = !table || (texts[0]?.includes(table) && (await caches.match(table)));
        return texts.every((text) => text?.includes("webmanifest")) && Boolean(hasTable);
    }"""
    until(page, check, PAGES)


def ask_advice(page, address):
    page.goto("about:blank")  # or an address that differs only after the # would load nothing
    page.goto(address + POSITION)
    expect(page.locator("#best")).to_contain_text("244.57")


def follow(page, link):
    page.get_by_role("navigation").get_by_role("link", name=link).tap()
    return Game(page.locator("#app"))


@pytest.mark.parametrize("in_folder", [False, True], ids=["root", "folder"])
@pytest.mark.parametrize("redirects", [False, True], ids=["plain", "redirecting"])
def test_the_first_visit_is_small_and_the_second_and_an_offline_one_work(phone, apps, redirects, in_folder):
    with hosting(apps.parent if in_folder else apps, redirects=redirects) as (host, sent):
        site = f"{host}/{apps.name}" if in_folder else host
        phone.goto(f"{site}/play.html?from=mail")
        expect(phone.locator(".setup")).to_contain_text("13 boxes")
        wait_for_copies(phone)
        first_load = {*sent, *(apps / name for name in HOME_SCREEN_FILES)}  # each file once
        assert sum(len(gzip.compress(file.read_bytes())) for file in first_load) < 800_000
        assert [file.name.split(".")[0] for file in sent if file.parent.name == "games"] == ["handheld"]
        ask_advice(phone, f"{site}/advisor.html")
        assert phone.evaluate("navigator.serviceWorker.controller.scriptURL") == f"{site}/offline.js"
    phone.goto(f"{site}/practice.html#daily")
    expect(phone.locator(".practice")).to_contain_text("1 of 5")
    ask_advice(phone, f"{site}/advisor.html?from=chat")
    ask_advice(phone, f"{site}/advisor")
    phone.get_by_label("Rules").select_option("yatzy")
    expect(phone.get_by_role("alert")).to_contain_text("needs the network the first time")
    follow(phone, "Yahtzee")
    expect(phone.locator("body")).to_contain_text("This page needs the network.")
    phone.get_by_role("link", name="Play Yahtzee").tap()
    Game(phone.locator("#app")).tap("Start")
    expect(phone.locator(".prompt")).to_have_text("Your turn: roll.")


def test_the_odds_work_offline(phone, apps):
    with hosting(apps) as (site, _):
        phone.goto(f"{site}/odds.html")
        wait_for_copies(phone)
    phone.goto("about:blank")
    phone.goto(f"{site}/odds.html#goal=large_straight&keep=2345&rolls=2")
    expect(phone.locator("#chance")).to_have_text("55.5556%")


@pytest.mark.parametrize("first", ["", "strategy-card.html"], ids=["front page", "card"])
def test_a_visit_to_any_page_is_enough_and_rules_that_were_never_loaded_say_so(phone, apps, first):
    with hosting(apps) as (site, _):
        phone.goto(f"{site}/{first}")
        wait_for_copies(phone)
    ask_advice(phone, f"{site}/advisor.html")
    phone.goto(f"{site}/play.html#pad")
    phone.get_by_label("Rules").select_option("yatzy")
    expect(phone.get_by_role("alert")).to_contain_text("needs the network the first time")
    expect(phone.locator(".setup")).not_to_contain_text("Loading")
    assert "yatzy" not in phone.evaluate("localStorage['yahtzee.rules /'] ?? ''")  # the advisor would not open
    phone.get_by_label("Rules").select_option("handheld")
    expect(phone.locator(".setup")).to_contain_text("13 boxes")
    Game(phone.locator("#app")).tap("Start")
    expect(phone.locator(".scorecard")).to_be_visible()


def test_a_page_left_open_across_an_update_asks_for_a_reload_and_old_tables_are_cleared(phone, apps, tmp_path):
    shutil.copytree(apps, tmp_path, dirs_exist_ok=True)
    with hosting(tmp_path) as (site, _):
        phone.goto(f"{site}/play.html")
        wait_for_copies(phone)
        for table in [*tmp_path.glob("games/*")]:  # as if every table had changed
            table.rename(table.with_suffix(".new.js"))
        for file in (tmp_path / name for name in [*PAGES, "offline.js"]):
            file.write_bytes(re.sub(rb"(games/[\w-]+\.\w{8})\.js", rb"\1.new.js", file.read_bytes()))
            os.utime(file, (file.stat().st_mtime + 10,) * 2)  # the host tells a changed file by its date
        phone.get_by_label("Rules").select_option("yacht")
        expect(phone.get_by_role("alert")).to_contain_text("reload this page")
        phone.reload()
        phone.get_by_label("Rules").select_option("yacht")
        expect(phone.locator(".setup")).to_contain_text("12 boxes")
        wanted = {*PAGES, *(table.name for name in ("handheld", "yacht") for table in tmp_path.glob(f"games/{name}.*"))}
        until(
            phone,
            f"async (names) => `${{(await ({KEPT})()).map((url) => url.split('/').pop()).sort()}}` == names",
            ",".join(sorted(wanted)),
        )
    phone.reload()
    expect(phone.locator(".setup")).to_contain_text("12 boxes")


@pytest.mark.parametrize("redirects", [False, True], ids=["plain", "redirecting"])
def test_the_worker_and_the_copies_of_an_earlier_release_give_way(phone, apps, tmp_path, redirects):
    (tmp_path / "games").mkdir()
    shutil.copy(RELEASE / "offline.js", tmp_path)
    old_files = [*PAGES, "games/handheld.js", "games/yatzy.js"]
    for name in old_files:
        (tmp_path / name).write_text("An old file")
    for name in ["offline.js", *old_files]:
        os.utime(tmp_path / name, (1e9, 1e9))  # the host tells a changed file by its date
    with hosting(tmp_path, redirects=redirects) as (site, _):
        phone.goto(f"{site}/advisor.html")
        phone.evaluate(OLD_VISIT, [name.replace(".js", ".js?00000000") for name in old_files])
        shutil.rmtree(tmp_path / "games")
        shutil.copytree(apps, tmp_path, dirs_exist_ok=True)
        for _ in range(15 if redirects else 0):  # the old worker fails, and a pause lets the browser fetch the new one
            with suppress(Error):
                phone.goto(f"{site}/advisor.html")
                break
            phone.wait_for_timeout(2000)
        ask_advice(phone, f"{site}/advisor.html")
        wait_for_copies(phone)
        until(phone, f"async () => !(await ({KEPT})()).some((url) => url.endsWith('?00000000'))")
        until(
            phone, "navigator.serviceWorker.ready.then((it) => it.update()).then((it) => !it.installing && !it.waiting)"
        )
    ask_advice(phone, f"{site}/advisor.html?from=chat")
    phone.goto(f"{site}/play.html")
    phone.get_by_label("Rules").select_option("yatzy")  # chosen once on the old site, so it is still there
    expect(phone.locator(".setup")).to_contain_text("15 boxes")


def test_two_sites_on_one_host_share_their_games_and_nothing_else(phone, apps, tmp_path):
    """One is at the root, so its worker also hears the first visit to the other, which has house rules."""
    shutil.copytree(apps, tmp_path, dirs_exist_ok=True)
    yz.report(out=tmp_path / "lees", only="play", rules=RELEASE / "short.toml")
    stored = json.loads((RELEASE / "browser.json").read_text("utf-8"))
    under_house_rules = min(key for key in stored if key.startswith("yahtzee.game."))
    stored["yahtzee.in-play.site"] = under_house_rules.removeprefix("yahtzee.game.")
    with hosting(tmp_path) as (ours, _):
        theirs = f"{ours}/lees"
        ask_advice(phone, f"{ours}/advisor.html")
        phone.locator(".place").first.tap()  # a move makes it a game
        wait_for_copies(phone)
        phone.evaluate("items => Object.assign(localStorage, items) && null", stored)
        game = follow(phone, "Play")
        expect(phone.locator(".games li")).to_have_count(2)
        expect(phone.get_by_role("alert")).to_have_count(0)
        game.tap("Review")
        expect(phone.get_by_role("alert")).to_contain_text("are not here")
        game.start("Alone", names=["Ours"])
        game.tap("Roll")

        phone.goto(f"{theirs}/play.html")
        expect(game.result).to_have_text("Bo won, 26 to 0.")  # where the earlier release left off
        wait_for_copies(phone)
        game.tap("New game")
        game.start("Alone", names=["Theirs"])
    follow(phone, "Advisor")
    expect(phone.get_by_label("Rules")).to_have_value(json.loads(stored[under_house_rules])["rules"])
    expect(phone.locator("#best")).to_have_count(0)
    for site, name in [(ours, "Ours"), (theirs, "Theirs")]:
        phone.goto(f"{site}/play.html")
        expect(game.totals).to_contain_text([name])
    phone.goto(f"{ours}/advisor.html")
    expect(phone.get_by_label("Rules")).to_have_value("handheld")
    follow(phone, "History")
    expect(phone.locator(".games li")).to_have_count(4)
    assert phone.evaluate("key => localStorage[key]", under_house_rules) == stored[under_house_rules]


def test_a_visitor_starts_with_the_official_rules_and_another_choice_is_remembered(phone, tmp_path):
    site = yz.report(out=tmp_path, only="play").parent.as_uri()
    rules = phone.get_by_role("combobox", name="Rules")

    def check(wanted, *addresses):
        for address in addresses:
            phone.goto("about:blank")
            phone.goto(f"{site}/{address}")
            expect(rules).to_have_value(wanted)

    check("official", "advisor.html", "play.html#pad", "play.html")
    expect(phone.get_by_label("Opponent").locator("option")).to_have_text(["Optimal", "Normal", "Hard"])
    check("handheld", f"advisor.html{POSITION}", "play.html?rules=handheld")  # a released link names no rules
    check("official", "play.html")
    rules.select_option("yacht")
    expect(phone.locator(".setup")).to_contain_text("12 boxes")
    check("yacht", "play.html#pad", "play.html")
    other_tab = phone.context.new_page()
    other_tab.goto(f"{site}/advisor.html")
    expect(other_tab.get_by_label("Rules")).to_have_value("yacht")


def test_only_safari_is_warned_and_its_app_on_the_home_screen_is_told_to_import(phone, apps):
    backup = phone.locator(".backup")
    with hosting(apps) as (site, _):
        phone.goto(f"{site}/play.html")
        expect(backup).to_contain_text("Import a backup")
        expect(backup).not_to_contain_text("Safari")
        for fact, value, words in [("vendor", "'Apple Computer, Inc.'", "seven days"), ("standalone", "true", "apart")]:
            phone.add_init_script(f"Object.defineProperty(navigator, '{fact}', {{value: {value}}})")
            phone.reload()
            expect(backup).to_contain_text(words)


def test_the_browser_would_install_it_and_is_asked_to_keep_its_storage(phone, apps):
    phone.add_init_script("navigator.storage.persist = async () => (window.wasAsked = true)")
    with hosting(apps.parent) as (host, _):
        phone.goto(f"{host}/{apps.name}/play.html")
        found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
        assert not found["errors"] and found["manifest"]["startUrl"] == phone.url
        assert found["manifest"]["scope"] == f"{host}/{apps.name}/"
        icons = {icon["src"]: icon["sizes"] for icon in json.loads(found["data"])["icons"]}
        assert {"192x192", "512x512"} <= {*icons.values()}
        assert icons[phone.locator("link[rel=apple-touch-icon]").get_attribute("href")] == "180x180"
        measure = """async (src) => {
            const {width, height} = await createImageBitmap(await (await fetch(src)).blob());
            return `${width}x${height}`;
        }"""
        assert {src: phone.evaluate(measure, src) for src in icons} == icons
        Game(phone.locator("#app")).tap("Start")
        assert phone.evaluate("window.wasAsked")
    picture = imread(apps / IPHONE_ICON)
    assert (picture[..., 3:] == 1).all()  # an iPhone would show black where it is clear
    assert picture[90, 90, :3].min() == 1 and picture[0, 0, :3].max() < 0.5


def test_a_later_report_replaces_its_manifest_and_icons_but_never_a_users_own(apps, tmp_path):
    site = shutil.copytree(apps, tmp_path / "site")
    yz.report(out=site, only="play", title='The "Lees"')
    assert json.loads((site / MANIFEST).read_bytes())["name"] == 'The "Lees"'
    assert not list(site.rglob("*edited*"))
    for name in (MANIFEST, IPHONE_ICON):
        ours = (site / name).read_bytes()
        (site / name).write_bytes(b"my own")
        with pytest.raises(yz.YahtzeeError, match=f"{Path(name).name} already exists"):
            yz.report(out=site, only="play")
        assert (site / name).read_bytes() == b"my own"
        (site / name).write_bytes(ours)

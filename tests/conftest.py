import os
from pathlib import Path

import pytest
from helpers import ROOT, need
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

# The whole report fills the cache for every other test. Short files come last, so that both workers end together.
LONGEST_FIRST = ["present/site/test_site.py", "present", "handheld", "release", "test_docs.py", "play", "compiled"]
UNWANTED_IN_CHROMIUM = [
    # The address bar's own pages, which take longer to load in each new window than ours do.
    *["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"],
    # Our list replaces Playwright's. These would ask the network, or change how a page loads and stores.
    *["AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"],
    *["PreconnectToSearch", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding"],
    *["AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"],
    *["DestroyProfileOnBrowserClose", "ThirdPartyStoragePartitioning"],
]


def pytest_configure():
    """Solved tables and compiled code are kept between runs, apart from the user's. Their stamps keep them fresh."""
    folder = Path(os.environ.get("YAHTZEE_TEST_CACHE") or ROOT / ".test_cache")
    os.environ["YAHTZEE_CACHE"] = str(folder / "tables")
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "kernels")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin, and both cores have other work


def pytest_collection_modifyitems(items):
    def place(test):
        return [not test.path.is_relative_to(ROOT / "tests" / part) for part in LONGEST_FIRST]

    items.sort(key=place)


@pytest.fixture(scope="session")
def launch_chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # the other core may be busy
    switches = ["--disable-quic", f"--disable-features={','.join(UNWANTED_IN_CHROMIUM)}"]
    with sync_playwright() as playwright:

        def launch(*preferred, **options):
            path = need(*preferred, "chromium", "chromium-browser", "google-chrome")
            return playwright.chromium.launch(executable_path=path, args=switches, **options)

        yield launch


@pytest.fixture(scope="session")
def browser(launch_chromium):
    """The shell draws the same pages in three quarters of the time, but has no back/forward cache."""
    with launch_chromium("chromium-headless-shell") as chromium:
        yield chromium

import os

import pytest
from helpers import need
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory, worker_id):
    """One cache for all workers of the run, and not the user's. YAHTZEE_TEST_CACHE keeps it between runs."""
    own = tmp_path_factory.getbasetemp()
    run = own if worker_id == "master" else own.parent
    os.environ["YAHTZEE_CACHE"] = os.environ.get("YAHTZEE_TEST_CACHE") or str(run / "cache")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield chromium
        chromium.close()

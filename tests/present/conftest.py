import json
import os
import socket
import sys
import time
from contextlib import suppress

import psutil
import pytest
from screens import SEEDED_DICE

import yahtzee as yz

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
OFFLINE = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--IdentityProvider.token=test",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


@pytest.fixture(scope="session")
def apps(tmp_path_factory):
    """A site with the pages for players alone. It starts with the handheld's rules, as Python does."""
    return yz.report(out=tmp_path_factory.mktemp("apps"), only="advisor", rules="handheld").parent


def watched_page(browser, **options):
    """A page on which no script may fail."""
    with browser.new_context(**options) as context:
        faults = []
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.add_init_script(SEEDED_DICE)
        context.set_default_timeout(30_000)
        yield context.new_page()
    assert not faults


@pytest.fixture
def phone(browser):
    yield from watched_page(browser, **PHONE)


@pytest.fixture(scope="module")
def shared_phone(browser):
    """For tests that only look at a page that is slow to load."""
    yield from watched_page(browser, **PHONE)


@pytest.fixture(scope="module")
def chart_phone(launch_chromium):
    """For taps on charts. The shell keeps a mouse in its corner, which takes a tap's reading away again."""
    with launch_chromium() as chromium:
        yield from watched_page(chromium, **PHONE)


@pytest.fixture
def desktop(browser):
    yield from watched_page(browser)


def register_other_kernels(home):
    """The environment of a user whose own "python3" has no yahtzee."""
    for name in ("python3", "other"):
        (home / "kernels" / name).mkdir(parents=True)
        spec = {"argv": [sys.executable, "-c", "raise SystemExit(1)"], "display_name": "Theirs", "language": "python"}
        (home / "kernels" / name / "kernel.json").write_text(json.dumps(spec))
    return os.environ | {"JUPYTER_PATH": str(home)}


@pytest.fixture(scope="module")
def lab(folder, tmp_path_factory):
    """The address of a JupyterLab in the test file's `folder`. It runs with no standard error, as under pythonw."""
    home = tmp_path_factory.mktemp("jupyter")
    settings = home / "@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"fetchNews": "false"}')  # its question would cover the game
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    private = [f"--LabApp.workspaces_dir={home}", f"--LabApp.user_settings_dir={home}", f"--port={port}"]
    code = "import sys, yahtzee; sys.stderr = None; yahtzee.lab(*sys.argv[2:], folder=sys.argv[1])"
    command = [sys.executable, "-c", code, folder, *OFFLINE, *private]
    server = psutil.Popen(command, env=register_other_kernels(home))
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            break
        assert server.poll() is None
        time.sleep(0.2)
    yield f"http://127.0.0.1:{port}"
    for process in [*server.children(recursive=True), server]:
        with suppress(psutil.NoSuchProcess):
            process.kill()

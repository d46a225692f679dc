"""One build of the course and one Chromium, for all the tests that need a browser."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from web.visiting import NODE_MODULES, Host, Visit

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
).split()


@pytest.fixture(scope="session")
def tools():
    needs = {
        "Chromium": CHROMIUM,
        "npm": shutil.which("npm"),
        "Playwright": find_spec("playwright"),
        "tests/web/node_modules": NODE_MODULES.is_dir(),
    }
    if missing := [name for name, found in needs.items() if not found]:
        give_up = pytest.fail if os.environ.get("LSQ_TUTOR_BROWSER_TESTS") else pytest.skip
        give_up(f"The browser tests need {', '.join(missing)}: see docs/browser.md")


@pytest.fixture(scope="session")
def build(tools):
    """Runs `lsq-tutor site` with these arguments."""

    def run(*arguments):
        command = [sys.executable, "-c", "from lsq_exact.cli.main import main; main()", "site"]
        subprocess.run([*command, *map(str, arguments)], check=True)

    return run


@pytest.fixture(scope="session")
def course_folder(build, tmp_path_factory):
    build("-o", folder := tmp_path_factory.mktemp("course"))
    return folder


@pytest.fixture(scope="session")
def chromium(tools):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(chromium):
    """A tab in a browser that has never seen the site."""
    with Visit.new(chromium) as tab:
        yield tab


@pytest.fixture
def host(course_folder):
    with Host(course_folder) as running:
        yield running


@pytest.fixture(scope="session")
def student(chromium, course_folder):
    """One tab on the course, as narrow as a phone, for the tests that need no fresh start."""
    with Host(course_folder) as running, Visit.new(chromium) as tab:
        tab.page.set_viewport_size({"width": 360, "height": 640})
        tab.open(running.address)
        yield tab

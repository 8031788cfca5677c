import os
from contextlib import ExitStack

import pytest

from lettersgda.cli import main
from tests.browser import driver


@pytest.fixture(scope="session")
def browser():
    if not driver.find_chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium or Chrome: on PATH, or named in the variable CHROMIUM.")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with driver.jupyterlab(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture
def open_notebook(browser, server):
    """Open and run a lesson by its file name, or a list of code cells. Any error on the page fails the test."""
    with ExitStack() as stack:
        yield lambda source, **options: stack.enter_context(server.open(browser, source, **options))


@pytest.fixture
def open_collecting_page(browser, tmp_path):
    """Write the page with these options of the command, and open it from its file on a phone."""

    def opened(*options):
        path = tmp_path / "page.html"
        assert main(["collect", "-o", str(path), *options]) == 0
        phone = driver.Notebook(page, tmp_path, pad="#pad")
        page.on("request", lambda request: request.url == path.as_uri() or errors.append(request.url))
        page.on("pageerror", errors.append)
        page.goto(path.as_uri())
        return phone

    errors = []
    with driver.new_page(browser, **driver.PHONE) as page:
        yield opened
    assert not errors

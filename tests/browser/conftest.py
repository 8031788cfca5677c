import os
from contextlib import ExitStack

import pytest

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

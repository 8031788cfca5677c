import urllib.request

import psutil
import pytest
from playwright.sync_api import expect

import lettersgda as lg
from tests.browser import driver
from tests.browser.test_classroom import download, expect_message
from tests.browser.test_screens import check_every_tab


@pytest.fixture
def voila(tmp_path):
    pytest.importorskip("voila")
    with driver.voila(tmp_path) as server:
        yield server


def test_the_lab_alone_is_served_behind_a_token_and_fits_a_phone(browser, voila, tmp_path):
    with urllib.request.urlopen(voila.url) as answer:
        assert "/login" in answer.url
    with voila.open(browser, **driver.PHONE) as notebook:
        page = notebook.page
        notebook.draw("C")
        notebook.click("This is a C")
        expect_message(notebook, "Added a C")
        check_every_tab(notebook)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("tab", name="θ, μ, Σ").click()
        expect(page.locator(".lg-matrix:visible")).to_have_count(6)
        page.get_by_role("tab", name="Files").click()
        assert lg.load(download(notebook, "Download letters", tmp_path)) == lg.Workspace(voila.root).letters


def test_a_reload_ends_the_old_kernel_and_a_lost_kernel_or_server_is_said_on_the_pad(browser, voila):
    with voila.open(browser) as notebook:
        page, trouble = notebook.page, notebook.page.locator(".lg-trouble")
        (first,) = voila.kernels()
        page.reload()
        expect(page.locator(".lg-notices")).to_be_visible()
        assert psutil.wait_procs([first], timeout=30)[1] == []
        expect(trouble).to_be_hidden()

        (second,) = voila.kernels()
        second.kill()
        expect(trouble).to_contain_text("The kernel has stopped, so nothing drawn here is saved. Reload")
        page.reload()
        notebook.draw("C")
        expect(page.locator(".lg-decision")).to_have_text("C")
        voila.process.terminate()
        expect(trouble).to_contain_text("nothing drawn here is saved")
        notebook.draw("V")

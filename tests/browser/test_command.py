import sys

from playwright.sync_api import expect

from tests.browser import driver


def test_the_command_copies_the_notebooks_and_opens_the_first(browser, tmp_path):
    port = driver.free_port()
    url = f"http://127.0.0.1:{port}"
    command = [
        *(sys.executable, "-m", "lettersgda", "--no-browser", f"--port={port}", "--ip=127.0.0.1"),
        *("--IdentityProvider.token=test", "--LabApp.extension_manager=readonly", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    environment = driver.isolated_environment(tmp_path)
    with (
        driver.serving(command, f"{url}/api", environment, tmp_path / "log", cwd=tmp_path),
        browser.new_context() as context,
    ):
        page = context.new_page()
        page.goto(f"{url}/?token=test")
        expect(page.get_by_role("heading", name="Draw and classify")).to_be_visible(timeout=driver.TIMEOUT_MS)
    assert (tmp_path / "lettersgda-work" / "00_index.ipynb").exists()

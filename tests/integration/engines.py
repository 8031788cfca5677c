"""Firefox and WebKit through WebDriver, since Playwright can drive only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser import driver


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH. .ci/integration installs it."
    return found


@contextmanager
def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit(downloads):
    """It has no headless mode, so it gets a virtual screen."""
    (downloads.parent / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{downloads}"\n')
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            own = {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "XDG_CONFIG_HOME": str(downloads.parent),
            }
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | own)
            with webdriver.WebKitGTK(service=service) as browser:
                yield browser
        finally:
            screen.terminate()


class Page:
    """What a student does on a page. `browser` is Selenium's."""

    def __init__(self, browser, url):
        self.browser = browser
        browser.set_window_size(1366, 950)
        browser.set_script_timeout(driver.TIMEOUT_MS / 1000)
        browser.get(url)

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def until(self, condition, what):
        wait = WebDriverWait(self.browser, driver.TIMEOUT_MS / 2000, 0.1, [StaleElementReferenceException])
        return wait.until(lambda browser: condition(), what)

    def find(self, selector, text=""):
        """Wait for an element that is shown, and that contains the text."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .find((element) => element.getClientRects().length && element.textContent.includes(arguments[1]))"""
        return self.until(lambda: self.run(script, selector, text), f"no {selector} with {text!r}")

    def click(self, text, selector="button"):
        self.find(selector, text).click()

    def run_all(self):
        ready = f"return {driver.KERNEL}?.status === 'idle' && !document.querySelector('#jupyterlab-splash')"
        self.until(lambda: self.run(ready), "no kernel")
        # Only from here on: Notebook 7 throws an error of its own while it starts.
        self.run("""window.errors = [];
            addEventListener("error", (event) => errors.push(event.message));
            addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)))""")
        self.run("return jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")

    def draw(self, letter, selector=".lg-wet-ink"):
        pad = self.find(selector)
        script = "arguments[0].scrollIntoView({block: 'center'}); return arguments[0].getBoundingClientRect().toJSON()"
        box, actions = self.run(script, pad), webdriver.ActionChains(self.browser, duration=0).w3c_actions
        for stroke in driver.LETTERS[letter]:
            for place, (x, y) in enumerate(stroke):
                actions.pointer_action.move_to_location(
                    box["x"] + x * box["width"], box["y"] + y * box["height"]
                )
                if place == 0:
                    actions.pointer_action.pointer_down()
            actions.pointer_action.pointer_up()
        actions.perform()

    def upload(self, path):
        """WebDriver cannot use the system's dialog, so it gives the path to the field behind the button."""
        self.find("button", "Upload…")
        self.browser.find_element(By.CSS_SELECTOR, ".lg-files input[type=file]").send_keys(str(path))

    def download(self, button, path):
        self.click(button)
        self.until(
            lambda: path.exists() and path.stat().st_size and list(path.parent.iterdir()) == [path],
            f"no {path}",
        )
        return path

"""Drive real JupyterLab in Chromium. The browser tests and the browser benchmark share this."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from contextlib import contextmanager
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

from lettersgda.classroom.handout import hand_out
from lettersgda.lessons.exercises.catalogue import find

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
_WITHOUT_EXPLORERS = ("00", "01", "18", "gl", "la")  # pages to read, or with browser tests of their own
LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb") if path.name[:2] not in _WITHOUT_EXPLORERS)
KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}
TIMEOUT_MS = 90_000
QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync --no-first-run --disable-quic"
)
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
PHONE = {"width": 360, "height": 640, "has_touch": True, "is_mobile": True}

# Strokes on a pad of side 1.
LETTERS = {
    "A": [[(0.2, 0.85), (0.5, 0.15), (0.8, 0.85)], [(0.32, 0.6), (0.68, 0.6)]],
    "B": [
        [(0.3, 0.15), (0.3, 0.85)],
        [(0.3, 0.15), (0.62, 0.18), (0.66, 0.36), (0.4, 0.48), (0.7, 0.56), (0.72, 0.78), (0.3, 0.85)],
    ],
    "C": [[(0.75, 0.25), (0.55, 0.15), (0.33, 0.25), (0.25, 0.5), (0.33, 0.75), (0.55, 0.85), (0.75, 0.75)]],
    "M": [[(0.2, 0.85), (0.22, 0.15), (0.5, 0.6), (0.78, 0.15), (0.8, 0.85)]],
    "V": [[(0.2, 0.15), (0.5, 0.85), (0.8, 0.15)]],
    "Z": [[(0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8)]],
}

expect.set_options(timeout=TIMEOUT_MS / 3)


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET.split())
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def isolated_environment(home):
    """Environment variables that keep Jupyter away from the user's own settings."""
    names = "JUPYTER_CONFIG_DIR JUPYTER_DATA_DIR JUPYTER_RUNTIME_DIR JUPYTERLAB_SETTINGS_DIR JUPYTERLAB_WORKSPACES_DIR"
    environment = os.environ | {name: str(home / name) for name in [*names.split(), "IPYTHONDIR"]}
    environment.pop("LETTERSGDA_FOLDER", None)
    return environment


@contextmanager
def serving(command, url, environment, log, cwd=None):
    """Run a server from when `url` answers until the block ends."""
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, cwd=cwd, stdout=output, stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while True:
            try:
                urllib.request.urlopen(url).close()
                break
            except OSError:
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{log.read_text()}") from None
                time.sleep(0.2)
        yield process
    finally:
        process.terminate()
        process.wait()


def write_settings(folder, subshells="disabled"):
    """JupyterLab then shows no news over the page, and renders every cell."""
    for plugin, values in {
        "apputils-extension/notification": {"fetchNews": "false"},
        "apputils-extension/kernels-settings": {"commsOverSubshells": subshells},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }.items():
        path = Path(folder, "@jupyterlab", f"{plugin}.jupyterlab-settings")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))


@contextmanager
def jupyterlab(home, subshells="disabled", program="jupyterlab"):
    """A server on 127.0.0.1, which keeps all its files under `home`. The other `program` is "notebook"."""
    environment, port, token = isolated_environment(home), free_port(), secrets.token_hex()
    write_settings(environment["JUPYTERLAB_SETTINGS_DIR"], subshells)
    server = Server(home / "root", f"http://127.0.0.1:{port}", token)
    server.root.mkdir()
    command = [
        *(sys.executable, "-m", program, "--no-browser", "--expose-app-in-browser", "--ip=127.0.0.1"),
        *(f"--port={port}", "--ServerApp.port_retries=0", f"--IdentityProvider.token={token}"),
        *(f"--ServerApp.root_dir={server.root}", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ]
    with serving(command, f"{server.url}/api", environment, home / "server.log") as server.process:
        yield server


@contextmanager
def voila(home, *options):
    """`lettersgda serve` on 127.0.0.1, with its working folder under `home`."""
    port, log = free_port(), home / "log"
    url = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "lettersgda", "serve", "--no-browser", f"--port={port}", *options]
    with serving(command, f"{url}/login", isolated_environment(home), log, cwd=home) as process:
        server = VoilaServer(home / "lettersgda-work", url, re.search(r"\?token=(\w+)", log.read_text())[1])
        server.process = process
        yield server


@contextmanager
def new_page(browser, width=1366, height=768, **options):
    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        context.set_default_timeout(TIMEOUT_MS)
        yield context.new_page()


class Server:
    def __init__(self, root, url, token):
        self.root, self.url, self.token = root, url, token

    @contextmanager
    def open(self, browser, source, folder=None, **options):
        """Run a notebook in a working folder of its own. `source` is a lesson's file name, or a list of cells."""
        folder = folder or self.root / uuid.uuid4().hex[:8]
        hand_out(folder)
        name = source if isinstance(source, str) else "test.ipynb"
        if name != source:
            cells = [nbformat.v4.new_code_cell(cell) for cell in source]
            nbformat.write(
                nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC}), folder / name
            )
        with new_page(browser, **options) as page:
            notebook = Notebook(page, folder)
            notebook.page.goto(
                f"{self.url}/lab/workspaces/{uuid.uuid4().hex}/tree/{folder.name}/{name}?token={self.token}"
            )
            notebook.wait_until_ready()
            try:
                notebook.run_all()
                yield notebook
                assert not notebook.errors, notebook.errors
            finally:
                notebook.page.evaluate(f"{KERNEL}?.shutdown()")


class VoilaServer(Server):
    @contextmanager
    def open(self, browser, **options):
        with new_page(browser, **options) as page:
            page.route("https://**", lambda route: route.abort())  # Voilà's template links an icon font
            notebook = Notebook(page, self.root)
            page.goto(f"{self.url}/?token={self.token}")
            expect(page.locator(".lg-notices")).to_be_visible(timeout=TIMEOUT_MS)
            yield notebook
            assert not notebook.errors, notebook.errors

    def kernels(self):
        return [child for child in psutil.Process(self.process.pid).children() if child.status() != "zombie"]


class Notebook:
    """An open notebook. `page` is Playwright's, and `folder` is where its kernel works."""

    def __init__(self, page, folder, pad=".lg-wet-ink"):
        self.page, self.folder, self.pad, self.errors = page, folder, pad, []
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def wait_until_ready(self):
        self.page.wait_for_function(
            f"{KERNEL}?.connectionStatus === 'connected' && {KERNEL}.status === 'idle'"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        errors = self.page.locator(".jp-OutputArea [data-mime-type$='stderr']").all_inner_texts()
        assert not errors, errors
        expect(self.page.get_by_text("Loading widget...")).to_have_count(0)

    def run_again(self, containing, old="", new=""):
        """Edit the code cell that contains this text, and run it."""
        self.page.evaluate(
            """([containing, old, replacement]) => {
                const cells = jupyterapp.shell.currentWidget.content;
                const matches = ({model}) => model.type === "code" && model.sharedModel.source.includes(containing);
                cells.deselectAll();
                cells.activeCellIndex = cells.widgets.findIndex(matches);
                const text = cells.activeCell.model.sharedModel;
                text.source = text.source.replace(old, () => replacement);
            }""",
            [containing, old, new],
        )
        self.command("notebook:run-cell")

    def solve(self, name, old="", new=""):
        """Type the lesson's solution with one change, and run its check. Gives that check's output."""
        cells = nbformat.read(find(name)[1].notebook, 4).cells
        source = next(cell.source for cell in cells if f"def {name}(" in cell.source)
        assert old in source
        self.run_again(f"def {name}(", re.compile(r"[\s\S]*"), source.replace(old, new))
        self.run_again(f".check({name})")
        return self.page.locator(".lg-finding", has=self.page.locator(f"code:text-is('{name}')"))

    def restart(self):
        self.page.evaluate(
            "async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }"
        )
        self.wait_until_ready()

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_until_ready()

    def python(self, expression):
        """The value of an expression in the kernel, through JSON."""
        script = f"""async (code) => {{
            const reply = await {KERNEL}.requestExecute({{code: "", user_expressions: {{code}}}}).done;
            return reply.content.user_expressions.code;
        }}"""
        result = self.page.evaluate(script, f"__import__('json').dumps({expression}).encode().hex()")
        assert result["status"] == "ok", result
        return json.loads(bytes.fromhex(result["data"]["text/plain"].strip("'")))

    def click(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()

    def on_pad(self, strokes, within=None):
        """The page's coordinates of a letter in LETTERS, or of strokes on a pad of side 1."""
        pad = (within or self.page).locator(self.pad).first
        pad.scroll_into_view_if_needed()
        box = pad.bounding_box()
        return [
            [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in stroke]
            for stroke in (LETTERS[strokes] if isinstance(strokes, str) else strokes)
        ]

    def draw(self, strokes, within=None, rest=0.0):
        """The pen rests for `rest` seconds before it lifts."""
        for stroke in self.on_pad(strokes, within):
            self.page.mouse.move(*stroke[0])
            self.page.mouse.down()
            for point in stroke[1:]:
                self.page.mouse.move(*point, steps=3)
            time.sleep(rest)
            self.page.mouse.up()

    def explorers(self):
        expect(self.page.locator(".lg-explorer").first).to_be_attached()
        return self.page.locator(".lg-explorer").all()

    @contextmanager
    def picture_changes(self, within):
        """Fail unless the block makes the figure in `within` change, with no error shown."""
        picture = within.locator(".lg-figure").first
        picture.scroll_into_view_if_needed()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
        before = picture.get_attribute("src")  # the kernel sends a picture only when its bytes differ
        yield
        expect(picture).not_to_have_attribute("src", before)
        expect(within.locator(".lg-error")).to_have_count(0)

    def move_a_control(self, explorer):
        """Move the first slider, dropdown or checkbox that there is; failing those, draw on the pad."""
        if (slider := explorer.locator(".noUi-handle:visible").first).count():
            slider.scroll_into_view_if_needed()
            track, handle = explorer.locator(".noUi-base:visible").first.bounding_box(), slider.bounding_box()
            share = 0.8 if handle["x"] < track["x"] + track["width"] / 2 else 0.2
            slider.hover()
            self.page.mouse.down()
            self.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=4)
            self.page.mouse.up()
        elif (dropdown := explorer.locator("select:visible").first).count():
            dropdown.select_option(index=0 if dropdown.evaluate("element => element.selectedIndex") else 1)
        elif (checkbox := explorer.locator("input[type=checkbox]:visible").first).count():
            checkbox.click()
        else:
            self.draw("C", explorer)

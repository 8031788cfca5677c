"""A real JupyterHub on 127.0.0.1, with the configuration that ships. Its test and its benchmark share this."""

import json
import secrets
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.browser import driver

CONFIG = Path(__file__).parents[2] / "docs" / "jupyterhub_config.py"
SERVER_SETTINGS = {
    "ServerApp": {"allow_root": True},
    "LabApp": {
        "expose_app_in_browser": True,
        "extension_manager": "readonly",
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    },
}


@contextmanager
def jupyterhub(root):
    """Only the addresses and the accounts differ from a real hub: any name logs in, and its home is under `root`."""
    hub = Hub(root, f"http://127.0.0.1:{driver.free_port()}", secrets.token_hex())
    command = [
        *(sys.executable, "-m", "jupyterhub", f"--config={CONFIG}", f"--JupyterHub.bind_url={hub.url}"),
        f"--JupyterHub.hub_bind_url=http://127.0.0.1:{driver.free_port()}",
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{driver.free_port()}",
        *("--JupyterHub.authenticator_class=shared-password", "--Authenticator.allow_all=True"),
        f"--SharedPasswordAuthenticator.user_password={hub.password}",
        "--JupyterHub.spawner_class=simple",
        f"--SimpleLocalProcessSpawner.home_dir_template={root}/{{username}}",
    ]
    environment = driver.isolated_environment(root)
    with driver.serving(command, f"{hub.url}/hub/api", environment, root / "hub.log", root) as hub.process:
        yield hub


class Hub:
    def __init__(self, root, url, password):
        self.root, self.url, self.password = root, url, password

    def log_in(self, page, name):
        """Returns at once, so that several servers can start together."""
        settings = self.root / name / ".jupyter"
        driver.write_settings(settings / "lab" / "user-settings")
        (settings / "jupyter_server_config.json").write_text(json.dumps(SERVER_SETTINGS))
        page.goto(self.url)
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(self.password)
        page.get_by_role("button", name="Sign in").click(no_wait_after=True)
        return driver.Notebook(page, self.root / name / "lettersgda-work")

    def server_of(self, name):
        children = psutil.Process(self.process.pid).children()
        return next(child for child in children if child.environ().get("JUPYTERHUB_USER") == name)


def open_lesson(notebook, name):
    """Open it in place of the notebook that is open."""
    notebook.wait_until_ready()
    notebook.page.evaluate("jupyterapp.shell.currentWidget.dispose()")  # closing would ask whether to save
    notebook.command("docmanager:open", path=f"{notebook.folder.name}/{name}")
    notebook.wait_until_ready()

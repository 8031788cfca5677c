"""Show the lab alone, as a Voilà page on localhost behind a token. Other options go to Voilà."""

import argparse
import os
import sys
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import quote

from lettersgda.io.folders import FOLDER_VARIABLE, bundled, working_folder

# A phone closes a page without a word. Such a kernel ends when no page has been connected to it for ten minutes.
_ABANDONED = {"cull_idle_timeout": 600, "cull_interval": 60}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.allow_abbrev = False
    parser.add_argument("--folder", type=Path, help="where the letters are kept; default: the working folder")


def run(arguments: argparse.Namespace) -> None:
    if find_spec("voila") is None:
        raise ValueError(f"This needs Voilà. Install it with: {sys.executable} -m pip install voila")
    from traitlets.config import Config
    from voila.app import Voila
    from voila.tornado.handler import TornadoVoilaHandler

    class Page(TornadoVoilaHandler):
        async def get(self, path: str | None = None) -> None:
            """A page that closes asks to end its kernel, and is refused unless it has the XSRF cookie."""
            self.xsrf_token  # noqa: B018 (reading it sets the cookie)
            await super().get(path)

    class Server(Voila):
        def init_handlers(self) -> list[tuple]:
            rules = super().init_handlers()
            return [(url, Page if kind is TornadoVoilaHandler else kind, *rest) for url, kind, *rest in rules]

        def launch_browser(self) -> None:
            """Voilà's own leaves out the token. A private file passes it on, since others can read a command line."""
            self.scratch = TemporaryDirectory()
            address = f"{self.connection_url}?token={quote(self.identity_provider.token)}"
            page = Path(self.scratch.name, "open.html")
            page.write_text(f'<meta http-equiv="refresh" content="0;url={address}">')
            Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()

    folder = working_folder() if arguments.folder is None else arguments.folder.expanduser().resolve()
    os.environ[FOLDER_VARIABLE] = str(folder)
    print(f"Your letters are in {folder}", flush=True)
    # Voilà asks for no token unless it is told to.
    app = Server.instance(ip="127.0.0.1", auto_token=True, config=Config(MappingKernelManager=_ABANDONED))
    app.initialize([str(bundled("notebooks") / "lab_only.ipynb"), *arguments.server_options])
    app.start()

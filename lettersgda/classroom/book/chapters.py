"""A notebook as a chapter: handed out, run where there are no letters, and with its widgets as plain HTML."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from lettersgda.classroom.notebook_forms import encoded, student_form
from lettersgda.io.folders import DEFAULT_FOLDER_NAME, FOLDER_VARIABLE

# Only the package's own letters are in this kernel, so their ink may be shown.
_STILLS = """
def _show_still(widget):
    from lettersgda.widgets.still import still_html
    getattr(widget, "views", None)  # a lab is only a pad until this is asked for
    display({"text/html": still_html(widget, ink=True)}, raw=True)

get_ipython().display_formatter.ipython_display_formatter.for_type(__import__("ipywidgets").DOMWidget, _show_still)
"""


def chapter(path: Path, answers: bool) -> str:
    """The text of the notebook with its outputs."""
    notebook = nbformat.reads(encoded(student_form(path, answers)).decode(), 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(_STILLS))
    # With no kernels of the user's to find, "python3" is the Python that runs this.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, kernel, store_widget_state=False, record_timing=False)
    with TemporaryDirectory() as temporary:
        home = Path(temporary).resolve()
        (folder := home / DEFAULT_FOLDER_NAME).mkdir()
        if os.name == "posix":  # sockets in this private folder, in place of ports that other users can reach
            kernel.transport, kernel.ip = "ipc", str(home / "kernel")
        environment = os.environ | {FOLDER_VARIABLE: str(folder), "IPYTHONDIR": str(home / "ipython")}
        environment.pop("NBGRADER_EXECUTION", None)
        try:
            client.execute(cwd=folder, env=environment, cleanup_kc=True)
        except CellExecutionError as error:
            raise ValueError(f"{path.name} failed with {error.ename}: {error.evalue}") from error
    del notebook.cells[0]
    # A lesson may print where its files are, and that path may hold the builder's name.
    return json.dumps(notebook).replace(json.dumps(f"{home}{os.sep}")[1:-1], "")

import re

import nbformat
import pytest
from nbclient import NotebookClient

from lettersgda.io.folders import bundled

NOTEBOOKS = sorted(bundled("notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@each_notebook
def test_runs_cleanly_from_a_fresh_kernel_and_writes_nothing(path, folder):
    folder.mkdir()
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert "lg-message lg-error" not in str(notebook.metadata.get("widgets"))
    assert list(folder.iterdir()) == []


@each_notebook
def test_is_stored_without_outputs_and_its_links_lead_somewhere(path):
    notebook = nbformat.read(path, 4)
    assert notebook.metadata.kernelspec.name == "python3"
    assert not any(cell.get("outputs") for cell in notebook.cells)
    links = {link for cell in notebook.cells for link in re.findall(r"\]\((\w+\.(?:ipynb|md))", cell.source)}
    assert [link for link in links if not (path.parent / link).exists()] == []

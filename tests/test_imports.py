import ast
import subprocess
import sys
from pathlib import Path

import pytest

import lettersgda

PACKAGE = Path(lettersgda.__file__).parent
# Every module and package at the root, from the bottom up. Each imports only itself and what stands before it.
# Marking needs the lessons' exercises, so it is a layer of its own above the rest of its package.
LAYERS = [
    *("base", "ink", "features", "models", "io"),
    *("tasks", "task_files", "recognizer", "evaluation", "self_learning"),
    *("plots", "widgets", "classroom", "lab", "lessons", "classroom.marking"),
    *("__init__", "cli", "__main__"),
]
ARRAYS_ONLY = {"base", "models"}  # all that a model may import


def layer(name, inner="", *_):
    """An attribute of the package itself, such as lg.GDA, comes through its __init__."""
    if f"{name}.{inner}" in LAYERS:
        return f"{name}.{inner}"
    return name if (PACKAGE / name).is_dir() or (PACKAGE / f"{name}.py").exists() else "__init__"


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                top, *rest = f"{prefix}{alias.name}.__init__".split(".")
                if top == "lettersgda":
                    yield layer(*rest)


MODULES = {path: layer(*path.relative_to(PACKAGE).with_suffix("").parts) for path in PACKAGE.rglob("*.py")}


def test_every_module_has_a_layer():
    assert set(MODULES.values()) == set(LAYERS)


def test_imports_run_one_way():
    backwards = [
        f"{path.relative_to(PACKAGE)} imports {other}"
        for path, own in MODULES.items()
        for other in imported_layers(path)
        if other not in (ARRAYS_ONLY if own == "models" else LAYERS[: LAYERS.index(own) + 1])
    ]
    assert backwards == []


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import lettersgda.cli", {"numpy"}),
        ("import lettersgda as lg; repr(lg.Lab().pad)", {"sklearn", "matplotlib"}),
        (
            "import lettersgda as lg; lg.Recognizer(lg.tasks.ABC).fit(lg.starter())",
            {"matplotlib", "ipywidgets", "sympy"},
        ),
    ],
)
def test_heavy_libraries_load_only_when_used(code, unwanted):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    )
    assert unwanted.isdisjoint(loaded.split())


def test_every_public_name_exists():
    assert all(getattr(lettersgda, name) for name in lettersgda.__all__)

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import lettersgda

PACKAGE = Path(lettersgda.__file__).parent
BASE = {"arrays", "atomic", "limits", "progress"}
# What each layer may import, besides itself and BASE. Modules that are not listed are the recogniser's layer.
MAY_IMPORT = {
    "base": set(),
    "models": set(),
    "ink": set(),
    "features": {"ink"},
    "io": {"ink", "models"},
    "recogniser": {"ink", "features", "io", "models"},
    "course": {"ink", "features", "io", "models", "recogniser"},
    "plots": {"ink", "features", "io", "models", "recogniser", "course"},
    "widgets": {"ink", "features", "io", "models", "recogniser", "course", "plots"},
}
FRONT = {"cli", "commands", "__init__", "__main__"}


def layer(name):
    return (
        "base" if name in BASE else "front" if name in FRONT else name if name in MAY_IMPORT else "recogniser"
    )


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (f"{alias.name}.__init__" for alias in node.names)


def test_imports_run_one_way():
    backwards = []
    for path in PACKAGE.rglob("*.py"):
        own = layer(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
        for name in imported(path) if own != "front" else ():
            top, second = name.split(".")[:2]
            if top == "lettersgda" and layer(second) not in {own, "base", *MAY_IMPORT[own]}:
                backwards.append(f"{path.relative_to(PACKAGE)} imports {name}")
    assert backwards == []


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import lettersgda.cli", {"numpy"}),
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

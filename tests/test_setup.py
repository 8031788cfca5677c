import ast
import re
import site
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import start

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = {"classroom/book": "book", "cli/serve.py": "voila"}  # the only code that may need an extra


def test_conda_and_pip_ask_for_the_same_libraries():
    for_conda = re.findall(r"^  - (\S+>=\S+)$", (ROOT / "environment.yml").read_text("utf-8"), re.MULTILINE)
    assert {line.replace("-base", "") for line in for_conda} - {"python>=3.11"} == set(
        PROJECT["dependencies"]
    )


def imported_libraries(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def names(requirements):
    return {re.match(r"[\w-]+", line)[0].lower().replace("_", "-") for line in requirements}


def test_every_library_that_the_package_imports_is_declared():
    distributions, undeclared = packages_distributions(), set()
    for path in (ROOT / "lettersgda").rglob("*.py"):
        declared = names(PROJECT["dependencies"])
        for place, extra in EXTRAS.items():
            if path.is_relative_to(ROOT / "lettersgda" / place):
                declared |= names(PROJECT["optional-dependencies"][extra])
        for library in set(imported_libraries(path)) - sys.stdlib_module_names - {"lettersgda"}:
            if declared.isdisjoint(names(distributions.get(library, [library]))):
                undeclared.add((library, path.name))
    assert undeclared == set()


def folder_of(length):
    return Path("C:/", "x" * (length - 3))


@pytest.mark.parametrize("depth", [20, 80, 81, 98, 170])
def test_on_windows_jupyterlabs_longest_path_fits_wherever_the_project_lies(monkeypatch, depth):
    monkeypatch.setattr(start, "WINDOWS", True)
    monkeypatch.setattr(Path, "home", lambda: Path("C:/Users/Aleksandra Wiśniewska-Kowalczyk"))
    venv = start.environment_for(folder_of(depth))
    assert len(str(venv / "Lib" / "site-packages" / ("x" * 137))) < 260
    assert venv != start.environment_for(folder_of(depth - 1))
    assert (venv == folder_of(depth) / ".venv") == (depth <= 80)


def test_only_windows_refuses_a_folder_too_deep_for_the_students_own_files(monkeypatch):
    monkeypatch.setattr(start, "WINDOWS", False)
    assert start.environment_for(folder_of(200)) == folder_of(200) / ".venv"
    monkeypatch.setattr(start, "WINDOWS", True)
    with pytest.raises(SystemExit, match=r"has 200 characters.*Move"):
        start.environment_for(folder_of(200))


def test_the_link_to_a_project_under_a_polish_name_reads_alike_in_every_code_page(tmp_path, monkeypatch):
    (project := tmp_path / "Łódź's Документы").mkdir()
    (link := tmp_path / "_lettersgda.pth").write_text(str(project), "utf-8")
    start.link_in_ascii(tmp_path, project)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    site.addsitedir(str(tmp_path))
    assert link.read_bytes().isascii() and str(project) in sys.path

"""Run a task's file. A file that only has such a name, as a homework's task_1.py does, is not run."""

import ast
import hashlib
import linecache
import sys
import traceback
from pathlib import Path
from types import ModuleType

from lettersgda import tasks
from lettersgda.base.wording import cause
from lettersgda.task_files.migration import migrated
from lettersgda.tasks import Task

PATTERN = "task_*.py"
HEADER_START = "# Saved by lettersgda"


def load_task(path: str | Path) -> Task:
    """Run a Python file, and return the `Task` that it defines. Among several, the one named TASK."""
    path = Path(path).expanduser().resolve()
    module = ModuleType(f"lettersgda_task_{checksum(path.as_uri())}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    linecache.cache.pop(str(path), None)
    try:
        # Compiled here, because `import` trusts old bytecode after a quick edit.
        exec(
            compile(migrated(ast.parse(path.read_bytes(), path)), path, "exec", dont_inherit=True),
            vars(module),
        )
    except (Exception, SystemExit) as error:
        raise ValueError(_failure(path, error)) from error
    found = {name: value for name, value in vars(module).items() if isinstance(value, Task)}
    if "TASK" in found:
        return found["TASK"]
    shipped = {id(value) for value in vars(tasks).values()}
    own = {id(task): name for name, task in found.items() if id(task) not in shipped}
    if not own:
        raise ValueError(f"{path.name} defines no task. Add TASK = lg.Task(name, letters, features, model).")
    if len(own) > 1:
        raise ValueError(f"{path.name} defines several tasks: {', '.join(own.values())}. Name one TASK.")
    return found[own.popitem()[1]]


def saved_tasks(folder: str | Path) -> tuple[list[Task], list[str]]:
    """The tasks in the folder's task_*.py files, and a message for each file that failed or was not run."""
    loaded, problems = [], []
    for path in sorted(Path(folder).expanduser().glob(PATTERN)):
        try:
            if _is_task_file(path):
                loaded.append(load_task(path))
            else:
                problems.append(f"{path.name} was not run: it has no line TASK = lg.Task(…).")
        except ValueError as error:
            problems.append(str(error))
    return loaded, problems


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _is_task_file(path: Path) -> bool:
    """Whether it has the saved header, a top-level TASK that is no plain value, or calls the package's Task."""
    try:
        tree = ast.parse(source := path.read_bytes(), path)
    except (OSError, SyntaxError, ValueError, RecursionError) as error:
        raise ValueError(_failure(path, error)) from error
    called = (ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call))
    assigned = (
        ast.unparse(target)
        for node in tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign) and not isinstance(node.value, ast.Constant)
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
    )
    makes_task = b"lettersgda" in source and any(name.rpartition(".")[2] == "Task" for name in called)
    return HEADER_START.encode() in source or makes_task or "TASK" in assigned


def _failure(path: Path, error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return f"{path.name}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    if isinstance(error, OSError) and error.filename == str(path):
        return f"{path.name} cannot be read: {cause(error)}."
    lines = [
        frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
    ]
    place = f"{path.name}, line {lines[-1]}" if lines else f"{path.name} cannot be read"
    return f"{place}: {type(error).__name__}: {error}"

"""Tell what a saved task can import from what it must carry with it."""

import site
import sys
import sysconfig
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from types import ModuleType

_FEATURE_SETS = ("features.BANDS", "features.MVZ")
_LIBRARIES = [
    Path(folder).resolve()
    for folder in (
        *site.getsitepackages(),
        site.getusersitepackages(),
        sysconfig.get_path("stdlib"),
        str(Path(__file__).parents[1]),
    )
    if folder
]


def public_name(value: object) -> str | None:
    """The path from `lg` to one of its own objects. Such a path stays when the package's modules move."""
    name = getattr(value, "__name__", "")
    if str(getattr(value, "__module__", "")).startswith("lettersgda."):
        for path in name, f"density.{name}", f"features.{name}", f"features.toolbox.{name}", *_FEATURE_SETS:
            with suppress(AttributeError):
                if attrgetter(path)(sys.modules["lettersgda"]) is value:
                    return path
    return None


def import_line(value: object, name: str) -> str | None:
    """The import that binds `name` to an installed module, function or class. None for anything else."""
    # SciPy's distributions, such as `norm`, are objects that do not know their names.
    own = getattr(value, "__name__", name if type(value).__module__.startswith("scipy.stats.") else None)
    if not isinstance(own, str):
        return None
    alias = "" if name == own else f" as {name}"
    if isinstance(value, ModuleType):
        return f"import {own}{alias}" if _installed(value) else None
    home = getattr(value, "__module__", None)  # a NumPy or SciPy ufunc may have none
    for path in sorted(sys.modules, key=len):
        if home is None or f"{home}.".startswith(f"{path}."):
            module = sys.modules[path]
            if getattr(module, "__dict__", {}).get(own) is value and _installed(module):
                return f"from {path} import {own}{alias}"
    return None


def _installed(module: ModuleType) -> bool:
    """Whether another kernel can import it. What the student wrote is copied instead."""
    if module.__name__.partition(".")[0] in sys.stdlib_module_names:
        return True
    file = vars(module).get("__file__")
    return (
        module.__name__ != "__main__"
        and bool(file)
        and any(map(Path(str(file)).resolve().is_relative_to, _LIBRARIES))
    )

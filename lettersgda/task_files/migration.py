"""Bring the source of a task that was saved in format 1 up to date. The file itself is left as it is."""

import ast

from lettersgda.features.shape.axes import FIRST_PEN_COLUMN

_OLD, _NEW = "lettersgda.models", "lettersgda.models.alphabet"
_SUCCESSORS = {  # module and class → those of its successor, and the settings that keep their meaning
    (f"{_OLD}.committee", "Committee"): (f"{_NEW}.local_gaussians", "LocalGaussians", {"priors"}),
    (f"{_OLD}.style_mixture", "StyleMixture"): (f"{_NEW}.local_gaussians", "LocalGaussians", {"priors"}),
    (f"{_OLD}.discriminant_axes", "DiscriminantAxes"): (
        f"{_NEW}.discriminant_axes",
        "DiscriminantAxes",
        {"n_axes", "shrinkage", "first_optional"},
    ),
}
_OLD_FIRST_PEN_COLUMN = "first_optional=688"


def migrated(tree: ast.Module) -> ast.Module:
    settings_of: dict[str, set[str]] = {}  # by the class's name in this file
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (
            found := _SUCCESSORS.get((node.module or "", node.names[0].name))
        ):
            alias = node.names[0]
            alias.asname = alias.asname or alias.name
            node.module, alias.name, settings_of[alias.asname] = found
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (kept := settings_of.get(ast.unparse(node.func))):
            node.keywords = [keyword for keyword in node.keywords if keyword.arg in kept]
            for keyword in node.keywords:
                if ast.unparse(keyword) == _OLD_FIRST_PEN_COLUMN:
                    keyword.value = ast.copy_location(ast.Constant(FIRST_PEN_COLUMN), keyword.value)
    return tree

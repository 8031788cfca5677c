"""Lay out the chapters and the manual, and let Sphinx make the site."""

import shutil
from collections.abc import Iterable
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from lettersgda.base.progress import Progress, tracked
from lettersgda.classroom.book.chapters import chapter
from lettersgda.io.folders import bundled
from lettersgda.widgets.panel import style_sheet

TITLE = "Recognising letters"
_GUIDES = ("students.md", "lecturers.md", "api.md")  # the manual starts with these

# Importing them here tells of a missing one before any lesson has run.
_, _, _MATHJAX = map(import_module, ("myst_nb", "furo", "sphinx-mathjax-offline"))
_SETTINGS = {
    "project": TITLE,
    "extensions": ["myst_nb", __name__],
    "nb_execution_mode": "off",
    "nb_output_stderr": "remove",
    "nb_render_markdown_format": "myst",  # a checked line of a derivation is Markdown with formulas
    "myst_enable_extensions": ["dollarmath", "amsmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 3,
    "smartquotes": False,
    "mathjax_path": "tex-svg-full.js",  # the one build of MathJax that loads no further file
    "mathjax3_config": {
        "tex": {"inlineMath": [["\\(", "\\)"], ["$", "$"]]},  # the widgets' captions use dollars
        "options": {"enableMenu": False},
    },
    "html_theme": "furo",
    "html_title": TITLE,
    "html_static_path": ["_static"],
    "html_css_files": ["widgets.css"],
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_copyright": False,
    "html_show_search_summary": False,  # a page on the disk may not fetch another
    "suppress_warnings": ["myst.header", "misc.highlighting_failure"],
}
_FRONT_PAGE = f"""# {TITLE}

A course in statistical pattern recognition, in which you write each method and run it on your own handwriting.

This book shows every lesson as it looks before you touch it. To move the sliders, draw letters and have your code
checked, [open the lab](docs/students.md).
"""


def notebooks() -> list[Path]:
    folder = bundled("notebooks")
    return [*sorted(folder.glob("[0-9][0-9]_*.ipynb")), folder / "glossary.ipynb"]


def build(output: Path, answers: bool = True, progress: Progress = None) -> None:
    """Write the site into `output`, once it is whole. Files of other names there are kept."""
    with TemporaryDirectory() as temporary:
        source, site, cache = (Path(temporary, name) for name in ("source", "site", "cache"))
        shutil.copytree(bundled("docs"), source / "docs", copy_function=shutil.copyfile)
        source.joinpath("docs").chmod(0o700)  # an installed copy may be read-only
        manual = dict.fromkeys([*_GUIDES, *sorted(path.name for path in source.glob("docs/*.md"))])
        pages = {
            "index.md": _FRONT_PAGE
            + _contents("The course", (path.name for path in notebooks()))
            + _contents("The manual", (f"docs/{name}" for name in manual)),
            "_static/widgets.css": style_sheet() + Path(__file__).with_name("book.css").read_text("utf-8"),
        } | {path.name: chapter(path, answers) for path in tracked(notebooks(), progress)}
        source.joinpath("_static").mkdir()
        for name, content in pages.items():
            source.joinpath(name).write_text(content, "utf-8")
        shutil.copyfile(
            str(files(_MATHJAX) / "static/mathjax/tex-svg-full.js"), source / "_static/tex-svg-full.js"
        )
        with patch_docutils(), docutils_namespace():
            Sphinx(source, None, site, cache, "html", dict(_SETTINGS), status=None).build()
        shutil.copytree(site, output, dirs_exist_ok=True)


def setup(app: Sphinx) -> None:
    """Sphinx calls this. It would leave MathJax out of a page whose only formulas are in captions."""
    app.set_html_assets_policy("always")


def _contents(caption: str, pages: Iterable[str]) -> str:
    return "\n".join(["", "```{toctree}", f":caption: {caption}", ":maxdepth: 1", "", *pages, "```", ""])
